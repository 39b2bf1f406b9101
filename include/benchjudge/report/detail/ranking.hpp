#pragma once

#include <benchjudge/report/detail/cells.hpp>

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

// Which rows a reviewer should see, and in what order.
namespace benchjudge::detail {

/// A comparison of this many rows or fewer is shown whole.
inline constexpr std::size_t small_comparison = 15;
/// How many undecided rows, stalls, tails, added and removed benchmarks stand for the rest of their
/// kind.
inline constexpr std::size_t rows_of_a_kind = 5;
/// Stands for a change that has no ratio, which outranks any that has.
inline constexpr double boundless_change = 1e30;

/// A change as one of cost, so that half the throughput ranks with twice the time.
inline double cost_change(double change, const metric& measured) {
  if (!is_finite(change)) return 0;
  if (measured.better != direction::higher_is_better) return change;
  return change > -1 ? 1 / (1 + change) - 1 : boundless_change;
}

inline double cost_change(const row& ranked) {
  if (ranked.change) return cost_change(*ranked.change, ranked.measured);
  const double difference = ranked.absolute_change.value_or(0);
  if (difference == 0) return 0;
  const bool higher_is_better = ranked.measured.better == direction::higher_is_better;
  return (difference > 0) == higher_is_better ? -1 : boundless_change;
}

/// The lower end of the interval, as a change of cost. The higher, the nearer to a proven slowdown.
inline double least_cost_change(const row& ranked) {
  if (!ranked.interval)
    return ranked.verdict == verdict::regression ? cost_change(ranked)
                                                 : (std::min)(cost_change(ranked), 0.0);
  return (std::min)(cost_change(ranked.interval->low, ranked.measured),
                    cost_change(ranked.interval->high, ranked.measured));
}

inline bool is_decided(const row& ranked) {
  return ranked.verdict == verdict::regression || ranked.verdict == verdict::failed ||
         ranked.verdict == verdict::improvement;
}

inline bool is_suspect(const row& ranked) {
  return ranked.verdict == verdict::inconclusive && cost_change(ranked) > 0 &&
         cost_change(ranked) >= ranked.threshold;
}

/// A note tells of a slow tail or of missing runs, which the figures do not show.
inline bool has_hidden_risk(const row& ranked) {
  return has_note(ranked.notes, note_code::opposite_tail) ||
         has_note(ranked.notes, note_code::unsettled_tail) ||
         has_note(ranked.notes, note_code::missing_runs);
}

/// By what factor a stall sets the two sides' means apart; 0 where that would alarm no one.
inline double stall_effect(const row& ranked) {
  const std::vector<note>& notes = ranked.notes;
  if (!has_note(notes, note_code::stall) && !has_note(notes, note_code::possible_stall)) return 0;
  const double ratio = (std::max)(1 + raw_change(ranked), 1 / boundless_change);
  const double factor = (std::max)(ratio, 1 / ratio);
  return factor > 1 + 2 * ranked.threshold ? factor : 0;
}

/// The smallest comes first: by group, then by the place within it.
inline std::pair<int, double> rank_of(const row& ranked) {
  const double cost = cost_change(ranked);
  const verdict kind = ranked.verdict;
  if (kind == verdict::regression) return {is_accepted(ranked) ? 1 : 0, -cost};
  if (kind == verdict::failed) return {2, 0};
  if (kind == verdict::improvement) return {3, cost};
  if (kind == verdict::removed) return {4, 0};
  if (is_suspect(ranked)) return {5, -least_cost_change(ranked)};
  if (kind == verdict::inconclusive) return {6, -cost};
  return {kind == verdict::added ? 7 : 8, 0};
}

/// Grouped by verdict, the most pressing first; ties keep the comparison's order.
inline std::vector<const row*> ranked_rows(const comparison& result) {
  std::vector<const row*> rows;
  rows.reserve(result.rows.size());
  for (const row& each : result.rows) rows.push_back(&each);
  std::stable_sort(rows.begin(), rows.end(),
                   [](const row* a, const row* b) { return rank_of(*a) < rank_of(*b); });
  return rows;
}

/// The least `stall_effect` that is among the few largest.
inline double least_notable_stall(const std::vector<const row*>& rows) {
  std::vector<double> effects(rows_of_a_kind, 1.0);
  for (const row* each : rows) {
    if (!is_decided(*each)) effects.push_back(stall_effect(*each));
  }
  std::sort(effects.begin(), effects.end());
  return effects[effects.size() - rows_of_a_kind];
}

/// Of ranked rows: the decided ones, the one that the headline has `named`, and the first few of
/// each other kind that deserves a look.
inline void keep_notable(std::vector<const row*>& rows, const row* named) {
  if (rows.size() <= small_comparison) return;
  const double least_stall = least_notable_stall(rows);
  std::size_t suspects = 0;
  std::size_t stalls = 0;
  std::size_t hiding = 0;
  std::size_t moved = 0;
  std::size_t added = 0;
  std::size_t removed = 0;
  const auto is_notable = [&](const row& each) {
    if (is_decided(each) || each.fails_gate) return true;
    if (each.verdict == verdict::added) return added++ < rows_of_a_kind;
    if (each.verdict == verdict::removed) return removed++ < rows_of_a_kind;
    if (stall_effect(each) >= least_stall && stalls++ < rows_of_a_kind) return true;
    if (has_hidden_risk(each) && hiding++ < rows_of_a_kind) return true;
    if (has_note(each.notes, note_code::moved_code) && moved++ < rows_of_a_kind) return true;
    return is_suspect(each) && suspects++ < rows_of_a_kind;
  };
  auto kept = rows.begin();
  for (const row* each : rows) {
    if (is_notable(*each) || each == named) *kept++ = each;
  }
  rows.erase(kept, rows.end());
}

}  // namespace benchjudge::detail
