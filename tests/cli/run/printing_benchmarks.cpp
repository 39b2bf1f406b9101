// A program on the recorder that prints and never saves. Its clock is invented: a call takes 100
// µs, and twice that in the benchmark that SLOW names. Each process adds its calls to the file
// CALLS.
#include <benchjudge/benchjudge.hpp>

#include <chrono>
#include <fstream>
#include <iostream>
#include <string>

#include "../../measure/fixtures.hpp"

int main() try {
  using benchjudge::detail::environment_value;
  benchjudge::basic_recorder<fixtures::fake_clock> recorder;
  int calls = 0;
  for (const int size : {1, 2}) {
    const std::string name = benchjudge::name_of<float>("sum", size);
    const std::chrono::microseconds time(name == environment_value("SLOW") ? 200 : 100);
    std::cout << "Measuring... ";
    recorder.measure(name, [&] {
      ++calls;
      fixtures::fake_clock::advance(time);
    });
    std::cout << recorder.summarize(name) << '\n';
  }
  std::cout << recorder << benchjudge::describe(recorder.to_suite());
  std::ofstream(environment_value("CALLS"), std::ios::app) << calls << '\n';
} catch (const std::exception& problem) {
  std::cerr << problem.what() << '\n';
  return 2;
}
