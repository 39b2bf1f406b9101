#include <benchjudge/stats/bootstrap.hpp>

#include <chrono>
#include <cmath>
#include <map>

#include "../support/catch.hpp"
#include "draws.hpp"

namespace bj = benchjudge;
using draws::numbers;

namespace {

numbers skewed_baseline() {
  return draws::tabulated(200,
                          [](int i) { return 1 + std::pow(i * 37 % 101 / 40.0, 3) + i * 1e-3; });
}

numbers skewed_candidate() {
  const numbers x = skewed_baseline();
  return draws::tabulated(150,
                          [&](int i) { return 1.1 * x[199 - static_cast<std::size_t>(i)] + 0.5; });
}

double mean_square(const numbers& values) {
  double sum = 0;
  for (const double value : values) sum += value * value;
  return sum / static_cast<double>(values.size());
}

/// Allows 2.5% of the width, for the resampling's own noise and the small-sample widening.
void check_bounds(const bj::estimate& found, double low, double high) {
  CHECK(found.interval.value().low == Approx(low).margin(0.025 * (high - low)));
  CHECK(found.interval.value().high == Approx(high).margin(0.025 * (high - low)));
}

constexpr bj::bootstrap_options with_bca{0.95, bj::bootstrap_method::bca};

}  // namespace

TEST_CASE("intervals agree with scipy.stats.bootstrap on 100,000 resamples or more") {
  const numbers a = skewed_baseline();
  const numbers b = skewed_candidate();
  CHECK(bj::bootstrap(a, bj::statistic::mean).point == Approx(5.062247890625));
  check_bounds(bj::bootstrap(a, bj::statistic::mean), 4.44998, 5.69436);
  CHECK(bj::bootstrap_ratio(a, b, bj::statistic::mean).point == Approx(1.2008018815));
  check_bounds(bj::bootstrap_ratio(a, b, bj::statistic::mean), 1.00187, 1.43716);
  check_bounds(bj::bootstrap_ratio(a, b, bj::statistic::mean, with_bca), 1.00182, 1.43706);
  CHECK(bj::bootstrap_difference(a, b, bj::statistic::median).point == Approx(0.89859296875));
  check_bounds(bj::bootstrap_difference(a, b, bj::statistic::median), -0.43993, 2.21025);
}

TEST_CASE("BCa moves a skewed statistic's interval as SciPy's does") {
  const numbers waits = draws::tabulated(200, [](int i) { return -std::log((i + 0.5) / 200); });
  check_bounds(bj::bootstrap(waits, mean_square), 1.44591, 2.59167);
  check_bounds(bj::bootstrap(waits, mean_square, with_bca), 1.51350, 2.71735);
}

TEST_CASE("a quantile's computed distribution is that of all possible resamples") {
  const numbers values{1, 2, 2, 7, 16};
  for (const double probability : {0.0, 0.3, 0.5, 0.625, 0.9, 1.0}) {
    std::map<double, double> chances;
    for (std::size_t code = 0; code < 3125; ++code) {
      numbers drawn;
      for (std::size_t digits = code; drawn.size() < 5; digits /= 5) {
        drawn.push_back(values[digits % 5]);
      }
      chances[bj::quantile(drawn, probability)] += 1.0 / 3125;
    }
    for (const auto& each : bj::detail::resampled_quantile(values, probability, 1e-12)) {
      chances[each.value] -= each.weight;
    }
    for (const auto& left_over : chances) CHECK(left_over.second == Approx(0).margin(1e-12));
  }
}

TEST_CASE("the fast mean draws every value equally often and independently") {
  for (const std::size_t count : {7U, 1024U, 1500U}) {
    draws::random_source random(7);
    const bj::detail::grouped_samples data{draws::lognormal(count, random), {}};
    bj::statistic::mean_type mean;
    const numbers means = bj::detail::replicates_of(data, mean, 2000, random);
    const auto n = static_cast<double>(count);
    const double error = bj::summarize(data.values).deviation * std::sqrt(n - 1) / n;
    CHECK(bj::summarize(means).mean == Approx(mean(data.values)).margin(0.07 * error));
    CHECK(bj::summarize(means).deviation == Approx(error).epsilon(0.05));
  }
}

TEST_CASE("ties give no falsely narrow interval") {
  numbers ticks(40, 100);
  CHECK_FALSE(bj::bootstrap(ticks, bj::statistic::mean).interval);
  CHECK_FALSE(bj::bootstrap_ratio(ticks, numbers(40, 101), bj::statistic::median).interval);
  ticks.back() = 101;
  // Every resample has a median of 100, but the timer only says "within half a tick of 100".
  check_bounds(bj::bootstrap(ticks, bj::statistic::median), 99.5, 100.5);
  check_bounds(bj::bootstrap(ticks, bj::statistic::median, with_bca), 99.5, 100.5);
  check_bounds(bj::bootstrap_difference(ticks, ticks, bj::statistic::median), -1, 1);
  check_bounds(bj::bootstrap_ratio(ticks, ticks, bj::statistic::median), 99.5 / 100.5,
               100.5 / 99.5);
  const auto own_median = [](const numbers& values) { return bj::quantile(values, 0.5); };
  check_bounds(bj::bootstrap(ticks, own_median, {0.95, {}, 200}), 99.5, 100.5);
  CHECK_FALSE(bj::bootstrap(ticks, [](const numbers&) { return 1; }).interval);
}

TEST_CASE("too little data gives a point and no interval") {
  draws::random_source random(8);
  const auto draw = [&](std::size_t count) { return draws::lognormal(count, random); };
  CHECK(bj::bootstrap(numbers{3}, bj::statistic::mean).point == 3);
  CHECK_FALSE(bj::bootstrap(numbers{3}, bj::statistic::mean, {0.01}).interval);
  CHECK_FALSE(bj::bootstrap(draw(5), bj::statistic::median).interval);
  CHECK(bj::bootstrap(draw(6), bj::statistic::median).interval);
  CHECK_FALSE(bj::bootstrap_ratio(draw(4), draw(100), bj::statistic::median).interval);
  CHECK(bj::bootstrap_ratio(draw(5), draw(5), bj::statistic::median).interval);
  CHECK_FALSE(bj::bootstrap(draw(367), bj::statistic::quantile{0.99}).interval);
  CHECK(bj::bootstrap(draw(368), bj::statistic::quantile{0.99}).interval);
  CHECK_FALSE(bj::bootstrap(draw(50), bj::statistic::mean, {0.95, {}, 20}).interval);
  CHECK_FALSE(
      bj::bootstrap(std::vector<numbers>{draw(99), draw(99)}, bj::statistic::mean).interval);
}

TEST_CASE("a ratio is unbounded when its baseline could be zero") {
  const numbers near_zero{-3, -2, -1, 1, 2, 3, 4, 5};
  const numbers positive{1, 2, 3, 4, 5, 6, 7, 8};
  CHECK(bj::bootstrap_ratio(near_zero, positive, bj::statistic::median).point == 3);
  CHECK_FALSE(bj::bootstrap_ratio(near_zero, positive, bj::statistic::median).interval);
  CHECK(
      contains(error_of([&] { bj::bootstrap_ratio(numbers(8, 0), positive, bj::statistic::mean); }),
               "is zero; use bootstrap_difference"));
}

TEST_CASE("the bootstrap refuses bad input with its place") {
  const numbers good{1, 2, 3, 4, 5, 6};
  const auto mean = bj::statistic::mean;
  CHECK(error_of([&] { bj::bootstrap(numbers{}, mean); }) == "bootstrap: the range has no samples");
  CHECK(error_of([&] {
          bj::bootstrap_ratio(good, std::vector<numbers>{good, {}}, mean);
        }) == "bootstrap_ratio: the second range, run 2 has no samples");
  CHECK(contains(error_of([&] { bj::bootstrap(good, mean, {95}); }), "confidence"));
  CHECK(contains(error_of([&] { bj::bootstrap(good, mean, {0.9, {}, 0}); }), "resample"));
  CHECK(
      contains(error_of([&] { bj::bootstrap(good, bj::statistic::quantile{99}); }), "probability"));
  const auto undefined = [](const numbers& values) { return std::log(-values[0]); };
  CHECK(contains(error_of([&] { bj::bootstrap(good, undefined); }), "not a finite number"));
}

TEST_CASE("the bootstrap takes durations, and a statistic that reorders its argument") {
  using std::chrono::milliseconds;
  const std::vector<milliseconds> times{milliseconds(9), milliseconds(1), milliseconds(5)};
  const auto smallest = [](numbers& values) {
    std::sort(values.begin(), values.end());
    return values.front();
  };
  CHECK(bj::bootstrap(times, smallest).point == Approx(0.001));
}
