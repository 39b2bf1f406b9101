#include <cmath>
#include <string>
#include <vector>

#include "helpers.hpp"

namespace {

/// The row of "x", whose runs are at the given levels, in a quiet suite of 20 others.
bj::row among_quiet(const std::vector<double>& old_levels, const std::vector<double>& new_levels) {
  timings make;
  const std::vector<double> others(20, 1);
  bj::suite before = make.many(others, old_levels.size());
  bj::suite after = make.many(others, new_levels.size());
  make.add_runs(before, "x", old_levels);
  make.add_runs(after, "x", new_levels);
  return bj::compare(before, after).rows.back();
}

/// Twelve benchmarks, in one process for each level. Only "0" is also `factor` times slower.
bj::suite processes_at(timings& make, const std::vector<double>& levels, double factor = 1) {
  bj::suite side;
  for (const double level : levels) {
    const std::size_t process = side.add_process();
    for (std::size_t i = 0; i < 12; ++i) {
      bj::run added;
      added.process_index = process;
      added.samples = make.tight(level * (i == 0 ? factor : 1));
      side.add_run(std::to_string(i), {}, added);
    }
  }
  return side;
}

}  // namespace

TEST_CASE("one disturbed run does not hide a plain slowdown in a quiet suite") {
  const bj::row row = among_quiet({1, 1, 1, 1, 1}, {1.3, 1.3, 1.3, 1.3, 3.9});
  CHECK(row.verdict == verdict::regression);
  CHECK(*row.change == Approx(0.3).margin(0.01));
  CHECK(row.reasoning.candidate_set_aside == std::vector<std::size_t>{4});
}

TEST_CASE("a benchmark with two speeds in a quiet suite is judged by its faster one") {
  const std::vector<double> two_speeds{1, 1.3, 1, 1, 1.3, 1, 1, 1, 1.3, 1};
  const bj::row row = among_quiet(two_speeds, scaled(two_speeds, 1.2));
  CHECK(row.verdict == verdict::regression);
  CHECK(*row.change == Approx(0.2).margin(0.01));
}

TEST_CASE("a slow speed that the baseline has too is not blamed on the candidate") {
  const std::vector<double> two_speeds{1, 1, 1, 1, 1.3, 1.3, 1.3, 1.3, 1.3, 1.3};
  const bj::row row = among_quiet(two_speeds, std::vector<double>(10, 1.3));
  CHECK(row.verdict == verdict::inconclusive);
  // Twice the chance of ten slow draws from a Polya urn that holds six in ten: 2 * 3003 / 92378.
  CHECK(*row.reasoning.chance_of_bad_luck == Approx(0.0650155));
}

TEST_CASE("where other benchmarks have two speeds, three runs on each are no proof") {
  timings make;
  const double factor = GENERATE(1.3, 3.0);
  bj::suite before = make.many(std::vector<double>(20, 1), 3);
  bj::suite after = make.many(std::vector<double>(20, 1), 3);
  for (const char* name : {"p", "q"}) {
    make.add_runs(before, name, {1, 1, 1.3});
    make.add_runs(after, name, {1, 1.3, 1.3});
  }
  make.add_runs(before, "x", 1, 3);
  make.add_runs(after, "x", factor, 3);
  const verdict expected = factor < 2 ? verdict::inconclusive : verdict::regression;
  CHECK(bj::compare(before, after).rows.back().verdict == expected);
}

TEST_CASE("benchmarks that move together count as the processes that ran them") {
  timings make;
  const bj::suite before = processes_at(make, {1, 1.04, 1.08, 1.12, 1.16});
  const bj::comparison result =
      bj::compare(before, processes_at(make, {1.06, 1.1, 1.14, 1.18, 1.22}, 1.04));
  CHECK(alarms(result) == 0);
  // All of the common gap is discounted, though it is more than the threshold.
  CHECK(result.rows[0].reasoning.drift > 0.053);
  CHECK(bj::compare(before, processes_at(make, {1.5, 1.56, 1.62, 1.68, 1.74}))
            .count(verdict::regression) == 12);
}
