#pragma once

#include <benchjudge/compare/result.hpp>
#include <benchjudge/report/codes.hpp>
#include <benchjudge/report/detail/numbers.hpp>

#include <cmath>
#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

// A row's figures in words, the same in every format that people read.
namespace benchjudge::detail {

template <class Value>
const Value* pointer_to(const std::optional<Value>& value) {
  return value ? &*value : nullptr;
}

inline bool has_change(const row& shown) { return shown.change || shown.absolute_change; }

/// Whether the metric is a time or a rate, so that a report may say "slower" and "faster".
inline bool is_speed(const metric& measured) {
  return measured.unit == "s" || measured.unit.find("/s") != std::string::npos;
}

inline bool is_accepted(const row& shown) {
  return shown.verdict == verdict::regression && !shown.fails_gate &&
         has_note(shown.notes, note_code::accepted);
}

inline std::string verdict_text(const row& shown) {
  return to_string(shown.verdict) + (is_accepted(shown) ? " (accepted)" : "");
}

/// The two figures that a row's change lies between.
struct compared_figures {
  std::optional<double> baseline;
  std::optional<double> candidate;
};

inline compared_figures figures_of(const row& shown) {
  const auto typical = [&](const std::optional<side_summary>& side) -> std::optional<double> {
    if (!side) return std::nullopt;
    return side->median && shown.statistic != figure::mean ? side->median : side->mean;
  };
  compared_figures raw{typical(shown.baseline), typical(shown.candidate)};
  if (!shown.absolute_change) return raw;
  // The judged figure is not the pooled one, but the two changes give it exactly.
  std::optional<double> before = raw.baseline;
  if (!shown.change) {
    before = 0;
  } else if (*shown.change != 0) {
    before = std::copysign(*shown.absolute_change / *shown.change, before.value_or(1));
  }
  if (!before) return raw;
  return {before, *before + *shown.absolute_change};
}

/// The change of the plain means, stalls and all; 0 where they have no ratio.
inline double raw_change(const row& shown) {
  const double before = shown.baseline ? shown.baseline->mean.value_or(0) : 0;
  const double after = shown.candidate ? shown.candidate->mean.value_or(0) : 0;
  return is_finite(before) && is_finite(after) && before > 0 && after > 0 ? after / before - 1 : 0;
}

inline std::string difference_cell(const row& shown) {
  if (!shown.absolute_change) return no_figure;
  return signed_quantity(*shown.absolute_change, shown.measured.unit);
}

/// Relative where there is a ratio, and otherwise absolute.
inline std::string interval_cell(const row& shown) {
  if (shown.interval) return percent_interval(*shown.interval);
  if (!shown.absolute_interval) return no_figure;
  return quantity_interval(*shown.absolute_interval, shown.measured.unit);
}

inline std::string change_cell(const row& shown) {
  return shown.change ? signed_percent(*shown.change) : difference_cell(shown);
}

/// "time +20.3%": a percentage never stands without what it is of.
inline std::string change_phrase(const row& shown) {
  return fmt::format("{}{} {}", shown.statistic == figure::tail ? "tail " : "", shown.measured.name,
                     change_cell(shown));
}

/// "regression: time +20.3% [+17.3%, +23.3%]", with `between` after the verdict.
inline std::string finding_phrase(const row& shown, const char* between) {
  return verdict_text(shown) + (shown.absolute_change ? between + change_phrase(shown) : "") +
         (shown.interval ? ' ' + interval_cell(shown) : "");
}

inline const char* figure_meaning(figure statistic) {
  if (statistic == figure::fastest) return "the fastest samples";
  if (statistic == figure::tail) return "the slow tail";
  if (statistic == figure::percentile) return "each run's percentile";
  return statistic == figure::mean ? "the mean" : "the median";
}

inline const char* direction_text(direction better) {
  if (better == direction::unknown) return "direction unknown";
  return better == direction::lower_is_better ? "lower is better" : "higher is better";
}

/// "fastest 40% of runs"; empty where all were judged.
inline std::string kept_runs(const row& shown) {
  const double share = shown.reasoning.kept_share;
  return share < 1 ? fmt::format("fastest {} of runs", percent(share, 2)) : "";
}

/// Why a judged figure can be far from the raw one. Empty where `kept` is.
inline std::string set_aside_sentence(std::string_view kept) {
  return if_any(
      "Figures come from each side's {}, since noise mostly slows a run; raw figures, as "
      "in 'show', pool all runs.",
      kept);
}

inline std::string set_aside_reason(const row& shown) {
  return set_aside_sentence(kept_runs(shown));
}

/// A row's or an entry's name, without the " [metric]" that sets it apart from its siblings.
template <class Row>
std::string_view benchmark_name(const Row& shown) {
  const std::string_view name = shown.name;
  if (name.empty() || name.back() != ']') return name;
  const std::string suffix = fmt::format(" [{}]", shown.measured.name);
  const std::size_t end = name.size() > suffix.size() ? name.size() - suffix.size() : 0;
  return end > 0 && name.substr(end) == suffix ? name.substr(0, end) : name;
}

/// A benchmark has a row for each metric.
template <class Row>
std::size_t benchmark_count(const std::vector<Row>& rows) {
  std::set<std::string_view> names;
  for (const Row& each : rows) names.insert(benchmark_name(each));
  return names.size();
}

/// "48 benchmarks", or "16 benchmarks in 48 rows".
template <class Row>
std::string size_phrase(const std::vector<Row>& rows) {
  const std::size_t count = benchmark_count(rows);
  return counted(count, "benchmark") +
         (count < rows.size() ? fmt::format(" in {} rows", rows.size()) : "");
}

}  // namespace benchjudge::detail
