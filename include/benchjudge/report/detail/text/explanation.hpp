#pragma once

#include <benchjudge/core/detail/run_summary.hpp>
#include <benchjudge/report/detail/notes.hpp>
#include <benchjudge/report/detail/reasons.hpp>
#include <benchjudge/report/detail/text/text_table.hpp>
#include <benchjudge/report/report.hpp>

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace benchjudge {
namespace detail {

/// Also finds a name as a report spelled it out.
inline const row& row_named(const comparison& result, std::string_view name) {
  for (const row& each : result.rows) {
    if (each.name == name) return each;
  }
  std::string offers;
  std::size_t offered = 0;
  for (const row& each : result.rows) {
    if (printable(each.name) == name || printable(each.name, true) == name) return each;
    if (each.name.find(name) == std::string::npos || ++offered > 3) continue;
    extend(offers, " or ", fmt::format("'{}'", printable(each.name)));
  }
  fail(fmt::format("no benchmark is named '{}'{}", printable(name),
                   if_any("; did you mean {}?", offers)));
}

inline void list_runs(std::vector<text_line>& table, const terminal& out, const char* side_name,
                      const std::optional<side_summary>& side, const std::string& unit) {
  if (!side) return;
  table.push_back({side_name, {"samples", "min", "median", "mean", "max"}, bold_style, true});
  for (std::size_t i = 0; i < side->runs.size(); ++i) {
    const reported_summary own = report_of(side->runs[i]);
    table.push_back({fmt::format("run {}", i + 1), {quantity(own.count, "")}, {}});
    for (const auto& each : {own.min, own.median, own.mean, own.max}) {
      table.back().cells.push_back(out.words(quantity(each, unit)));
    }
  }
}

}  // namespace detail

inline namespace BENCHJUDGE_MODE {

BENCHJUDGE_HEAVY std::string explain(const comparison& result, std::string_view name,
                                     const report_options& options) {
  using namespace detail;
  const row& shown = row_named(result, name);
  const std::string& unit = shown.measured.unit;
  terminal out(options);
  out.paragraph(fmt::format("{}: {}", shown.name, finding_phrase(shown, ", ")),
                style_of(shown.verdict, true));

  std::vector<text_line> table;
  list_runs(table, out, "baseline", shown.baseline, unit);
  list_runs(table, out, "candidate", shown.candidate, unit);
  write_table(out, {{}, {false, false, 1}, {}, {}, {}}, table);

  out.gap();
  out.paragraph(change_reason(shown, result.confidence), {}, "Change:   ");
  out.paragraph(tested_figures(shown), {}, "Tested:   ");
  out.paragraph(noise_reason(shown.reasoning), {}, "Noise:    ");
  out.paragraph(test_reason(shown, result.confidence), {}, "Test:     ");
  out.paragraph(verdict_reason(shown), {}, "Verdict:  ");
  for (const note& each : shown.notes)
    out.paragraph(note_text(each, unit, &shown), {}, "Note:     ");
  for (const std::string& each : suite_notes(result.notes)) out.paragraph(each, {}, "Suite:    ");
  return out.take();
}

}  // namespace BENCHJUDGE_MODE
}  // namespace benchjudge
