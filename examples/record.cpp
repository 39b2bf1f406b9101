// Records timings and saves them. Each execution adds one run to the file:
//
//   for i in 1 2 3 4 5; do ./record old.json; done
//   (change the code and rebuild)
//   for i in 1 2 3 4 5; do ./record new.json; done
//   benchjudge compare old.json new.json
//
// Or let the command take turns between two builds, one benchmark at a time:
//
//   benchjudge run --baseline old/record --candidate new/record
#include <benchjudge/collect.hpp>

#include <algorithm>
#include <cstdio>
#include <numeric>
#include <string>
#include <vector>

namespace bj = benchjudge;

namespace {

std::vector<unsigned> scrambled() {
  std::vector<unsigned> numbers(1000);
  unsigned state = 1;
  for (unsigned& number : numbers) number = state = state * 1664525U + 1013904223U;
  return numbers;
}

std::string joined(const std::vector<unsigned>& numbers) {
  std::string text;
  for (const unsigned number : numbers) text += std::to_string(number) + ' ';
  return text;
}

}  // namespace

int main(int argc, char** argv) try {
  bj::recorder recorder;
  const std::vector<unsigned> numbers = scrambled();

  // In a loop of your own: one sample for each timer.
  if (recorder.wants("join")) {
    for (int i = 0; i < 1000; ++i) {
      auto timer = recorder.time("join");
      bj::do_not_optimize(joined(numbers));
    }
  }

  // Or leave the loop, with its warm-up and batching, to measure.
  const auto sum = [&] { return std::accumulate(numbers.begin(), numbers.end(), 0.0); };
  recorder.measure("sum", sum);
  recorder.attach_output("sum", sum());  // A build that gets another sum fails the comparison.

  // Each call gets a fresh input, made outside the timed region.
  recorder.measure("sort", scrambled, [](auto& input) { std::sort(input.begin(), input.end()); });

  recorder.append_to(argc > 1 ? argv[1] : "timings.json");
} catch (const bj::error& failure) {
  static_cast<void>(std::fprintf(stderr, "%s\n", failure.what()));
  return 1;
}
