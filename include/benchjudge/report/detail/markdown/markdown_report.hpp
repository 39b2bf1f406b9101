#pragma once

#include <benchjudge/report/detail/cause_lines.hpp>
#include <benchjudge/report/detail/columns.hpp>
#include <benchjudge/report/detail/headline.hpp>
#include <benchjudge/report/detail/markdown/markdown_parts.hpp>
#include <benchjudge/report/detail/next_step.hpp>
#include <benchjudge/report/report.hpp>

#include <algorithm>
#include <cstddef>
#include <set>
#include <string>
#include <vector>

namespace benchjudge {
namespace detail {

inline std::string markdown_marks(const table_line& line) {
  return if_any(" {}", line.marks) +
         if_any(" {}", markdown_words(line.own_figures, markdown_place::table));
}

inline std::string markdown_cell(const column& shown, const table_line& line) {
  const std::string text = shown.cell_of(line).text;
  if (shown.kind == role::figure) return figure_cell(text);
  const row& judged = *line.judged;
  if (shown.kind == role::change) {
    const char* bold = is_decided(judged) && judged.absolute_change ? "**" : "";
    return bold + figure_cell(text) + bold +
           if_any(" {}", markdown_words(line.basis, markdown_place::table));
  }
  const char* sign = judged.verdict == verdict::improvement ? "🟢" : "🔴";
  if (is_accepted(judged)) sign = "🟡";
  return (is_decided(judged) ? fmt::format("{}{}", sign, no_break_space) : "") + text +
         markdown_marks(line);
}

/// A table of `lines` from `first` to before `end`, and the footnotes that they bring.
inline std::string markdown_table(const column_set& chosen, const std::vector<table_line>& lines,
                                  std::size_t first, std::size_t end,
                                  const std::vector<std::string>& footnotes) {
  if (first == end) return {};
  std::string out = "| Name |";
  for (const std::string& each : chosen.headings)
    out += fmt::format(" {} |", markdown_words(each, markdown_place::table));
  out += "\n|:--|";
  for (const column* each : chosen.shown) out += each->kind == role::verdict ? ":--|" : "--:|";
  for (std::size_t i = first; i < end; ++i) {
    const table_line& line = lines[i];
    out += fmt::format("\n| {}{} |", name_cell(line.name),
                       line.judged == nullptr ? markdown_marks(line) : "");
    for (const column* each : chosen.shown) out += fmt::format(" {} |", markdown_cell(*each, line));
  }
  std::string list;
  for (std::size_t i = first > 0 ? lines[first - 1].footnotes : 0; i < lines[end - 1].footnotes;
       ++i) {
    list += fmt::format("- [{}] {}\n", i + 1, markdown_words(shortened(footnotes[i])));
  }
  return fmt::format("{}\n\n{}", out, if_any("{}\n", list));
}

/// Those of the ranked rows that stand above the collapsed table.
inline std::vector<const row*> unfolded_rows(const std::vector<const row*>& rows,
                                             const row* named) {
  std::vector<const row*> unfolded;
  std::size_t suspects = 0;
  for (const row* each : rows) {
    if (is_decided(*each) || each->fails_gate || each == named ||
        (is_suspect(*each) && suspects++ < rows_of_a_kind)) {
      unfolded.push_back(each);
    }
  }
  return unfolded;
}

inline std::string markdown_causes(const row& shown, const std::vector<note>& notes) {
  if (shown.stacks.empty()) return {};
  const auto code = [](std::string_view text) {
    return code_span(printable(shortened(text)), markdown_place::paragraph);
  };
  std::string list;
  for (const cause_line& each : cause_lines(shown)) {
    std::string words = code(each.function) + if_any(" in {}", code(each.caller));
    extend(words, ", ", code(each.place));
    extend(words, ", ", each.remark);
    list += fmt::format("- **{}**{} {}\n", each.amount, if_any(" {}", each.range), words);
  }
  return fmt::format("Why {} is slower, by the call:\n\n{}{}", code(shown.name),
                     if_any("{}\n", list), if_any("{}\n\n", cause_advice(shown, notes)));
}

inline std::string markdown_next_step(const next_step& next) {
  if (next.command.empty()) return {};
  return fmt::format("\n**Next:** {} {}\n", next.words,
                     code_span(printable(shortened(next.command)), markdown_place::paragraph));
}

}  // namespace detail

inline namespace BENCHJUDGE_MODE {

BENCHJUDGE_HEAVY std::string to_markdown(const comparison& result, const report_options& options) {
  using namespace detail;
  const std::vector<const row*> rows = ranked_rows(result);
  const headline first = headline_of(result);
  const std::vector<const row*> open_rows = unfolded_rows(rows, first.named);
  const std::set<const row*> is_open(open_rows.begin(), open_rows.end());
  const std::vector<std::string> notes = suite_notes(notes_beside(first, result));
  const change_basis basis(rows, result.threshold);
  const std::string next = markdown_next_step(next_step_of(result));
  const column_set decided(in_markdown_decided, basis.common_metric(), result.confidence);
  const column_set all(in_markdown_all, basis.common_metric(), result.confidence);

  // The open rows, the suite's notes and the collapsed table's rows compete for the room.
  return fit_to_size(
      open_rows.size() + notes.size() + rows.size(), options.max_bytes, [&](std::size_t room) {
        // The first few notes may put every row in doubt, so only the worst rows come before them.
        std::size_t open = take(room, (std::min)(open_rows.size(), rows_of_a_kind));
        std::size_t noted = take(room, (std::min)(notes.size(), rows_of_a_kind));
        open += take(room, open_rows.size() - open);
        noted += take(room, notes.size() - noted);

        std::vector<const row*> shown(open_rows.data(), open_rows.data() + open);
        shown.insert(shown.end(), rows.data(), rows.data() + room);
        const auto repeated = std::count_if(rows.data(), rows.data() + room, [&](const row* each) {
          return is_open.count(each) > 0;
        });
        const std::size_t omitted = rows.size() + static_cast<std::size_t>(repeated) - shown.size();
        std::vector<table_line> lines = lines_of(shown, basis);
        const std::vector<std::string> footnotes = number_notes(lines);
        std::string causes;
        for (std::size_t i = 0; i < open; ++i) causes += markdown_causes(*shown[i], result.notes);
        const std::string collapsed = markdown_details(
            room < rows.size() ? fmt::format("{} of {} rows", room, rows.size())
                               : "All results: " + size_phrase(result.rows),
            if_any("Max, Mean and Ops are the candidate's, and raw: they include any stall.\n\n{}",
                   markdown_table(all, lines, open, lines.size(), footnotes)));
        return fmt::format(
            "{}**{}{}** {}{}\n\n{}\n\n{}{}{}{}<sub>{}</sub>\n{}", markdown_start(options),
            first.answer, first.mark, markdown_words(shortened(first.detail)),
            if_any(" {}", markdown_words(shortened(first.caveat))), totals_line(result),
            markdown_table(decided, lines, 0, open, footnotes) + causes,
            markdown_notes(notes, noted), collapsed,
            markdown_omissions(omitted, notes.size() - noted),
            markdown_words(shortened(if_any("{} ", basis.legend()) + setting_line(result))), next);
      });
}

BENCHJUDGE_HEAVY std::string to_markdown(const overview& side, const report_options& options) {
  using namespace detail;
  const std::vector<std::string> notes = suite_notes(side.notes);
  return fit_to_size(notes.size() + side.entries.size(), options.max_bytes, [&](std::size_t room) {
    const std::size_t noted = take(room, notes.size());
    std::vector<table_line> lines = lines_of(side);
    lines.resize(room);
    const std::vector<std::string> footnotes = number_notes(lines);
    return fmt::format("{}{}{}{}", markdown_start(options),
                       markdown_table(column_set(in_side_markup, lines), lines, 0, room, footnotes),
                       markdown_notes(notes, noted),
                       markdown_omissions(side.entries.size() - room, notes.size() - noted));
  });
}

}  // namespace BENCHJUDGE_MODE
}  // namespace benchjudge
