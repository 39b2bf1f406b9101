#pragma once

#include <benchjudge/report/detail/columns.hpp>
#include <benchjudge/report/detail/headline.hpp>
#include <benchjudge/report/detail/html/html_causes.hpp>
#include <benchjudge/report/detail/html/html_change_plots.hpp>
#include <benchjudge/report/detail/html/html_drawing.hpp>
#include <benchjudge/report/detail/html/html_page.hpp>
#include <benchjudge/report/detail/html/html_sample_plots.hpp>
#include <benchjudge/report/detail/html/html_samples.hpp>
#include <benchjudge/report/detail/html/html_script.hpp>
#include <benchjudge/report/detail/next_step.hpp>
#include <benchjudge/report/detail/reasons.hpp>
#include <benchjudge/report/report.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <vector>

namespace benchjudge {
namespace detail {

/// `data-plot` is `[change, threshold, low, high]`, as far as the row has them, with more as worse.
inline std::string verdict_attributes(const row& shown) {
  const auto turned = [&](double change) {
    return plotted(worsening(shown.measured.better, change));
  };
  std::string numbers;
  if (has_change(shown)) {
    const double difference = shown.absolute_change.value_or(0);
    const double from_zero = difference == 0 ? 0 : std::copysign(boundless_change, difference);
    numbers =
        fmt::format("{},{}", turned(shown.change.value_or(from_zero)), plotted(shown.threshold));
  }
  if (shown.interval)
    numbers += fmt::format(",{},{}", turned(shown.interval->low), turned(shown.interval->high));
  return fmt::format(" class='{}' data-plot='[{}]'", to_string(shown.verdict), numbers);
}

inline std::string html_class(const column& shown) {
  if (shown.kind == role::figure && (shown.shown_in & on_phones) == 0) return "wide";
  return word_at(shown.kind, {"", "change", "", "verdict", "plot"});
}

/// The name with a tag for each kind of note, and the words that opening the row shows.
inline std::string html_name(const table_line& line) {
  std::string tags = if_any(" <span class='tag'>{}</span>", line.exceptions);
  std::string words;
  for (const note& each : *line.notes) {
    words += html_paragraph("note", note_text(each, line.unit, line.judged));
    // The verdict column already says as much.
    if (each.code == note_code::needs_runs || each.code == note_code::needs_samples) continue;
    if (each.code == note_code::possible_stall && has_note(*line.notes, note_code::stall)) continue;
    std::string tag = to_string(each.code);
    std::replace(tag.begin(), tag.end(), '_', ' ');
    tag = fmt::format(" <span class='tag'>{}</span>", tag);
    if (tags.find(tag) == std::string::npos) tags += tag;
  }
  if (line.judged != nullptr) {
    words += html_paragraph(
        "soft", verdict_reason(*line.judged) + if_any(" {}", set_aside_reason(*line.judged)));
  }
  return fmt::format(
      "<td><button aria-expanded='false'>{}</button>{}<div class='notes'>{}</div></td>",
      markup_text(line.name), tags, words);
}

inline std::string html_cell(const column& shown, const table_line& line) {
  if (shown.kind == role::picture) return "<td class='plot'></td>";
  const cell made = shown.cell_of(line);
  const bool says_way = !line.basis.empty() && line.better == direction::higher_is_better;
  const std::string basis =
      markup_text(line.basis) + if_any(", {}", says_way ? direction_text(line.better) : "");
  return fmt::format(
      "<td{}{}>{}{}</td>", if_any(" class='{}'", html_class(shown)),
      if_any(" data-v='{}'", made.key && is_finite(*made.key) ? plotted(*made.key) : ""),
      markup_text(made.text),
      if_any(" <small>{}</small>", shown.kind == role::change ? basis : ""));
}

inline std::string html_table(const column_set& chosen, const std::vector<table_line>& lines) {
  std::string html = "<table>\n<thead><tr><th><button>Name</button></th>";
  for (std::size_t i = 0; i < chosen.shown.size(); ++i) {
    html += fmt::format("<th{}{}>{}</th>", if_any(" class='{}'", html_class(*chosen.shown[i])),
                        chosen.shown[i]->kind == role::verdict ? " aria-sort='ascending'" : "",
                        if_any("<button>{}</button>", markup_text(chosen.headings[i])));
  }
  html += "</tr></thead>\n<tbody>\n";
  const std::size_t points = points_per_run(lines);
  for (const table_line& line : lines) {
    std::string sides = plotted_side(line, true, points);
    extend(sides, ",", plotted_side(line, false, points));
    // Rows past the first hundreds wait for the script, which spares the browser laying them out.
    html += fmt::format("<tr{} data-unit='{}'{}{} data-sides='[{}]'>{}",
                        &line - lines.data() < 200 ? "" : " hidden", markup_text(line.unit),
                        line.better == direction::higher_is_better ? " data-better='higher'" : "",
                        line.judged != nullptr ? verdict_attributes(*line.judged) : "", sides,
                        html_name(line));
    for (const column* each : chosen.shown) html += html_cell(*each, line);
    html += "</tr>\n";
  }
  return html + "</tbody>\n</table>";
}

inline std::string html_next_step(const next_step& next) {
  if (next.command.empty()) return {};
  return fmt::format("<p><b>Next:</b> {} <code>{}</code></p>", next.words,
                     markup_text(next.command));
}

inline std::string html_table_page(const report_options& options, const std::string& untitled,
                                   const std::string& header, const std::string& controls,
                                   const std::string& table) {
  const std::string body = fmt::format(R"({}{}
<div id="controls" hidden>
<input id="filter" type="search" placeholder="Filter by name" aria-label="Filter by name">
{}<span id="count" class="soft" role="status"></span>
</div>
{}
<button id="more" hidden>Show more</button>
<template><tr class="detail"><td><p class="folded"></p><div class="plots">
<figure><svg height="216" role="img" aria-label="Samples by run"></svg>
<figcaption></figcaption></figure>
<figure><svg height="216" role="img" aria-label="Distribution of the samples"></svg>
<figcaption></figcaption></figure>
</div></td></tr></template>)",
                                       html_title(options), header, controls, table);
  return html_document({options.title.empty() ? untitled : options.title,
                        fmt::format("{}{}", html_table_style, html_flame_style), body,
                        fmt::format("{}{}{}{}{}", html_drawing, html_flame_script,
                                    html_change_plots, html_sample_plots, html_script)});
}

}  // namespace detail

inline namespace BENCHJUDGE_MODE {

BENCHJUDGE_HEAVY std::string to_html(const comparison& result, const report_options& options) {
  using namespace detail;
  const std::vector<const row*> rows = ranked_rows(result);
  const change_basis basis(rows, result.threshold);
  const headline first = headline_of(result);
  std::string header = fmt::format(
      R"(<h1 class='{}'><b>{}{}</b> {}</h1>
{}<p>{}</p>
{}
{}{}
<figure hidden><svg id='overview' data-threshold='{}' height='172' role='img'
aria-label="Every row's change"></svg>
<figcaption><span class='key regression'>▲ regression</span>
<span class='key improvement'>▼ improvement</span> <span class='key unchanged'>● unchanged</span>
<span class='key inconclusive'>○ inconclusive</span> <span class='key'>│ {} interval</span>
<span class='key shade'>the row's threshold</span> Worst first. Click a point to open its row.
<b id='pointed'></b></figcaption></figure>)",
      to_string(first.tone), first.answer, first.mark, markup_text(first.detail),
      if_any("<p>{}</p>\n", markup_text(first.caveat)), totals_line(result),
      html_paragraph("soft", if_any("{} ", basis.legend()) + setting_line(result)),
      html_notes(notes_beside(first, result)), html_next_step(next_step_of(result)),
      plotted(result.threshold), percent(result.confidence, 6));
  for (const row* each : rows) header += html_causes(*each, result.notes);
  std::string filters;
  for (const verdict each : all_verdicts) {
    if (result.count(each) == 0) continue;
    filters += fmt::format("<label><input type='checkbox' value='{0}' checked> {0} ({1})</label>\n",
                           to_string(each), result.count(each));
  }
  return html_table_page(options, first.sentence(), header, filters,
                         html_table(column_set(in_html, basis.common_metric(), result.confidence),
                                    lines_of(rows, basis)));
}

BENCHJUDGE_HEAVY std::string to_html(const overview& side, const report_options& options) {
  using namespace detail;
  const std::string size = size_phrase(side.entries);
  const std::vector<table_line> lines = lines_of(side);
  return html_table_page(options, size,
                         fmt::format("<h1>{}</h1>\n{}", size, html_notes(side.notes)), {},
                         html_table(column_set(in_side_markup, lines), lines));
}

}  // namespace BENCHJUDGE_MODE
}  // namespace benchjudge
