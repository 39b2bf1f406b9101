#include <benchjudge/stats/bootstrap.hpp>

#include <cmath>

#include "../support/catch.hpp"
#include "draws.hpp"

namespace bj = benchjudge;
using draws::numbers;

namespace {

template <class Statistic>
void check_symmetries(const numbers& a, const numbers& b, Statistic figure_of,
                      const bj::bootstrap_options& options) {
  const bj::interval ratio = bj::bootstrap_ratio(a, b, figure_of, options).interval.value();
  const bj::interval inverse = bj::bootstrap_ratio(b, a, figure_of, options).interval.value();
  CHECK(ratio.low == Approx(1 / inverse.high));
  CHECK(ratio.high == Approx(1 / inverse.low));
  const bj::interval gain = bj::bootstrap_difference(a, b, figure_of, options).interval.value();
  const bj::interval loss = bj::bootstrap_difference(b, a, figure_of, options).interval.value();
  CHECK(gain.low == Approx(-loss.high));
  CHECK(gain.high == Approx(-loss.low));
  for (const double unit : {1e-9, 1e150}) {
    const numbers new_a = draws::scaled(a, unit);
    const numbers new_b = draws::scaled(b, unit);
    CHECK(bj::bootstrap_ratio(new_a, new_b, figure_of, options).interval.value().low ==
          Approx(ratio.low));
    CHECK(bj::bootstrap_difference(new_a, new_b, figure_of, options).interval.value().high ==
          Approx(gain.high * unit));
  }
}

/// The share of 400 trials whose 90% interval holds `truth`. Its standard error is 0.015.
template <class Trial>
double coverage_of(double truth, Trial trial) {
  int covered = 0;
  for (int i = 0; i < 400; ++i) {
    const bj::interval bounds = trial().interval.value();
    covered += bounds.low <= truth && truth <= bounds.high ? 1 : 0;
  }
  return covered / 400.0;
}

}  // namespace

TEST_CASE("swapping the sides mirrors an interval, and the unit changes nothing") {
  draws::random_source random(9);
  for (const auto method : {bj::bootstrap_method::percentile, bj::bootstrap_method::bca}) {
    const numbers a = draws::lognormal(30, random);
    const numbers b = draws::lognormal(41, random);
    check_symmetries(a, b, bj::statistic::mean, {0.95, method, 1000});
    check_symmetries(a, b, bj::statistic::median, {0.95, method});
    check_symmetries(a, b, bj::statistic::quantile{0.8}, {0.95, method});
  }
}

TEST_CASE("the same seed gives the same interval, and another seed a close one") {
  draws::random_source random(10);
  const numbers values = draws::lognormal(30, random);
  const auto low = [&](std::uint64_t seed) {
    return bj::bootstrap(values, bj::statistic::mean, {0.95, {}, 4000, seed}).interval.value().low;
  };
  CHECK(low(1) == low(1));
  CHECK(low(1) != low(2));
  CHECK(low(1) == Approx(low(2)).epsilon(0.01));
}

TEST_CASE("bootstrap intervals cover at their stated rate") {
  draws::random_source random(11);
  for (const std::size_t count : {8U, 40U}) {
    const auto draw = [&] { return draws::lognormal(count, random); };
    const auto ratio_of = [&](auto figure_of, const bj::bootstrap_options& options) {
      return coverage_of(1.5, [&] {
        const numbers a = draw();
        return bj::bootstrap_ratio(a, draws::scaled(draw(), 1.5), figure_of, options);
      });
    };
    CHECK(ratio_of(bj::statistic::mean, {0.9, {}, 300}) == Approx(0.9).margin(0.045));
    CHECK(ratio_of(bj::statistic::mean, {0.9, bj::bootstrap_method::bca, 500}) ==
          Approx(0.9).margin(0.045));
    // A median can only take a few values, so on small samples it errs on the wide side.
    const double of_medians = ratio_of(bj::statistic::median, {0.9});
    CHECK(of_medians >= 0.9 - 0.045);
    CHECK(of_medians <= 0.98);
  }
}

TEST_CASE("intervals cover a median that the timer rounded") {
  draws::random_source random(12);
  CHECK(coverage_of(10.3, [&] {
          numbers ticks = draws::scaled(draws::lognormal(200, random), 10.3);
          for (double& value : ticks) value = std::round(value);
          return bj::bootstrap(ticks, bj::statistic::median, {0.9});
        }) >= 0.9);
}

TEST_CASE("resampling runs covers where pooling their samples does not") {
  draws::random_source random(13);
  const auto draw_runs = [&] {
    std::vector<numbers> runs;
    for (const double speed : draws::lognormal(8, random)) {
      runs.push_back(
          draws::tabulated(5, [&](int) { return speed + 0.02 * (random.uniform() - 0.5); }));
    }
    return runs;
  };
  const double truth = std::exp(0.02);
  const bj::bootstrap_options options{0.9, {}, 200};
  CHECK(coverage_of(truth, [&] {
          return bj::bootstrap(draw_runs(), bj::statistic::mean, options);
        }) == Approx(0.9).margin(0.045));
  CHECK(coverage_of(truth, [&] {
          const numbers pooled = bj::detail::to_grouped_samples(draw_runs(), "runs").values;
          return bj::bootstrap(pooled, bj::statistic::mean, options);
        }) < 0.65);
}
