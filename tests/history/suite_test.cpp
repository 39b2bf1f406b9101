// Benchmarks that one job measures.
#include <benchjudge/report/report.hpp>

#include <algorithm>

#include "histories.hpp"

namespace {

std::ptrdiff_t suite_wide_in(const bj::trend_result& result) {
  return std::count_if(result.changes.begin(), result.changes.end(),
                       [](const bj::trend_change& each) { return each.suite_change.has_value(); });
}

}  // namespace

TEST_CASE("the runner's noise is taken out, and filters do not change that") {
  histories random;
  std::vector<values> all = random.on_runner(8, random.noise(60, 0.2));
  all[3] = stepped(all[3], 30, 1.1);
  CHECK(trend_of({all[3]}).changes.empty());
  CHECK(places_in(trend_of(all)) == texts{"b3@30"});

  bj::trend_options options;
  options.compare.filters = {"b3"};
  const bj::trend_result filtered = trend_of(all, options);
  CHECK((filtered.series.size() == 1 && filtered.series[0].values == all[3]));
  CHECK(only_change(filtered).change == only_change(trend_of(all)).change);
}

TEST_CASE("noise that only neighbours share is taken out too") {
  histories random;
  std::vector<values> all;
  for (int part = 0; part < 4; ++part) {
    for (const values& each : random.on_runner(5, random.noise(60, 0.2))) all.push_back(each);
  }
  all[7] = stepped(all[7], 30, 1.1);
  CHECK(places_in(trend_of(all)) == texts{"b7@30"});
}

TEST_CASE("a step of the whole suite is one change, and hides no benchmark's own") {
  histories random;
  std::vector<values> all = random.on_runner(10, stepped(random.noise(60, 0.02), 30, 1.25));
  all[2] = stepped(all[2], 30, 1.5);
  all[5] = stepped(all[5], 45, 1.2);
  const bj::trend_result result = trend_of(all);
  REQUIRE(result.suite_changes.size() == 1);
  const bj::suite_change& shared = result.suite_changes[0];
  CHECK((shared.point == 30 && shared.moved == 10 && shared.total == 10));
  CHECK(shared.change.value() == Approx(0.25).margin(0.03));
  CHECK((result.changes.size() == 11 && suite_wide_in(result) == 9));
  CHECK((places_in(result).front() == "b2@30" && !result.changes.front().suite_change));
  CHECK(result.changes.front().change.value() == Approx(0.875).margin(0.04));
  CHECK(result.changes.front().adjusted_change.value() == Approx(0.5).margin(0.03));
  CHECK(contains(bj::to_text(result), "Adjusted for what the whole suite did, its own change is"));
  CHECK((places_in(result).back() == "b5@45" && !result.changes.back().suite_change));
}

TEST_CASE("a step of half the suite is each one's own, and spares the others") {
  histories random;
  std::vector<values> all = random.on_runner(10, random.noise(60, 0.03));
  for (std::size_t i = 0; i < 5; ++i)
    all[i] = stepped(all[i], 30, 1.2 + 0.1 * static_cast<double>(i));
  const bj::trend_result result = trend_of(all);
  CHECK(places_in(result) == texts{"b4@30", "b3@30", "b2@30", "b1@30", "b0@30"});
  CHECK(result.suite_changes.empty());
}

TEST_CASE("a creep of the whole suite is one change") {
  histories random;
  const bj::trend_result result = trend_of(random.on_runner(8, crept(values(100, 1), 20, 80, 1.2)));
  REQUIRE(result.suite_changes.size() == 1);
  CHECK((result.suite_changes[0].gradual && suite_wide_in(result) == 8));
}

TEST_CASE("a move that only the suite's median shows is a note") {
  histories random;
  bj::trend_options options;
  options.compare.filters = {"b1"};
  const bj::trend_result result =
      trend_of(random.on_runner(60, stepped(values(30, 1), 15, 1.12), 0.2), options);
  CHECK(result.changes.empty());
  CHECK(the_note(result.notes, bj::note_code::median_moved).value.value() ==
        Approx(0.12).margin(0.04));
}

TEST_CASE("a faster runner undoes no benchmark's slowdown") {
  histories random;
  std::vector<values> all = random.on_runner(8, stepped(values(90, 1), 60, 0.6));
  all[0] = stepped(all[0], 30, 1.2);
  const bj::trend_result result = trend_of(all, since(10));
  CHECK((places_in(result).at(0) == "b0@30" && result.changes[0].stands && !result.gate_passed));
}

TEST_CASE("a suite that has only just gained has no slowdown, and levels that were measured") {
  histories random(GENERATE(1U, 2U, 3U));
  values runner = random.noise(60, 0.14);
  runner[31] = runner[37] = 0.55;
  std::vector<values> all = random.on_runner(40, runner, 0.1);
  for (std::size_t i = 0; i < all.size(); ++i) {
    const double gain = i % 8 == 0 ? 0.9 : 0.4 + 0.007 * static_cast<double>(i);
    std::fill(all[i].begin() + 56, all[i].end(), gain);
  }
  const bj::trend_result result = trend_of(all, since(50));
  CHECK(result.gate_passed);
  REQUIRE(result.suite_changes.size() == 1);
  CHECK(result.suite_changes[0].point == 56);
  for (const bj::trend_series& each : result.series)
    CHECK(each.levels.back() == Approx(each.values.back()).epsilon(0.01));
  CHECK(find_note(result.series[0].notes, bj::note_code::stayed_behind) != nullptr);
}

TEST_CASE("a suite that moved in its newest two points gets one note, and its benchmarks none") {
  std::vector<values> all = histories().on_runner(12, stepped(values(60, 1), 58, 0.5));
  all[2] = stepped(all[2], 58, 2);
  const bj::trend_result result = trend_of(all);
  CHECK(the_note(result.notes, bj::note_code::median_moved).subject == histories::label(58));
  CHECK((result.changes.empty() && result.series[2].notes.empty()));
}

TEST_CASE("a benchmark that stays where it was while the suite gains is named, and passes") {
  std::vector<values> all = histories().on_runner(12, stepped(values(80, 1), 50, 0.75));
  all[2] = stepped(all[2], 50, 1 / 0.75);
  const bj::trend_result result = trend_of(all, since(10));
  CHECK(result.gate_passed);
  CHECK(the_note(result.series[2].notes, bj::note_code::stayed_behind).subject ==
        histories::label(50));
  CHECK(result.series[3].notes.empty());
}

TEST_CASE("benchmarks come, skip points and go") {
  histories random;
  std::vector<values> all = random.on_runner(7, values(60, 1));
  all[0] = stepped(all[0], 20, 1.5);
  std::fill(all[0].begin() + 40, all[0].end(), not_run);
  all[1] = stepped(all[1], 30, 1.2);
  std::fill(all[1].begin() + 27, all[1].begin() + 32, not_run);
  all[2] = stepped(all[2], 0, 1000);
  std::fill(all[2].begin(), all[2].begin() + 30, not_run);
  std::fill(all[3].begin(), all[3].begin() + 56, not_run);
  const bj::trend_result result = trend_of(all);
  REQUIRE(places_in(result) == texts{"b1@32", "b0@20"});
  CHECK((result.changes[0].earliest == 27 && result.changes[0].latest == 32));
  CHECK((!result.changes[1].stands && !result.changes[1].undone_at));
  CHECK(the_note(result.series.back().notes, bj::note_code::short_history).count == 10);
}
