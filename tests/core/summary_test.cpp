#include <benchjudge/core/summary.hpp>

#include <chrono>
#include <limits>
#include <list>
#include <vector>

#include "../support/catch.hpp"

namespace bj = benchjudge;

TEST_CASE("a summary agrees with NumPy") {
  const std::vector<double> samples{4, 1, 10, 2, 3};
  const bj::summary result = bj::summarize(samples);
  CHECK(result.count == 5);
  CHECK(result.min == 1);
  CHECK(result.max == 10);
  CHECK(result.mean == Approx(4));
  CHECK(result.median == 3);
  CHECK(result.deviation == Approx(3.5355339059));  // numpy.std(ddof=1)
  CHECK(result.mad == 1);
  CHECK(result.ops_per_second == Approx(0.25));
  CHECK(bj::quantile(samples, 0.9) == Approx(7.6));  // numpy.quantile
  CHECK(bj::quantile(samples, 1) == 10);
}

TEST_CASE("ops/s is total operations over total time") {
  CHECK(bj::detail::summary_of({1, 3}, {9, 1}).ops_per_second == Approx(10.0 / 12));
}

TEST_CASE("durations are summarised in seconds") {
  using std::chrono::milliseconds;
  CHECK(bj::summarize(std::list{milliseconds(1), milliseconds(3)}).mean == Approx(0.002));
}

TEST_CASE("nothing and NaN have no summary") {
  CHECK(contains(error_of([] { bj::summarize(std::vector<int>{}); }), "no samples"));
  const std::vector<double> spoiled{1, std::numeric_limits<double>::quiet_NaN()};
  CHECK(contains(error_of([&] { bj::summarize(spoiled); }), "sample 2 is not a finite"));
  CHECK(contains(error_of([] { bj::quantile(std::vector{1}, 1.5); }), "between 0 and 1"));
}
