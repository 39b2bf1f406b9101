#pragma once

#include <benchjudge/report/detail/format.hpp>
#include <benchjudge/report/detail/html/html_drawing.hpp>
#include <benchjudge/report/detail/html/html_page.hpp>
#include <benchjudge/report/detail/trend/chart_data.hpp>
#include <benchjudge/report/detail/trend/trend_script.hpp>
#include <benchjudge/report/detail/trend/trend_style.hpp>
#include <benchjudge/report/detail/trend/trend_summary.hpp>
#include <benchjudge/report/report.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace benchjudge {
namespace detail {

/// Made from the name alone, so that a link to a chart outlives the page that it came from.
inline std::string chart_id(std::string_view name) {
  constexpr std::string_view plain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./:";
  std::string id = "chart-";
  for (const char each : name) {
    const bool is_plain = plain.find(each) != std::string_view::npos;
    is_plain ? id += each : id += fmt::format("%{:02X}", static_cast<unsigned char>(each));
  }
  return id;
}

inline std::string chart_link(const trend_series& shown) {
  return fmt::format("<a class='name' href='#{}'>{}</a>", chart_id(shown.name),
                     markup_text(shown.name));
}

inline std::string html_change(const change_line& line, const trend_result& result) {
  std::string name = chart_link(line.series());
  if (line.is_suite_wide()) {
    name = fmt::format("<details><summary>{}</summary>", markup_text(line.name()));
    for (const trend_change* each : line.members()) {
      name += fmt::format("<p>{} {}</p>", chart_link(result.series[each->series]),
                          markup_text(change_line(result, *each).change()));
    }
    name += "</details>";
  }
  const trend_shift& shift = line.shift();
  return fmt::format(
      "<li class='{}'><div>{}</div><b class='verdict'>{}</b> <span>{}</span> "
      "<span>{}</span>{}{}</li>\n",
      is_current(line.worst()) ? to_string(shift.verdict) : "unchanged", name,
      markup_text(line.change()), shift.interval ? line.interval() : "",
      line.is_suite_wide() ? "" : markup_text(line.levels()),
      if_any("<p class='soft'>{}</p>", markup_text(line.remark())),
      if_any("<pre>{}</pre>", markup_text(line.bisect())));
}

inline std::string html_group(const change_group& group, const trend_result& result) {
  std::string label = markup_text(short_label(*group.point));
  if (!group.point->link.empty()) {
    label =
        fmt::format("<a rel='noreferrer' href='{}'>{}</a>", markup_text(group.point->link), label);
  }
  std::string lines;
  for (const change_line& each : group.lines) lines += html_change(each, result);
  return fmt::format("<section><h3>{} {}{}</h3><ul>\n{}</ul></section>\n", group.preposition(),
                     label, if_any(" <span class='soft'>{}</span>", date_of(*group.point)), lines);
}

/// The worst groups are open, and the others folded, so that the charts stay near.
inline std::string html_changes(const std::vector<change_group>& groups,
                                const trend_result& result) {
  constexpr std::size_t most_open_lines = 5;
  std::string open;
  std::string more;
  std::string past;
  std::size_t lines = 0;
  for (const change_group& each : lines_that_are(true, groups)) {
    (lines < most_open_lines ? open : more) += html_group(each, result);
    lines += each.lines.size();
  }
  for (const change_group& each : lines_that_are(false, groups)) past += html_group(each, result);
  const std::string titles = fmt::format(
      "<div class='titles soft'><span>Benchmark</span><span>Change</span><span>{} interval</span>"
      "<span>Level</span></div>\n",
      percent(result.confidence, 6));
  for (std::string* each : {&open, &more, &past}) {
    if (!each->empty()) each->insert(0, titles);
  }
  return fmt::format(
      "<div id='changes'>{}{}{}</div>",
      if_any("<div id='standing'><h2>What still stands</h2>\n{}</div>", open),
      if_any("<details id='further'><summary>More that still stands</summary>\n{}</details>", more),
      if_any("<details id='past'><summary>In the past: undone, or no longer "
             "measured</summary>\n{}</details>",
             past));
}

inline std::string html_chart(const trend_series& shown,
                              const std::vector<const trend_change*>& changes,
                              const trend_result& result) {
  const chart_numbers numbers(shown);
  std::string facts = shown.measured.name;
  if (shown.measured.better == direction::higher_is_better) facts += ", higher is better";
  if (!shown.levels.empty()) {
    facts += (shown.retired ? ", last measured at " : ", now ") +
             quantity(shown.levels.back(), shown.measured.unit, 3);
  }
  // It hides them only half the time, which would read as a contradiction beside one.
  const auto is_smaller = [&](const trend_change* each) {
    return std::abs(each->change.value_or(1)) <= shown.smallest_visible;
  };
  if (shown.smallest_visible >= 0.001 && std::none_of(changes.begin(), changes.end(), is_smaller))
    facts +=
        "; its noise hides steps under about " + percent(shown.smallest_visible.value_or(0), 2);
  std::string notes;
  for (const note& each : shown.notes) {
    notes += html_paragraph("note", note_text(each, shown.measured.unit));
  }
  return fmt::format(
      "<figure id='{}' data-unit='{}' data-scale='{}' data-values='{}' data-adjusted='{}' "
      "data-levels='{}' data-changes='{}'><figcaption>{} {}</figcaption>{}</figure>\n",
      chart_id(shown.name), markup_text(shown.measured.unit), numbers.unit(),
      numbers.listed(shown.values),
      shown.adjusted == shown.values ? "" : numbers.listed(shown.adjusted), numbers.corners(),
      plotted_changes(changes, result), chart_link(shown), markup_text(facts), notes);
}

/// In the order of their worst changes, and then those without any.
inline std::string html_charts(const trend_result& result) {
  std::vector<std::vector<const trend_change*>> changes(result.series.size());
  std::vector<std::size_t> ranked;
  for (const trend_change& each : result.changes) {
    if (changes[each.series].empty()) ranked.push_back(each.series);
    changes[each.series].push_back(&each);
  }
  for (std::size_t i = 0; i < changes.size(); ++i) {
    if (changes[i].empty()) ranked.push_back(i);
  }
  std::string html;
  for (const std::size_t i : ranked) html += html_chart(result.series[i], changes[i], result);
  return html;
}

}  // namespace detail

inline namespace BENCHJUDGE_MODE {

BENCHJUDGE_HEAVY std::string to_html(const trend_result& result, const report_options& options) {
  using namespace detail;
  const std::vector<change_group> groups = groups_of(result);
  const headline first = headline_of(result, groups);
  std::string notes;
  for (const std::string& each : notes_of(result, notes_of_a_kind)) {
    notes += html_paragraph("note", each);
  }
  const std::string body = fmt::format(
      R"({}<h1 class='{}'><b>{}:</b> {}</h1>
<p>{}</p>
<div id="controls" hidden>
<input id="filter" type="search" placeholder="Search by name" aria-label="Search by name">
<label><input id="adjusted" type="checkbox"> Take out the runner's noise</label>
<select id="extent" aria-label="Points on show"><option value="Infinity">Whole history</option>
<option value="200">Newest 200</option><option value="50">Newest 50</option></select>
<span id="count" class="soft" role="status"></span>
</div>
{}
{}
<h2>Charts</h2>
<p class='soft'>Dots are results, the line is their level, and × at the edge is an outlier beyond the
axis. A change is marked
<span class='regression verdict'>▲ worse</span> or <span class='improvement verdict'>▼ better</span>,
hollow once it is past, over the range in which it may lie. Point at a chart, or focus it and use the
arrow keys; Page Up and Page Down go from change to change. A click holds the point.</p>
<noscript><p class='note'>The charts need JavaScript.</p></noscript>
<div id='charts' data-threshold='{}' data-points='{}'{}>
{}</div>)",
      html_title(options), to_string(first.tone), first.answer, markup_text(first.detail),
      markup_text(totals_line(result, groups)), html_changes(groups, result), notes,
      brief(result.threshold, 3), plotted_points(result),
      result.since ? fmt::format(" data-since='{}'", *result.since) : "", html_charts(result));
  return html_document(
      {options.title.empty() ? first.sentence() : options.title, trend_style, body,
       fmt::format("{}{}{}", html_drawing, trend_chart_script, trend_page_script)});
}

}  // namespace BENCHJUDGE_MODE
}  // namespace benchjudge
