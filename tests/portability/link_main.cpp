// With link_other.cpp, catches a missing `inline`. Both are built with -ffast-math and
// -fno-exceptions, as some harnesses are, and the answers must still be right.
#include <every_header.hpp>

#include <cstdint>
#include <cstring>
#include <iostream>
#include <vector>

namespace bj = benchjudge;

std::vector<double> tight_samples(double centre);

namespace {

bool holds(bool condition, const char* claim) {
  if (!condition) std::cerr << "FAILED: " << claim << '\n';
  return condition;
}

bj::suite suite_of(double centre) {
  bj::suite results;
  for (int i = 0; i < 5; ++i) {
    bj::run taken;
    taken.samples = tight_samples(centre * (1 + 0.002 * i));
    taken.process_index = results.add_process();
    results.add_run("sort", {}, taken);
  }
  return results;
}

bool a_nan_fails_its_run() {
  const std::uint64_t bits = 0x7ff8000000000000U;
  bj::suite results;
  bj::run taken;
  taken.samples = {1, 1};
  std::memcpy(taken.samples.data(), &bits, sizeof bits);
  taken.process_index = results.add_process();
  results.add_run("broken", {}, taken);
  return !results.benchmarks()[0].metrics[0].runs[0].failure.empty();
}

}  // namespace

int main() {
  const bj::comparison of_runs = bj::compare(suite_of(1), suite_of(1.5));
  const bj::comparison of_samples = bj::compare(tight_samples(1), tight_samples(1));
  const bj::estimate shift = bj::hodges_lehmann(tight_samples(1), tight_samples(2));
  std::cout << of_runs << of_samples;
  const bool passed =
      holds(of_runs.rows[0].verdict == bj::verdict::regression, "slower runs regress") &&
      holds(of_samples.rows[0].verdict == bj::verdict::unchanged, "equal samples are unchanged") &&
      holds(shift.interval && shift.interval->low > 0.99 && shift.interval->high < 1.01,
            "the shift is found") &&
      holds(a_nan_fails_its_run(), "a NaN is seen");
  return passed ? 0 : 1;
}
