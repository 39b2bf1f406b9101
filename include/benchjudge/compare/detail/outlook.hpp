#pragma once

#include <benchjudge/compare/detail/policy.hpp>
#include <benchjudge/compare/detail/tuning.hpp>
#include <benchjudge/compare/result.hpp>
#include <benchjudge/core/summary.hpp>

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

// For undecided rows: the largest slowdown that is possible, and whether they look slower.
//
// Each row's interval is widened until the upper ends of all hold together (Bonferroni), with no
// credit for a suite-wide gain. The report gives the least bound that covers nine rows in ten.
namespace benchjudge::detail {

/// The rows' bounds hold all at once, so choosing among them afterwards costs no confidence.
inline std::optional<comparison::bound> ruled_out_in(const comparison& result) {
  std::vector<double> bounds;
  double compared = 0;
  for (const row& each : result.rows) {
    if (each.absolute_change) ++compared;
    if (each.largest_slowdown && *each.largest_slowdown <= tuning::largest_useful_bound) {
      bounds.push_back(*each.largest_slowdown);
    }
  }
  if (bounds.empty()) return std::nullopt;
  bounds = sorted(std::move(bounds));
  std::size_t rows = 1;
  while (rows < bounds.size() && static_cast<double>(rows) < tuning::bounded_share * compared)
    ++rows;
  const double change = bounds[rows - 1] <= result.threshold
                            ? result.threshold
                            : std::ceil(100 * bounds[rows - 1]) / 100;
  while (rows < bounds.size() && bounds[rows] <= change) ++rows;
  return comparison::bound{change, rows};
}

/// Where the noise between runs is only assumed, no interval is narrow enough to single out a row.
/// The other rows' gains still show how far luck moved this pair of processes.
inline bool exceeds_luck(const row& judged, double largest_gain) {
  if (!judged.reasoning.default_noise || !judged.baseline || !judged.candidate) return false;
  const direction better = judged.measured.better;
  const std::optional<double> best =
      better == direction::lower_is_better ? judged.candidate->min : judged.candidate->max;
  const std::optional<double> usual = judged.baseline->median;
  const bool are_apart = !best || !usual || worsening(better, *best - *usual) > 0;
  return are_apart && worsening(better, judged.change.value_or(0)) >=
                          judged.threshold + tuning::luck_margin * largest_gain;
}

/// Noise moves about as many rows one way as the other, and seldom one beyond its joint interval.
inline bool leans_slower(const comparison& result) {
  double largest_gain = 0;
  for (const row& each : result.rows) {
    if (each.verdict == verdict::improvement) continue;
    largest_gain =
        (std::max)(largest_gain, -worsening(each.measured.better, each.change.value_or(0)));
  }
  double lead = 0;
  double compared = 0;
  for (const row& each : result.rows) {
    if (!each.change || each.measured.better == direction::unknown) continue;
    const bool is_open = each.verdict == verdict::inconclusive &&
                         !has_note(each.notes, note_code::possible_stall) &&
                         !has_note(each.notes, note_code::timer_resolution);
    const bool may_be_luck = each.reasoning.chance_of_bad_luck.value_or(0) > 1 - result.confidence;
    if (is_open && each.reasoning.stands_out && !may_be_luck) return true;
    if (is_open && exceeds_luck(each, largest_gain)) return true;
    const double loss = worsening(each.measured.better, *each.change);
    ++compared;
    if (loss <= -each.threshold) --lead;
    if (loss >= each.threshold && is_open) ++lead;
  }
  return lead > 0 && lead >= tuning::leaning_share * compared;
}

}  // namespace benchjudge::detail
