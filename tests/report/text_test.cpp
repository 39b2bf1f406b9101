#include <benchjudge/core/detail/text/width.hpp>
#include <benchjudge/report/detail/reasons.hpp>
#include <benchjudge/report/report.hpp>
#include <benchjudge/report/text.hpp>

#include <algorithm>
#include <cstddef>
#include <sstream>
#include <string>
#include <vector>

#include "../support/catch.hpp"
#include "samples.hpp"

namespace {

using benchjudge::verdict;
using benchjudge::detail::display_width;
using report_samples::comparing;
using report_samples::judged;

std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

std::size_t widest_line(const std::string& text) {
  std::size_t widest = 0;
  for (const std::string& each : lines_of(text)) widest = std::max(widest, display_width(each));
  return widest;
}

std::string without(std::string text, const std::string& characters) {
  text.erase(std::remove_if(text.begin(), text.end(),
                            [&](char each) { return characters.find(each) != std::string::npos; }),
             text.end());
  return text;
}

}  // namespace

TEST_CASE("text fits its width and keeps long names whole") {
  benchjudge::comparison result = report_samples::mixed_metrics();
  const std::string stem(130, 'x');
  const std::string long_name = stem + "A" + stem;
  const std::string its_twin = stem + "B" + stem;
  for (const std::string& name : {long_name, its_twin, "短" + std::string(45, 'y')}) {
    result.rows.push_back(judged(name, verdict::improvement, 1e-6, -0.5));
  }
  result.notes.push_back(benchjudge::detail::text_note(benchjudge::note_code::input, stem, stem));
  benchjudge::report_options options;
  for (options.width = 60; options.width <= 140; ++options.width) {
    const std::string text = to_text(result, options);
    CHECK(widest_line(text) <= options.width);
    CHECK(widest_line(to_text(report_samples::candidate_of(result), options)) <= options.width);
    CHECK(widest_line(explain(result, long_name, options)) <= options.width);
    for (const benchjudge::row& each : result.rows)
      CHECK(contains(without(text, " \n"), each.name));
  }
}

TEST_CASE("columns line up under wide and combining characters") {
  std::vector<benchjudge::row> rows;
  for (const char* name : {"plain", "排序", "e\xcc\x81", "🚀", "a\tb"}) {
    rows.push_back(judged(name, verdict::unchanged, 1, 0.01));
  }
  std::vector<std::size_t> columns;
  for (const std::string& line : lines_of(to_text(comparing(rows)))) {
    if (contains(line, "[-1")) columns.push_back(display_width(line.substr(0, line.find("[-1"))));
  }
  REQUIRE(columns.size() == rows.size());
  CHECK(std::count(columns.begin(), columns.end(), columns.front()) == 5);
}

TEST_CASE("users' text cannot control the terminal or leave ASCII") {
  const benchjudge::comparison result = report_samples::hostile_names();
  benchjudge::report_options options;
  options.title = "\x1b]0;title\a";
  options.all_rows = true;
  for (const bool ascii : {false, true}) {
    options.ascii = ascii;
    std::string text =
        to_text(result, options) + to_text(report_samples::candidate_of(result), options);
    for (const benchjudge::row& each : result.rows) text += explain(result, each.name, options);
    CHECK(std::all_of(text.begin(), text.end(), [ascii](char each) {
      const auto byte = static_cast<unsigned char>(each);
      return byte == '\n' || (byte >= 0x20 && byte < 0x7f) ||
             (byte > 0x7f && byte < 0xff && !ascii);
    }));
  }
}

TEST_CASE("colour is added on request and moves nothing") {
  benchjudge::report_options options;
  options.color = true;
  std::string text = to_text(report_samples::pull_request(), options);
  CHECK(text.rfind("\x1b[1;31mSlower", 0) == 0);
  for (std::size_t at = 0; (at = text.find('\x1b')) != std::string::npos;) {
    text.erase(at, text.find('m', at) + 1 - at);
  }
  CHECK(without(text, " ") == without(to_text(report_samples::pull_request()), " "));
  CHECK(lines_of(text)[5] == lines_of(to_text(report_samples::pull_request()))[5]);
}

TEST_CASE("noise stays out of the way until it is asked for") {
  benchjudge::comparison result = report_samples::large_suite(100);
  for (int i = 1; i <= 9; ++i) {
    result.rows.push_back(
        judged("unsure/" + std::to_string(i), verdict::inconclusive, 1, 0.1, 0.1 * i));
  }
  result.rows.push_back(report_samples::stalled(judged("big_stall", verdict::unchanged, 1, 0), 50));
  result.rows.push_back(
      report_samples::stalled(judged("small_stall", verdict::unchanged, 1, 0), 1.5));
  const std::string text = to_text(result);
  for (const char* shown :
       {"the_slow_one", "unsure/1", "unsure/5", "big_stall", "Not shown: 104 rows"}) {
    CHECK(contains(without(text, " \n"), without(shown, " ")));
  }
  // (11 + 50) / 12 - 1
  CHECK(contains(without(text, " \n"), "Frombaselinetocandidate,therawmeanchangedby+408%."));
  for (const char* hidden : {"steady/", "unsure/6", "small_stall"})
    CHECK_FALSE(contains(text, hidden));

  benchjudge::report_options options;
  options.all_rows = true;
  const std::string whole = to_text(result, options);
  for (const benchjudge::row& each : result.rows) CHECK(contains(whole, each.name + ' '));
}

TEST_CASE("a flood of remarks on the input is counted, and hides no other note") {
  benchjudge::comparison result = report_samples::large_suite(2);
  result.notes.assign(50, benchjudge::detail::text_note(benchjudge::note_code::input, "a", "b"));
  result.notes.push_back(benchjudge::detail::text_note(benchjudge::note_code::interrupted));
  CHECK(contains(to_text(result), "45 more remarks"));
  CHECK(contains(to_text(result), "stopped early"));
}

TEST_CASE("a column that no row has a figure for is left out") {
  benchjudge::overview side = report_samples::candidate_of(report_samples::large_suite(2));
  side.entries.front().figures.median.reset();
  CHECK(contains(to_text(side), "median"));
  side.entries.back().figures.median.reset();
  CHECK_FALSE(contains(to_text(side), "median"));
}

TEST_CASE("explain says why a row is undecided") {
  const auto reason = [](double change, double margin, bool beyond_noise) {
    benchjudge::row made = judged("b", verdict::inconclusive, 1, change, margin);
    made.reasoning.beyond_noise = beyond_noise;
    return benchjudge::detail::verdict_reason(made);
  };
  CHECK(contains(reason(0.2, 0.3, false), "not beyond noise. Nor is it cleared"));
  CHECK(contains(reason(0.2, 0.1, false), "excludes zero, but"));
  CHECK(contains(reason(0.04, 0.02, true), "beyond noise, but short of the threshold of 5%"));
  CHECK(contains(reason(0, 0.02, false), "within the threshold, but a note"));
}

TEST_CASE("explain offers near names for one that it does not know") {
  const auto refusal = [](const char* name) {
    return error_of([name] { explain(report_samples::pull_request(), name); });
  };
  CHECK(refusal("sort") ==
        "no benchmark is named 'sort'; did you mean 'sort/1024' or 'sort/stable'?");
  CHECK(refusal("zip") == "no benchmark is named 'zip'");
  CHECK(contains(explain(report_samples::hostile_names(), R"(line\nbreak)"), "regression"));
}
