#pragma once

#include <benchjudge/report/detail/cells.hpp>

#include <cmath>
#include <cstddef>
#include <string>

// What a report says of the comparison's size and settings.
namespace benchjudge::detail {

inline std::size_t compared_count(const comparison& result) {
  return result.rows.size() - result.count(verdict::added) - result.count(verdict::removed);
}

/// What a report counts: "row" where a benchmark has several.
inline const char* row_noun(const comparison& result) {
  return benchmark_count(result.rows) < result.rows.size() ? "row" : "benchmark";
}

/// "2 of 48 benchmarks", "all 48 benchmarks" or "the benchmark". They are "compared" ones beside
/// any on one side only.
inline std::string part_of(const comparison& result, std::size_t part) {
  const std::size_t all = compared_count(result);
  const std::string noun =
      std::string(all < result.rows.size() ? "compared " : "") + row_noun(result);
  if (part < all) return fmt::format("{} of {} {}s", part, all, noun);
  if (all == 1) return "the " + noun;
  return all == 2 ? fmt::format("both {}s", noun) : fmt::format("all {} {}s", all, noun);
}

/// Empty for none, for `if_any`.
inline std::string any_of_kind(const comparison& result, verdict kind) {
  return result.count(kind) > 0 ? std::to_string(result.count(kind)) : "";
}

/// "Total Benchmarks: 149. Improved: 5. Worsened: 5. ...", as pull-request bots write it.
inline std::string totals_line(const comparison& result) {
  const std::size_t benchmarks = benchmark_count(result.rows);
  return fmt::format(
      "Total Benchmarks: {}{}. Improved: {}. Worsened: {}. Unchanged: {}. Inconclusive: {}.{}{}{}",
      benchmarks,
      benchmarks < result.rows.size() ? fmt::format(", in {} rows", result.rows.size()) : "",
      result.count(verdict::improvement), result.count(verdict::regression),
      result.count(verdict::unchanged), result.count(verdict::inconclusive),
      if_any(" Failed: {}.", any_of_kind(result, verdict::failed)),
      if_any(" Added: {}.", any_of_kind(result, verdict::added)),
      if_any(" Removed: {}.", any_of_kind(result, verdict::removed)));
}

/// What was compared, by what measure, and any notable mean change. It holds users' labels.
inline std::string setting_line(const comparison& result) {
  bool all_time = true;
  for (const row& each : result.rows) all_time = all_time && each.measured.unit == "s";
  std::string line = if_any("Baseline: {}. ", result.baseline_label) +
                     if_any("Candidate: {}. ", result.candidate_label) +
                     fmt::format("Threshold: {}.", percent(result.threshold));
  // A small mean says nothing, and beside one large change it would reassure.
  if (std::abs(result.geomean_change.value_or(0)) <= result.threshold ||
      compared_count(result) <= 1) {
    return line;
  }
  return fmt::format("{} Geometric mean: {} {}.", line, all_time ? "time" : "cost",
                     signed_percent(result.geomean_change.value_or(0)));
}

}  // namespace benchjudge::detail
