#pragma once

#include <benchjudge/compare/detail/paired/paired_blocks.hpp>

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

// Short runs on one core are precise, but never reach a cost that comes only after many calls or
// only across cores. So a few pairs are lengthened, and a few left unpinned. They measure something
// else than the usual ones, and are judged apart.
//
// Each kind has a median of its own, which disagrees when it would give another verdict and lies
// well outside the usual pairs' interval. The noise of long pairs is the largest of their own, the
// short pairs' and that of the suite's other long pairs. A control's noise is at least the spread
// of the pinned runs, since its sides share no core.
namespace benchjudge::detail {

struct pairs_by_kind {
  /// Not empty unless all are.
  std::vector<run_pair> usual;
  std::vector<run_pair> lengthened;
  std::vector<run_pair> controls;
  /// Of the two builds themselves, where the others were taken in several layouts.
  std::vector<run_pair> as_built;
};

inline pairs_by_kind split_by_kind(const std::vector<run_pair>& pairs) {
  const bool unpinned = std::any_of(pairs.begin(), pairs.end(), [](const run_pair& each) {
    return each.placed == placement::any;
  });
  pairs_by_kind split;
  const bool has_layouts = !layouts_of(pairs).empty();
  for (const run_pair& each : pairs) {
    if (has_layouts && !each.layout) {
      split.as_built.push_back(each);
      continue;
    }
    if (unpinned && each.placed == placement::pinned) continue;
    const bool controls = !unpinned && each.placed == placement::control;
    (each.lengthened ? split.lengthened : controls ? split.controls : split.usual).push_back(each);
  }
  if (split.usual.empty())
    split.usual.swap(split.controls.empty() ? split.lengthened : split.controls);
  if (has_layouts && !split.usual.empty()) {
    discount_layouts(split.lengthened, split.usual);
    discount_layouts(split.controls, split.usual);
  }
  return split;
}

/// Whether the `other` pairs lie further outside the usual ones' interval than chance explains.
/// `noise` is that of one of their runs, unless they show more themselves.
inline bool stands_apart(const evidence& usual, const evidence& other, double noise, double alpha) {
  if (!usual.bounds || usual.baseline == 0 || other.baseline == 0) return false;
  const double scaled = other.difference * std::abs(usual.baseline / other.baseline);
  const double nearest = std::clamp(scaled, usual.bounds->low, usual.bounds->high);
  const double error = (std::max)(noise, other.reasoning.noise.value_or(0)) *
                       std::sqrt(2 / static_cast<double>(other.precise.count));
  return std::abs(scaled - nearest) >
         errors_to_pass(alpha) * error * std::abs(usual.baseline + (std::min)(scaled, nearest));
}

/// The noise of one long run, which spans more of the machine's changes of speed than a short one.
/// A row has too few to tell, so each row's first long pair is set against its short ones.
inline double long_run_noise(const std::vector<pairs_by_kind>& rows) {
  std::vector<double> gaps;
  for (const pairs_by_kind& each : rows) {
    if (each.lengthened.empty()) continue;
    const paired_values usual = figures_of_pairs(each.usual, typical_of_run);
    const paired_values first = figures_of_pairs({each.lengthened.front()}, typical_of_run);
    if (has_ratios(usual) && has_ratios(first)) {
      gaps.push_back(changes_within(first).front() - median_of(changes_within(usual)));
    }
  }
  if (gaps.size() < tuning::enough_benchmarks) return 0;
  return mad_to_deviation * mad_of(gaps, median_of(gaps)) / std::sqrt(2.0);
}

/// Doubts the short pairs while the long ones tell another story. One long pair can do that, but it
/// takes a test of their own to show a change.
inline void add_long_pairs(std::vector<evidence>& found, evidence lengthy, const row_policy& policy,
                           double long_noise, double alpha) {
  evidence& typical = found.front();
  const double noise = (std::max)(long_noise, typical.reasoning.noise.value_or(0));
  if (!stands_apart(typical, lengthy, noise, alpha)) return;
  const double threshold = policy.relative_limit(typical.baseline);
  const double short_loss = policy.worsening(typical.change().value_or(0));
  const double long_loss = policy.worsening(lengthy.change().value_or(0));
  const bool agree = short_loss < -threshold
                         ? long_loss < -tuning::clear_gain_share * threshold
                         : short_loss > threshold || std::abs(long_loss) <= threshold;
  if (agree) return;
  typical.doubts.push_back(value_note(note_code::long_runs_differ, lengthy.change()));
  found.push_back(std::move(lengthy));
}

/// Whether a side does clearly better unpinned than in any pinned run, as with several cores.
inline bool gains_unpinned(const std::vector<double>& pinned, const std::vector<double>& unpinned,
                           direction better) {
  const double usual = median_of(unpinned);
  return std::all_of(pinned.begin(), pinned.end(), [&](double each) {
    return better == direction::higher_is_better ? usual > tuning::slowed_by_placement * each
                                                 : each > tuning::slowed_by_placement * usual;
  });
}

/// Whether the controls show that pinning changes a side, or would lead to another verdict.
inline bool pinning_misleads(const evidence& pinned, const evidence& controls,
                             const row_policy& policy, double alpha) {
  if (!pinned.bounds || pinned.baseline <= 0) return false;
  const reasoning& on_one = pinned.reasoning;
  const reasoning& on_any = controls.reasoning;
  if (gains_unpinned(on_one.baseline_figures, on_any.baseline_figures, policy.better) ||
      gains_unpinned(on_one.candidate_figures, on_any.candidate_figures, policy.better)) {
    return true;
  }
  const bool agree = pinned.is_large(policy)
                         ? controls.is_large(policy) && controls.difference * pinned.difference > 0
                         : !controls.is_large(policy);
  // The two runs of a control share no core, so they differ as runs of different pairs do.
  const double noise =
      mad_to_deviation * mad_of(on_one.baseline_figures, pinned.baseline) / pinned.baseline;
  return !agree &&
         stands_apart(pinned, controls, (std::max)(noise, on_one.noise.value_or(0)), alpha);
}

}  // namespace benchjudge::detail
