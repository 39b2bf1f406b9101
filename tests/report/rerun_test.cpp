#include <benchjudge/report/detail/quoting.hpp>
#include <benchjudge/report/report.hpp>

#include <initializer_list>
#include <string>

#include "../support/catch.hpp"
#include "samples.hpp"

namespace {

using benchjudge::rerun_harness;

std::string filter_for(rerun_harness harness, std::initializer_list<const char*> undecided) {
  benchjudge::comparison result = report_samples::large_suite(3);
  for (const char* name : undecided) {
    result.rows.push_back(report_samples::judged(name, benchjudge::verdict::inconclusive, 1, 0));
  }
  return rerun_filter(result, harness);
}

}  // namespace

TEST_CASE("a Google Benchmark filter matches the undecided names literally, each once") {
  CHECK(filter_for(rerun_harness::google_benchmark,
                   {"sort/8", "sort/8 [time]", "sort/8 #2", "f<int*>[a|b]/min_time:0.5"}) ==
        R"(^(sort/8|f<int\*>\[a\|b[]]/min_time:0\.5)$)"
        "\n");
}

TEST_CASE("a Go pattern anchors each level, and allows for the count of processors") {
  CHECK(filter_for(rerun_harness::go,
                   {"BenchmarkSort/n=1.5-8", "example.com/a.BenchmarkHash", "Copy"}) ==
        R"(^BenchmarkCopy$|^BenchmarkSort$/^n=1\.5(-8)?$|^BenchmarkHash$)"
        "\n");
}

TEST_CASE("pytest gets test ids, or an expression where the files are unknown") {
  CHECK(filter_for(rerun_harness::pytest, {"a.py::test_a[x y]", "b.py::test_b"}) ==
        "a.py::test_a[x y]\nb.py::test_b\n");
  CHECK(filter_for(rerun_harness::pytest, {"test_a[True-1]", "b.py::test_b[(1, 2)]"}) ==
        "-k\n(test_a[True-1] or test_b[)\n");
}

TEST_CASE("with nothing undecided there is no filter") {
  CHECK(filter_for(rerun_harness::google_benchmark, {}).empty());
}

TEST_CASE("a renamed benchmark is selected on both sides") {
  const benchjudge::comparison result = report_samples::comparing({report_samples::noted(
      report_samples::judged("new", benchjudge::verdict::inconclusive, 1, 0),
      benchjudge::detail::text_note(benchjudge::note_code::renamed, "old"))});
  CHECK(rerun_filter(result, rerun_harness::google_benchmark) == "^(new|old)$\n");
}

TEST_CASE("a list of names becomes a harness's pattern, and any text one word of the shell") {
  using namespace benchjudge::detail;
  CHECK(google_pattern({"a.b/8", "c", "c"}) == R"(^(a\.b/8|c)$)");
  CHECK(google_pattern({}).empty());
  CHECK(go_pattern({"BenchmarkA/n=1-8", "B"}) == "^BenchmarkB$|^BenchmarkA$/^n=1(-8)?$");
  CHECK(shell_quoted("it's $HOME") == R"('it'\''s $HOME')");
}
