#pragma once

#include <benchjudge/report/detail/columns.hpp>
#include <benchjudge/report/detail/headline.hpp>
#include <benchjudge/report/detail/next_step.hpp>
#include <benchjudge/report/detail/text/text_causes.hpp>
#include <benchjudge/report/detail/text/text_table.hpp>
#include <benchjudge/report/text.hpp>

#include <cstddef>
#include <string>
#include <vector>

namespace benchjudge {
namespace detail {

/// What heads the lines from `first` on: "regression (3)", or "unchanged (1/10)" for some of them.
inline text_line group_heading(const comparison& result, const std::vector<table_line>& lines,
                               std::size_t first) {
  const verdict kind = lines[first].judged->verdict;
  std::size_t count = 0;
  for (const table_line& each : lines) count += each.judged->verdict == kind ? 1U : 0U;
  const std::string total =
      count < result.count(kind) ? fmt::format("/{}", result.count(kind)) : "";
  return {fmt::format("{} ({}{})", to_string(kind), count, total), {}, style_of(kind, true), true};
}

/// The table and its footnotes. `result` is null for an overview, which has `size` above its names.
inline void write_lines(terminal& out, column_set chosen, std::vector<table_line> lines,
                        const comparison* result, const std::string& size = {}) {
  const std::vector<std::string> footnotes = number_notes(lines);
  std::vector<text_line> table;
  if (result == nullptr) table.push_back({size, {}, bold_style, true});
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const table_line& line = lines[i];
    if (result != nullptr && (i == 0 || line.judged->verdict != lines[i - 1].judged->verdict)) {
      table.push_back(group_heading(*result, lines, i));
    }
    text_line& made = table.emplace_back();
    made.name = out.name(line.name);
    made.style = result != nullptr ? style_of(line.judged->verdict) : "";
    made.below = line.own_figures;
    if (result != nullptr) made.details = text_causes(out, *line.judged, result->notes);
    for (const column* each : chosen.shown) {
      const std::string text = out.words(each->cell_of(line).text);
      made.cells.push_back(each->kind == role::picture && !out.ascii() ? in_fine_lines(text)
                                                                       : text);
    }
  }
  std::vector<text_column> layout(chosen.shown.size());
  for (std::size_t i = 0; i < layout.size(); ++i) {
    const role kind = chosen.shown[i]->kind;
    layout[i] = {kind == role::words || kind == role::picture,
                 kind == role::change || kind == role::picture, chosen.shown[i]->drop_order};
    if (kind == role::picture) chosen.headings[i] = picture_heading(result->threshold, lines);
  }
  if (!table.empty()) table.front().cells = chosen.headings;
  write_table(out, layout, table);
  out.gap();
  for (std::size_t i = 0; i < footnotes.size(); ++i) {
    out.paragraph(footnotes[i], {}, fmt::format("[{}] ", i + 1));
  }
}

inline void write_notes(terminal& out, const std::vector<note>& notes, bool show_all) {
  for (const std::string& each : suite_notes(notes, show_all ? notes.size() : rows_of_a_kind)) {
    out.paragraph(each, {}, "Note: ");
  }
}

}  // namespace detail

inline namespace BENCHJUDGE_MODE {

BENCHJUDGE_HEAVY std::string to_text(const comparison& result, const report_options& options) {
  using namespace detail;
  terminal out(options);
  const headline first = headline_of(result);
  out.paragraph(first.sentence(), style_of(first.tone, true));
  out.paragraph(first.caveat);
  if (result.rows.size() > 1) out.paragraph(totals_line(result));

  std::vector<const row*> rows = ranked_rows(result);
  if (!options.all_rows) keep_notable(rows, first.named);
  const change_basis basis(rows, result.threshold);
  std::string metric_name = out.words(basis.common_metric());
  if (metric_name.empty() || metric_name.size() > 10) metric_name = "change";
  write_lines(out, column_set(in_text, metric_name, result.confidence), lines_of(rows, basis),
              &result);
  write_notes(out, notes_beside(first, result), options.all_rows);

  std::string closing = basis.legend();
  if (const std::size_t hidden = result.rows.size() - rows.size(); hidden > 0) {
    extend(closing, " ", fmt::format("Not shown: {} (see --all).", counted(hidden, "row")));
  }
  out.gap();
  out.paragraph(closing, faint_style);
  out.paragraph(setting_line(result), faint_style);
  if (const next_step next = next_step_of(result); !next.command.empty()) {
    out.gap();
    out.paragraph(next.words, {}, "Next: ");
    // Never broken, so that it can be copied.
    out.space(gutter).write(printable(next.command, options.ascii), bold_style);
    out.end_line();
  }
  return out.take();
}

BENCHJUDGE_HEAVY std::string to_text(const overview& side, const report_options& options) {
  using namespace detail;
  terminal out(options);
  write_lines(out, column_set(in_side_text), lines_of(side), nullptr, size_phrase(side.entries));
  write_notes(out, side.notes, options.all_rows);
  return out.take();
}

}  // namespace BENCHJUDGE_MODE
}  // namespace benchjudge
