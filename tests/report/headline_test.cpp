#include <benchjudge/report/detail/headline.hpp>
#include <benchjudge/report/detail/next_step.hpp>
#include <benchjudge/report/report.hpp>

#include <initializer_list>
#include <string>
#include <utility>
#include <vector>

#include "../support/catch.hpp"
#include "samples.hpp"

namespace {

using benchjudge::verdict;

benchjudge::comparison tallied(std::initializer_list<std::pair<verdict, int>> counts) {
  std::vector<benchjudge::row> rows;
  for (const auto& [kind, count] : counts) {
    for (int i = 1; i <= count; ++i) {
      rows.push_back(report_samples::judged("b" + std::to_string(rows.size()), kind, 1,
                                            (kind == verdict::improvement ? -0.1 : 0.1) * i));
    }
  }
  return report_samples::comparing(rows);
}

std::string first_line(const benchjudge::comparison& result) {
  return benchjudge::detail::headline_of(result).sentence();
}

std::string caveat(const benchjudge::comparison& result) {
  return benchjudge::detail::headline_of(result).caveat;
}

std::string next_command(const benchjudge::comparison& result) {
  return benchjudge::detail::next_step_of(result).command;
}

benchjudge::comparison with_one_run_a_side(benchjudge::comparison result) {
  for (benchjudge::row& each : result.rows) {
    each.baseline->runs.resize(1);
    each.candidate->runs.resize(1);
    each.reasoning.used = benchjudge::detail::method::few_runs;
    each.reasoning.least_visible_change = 0.43;
  }
  return result;
}

}  // namespace

TEST_CASE("the headline answers whether anything got slower, and names the worst") {
  CHECK(first_line(tallied({{verdict::unchanged, 9}})) ==
        "No slowdown: all 9 benchmarks are unchanged.");
  CHECK(first_line(tallied({{verdict::regression, 1}})) == "Slower: b0 takes 10% longer.");
  CHECK(first_line(tallied({{verdict::improvement, 3}, {verdict::regression, 3}})) ==
        "Slower: b5 takes 30% longer, and 2 more benchmarks regressed.");
  CHECK(first_line(tallied({{verdict::improvement, 2}})) ==
        "Faster: b1 takes 20% less time, and 1 more benchmark improved.");
  CHECK(first_line(tallied({{verdict::improvement, 2}, {verdict::failed, 1}})) ==
        "Failed: b2 gave no usable result.");
  CHECK(caveat(tallied({{verdict::regression, 1}, {verdict::failed, 1}})) ==
        "Also, b1 gave no usable result.");
}

TEST_CASE("the headline says no slowdown only when that was shown") {
  benchjudge::comparison result = tallied({{verdict::unchanged, 9}, {verdict::inconclusive, 1}});
  CHECK(first_line(result) ==
        "Nothing was shown to be slower, but it may be that b9 takes 10% longer.");
  CHECK(caveat(result) == "1 of 10 benchmarks could not be decided.");
  result.rows[9].change = 0.01;
  result.ruled_out = {0.15, 10};
  CHECK(first_line(result) ==
        "Nothing was shown to be slower, but 1 of 10 benchmarks could not be decided.");
  CHECK(caveat(result) == "None can be more than 15% slower.");
  result.ruled_out->rows = 8;
  CHECK(caveat(result) == "Only 2 can be more than 15% slower.");
  result.ruled_out->rows = 4;
  CHECK(caveat(result).empty());
  result.rows[9].notes = {benchjudge::detail::value_note(benchjudge::note_code::unsettled_tail, 1)};
  CHECK(first_line(result) ==
        "Nothing was shown to be slower, but some samples or runs of b9 look slower.");
}

TEST_CASE("one run a side names a suspect only if it looks slower") {
  benchjudge::comparison result = with_one_run_a_side(tallied({{verdict::inconclusive, 3}}));
  CHECK(first_line(result) ==
        "Nothing was shown to be slower, but one run a side shows only changes over 43%.");
  CHECK(contains(caveat(result), "repetitions in one process count as one run"));
  result.looks_slower = true;
  CHECK(first_line(result) ==
        "Looks slower: b2 takes 30% longer, but one run a side cannot prove it.");
  const std::string markdown = to_markdown(result);
  CHECK(markdown.find("| `b2` |") < markdown.find("<details>"));
  result.rows[0].change = 4;
  result.rows[0].notes = {benchjudge::detail::text_note(benchjudge::note_code::possible_stall)};
  CHECK(contains(first_line(result), "b2 takes"));
  CHECK(contains(caveat(result), "The worst row (time +400%, ops/s -80.0%) looks like one stall."));
}

TEST_CASE("rows are not counted as benchmarks") {
  benchjudge::comparison result = tallied({{verdict::regression, 2}, {verdict::unchanged, 1}});
  result.rows[1].measured.name = "cpu_time";
  result.rows[1].name = result.rows[0].name + " [cpu_time]";
  CHECK(first_line(result) == "Slower: b0 takes 20% longer in cpu_time, and 1 more row regressed.");
  CHECK(contains(benchjudge::detail::totals_line(result), "Total Benchmarks: 2, in 3 rows."));
}

TEST_CASE("the headline owns up to a gate that failed for another reason") {
  benchjudge::comparison result = tallied({{verdict::unchanged, 4}, {verdict::removed, 1}});
  result.gate_passed = false;
  CHECK(first_line(result) == "No slowdown: all 4 compared benchmarks are unchanged.");
  CHECK(caveat(result) == "The gate failed.");
}

TEST_CASE("an accepted slowdown is still the headline") {
  const benchjudge::comparison result =
      report_samples::comparing({report_samples::pull_request().rows[1]});
  CHECK(first_line(result) == "Slower, as accepted: sort/stable takes 27% longer.");
  CHECK(next_command(result).empty());
}

TEST_CASE("a loss of throughput is ranked by what it costs") {
  benchjudge::comparison result = report_samples::mixed_metrics();
  result.rows.resize(2);
  result.rows[0].change = 1.4;  // Against 60% less throughput, which takes 150% more time.
  CHECK(first_line(result) ==
        "Slower: encode has 60% less throughput, and 1 more benchmark regressed.");
}

TEST_CASE("a small geometric mean is left out") {
  benchjudge::comparison result = tallied({{verdict::regression, 1}, {verdict::unchanged, 9}});
  result.geomean_change = -0.0055;
  CHECK_FALSE(contains(to_text(result), "Geometric"));
  result.geomean_change = 0.2;
  CHECK(contains(to_text(result), "Geometric mean: time +20.0%."));
}

TEST_CASE("the next step is a command, with the programs that the files name") {
  benchjudge::comparison result = with_one_run_a_side(tallied({{verdict::inconclusive, 1}}));
  result.ran = {"Google Benchmark", "old/bench", "my new/bench"};
  CHECK(next_command(result) == "benchjudge run --baseline old/bench --candidate 'my new/bench'");
  result.ran.candidate = result.ran.baseline;
  CHECK(next_command(result) ==
        "benchjudge run --against main --build 'BUILD' --command old/bench");
  result.ran = {"JMH", "java", "java"};
  CHECK_FALSE(contains(next_command(result), "java"));
  CHECK(next_command(tallied({{verdict::unchanged, 1}})).empty());
}

TEST_CASE("after run, the next step is bisect, or the time that would decide the rest") {
  using benchjudge::note_code;
  benchjudge::comparison result = tallied({{verdict::regression, 1}, {verdict::inconclusive, 1}});
  result.baseline_label = "39e46e9b868b4292ba3505ccc3506b3f817e18ee";
  result.notes = {benchjudge::detail::text_note(note_code::pairs_taken, "pinned"),
                  benchjudge::detail::value_note(note_code::budget_spent, 60)};
  CHECK(contains(next_command(result), "benchjudge bisect 39e46e9b86..HEAD --filter b0 "));
  CHECK_FALSE(contains(to_text(result), "one core"));
  result.rows.erase(result.rows.begin());
  CHECK(next_command(result) == "--budget 240s");
}
