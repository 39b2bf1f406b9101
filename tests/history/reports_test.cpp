// The words of a trend. tests/cli parses its JSON and CSV, and tests/browser opens its page.
#include <benchjudge/report/report.hpp>

#include <algorithm>

#include "histories.hpp"

namespace {

/// A slowdown that stands, one that was undone, and a new runner.
bj::trend_result eventful(const bj::trend_options& options = {}) {
  std::vector<values> all = histories().on_runner(6, stepped(values(120, 1e-3), 90, 0.8), 1e-5);
  all[0] = stepped(all[0], 60, 1.5);
  all[1] = stepped(stepped(all[1], 20, 1.25), 40, 0.8);
  return trend_of(all, options);
}

std::string first_line(const bj::trend_result& result) {
  bj::report_options wide;
  wide.width = 200;
  const std::string text = bj::to_text(result, wide);
  return text.substr(0, text.find('\n'));
}

}  // namespace

TEST_CASE("the text of a trend has each change once, worst first, and the way to its commit") {
  CHECK(bj::to_text(eventful()) ==
        R"(Slower: 1 slowdown still stands (b0, +50.0% slower at c000060).
6 benchmarks over 120 commits, from c000000 to c000119. Threshold: 5%. Slowdowns that stand: 1.
Improvements: 1. In the past: 2.

At c000060                change      95% interval               level  history
  b0               +50.0% slower  [+50.0%, +50.0%]  1.00 ms to 1.50 ms  ▁▁▁▁▁▁███▄▄▄

At c000090
  The whole suite  -20.0% faster  [-20.0%, -20.0%]                   -  █████████▁▁▁
      6 of 6 benchmarks moved together, as a new runner or compiler would cause.

At c000020
  b1               +25.0% slower  [+25.0%, +25.0%]  1.00 ms to 1.25 ms  ▄▄██▄▄▄▄▄▁▁▁
      Undone at c000040.

At c000040
  b1               -20.0% faster  [-20.0%, -20.0%]  1.25 ms to 1.00 ms  ▄▄██▄▄▄▄▄▁▁▁
      It undid the change at c000020.

To find or confirm the commits, with your own BUILD and COMMAND:
  benchjudge bisect c000059..c000060 --filter 'b0' --build BUILD --command COMMAND
)");
}

TEST_CASE("a trend's first line answers the question that was asked") {
  CHECK(first_line(eventful(since(50))) ==
        "Slower: since c000050, 1 slowdown still stands (b0, +50.0% slower at c000060).");
  CHECK(first_line(eventful(since(70))) == "No slowdown found: none since c000070 still stands.");
  CHECK(first_line(eventful(since(118))) == "Cannot tell: too few points follow c000118.");
  bj::trend_options accepting = since(50);
  accepting.compare.accepted = {{"b0", 0.6, "safer"}};
  CHECK(contains(first_line(eventful(accepting)), "The gate passed: since c000050, 1 tolerated"));
  CHECK(contains(first_line(trend_of({histories().noise(20)})), "No change found"));
}

TEST_CASE("all rows add the suite's members and what did not change, in ASCII if asked") {
  bj::report_options options;
  options.all_rows = options.ascii = true;
  const std::string text = bj::to_text(eventful(), options);
  CHECK(contains(text, "\n    b5 "));
  CHECK(contains(text, "______^^^..."));
  CHECK(std::all_of(text.begin(), text.end(), [](char each) { return (each & 0x80) == 0; }));
  CHECK(contains(bj::to_text(trend_of({histories().noise(20)}), options), "noise hides"));
}

TEST_CASE("a bisect line starts before the range, and needs commits") {
  values made = stepped(histories().noise(60, 0.001), 30, 1.06);
  made[29] = made[30] = not_run;
  bj::trend_result result = trend_of({made, values(60, 1)});
  result.series[0].benchmark = result.series[0].name = "it's";
  CHECK(
      contains(bj::to_text(result),
               R"(benchjudge bisect c000028..c000031 --filter 'it'\''s' --threshold 3% --build)"));
  for (bj::trend_point& each : result.points) each.commit.clear();
  CHECK_FALSE(contains(bj::to_text(result), "bisect"));
}

TEST_CASE("no chart says that its noise hides a step that it reports") {
  bj::trend_result result = trend_of({stepped(histories().noise(60), 30, 1.1)});
  CHECK(contains(bj::to_html(result), "its noise hides"));
  result.series[0].smallest_visible = 0.15;
  CHECK_FALSE(contains(bj::to_html(result), "its noise hides"));
}

TEST_CASE("a trend's Markdown folds the past, and keeps the worst within its cap") {
  const std::string whole = bj::to_markdown(eventful());
  CHECK(whole.find("`b0`") < whole.find("<details>"));
  CHECK(whole.find("`b1`<br>Undone at c000040.") > whole.find("<details>"));
  CHECK(contains(whole, "`▁▁▁▁▁▁███▄▄▄`"));
  bj::report_options small;
  small.max_bytes = 800;
  const std::string cut = bj::to_markdown(eventful(), small);
  CHECK((cut.size() <= 800 && contains(cut, "`b0`") && contains(cut, "Omitted to fit")));
}

TEST_CASE("names and labels stay text in every report of a trend") {
  bj::trend_result result = eventful(since(50));
  const std::string odd = "<i>\x1b[2J@me|##[error]{}";
  result.series[0].name = result.series[0].benchmark = result.series[0].measured.unit = odd;
  result.points[60] = result.points[50] = {odd, {}, 1e300, "https://example.org/'><i>"};
  for (const auto format :
       {bj::report_format::text, bj::report_format::markdown, bj::report_format::json,
        bj::report_format::csv, bj::report_format::html}) {
    const std::string text = bj::render(result, format);
    CHECK_FALSE((contains(text, "\x1b") || contains(text, "##[")));
    CHECK_FALSE(bj::render(bj::trend_result{}, format).empty());
  }
  CHECK_FALSE(contains(bj::to_html(result), "<i>"));
  CHECK(contains(bj::to_markdown(result), R"(| At `<i>\x1b[2J@me\|\x23#[error]{}` | `<i>)"));
  CHECK(contains(error_of([&] { bj::render(result, bj::report_format::junit); }), "no JUnit"));
}
