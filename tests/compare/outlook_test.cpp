#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <vector>

#include "helpers.hpp"

namespace {

std::vector<double> jittered(timings& make, std::size_t count, double noise) {
  std::vector<double> levels(count);
  for (double& level : levels) level = std::exp(noise * make.normal());
  return levels;
}

}  // namespace

TEST_CASE("a row's bound is the end of its interval at the suite's one-sided rate") {
  bj::suite before;
  bj::suite after;
  const bj::metric rate{"throughput", "ops/s", bj::direction::higher_is_better};
  const bool as_rate = GENERATE(false, true);
  const auto add = [&](bj::suite& side, double level) {
    timings::add_run(side, "b", {as_rate ? 1 / level : level}, as_rate ? rate : bj::metric{});
  };
  for (const double level : {100, 103, 98}) add(before, level);
  for (const double level : {121, 118, 124}) add(after, level);
  // scipy.stats.t.ppf(0.975, 4), as for the interval: a lone row needs no correction.
  CHECK(*first_row(before, after).largest_slowdown == Approx(0.27605595));
  const bj::metric count{"allocations", "", bj::direction::lower_is_better, true};
  for (int i = 0; i < 9; ++i) {
    timings::add_run(before, std::to_string(i), {1}, count);
    timings::add_run(after, std::to_string(i), {1}, count);
  }
  // The error is log(1.27605595 / 1.13976187) / 2 / 2.776445, and t.ppf(0.995, 4) is 4.604095.
  const double half_width = std::log(1.27605595 / 1.13976187) / 2 / 2.776445 * 4.604095;
  const bj::comparison result = bj::compare(before, after);
  CHECK(*result.rows[0].largest_slowdown ==
        Approx(std::sqrt(1.27605595 * 1.13976187) * std::exp(half_width) - 1));
  CHECK(result.ruled_out->change == 0.05);
  CHECK(result.ruled_out->rows == 9);
}

TEST_CASE("undecided rows still rule out a slowdown, and the count is of those that do") {
  timings make;
  const bj::suite before = make.many(jittered(make, 50, 0.03), 1);
  const bj::comparison result = bj::compare(before, make.many(jittered(make, 50, 0.03), 1));
  CHECK(result.count(verdict::inconclusive) == 50);
  CHECK_FALSE(result.looks_slower);
  REQUIRE(result.ruled_out);
  CHECK(result.ruled_out->rows >= 45);
  CHECK(result.ruled_out->rows ==
        static_cast<std::size_t>(
            std::count_if(result.rows.begin(), result.rows.end(), [&](const bj::row& each) {
              return *each.largest_slowdown <= result.ruled_out->change;
            })));
}

TEST_CASE("a faster machine and a doubtful tail rule out nothing that they could hide") {
  timings make;
  std::vector<double> levels(12, 1);
  const bj::suite before = make.many(levels, 1);
  levels[0] = 1.4;
  CHECK(*first_row(before, make.many(scaled(levels, 0.7), 1)).largest_slowdown > 0.4);
  const bj::row tailed =
      first_row(make.lone(std::vector<double>(10, 1)), make.lone({1, 1, 1, 1, 1, 1, 1, 1, 10, 10}));
  CHECK(*tailed.largest_slowdown > *the_note(tailed.notes, note_code::unsettled_tail).value);
}

TEST_CASE("in a small suite, one row looks slower unless others moved as far the other way") {
  timings make;
  const bj::suite before = make.many({1, 1, 1, 1, 1}, 1);
  CHECK(bj::compare(before, make.many({1.25, 1, 0.99, 1.01, 1}, 1)).looks_slower);
  CHECK_FALSE(bj::compare(before, make.many({1.2, 1, 0.88, 1.01, 1}, 1)).looks_slower);
}

TEST_CASE("a suite or a row that is slower without proof looks slower") {
  timings make;
  std::vector<double> levels(12, 1);
  const bj::suite steady = make.many(levels, 1);
  if (GENERATE(true, false)) {
    for (std::size_t i = 0; i < 12; ++i) levels[i] = 1.2 + 0.136 * static_cast<double>(i);
  } else {
    levels[5] = 1.25;
  }
  const bj::suite slower = make.many(levels, 1);
  const bj::comparison result = bj::compare(steady, slower);
  CHECK(result.gate_passed);
  CHECK(result.looks_slower);
  CHECK_FALSE(bj::compare(slower, steady).looks_slower);
}
