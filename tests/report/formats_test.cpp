#include <benchjudge/core/detail/text/printable.hpp>
#include <benchjudge/report/detail/html/html_samples.hpp>
#include <benchjudge/report/report.hpp>

#include <algorithm>
#include <cstddef>
#include <limits>
#include <sstream>
#include <string>
#include <vector>

#include "../support/catch.hpp"
#include "samples.hpp"

TEST_CASE("no format shows a NaN or an infinity") {
  using benchjudge::report_format;
  for (const double bad :
       {std::numeric_limits<double>::quiet_NaN(), std::numeric_limits<double>::infinity()}) {
    benchjudge::comparison result = report_samples::comparing(
        {report_samples::stalled(
             report_samples::judged("a", benchjudge::verdict::regression, 1, 0.5), bad),
         report_samples::judged("b", benchjudge::verdict::inconclusive, 1, bad)});
    result.geomean_change = bad;
    for (const report_format format :
         {report_format::text, report_format::markdown, report_format::json, report_format::csv,
          report_format::junit, report_format::html}) {
      const std::string text = render(result, format);
      CHECK_FALSE(contains(text, "nan"));
      CHECK_FALSE(contains(text, "inf"));
    }
    CHECK(contains(to_json(result), R"("change": null, "interval": [null, null])"));
  }
}

TEST_CASE("JUnit fails with the gate even when no row does") {
  benchjudge::comparison result = report_samples::comparing(
      {report_samples::judged("a", benchjudge::verdict::inconclusive, 1, 0)});
  CHECK(contains(to_junit(result), R"(tests="2" failures="0" errors="0" skipped="1")"));
  result.gate_passed = false;
  CHECK(contains(to_junit(result), R"(tests="2" failures="1" errors="0" skipped="1")"));
}

TEST_CASE("thinning a long run for a plot keeps its extremes wherever they lie") {
  for (std::size_t place = 0; place + 1 < 1000; place += 37) {
    std::vector<double> samples(1000, 1.0);
    samples[place] = 470;
    samples[place + 1] = 0.5;
    const std::vector<double> kept = benchjudge::detail::thinned(samples, 10);
    CHECK(kept.size() == 10);
    CHECK(std::count(kept.begin(), kept.end(), 470.0) == 1);
    CHECK(std::count(kept.begin(), kept.end(), 0.5) == 1);
  }
}

TEST_CASE("a note that every shard brought is said once") {
  benchjudge::comparison result = report_samples::large_suite(2);
  result.notes.assign(4, benchjudge::detail::value_note(benchjudge::note_code::budget_spent, 300));
  for (const std::string& text :
       {to_text(result), to_markdown(result), to_html(result), to_junit(result)}) {
    CHECK(contains(text, "budget of 300 s"));
    CHECK(text.find("budget of") == text.rfind("budget of"));
  }
}

TEST_CASE("no name can be taken for a CI runner's command, wherever a line breaks") {
  using benchjudge::report_format;
  std::vector<benchjudge::row> rows;
  for (const char* name : {"::error::a", "  ::error::b", "\xe3\x80\x80::error::c", "##[error]d",
                           "e ##vso[task.complete]", "###teamcity[buildProblem]"}) {
    rows.push_back(report_samples::noted(
        report_samples::judged(name, benchjudge::verdict::inconclusive, 1, 0.1),
        benchjudge::detail::text_note(benchjudge::note_code::input, name, name)));
  }
  std::string scopes = "x";
  for (int i = 0; i < 40; ++i) scopes += "::error";
  rows.push_back(report_samples::judged(scopes, benchjudge::verdict::regression, 1, 0.1));
  const benchjudge::comparison result = report_samples::comparing(rows);
  benchjudge::report_options options;
  options.title = "::warning::title";
  std::string log = rerun_filter(result, benchjudge::rerun_harness::pytest);
  for (const report_format format :
       {report_format::markdown, report_format::json, report_format::csv, report_format::junit,
        report_format::html}) {
    log += render(result, format, options);
  }
  for (options.width = 60; options.width < 67; ++options.width) {
    log += to_text(result, options) + to_text(report_samples::candidate_of(result), options);
    for (const benchjudge::row& each : rows) log += explain(result, each.name, options);
  }
  for (const benchjudge::row& each : rows)
    log += benchjudge::detail::printable_line(each.name) + '\n';
  for (const char* command : {"##[", "##vso[", "##teamcity["}) CHECK_FALSE(contains(log, command));
  std::istringstream lines(log);
  for (std::string line; std::getline(lines, line);) {
    INFO(line);
    REQUIRE(line.find("::") != std::min(line.find_first_not_of(" \xe3\x80"), line.size()));
  }
  CHECK(contains(to_text(result), " \\::error::a "));
}

TEST_CASE("a slower tail is not lost among unchanged rows") {
  benchjudge::comparison result = report_samples::large_suite(50);
  result.rows[7].notes = {
      benchjudge::detail::value_note(benchjudge::note_code::opposite_tail, 4, "p99")};
  CHECK(contains(to_text(result), "steady/8 "));
  CHECK(contains(to_text(result), "p99 changed by +400%"));
}

TEST_CASE("every format says when only the fastest runs were judged") {
  benchjudge::comparison result = report_samples::large_suite(2);
  for (benchjudge::row& each : result.rows) {
    each.reasoning.kept_share = 0.4;
    // First on one row, then on both.
    benchjudge::report_options options;
    options.width = 300;
    for (const std::string& text :
         {to_text(result, options), to_markdown(result), to_html(result), to_junit(result)}) {
      CHECK(contains(text, "fastest 40% of runs"));
    }
    CHECK(contains(to_json(result), R"("judged_candidate": 0.000981, "kept_share": 0.4)"));
    CHECK(contains(to_csv(result), ",0.000981,0.4,"));
  }
}
