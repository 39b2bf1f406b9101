#pragma once

#include <benchjudge/report/detail/markdown/markdown_parts.hpp>
#include <benchjudge/report/detail/trend/sparkline.hpp>
#include <benchjudge/report/detail/trend/trend_summary.hpp>
#include <benchjudge/report/report.hpp>

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

namespace benchjudge {
namespace detail {

inline std::string markdown_change(const change_line& line, const trend_result& result) {
  const auto words = [](const std::string& text) {
    return markdown_words(shortened(text), markdown_place::table);
  };
  const verdict given = line.shift().verdict;
  const char* sign = given == verdict::improvement ? "🟢" : "🔴";
  if (given == verdict::inconclusive || has_note(line.worst().notes, note_code::accepted))
    sign = "🟡";
  return fmt::format("{}{} | {}**{}** | {} | {} | {}",
                     line.is_suite_wide() ? words(line.name()) : name_cell(line.name()),
                     if_any("<br>{}", words(line.remark())),
                     is_current(line.worst()) ? fmt::format("{}{}", sign, no_break_space) : "",
                     figure_cell(line.change()), figure_cell(line.interval()),
                     figure_cell(line.levels()),
                     code_span(sparkline(line.series(), result, false), markdown_place::table));
}

/// The table of the groups that are current, or of the others, and their `bisect` lines.
inline std::string markdown_changes(const std::vector<change_group>& groups, bool current,
                                    const trend_result& result) {
  std::string rows;
  std::string commands;
  for (const change_group& group : lines_that_are(current, groups)) {
    std::string heading = markdown_words(shortened(group.heading()), markdown_place::table);
    for (const change_line& line : group.lines) {
      rows += fmt::format("| {} | {} |\n", heading, markdown_change(line, result));
      heading.clear();
    }
    commands += if_any("- {}\n",
                       code_span(printable(shortened(group.bisect())), markdown_place::paragraph));
  }
  if (rows.empty()) return {};
  return fmt::format(
      "| When | Name | Change | {} interval | Level | History "
      "|\n|:--|:--|--:|--:|--:|:--|\n{}\n{}",
      percent(result.confidence, 6), rows,
      if_any("To find or confirm the commits:\n\n{}\n", commands));
}

}  // namespace detail

inline namespace BENCHJUDGE_MODE {

BENCHJUDGE_HEAVY std::string to_markdown(const trend_result& result,
                                         const report_options& options) {
  using namespace detail;
  const std::vector<change_group> groups = groups_of(result);
  const std::vector<std::string> notes = notes_of(result, notes_of_a_kind);
  const headline first = headline_of(result, groups);
  const std::size_t lines = line_count(groups);
  return fit_to_size(notes.size() + lines, options.max_bytes, [&](std::size_t room) {
    // The worst change comes before the notes, and the others after them.
    std::size_t listed = take(room, (std::min)(lines, std::size_t{1}));
    const std::size_t noted = take(room, notes.size());
    listed += room;
    const std::vector<change_group> shown = first_lines(groups, listed);
    return fmt::format("{}**{}:** {}\n\n{}\n\n{}{}{}{}", markdown_start(options), first.answer,
                       markdown_words(shortened(first.detail)),
                       markdown_words(shortened(totals_line(result, groups))),
                       markdown_changes(shown, true, result), markdown_notes(notes, noted),
                       markdown_details("In the past", markdown_changes(shown, false, result)),
                       markdown_omissions(lines - listed, notes.size() - noted));
  });
}

}  // namespace BENCHJUDGE_MODE
}  // namespace benchjudge
