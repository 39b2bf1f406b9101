#include <benchjudge/report/report.hpp>

#include <cstddef>
#include <string>

#include "../support/catch.hpp"
#include "samples.hpp"

namespace {

std::size_t occurrences(const std::string& text, const std::string& part) {
  std::size_t count = 0;
  for (std::size_t at = 0; (at = text.find(part, at)) != std::string::npos; ++at) ++count;
  return count;
}

}  // namespace

TEST_CASE("at any size cap Markdown keeps the regression and counts what it omits") {
  const benchjudge::comparison result = report_samples::large_suite(300);
  benchjudge::report_options options;
  for (options.max_bytes = 700; options.max_bytes < 30000;
       options.max_bytes += options.max_bytes / 3) {
    const std::string text = to_markdown(result, options);
    CHECK(text.size() <= options.max_bytes);
    CHECK(text.size() + 500 > options.max_bytes);
    CHECK(text.find("`the_slow_one`") < text.find("<details>"));
    const std::size_t omitted = 299 - occurrences(text, "`steady/");
    CHECK(contains(text, "size limit: " + std::to_string(omitted) + " rows."));
  }
  options.max_bytes = 0;
  CHECK(occurrences(to_markdown(result, options), "`steady/") == 299);
  options.max_bytes = 100;
  CHECK(contains(error_of([&] { to_markdown(result, options); }), "cannot hold even the headline"));
}

TEST_CASE("neither a runaway name nor a flood of notes or regressions hides the worst row") {
  benchjudge::comparison result = report_samples::large_suite(1500);
  for (benchjudge::row& each : result.rows) each.verdict = benchjudge::verdict::regression;
  result.rows.push_back(
      report_samples::judged(std::string(100000, 'x'), benchjudge::verdict::regression, 1, 9));
  result.notes.assign(2000,
                      benchjudge::detail::text_note(benchjudge::note_code::input, "a", "remark"));
  const std::string text = to_markdown(result);
  CHECK(text.size() <= 65000);
  CHECK(contains(text, "`the_slow_one`"));
  CHECK(occurrences(text, "a: remark.") == 5);
  CHECK(contains(text, " rows and 1995 notes."));
}

TEST_CASE("the marker comes first and cannot end its comment") {
  benchjudge::report_options options;
  options.marker = "linux--><b>\n";
  options.title = "Nightly on x86-64";
  const std::string text = to_markdown(report_samples::pull_request(), options);
  CHECK(text.rfind("<!-- linux-%2D%3E%3Cb%3E\\n -->\n### Nightly on x86-64\n\n**Slower:**", 0) ==
        0);
  options.marker = options.title = "";
  CHECK(to_markdown(report_samples::pull_request(), options).rfind("**Slower:**", 0) == 0);
}

TEST_CASE("a call in a sentence is one piece of code") {
  benchjudge::comparison result = report_samples::large_suite(2);
  result.notes = {benchjudge::detail::text_note(benchjudge::note_code::input, "use time() or",
                                                "(see f(x)) (and *)")};
  CHECK(contains(to_markdown(result), "use `time()` or: (see `f(x)`) (and `*`)."));
}
