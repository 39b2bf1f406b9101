#include <chrono>
#include <vector>

#include "helpers.hpp"

namespace {

/// 2.90 to 2.94 ms, eight times over.
std::vector<double> steady_rounds() {
  std::vector<double> samples(40);
  for (std::size_t i = 0; i < samples.size(); ++i) {
    samples[i] = (290 + static_cast<double>(i % 5)) / 1e5;
  }
  return samples;
}

std::vector<double> stalled_rounds() {
  std::vector<double> samples = steady_rounds();
  samples.back() = 0.470;
  return samples;
}

}  // namespace

TEST_CASE("a stall is named, shows in the raw figures, and does not decide") {
  const bj::comparison result = bj::compare(steady_rounds(), stalled_rounds());
  const bj::row& row = result.rows.front();
  CHECK(row.verdict == verdict::unchanged);
  CHECK(the_note(row.notes, note_code::stall).value == 0.470);
  CHECK(the_note(row.notes, note_code::stall).subject == "candidate");
  CHECK(row.candidate->max == 0.470);
  CHECK(*row.candidate->ops_per_second / *row.baseline->ops_per_second ==
        Approx(0.2).margin(0.005));
  CHECK(find_note(result.notes, note_code::independent_samples) != nullptr);
}

TEST_CASE("a stall in the baseline does not hide a slowdown") {
  const bj::row row = first_row(stalled_rounds(), scaled(steady_rounds(), 1.2));
  CHECK(row.verdict == verdict::regression);
  CHECK(*row.change == Approx(0.2));
  CHECK(the_note(row.notes, note_code::stall).subject == "baseline");
}

TEST_CASE("a recurring slow tail is a regression although the median holds") {
  const std::vector<double> before(1000, 0.010);
  std::vector<double> after = before;
  for (std::size_t i = 7; i < after.size(); i += 20) after[i] = 0.100;
  const bj::row row = first_row(before, after);
  CHECK(row.verdict == verdict::regression);
  CHECK(row.statistic == bj::figure::mean);
  CHECK(*row.change == Approx(0.45).margin(0.01));
  CHECK(the_note(row.notes, note_code::tail).value == 0);
  CHECK(find_note(row.notes, note_code::stall) == nullptr);
  CHECK(first_row(after, before).verdict == verdict::improvement);
}

TEST_CASE("two stalls neither convict nor clear") {
  std::vector<double> after = stalled_rounds();
  after.front() = 0.470;
  const bj::row row = first_row(steady_rounds(), after);
  CHECK(row.verdict == verdict::inconclusive);
  CHECK(find_note(row.notes, note_code::unsettled_tail) != nullptr);
}

TEST_CASE("tied samples get the exact p-value in either order") {
  const std::vector<double> slow{115, 114, 115, 115, 115};
  const std::vector<double> fast(5, 78.8);
  // Two of the 252 ways to split ten values are this extreme.
  CHECK(*first_row(slow, fast).p_value == Approx(2.0 / 252));
  CHECK(*first_row(fast, slow).p_value == Approx(2.0 / 252));
  CHECK(first_row(slow, fast).verdict == verdict::improvement);
}

TEST_CASE("three samples a side are inconclusive, and the note says how many would do") {
  const bj::row row = first_row(std::vector{100, 101, 102}, std::vector{104, 108, 112});
  CHECK(row.verdict == verdict::inconclusive);
  CHECK(*the_note(row.notes, note_code::too_few_samples).value == Approx(0.1));
  CHECK(the_note(row.notes, note_code::too_few_samples).count == 5);
}

TEST_CASE("identical samples point at the timer") {
  const std::vector<double> same(6, 0.100);
  const bj::row row = first_row(same, same);
  CHECK(row.p_value == 1);
  CHECK(row.change == 0);
  CHECK(row.verdict == verdict::inconclusive);
  CHECK(find_note(row.notes, note_code::timer_resolution) != nullptr);
}

TEST_CASE("the two sides may be durations of different units") {
  timings make;
  std::vector<std::chrono::duration<double, std::nano>> before;
  std::vector<std::chrono::duration<double, std::micro>> after;
  for (const double each : make.tight(1)) {
    before.emplace_back(990 * each);
    after.emplace_back(1.1 * each);
  }
  CHECK(*bj::compare(before, after).rows.front().change == Approx(1.0 / 9));
}

TEST_CASE("lower throughput is worse, and lower time is better") {
  timings make;
  bj::compare_options throughput;
  throughput.better = bj::direction::higher_is_better;
  const bj::comparison slower = bj::compare(make.tight(1000), make.tight(400), throughput);
  CHECK(slower.rows.front().verdict == verdict::regression);
  CHECK(*slower.rows.front().change == Approx(-0.6).margin(0.01));
  CHECK(*slower.geomean_change == Approx(1.5).margin(0.03));
  CHECK(first_row(make.tight(0.010), make.tight(0.004)).verdict == verdict::improvement);
}

TEST_CASE("an absolute floor excuses a small time, and only that") {
  timings make;
  bj::compare_options options;
  options.absolute_floor = 0.5e-3;
  CHECK(first_row(make.tight(0.6e-3), make.tight(0.7e-3), options).verdict == verdict::unchanged);
  CHECK(first_row(make.tight(85e-3), make.tight(130e-3), options).verdict == verdict::regression);
}

TEST_CASE("from a zero baseline only the absolute change is given") {
  timings make;
  const bj::comparison result = bj::compare(std::vector<double>(40, 0), make.tight(2));
  const bj::row& row = result.rows.front();
  CHECK(!row.change);
  CHECK(!result.geomean_change);
  CHECK(*row.absolute_change == Approx(2).margin(0.02));
  CHECK(find_note(row.notes, note_code::zero_baseline) != nullptr);
}

TEST_CASE("an empty range is an error that names its side") {
  CHECK(error_of([] { bj::compare(std::vector{1.0}, std::vector<double>{}); }) ==
        "the candidate has no samples");
}
