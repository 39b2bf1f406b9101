#pragma once

#include <benchjudge/compare/result.hpp>
#include <benchjudge/core/detail/mode.hpp>
#include <benchjudge/core/error.hpp>
#include <benchjudge/history/result.hpp>
#include <benchjudge/report/codes.hpp>
#include <benchjudge/report/options.hpp>
#include <benchjudge/report/text.hpp>

#include <string>
#include <string_view>
#include <type_traits>

// Every report of a comparison, of one side and of a history. They need fmt, but not Boost.
namespace benchjudge {

enum class report_format { text, markdown, json, csv, junit, html };

enum class rerun_harness { google_benchmark, pytest, go };

inline namespace BENCHJUDGE_MODE {

/// For a terminal. text.hpp has those of a comparison and of one side.
BENCHJUDGE_HEAVY std::string to_text(const trend_result& result,
                                     const report_options& options = {});

/// A pull-request comment: the answer, the totals, the decided rows, and the rest collapsed.
BENCHJUDGE_HEAVY std::string to_markdown(const comparison& result,
                                         const report_options& options = {});
BENCHJUDGE_HEAVY std::string to_markdown(const overview& side, const report_options& options = {});
BENCHJUDGE_HEAVY std::string to_markdown(const trend_result& result,
                                         const report_options& options = {});

/// Strict JSON with every row or change. Its fields and codes are stable.
BENCHJUDGE_HEAVY std::string to_json(const comparison& result, const report_options& options = {});
BENCHJUDGE_HEAVY std::string to_json(const overview& side, const report_options& options = {});
BENCHJUDGE_HEAVY std::string to_json(const trend_result& result,
                                     const report_options& options = {});

/// One line for each row or change, with unscaled numbers under the names that JSON gives them.
BENCHJUDGE_HEAVY std::string to_csv(const comparison& result, const report_options& options = {});
BENCHJUDGE_HEAVY std::string to_csv(const overview& side, const report_options& options = {});
BENCHJUDGE_HEAVY std::string to_csv(const trend_result& result, const report_options& options = {});

/// One page that needs no other file and no network, with plots of every benchmark.
BENCHJUDGE_HEAVY std::string to_html(const comparison& result, const report_options& options = {});
BENCHJUDGE_HEAVY std::string to_html(const overview& side, const report_options& options = {});
BENCHJUDGE_HEAVY std::string to_html(const trend_result& result,
                                     const report_options& options = {});

/// A test case for each row. What fails the gate fails; what is undecided, on one side only, or
/// bad but outside the gate is skipped, never passed.
BENCHJUDGE_HEAVY std::string to_junit(const comparison& result, const report_options& options = {});

/// Why one row got its verdict, as text: each run's figures, the noise that was allowed for and its
/// source, the test and the rule. An unknown name is an error.
BENCHJUDGE_HEAVY std::string explain(const comparison& result, std::string_view name,
                                     const report_options& options = {});

/// Selects the `inconclusive` benchmarks for another run. It ends in a newline, and is empty when
/// there are none, which a harness would take to mean all of them.
/// - Google Benchmark: the value for `--benchmark_filter`.
/// - Go: the value for `-bench`.
/// - pytest: arguments, one a line. They are test ids, or `-k` and an expression where the input
///   gave names without their files.
BENCHJUDGE_HEAVY std::string rerun_filter(const comparison& result, rerun_harness harness);

}  // namespace BENCHJUDGE_MODE

namespace detail {

template <class Result>
std::string render_any(const Result& result, report_format format, const report_options& options) {
  if (format == report_format::text) return to_text(result, options);
  if (format == report_format::markdown) return to_markdown(result, options);
  if (format == report_format::json) return to_json(result, options);
  if (format == report_format::csv) return to_csv(result, options);
  if (format == report_format::html) return to_html(result, options);
  if constexpr (std::is_same_v<Result, comparison>) {
    return to_junit(result, options);
  } else if constexpr (std::is_same_v<Result, overview>) {
    fail(
        "a JUnit report holds verdicts, and one side alone has none: compare two, or choose text, "
        "markdown, json, csv or html");
  } else {
    fail("a trend has no JUnit report: choose text, markdown, json, csv or html");
  }
}

}  // namespace detail

/// For a format that is chosen at run time. JUnit is an error for all but a comparison.
inline std::string render(const comparison& result, report_format format,
                          const report_options& options = {}) {
  return detail::render_any(result, format, options);
}

inline std::string render(const overview& side, report_format format,
                          const report_options& options = {}) {
  return detail::render_any(side, format, options);
}

inline std::string render(const trend_result& result, report_format format,
                          const report_options& options = {}) {
  return detail::render_any(result, format, options);
}

}  // namespace benchjudge

#ifndef BENCHJUDGE_COMPILED
#include <benchjudge/report/detail/data/csv_report.hpp>
#include <benchjudge/report/detail/data/json_report.hpp>
#include <benchjudge/report/detail/data/junit_report.hpp>
#include <benchjudge/report/detail/data/rerun_filter.hpp>
#include <benchjudge/report/detail/html/html_report.hpp>
#include <benchjudge/report/detail/markdown/markdown_report.hpp>
#include <benchjudge/report/detail/text/explanation.hpp>
#include <benchjudge/report/detail/trend/trend_data.hpp>
#include <benchjudge/report/detail/trend/trend_html.hpp>
#include <benchjudge/report/detail/trend/trend_markdown.hpp>
#include <benchjudge/report/detail/trend/trend_text.hpp>
#endif
