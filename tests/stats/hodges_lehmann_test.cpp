#include <benchjudge/core/summary.hpp>
#include <benchjudge/stats/hodges_lehmann.hpp>

#include "../support/catch.hpp"
#include "draws.hpp"

namespace bj = benchjudge;
using draws::numbers;

namespace {

numbers sorted_differences(const numbers& a, const numbers& b) {
  numbers differences;
  for (const double from : a) {
    for (const double to : b) differences.push_back(to - from);
  }
  return bj::detail::sorted(differences);
}

}  // namespace

TEST_CASE("the Hodges-Lehmann shift is the median of all differences") {
  draws::random_source random(4);
  for (int trial = 0; trial < 60; ++trial) {
    const std::size_t levels = trial % 2 == 0 ? 5 : 1000000;
    numbers a = draws::whole(1 + random.below(30), levels, random);
    const numbers b = draws::whole(1 + random.below(30), levels, random);
    if (trial % 5 == 0) a.push_back(1e15);
    const double expected = bj::quantile(sorted_differences(a, b), 0.5);
    CHECK(bj::hodges_lehmann(a, b).point == expected);
    CHECK(bj::hodges_lehmann(b, a).point == -expected);
  }
}

TEST_CASE("its interval ends at the differences that Mann-Whitney's critical value names") {
  draws::random_source random(5);
  const numbers a = draws::lognormal(10, random);
  const numbers b = draws::lognormal(12, random);
  const numbers differences = sorted_differences(a, b);
  // SciPy's exact distribution for 10 and 12: P(U <= 29) = 0.0213 and P(U <= 30) = 0.0252.
  const bj::interval bounds = bj::hodges_lehmann(a, b).interval.value();
  CHECK(bounds.low == differences[29]);
  CHECK(bounds.high == differences[119 - 29]);
}

TEST_CASE("the Hodges-Lehmann interval covers at its stated rate") {
  draws::random_source random(6);
  for (const std::size_t count : {12U, 40U}) {
    int covered = 0;
    for (int trial = 0; trial < 600; ++trial) {
      const numbers a = draws::lognormal(count, random);
      const auto bounds = bj::hodges_lehmann(a, draws::lognormal(count, random), 0.9).interval;
      covered += bounds.value().low <= 0 && 0 <= bounds.value().high ? 1 : 0;
    }
    CHECK(covered / 600.0 == Approx(0.9).margin(0.035));  // Three standard errors.
  }
}

TEST_CASE("ties and tiny samples give no falsely narrow shift") {
  CHECK_FALSE(bj::hodges_lehmann(numbers{1, 2, 3}, numbers{7, 8, 9}).interval);
  CHECK(bj::hodges_lehmann(numbers{1, 2, 3, 4}, numbers{7, 8, 9, 10}).interval);
  numbers ticks(40, 100);
  CHECK_FALSE(bj::hodges_lehmann(ticks, ticks).interval);
  ticks.back() = 101;
  const bj::interval bounds = bj::hodges_lehmann(ticks, ticks).interval.value();
  CHECK(bounds.low == -1);
  CHECK(bounds.high == 1);
  CHECK(contains(error_of([&] { bj::hodges_lehmann(ticks, ticks, 95); }), "between 0 and 1"));
}
