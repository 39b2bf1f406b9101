#include <benchjudge/report/detail/cause_lines.hpp>
#include <benchjudge/report/report.hpp>

#include <cstddef>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <string>

#include "../support/catch.hpp"
#include "files.hpp"
#include "samples.hpp"

namespace {

using benchjudge::report_format;
using report_samples::candidate_of;
using report_samples::mixed_metrics;
using report_samples::pull_request;

/// After a deliberate change, run with BENCHJUDGE_UPDATE_GOLDEN=1 and read the difference.
void check_golden(const std::string& name, const std::string& actual) {
  const std::string path = std::string(BENCHJUDGE_TEST_DIR) + "/report/golden/" + name;
  if (std::getenv("BENCHJUDGE_UPDATE_GOLDEN") != nullptr) {
    std::ofstream(path, std::ios::binary) << actual;
  }
  const std::string expected = report_samples::file_text(path);
  if (actual != expected) std::ofstream(path + ".actual", std::ios::binary) << actual;
  INFO("compare " << path << " with the .actual file beside it");
  const bool same = actual == expected;
  CHECK(same);
}

/// The style and the script are constants, which the browser test exercises.
std::string without_constants(std::string page) {
  for (const std::string tag : {"style>", "script>"}) {
    const std::size_t start = page.find('<' + tag) + 1 + tag.size();
    page.erase(start, page.find("</" + tag, start) - start);
  }
  return page;
}

}  // namespace

TEST_CASE("a comparison matches its golden file in each format") {
  const benchjudge::comparison result = pull_request();
  check_golden("comparison.txt", render(result, report_format::text));
  check_golden("comparison.md", render(result, report_format::markdown));
  check_golden("comparison.json", render(result, report_format::json));
  check_golden("comparison.csv", render(result, report_format::csv));
  check_golden("comparison.xml", render(result, report_format::junit));
  check_golden("comparison.html", without_constants(render(result, report_format::html)));
  check_golden("explain.txt", explain(result, "sort/1024"));
}

TEST_CASE("rows of different metrics match their golden files") {
  check_golden("metrics.txt", to_text(mixed_metrics()));
  check_golden("metrics.md", to_markdown(mixed_metrics()));
}

TEST_CASE("a row's causes match their golden files") {
  benchjudge::comparison result = report_samples::profiled();
  check_golden("causes.txt", to_text(result));
  check_golden("causes.md", to_markdown(result));
  check_golden("causes.json", to_json(result));
  result.rows[0].causes[0].code = benchjudge::code_change::same;
  CHECK(contains(to_text(result), "look at its callers or its data"));
  result.rows[0].causes.resize(9, result.rows[0].causes[1]);
  CHECK(benchjudge::detail::cause_lines(result.rows[0]).size() == 6);
  result.rows[0].causes.clear();
  CHECK(contains(to_markdown(result), "spread out"));
}

TEST_CASE("the terminal's options match their golden files") {
  benchjudge::report_options options;
  options.title = "Nightly";
  options.ascii = options.all_rows = true;
  options.width = 80;
  check_golden("ascii.txt", to_text(pull_request(), options));
}

TEST_CASE("one side matches its golden file in each format but JUnit") {
  benchjudge::overview side = candidate_of(pull_request());
  side.entries.resize(5);
  check_golden("overview.txt", render(side, report_format::text));
  check_golden("overview.md", render(side, report_format::markdown));
  check_golden("overview.json", render(side, report_format::json));
  check_golden("overview.csv", render(side, report_format::csv));
  check_golden("overview.html", without_constants(render(side, report_format::html)));
  CHECK(contains(error_of([&] { render(side, report_format::junit); }), "one side alone has none"));
}

TEST_CASE("a stream gets the text report") {
  const benchjudge::comparison result = pull_request();
  std::ostringstream stream;
  stream << result << candidate_of(result) << result.rows.front().verdict;
  CHECK(stream.str() == to_text(result) + to_text(candidate_of(result)) + "regression");
}

TEST_CASE("the manual shows today's output") {
  CHECK(contains(report_samples::manual(), to_text(pull_request())));
}
