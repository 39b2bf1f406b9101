#pragma once

#include <benchjudge/core/detail/text/printable.hpp>
#include <benchjudge/report/detail/picture.hpp>
#include <benchjudge/report/detail/ranking.hpp>
#include <benchjudge/report/detail/table_line.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// The columns that follow the name, in every table that people read. A new one is one entry here.
namespace benchjudge::detail {

/// The tables that a column can be in: a comparison's four, then an overview's two.
enum tables : unsigned {
  in_text = 1,
  in_markdown_decided = 2,
  in_markdown_all = 4,
  in_html = 8,
  in_side_text = 16,
  in_side_markup = 32,
  /// With HTML: a figure that keeps its column on a narrow screen.
  on_phones = 64,
  /// Left out unless some line has a figure for it.
  if_given = 128,
  in_comparisons = in_text | in_markdown_decided | in_markdown_all | in_html,
  in_sides = in_side_text | in_side_markup,
};

struct cell {
  std::string text;
  /// What HTML sorts by.
  std::optional<double> key{};
};

/// Each format styles these in its own way.
enum class role { figure, change, words, verdict, picture };

struct column {
  /// Format strings: {0} is the rows' common metric, {1} the confidence and {2} " (metric)".
  const char* heading;
  const char* terminal_heading;
  unsigned shown_in;
  /// When the terminal is too narrow, the highest goes first; 0 always stays.
  int drop_order;
  role kind;
  cell (*cell_of)(const table_line&);
};

inline cell amount(const std::optional<double>& value, std::string_view unit = {}) {
  return {quantity(value, unit), value};
}

inline cell raw(const side_summary* side, std::optional<double> side_summary::*which,
                std::string_view unit) {
  return amount(side != nullptr ? side->*which : std::nullopt, unit);
}

/// The higher the key, the worse the change. A row with no change has none.
inline cell keyed(std::string text, const table_line& at, double key) {
  return {std::move(text), has_change(*at.judged) ? std::optional(key) : std::nullopt};
}

// clang-format off
inline constexpr column columns[] = {  // NOLINT(modernize-avoid-c-arrays): it counts itself.
  {"Runs", "runs", in_sides, 1, role::figure,
   [](const table_line& at) { return amount(at.candidate->runs.size()); }},
  {"Samples", "samples", in_side_text, 2, role::figure,
   [](const table_line& at) { return amount(at.candidate->samples); }},
  {"Verdict", "", in_html, 0, role::verdict,
   [](const table_line& at) { return cell{verdict_text(*at.judged)}; }},
  {"Baseline", "baseline", in_comparisons, 3, role::figure,
   [](const table_line& at) { return amount(figures_of(*at.judged).baseline, at.unit); }},
  {"Candidate", "candidate", in_comparisons, 4, role::figure,
   [](const table_line& at) { return amount(figures_of(*at.judged).candidate, at.unit); }},
  {"Max", "max", in_sides | in_markdown_all, 0, role::figure,
   [](const table_line& at) { return raw(at.candidate, &side_summary::max, at.unit); }},
  {"Mean", "mean", in_sides | in_markdown_all | on_phones, 0, role::figure,
   [](const table_line& at) { return raw(at.candidate, &side_summary::mean, at.unit); }},
  {"Median", "median", in_sides | on_phones, 0, role::figure,
   [](const table_line& at) { return raw(at.candidate, &side_summary::median, at.unit); }},
  {"Ops", "ops/s", in_sides | in_markdown_all, 0, role::figure,
   [](const table_line& at) { return raw(at.candidate, &side_summary::ops_per_second, "ops/s"); }},
  {"Bytes/s", "bytes/s", in_sides | if_given, 0, role::figure,
   [](const table_line& at) { return amount(at.described->bytes_per_second, "B/s"); }},
  {"Items/s", "items/s", in_sides | if_given, 0, role::figure,
   [](const table_line& at) { return amount(at.described->items_per_second, "items/s"); }},
  {"Allocations", "allocations", in_sides | if_given, 0, role::figure,
   [](const table_line& at) { return amount(at.described->allocations); }},
  {"Baseline Ops", "", in_markdown_all, 0, role::figure,
   [](const table_line& at) { return raw(at.baseline, &side_summary::ops_per_second, "ops/s"); }},
  {"Difference", "difference", in_comparisons & ~in_markdown_all, 1, role::figure,
   [](const table_line& at) {
     return keyed(difference_cell(*at.judged), at,
                  worsening(at.better, at.judged->absolute_change.value_or(0))); }},
  {"Change{2}", "{0}", in_comparisons, 0, role::change,
   [](const table_line& at) { return keyed(change_cell(*at.judged), at, cost_change(*at.judged)); }},
  {"", "of", in_text, 0, role::words,
   [](const table_line& at) { return cell{std::string(fitting_start(at.basis, 24))}; }},
  {"{1} interval", "{1} interval", in_comparisons, 0, role::figure,
   [](const table_line& at) { return keyed(interval_cell(*at.judged), at, least_cost_change(*at.judged)); }},
  {"", "", in_text | in_html, 2, role::picture,
   [](const table_line& at) { return cell{interval_picture(*at.judged)}; }},
  {"Verdict", "", in_markdown_decided | in_markdown_all, 0, role::verdict,
   [](const table_line& at) { return cell{verdict_text(*at.judged)}; }},
  {"", "", in_text | in_side_text, 0, role::words, [](const table_line& at) { return cell{at.marks}; }},
};
// clang-format on

/// One table's columns, and their headings.
struct column_set {
  explicit column_set(tables table, std::string_view metric_name = {}, double confidence = 0) {
    const bool is_text = table == in_text || table == in_side_text;
    for (const column& each : columns) {
      if ((each.shown_in & table) == 0) continue;
      shown.push_back(&each);
      headings.push_back(fmt::format(fmt::runtime(is_text ? each.terminal_heading : each.heading),
                                     metric_name, percent(confidence, 6),
                                     if_any(" ({})", metric_name)));
    }
  }

  column_set(tables table, const std::vector<table_line>& lines) : column_set(table) {
    for (auto i = static_cast<std::ptrdiff_t>(shown.size()); i-- > 0;) {
      const column& each = **(shown.begin() + i);
      const auto has_figure = [&](const table_line& at) {
        return each.cell_of(at).key.has_value();
      };
      if ((each.shown_in & if_given) == 0 || std::any_of(lines.begin(), lines.end(), has_figure))
        continue;
      shown.erase(shown.begin() + i);
      headings.erase(headings.begin() + i);
    }
  }

  std::vector<const column*> shown;
  std::vector<std::string> headings;
};

}  // namespace benchjudge::detail
