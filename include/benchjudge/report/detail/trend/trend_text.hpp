#pragma once

#include <benchjudge/report/detail/text/text_table.hpp>
#include <benchjudge/report/detail/trend/sparkline.hpp>
#include <benchjudge/report/detail/trend/trend_summary.hpp>
#include <benchjudge/report/report.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace benchjudge {
namespace detail {

inline text_line text_line_of(const change_line& line, const trend_result& result,
                              const terminal& out) {
  return {out.name(line.name()),
          {out.words(line.change()), line.interval(), out.words(line.levels()),
           sparkline(line.series(), result, out.ascii())},
          is_current(line.worst()) ? style_of(line.shift().verdict) : "",
          false,
          line.remark()};
}

inline void write_changes(terminal& out, const trend_result& result,
                          const std::vector<change_group>& groups, bool with_members) {
  std::vector<text_line> table;
  for (const change_group& group : groups) {
    table.push_back({out.name(group.heading()), {}, bold_style, true});
    for (const change_line& line : group.lines) {
      table.push_back(text_line_of(line, result, out));
      if (!line.is_suite_wide() || !with_members) continue;
      for (const trend_change* each : line.members()) {
        table.push_back(text_line_of({result, *each}, result, out));
        table.back().name.insert(0, "  ");
      }
    }
  }
  if (table.empty()) return;
  table.front().cells = {"change", percent(result.confidence, 6) + " interval", "level", "history"};
  write_table(out, {{false, true, 0}, {false, false, 1}, {false, false, 2}, {true, true, 0}},
              table);
  out.gap();
}

/// A command is never wrapped, so that it can be copied.
inline void write_bisect_lines(terminal& out, const std::vector<change_group>& groups) {
  bool is_first = true;
  for (const change_group& group : groups) {
    const std::string command = group.bisect();
    if (command.empty()) continue;
    if (is_first) out.paragraph("To find or confirm the commits, with your own BUILD and COMMAND:");
    is_first = false;
    out.space(gutter).write(out.name(command), bold_style);
    out.end_line();
  }
  out.gap();
}

inline void write_unchanged(terminal& out, const trend_result& result) {
  std::vector<bool> changed(result.series.size());
  for (const trend_change& each : result.changes) changed[each.series] = true;
  std::vector<text_line> table{
      {"No change found", {"level", "noise hides", "history"}, bold_style, true}};
  for (std::size_t i = 0; i < changed.size(); ++i) {
    const trend_series& each = result.series[i];
    if (changed[i] || each.levels.empty()) continue;
    table.push_back({out.name(each.name),
                     {out.words(quantity(each.levels.back(), each.measured.unit, 3)),
                      each.smallest_visible ? percent(*each.smallest_visible, 2) : no_figure,
                      sparkline(each, result, out.ascii())},
                     {}});
  }
  if (table.size() > 1) write_table(out, {{}, {false, false, 1}, {true}}, table);
  out.gap();
}

}  // namespace detail

inline namespace BENCHJUDGE_MODE {

BENCHJUDGE_HEAVY std::string to_text(const trend_result& result, const report_options& options) {
  using namespace detail;
  constexpr std::size_t most_lines = 30;
  terminal out(options);
  const std::vector<change_group> groups = groups_of(result);
  const headline first = headline_of(result, groups);
  out.paragraph(first.sentence(), style_of(first.tone, true));
  out.paragraph(totals_line(result, groups));
  out.gap();
  const auto shown = first_lines(groups, options.all_rows ? SIZE_MAX : most_lines);
  write_changes(out, result, shown, options.all_rows);
  if (options.all_rows) write_unchanged(out, result);
  write_bisect_lines(out, options.all_rows ? shown : lines_that_are(true, shown));
  for (const std::string& each : notes_of(result, options.all_rows ? SIZE_MAX : notes_of_a_kind)) {
    out.paragraph(each, {}, "Note: ");
  }
  if (const std::size_t hidden = line_count(groups) - line_count(shown); hidden > 0) {
    out.gap();
    out.paragraph(fmt::format("Not shown: {} (see --all).", counted(hidden, "change")),
                  faint_style);
  }
  return out.take();
}

}  // namespace BENCHJUDGE_MODE
}  // namespace benchjudge
