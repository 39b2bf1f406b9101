// Usage: record FILE MILLISECONDS. The times are made up, so that the verdict is certain.
#include <benchjudge/collect.hpp>

#include <chrono>
#include <string>

int main(int argc, char** argv) try {
  if (argc != 3) return 2;
  benchjudge::recorder recorder;
  for (int i = 0; i < 20; ++i) {
    recorder.record("work", std::chrono::microseconds(1000 * std::stoi(argv[2]) + i));
  }
  recorder.append_to(argv[1]);
} catch (const std::exception&) {
  return 1;
}
