#pragma once

#include <benchjudge/core/detail/text/printable.hpp>
#include <benchjudge/report/detail/format.hpp>
#include <benchjudge/report/detail/headline.hpp>
#include <benchjudge/report/detail/notes.hpp>
#include <benchjudge/report/report.hpp>

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace benchjudge {
namespace detail {

/// "failure", "error" or "skipped"; empty for a pass.
inline std::string_view junit_outcome(const row& tested) {
  if (tested.fails_gate) return tested.verdict == verdict::failed ? "error" : "failure";
  const bool passes = tested.verdict == verdict::unchanged ||
                      tested.verdict == verdict::improvement || is_accepted(tested);
  return passes ? "" : "skipped";
}

inline std::string junit_message(const row& tested) {
  const compared_figures figures = figures_of(tested);
  if (!tested.absolute_change) return finding_phrase(tested, ": ");
  return fmt::format("{}, from {} to {}", finding_phrase(tested, ": "),
                     quantity(figures.baseline, tested.measured.unit),
                     quantity(figures.candidate, tested.measured.unit));
}

inline std::string junit_properties(const comparison& result) {
  return if_any("    <properties>\n{}    </properties>\n",
                if_any("      <property name=\"baseline\" value=\"{}\"/>\n",
                       markup_text(result.baseline_label)) +
                    if_any("      <property name=\"candidate\" value=\"{}\"/>\n",
                           markup_text(result.candidate_label)));
}

}  // namespace detail

inline namespace BENCHJUDGE_MODE {

BENCHJUDGE_HEAVY std::string to_junit(const comparison& result, const report_options& options) {
  using namespace detail;
  const std::string title = markup_text(options.title.empty() ? "benchjudge" : options.title);
  std::map<std::string_view, std::size_t> counts;
  std::string cases;
  const auto add = [&](std::string_view name, std::string_view outcome, const std::string& message,
                       const std::vector<std::string>& details) {
    ++counts[outcome];
    std::string body = markup_text(message);
    for (const std::string& each : details) body += "\n- " + markup_text(each);
    cases += fmt::format(
        "    <testcase classname=\"{}\" name=\"{}\" time=\"0\">\n      {}\n    </testcase>\n",
        title, markup_text(name),
        outcome.empty()
            ? fmt::format("<system-out>{}</system-out>", body)
            : fmt::format(R"(<{0} message="{1}">{2}</{0}>)", outcome, markup_text(message), body));
  };
  // This case carries the suite's notes, and fails with the gate even when no one row does.
  const headline first = headline_of(result);
  std::vector<std::string> details = suite_notes(notes_beside(first, result));
  details.insert(details.begin(), {totals_line(result), setting_line(result)});
  add("(whole suite)", result.gate_passed ? "" : "failure",
      first.sentence() + if_any(" {}", first.caveat), details);
  for (const row& each : result.rows) {
    details.clear();
    if (each.reasoning.kept_share < 1) details.push_back(set_aside_reason(each));
    for (const note& remark : each.notes)
      details.push_back(note_text(remark, each.measured.unit, &each));
    add(each.name, junit_outcome(each), junit_message(each), details);
  }
  return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="{0}" tests="{1}" failures="{2}" errors="{3}">
  <testsuite name="{0}" tests="{1}" failures="{2}" errors="{3}" skipped="{4}" time="0">
{5}{6}  </testsuite>
</testsuites>
)",
                     title, result.rows.size() + 1, counts["failure"], counts["error"],
                     counts["skipped"], junit_properties(result), cases);
}

}  // namespace BENCHJUDGE_MODE
}  // namespace benchjudge
