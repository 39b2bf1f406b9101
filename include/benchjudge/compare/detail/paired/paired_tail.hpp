#pragma once

#include <benchjudge/compare/detail/paired/paired_median.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <vector>

// Slow calls that recur. Noise strikes either side of a pair alike, so at each of several sizes
// the pairs in which the candidate was that much slower are counted against those in which the
// baseline was. A stall is one count, however long it lasts.
//
// A significant excess is a tail, and the row then shows what it adds to the mean: the excess share
// times the median size of those pairs. A race is unchanged only when, at every size, the excess is
// shown to be under the share that would add the threshold to the mean, or else under 2%. Processes
// cost too much for that proof. Their row is held back while the excess seen, less one stall,
// reaches that share.
namespace benchjudge::detail {

struct tail_count {
  /// Up: the candidate was slower by more than `size`. Down: the baseline was.
  sign_counts signs;
  double size = 0;

  /// The share of calls that, at this size, would add the threshold to the mean.
  [[nodiscard]] double share_allowed(double threshold) const {
    return (std::max)(threshold / size, tuning::rarest_tail);
  }
};

/// Empty where the pairs have no ratios.
inline std::vector<tail_count> count_tails(const paired_values& pairs) {
  std::vector<tail_count> counts;
  if (!has_ratios(pairs)) return counts;
  for (int step = 0; step < tuning::tail_sizes; ++step) {
    tail_count tail{{0, 0, pairs.size()}, std::ldexp(tuning::smallest_tail, step)};
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      if (pairs.candidate[i] > pairs.baseline[i] * (1 + tail.size)) ++tail.signs.up;
      if (pairs.baseline[i] > pairs.candidate[i] * (1 + tail.size)) ++tail.signs.down;
    }
    counts.push_back(tail);
  }
  return counts;
}

/// Whether the candidate's excess of slow pairs is shown to be below the allowed share at every
/// size. All must pass, so none needs a correction. The test of the median covers shares of a half
/// or more.
inline bool tail_is_ruled_out(const std::vector<tail_count>& counts, double threshold,
                              double alpha) {
  return std::all_of(counts.begin(), counts.end(), [&](const tail_count& tail) {
    const double allowed = tail.share_allowed(threshold);
    return allowed >= 0.5 || mean_exceeds(tail.signs.mirrored(), -allowed, alpha);
  });
}

/// Whether the excess seen so far, less one stall, reaches the allowed share at some size.
inline bool tail_is_suspected(const std::vector<tail_count>& counts, double threshold) {
  return std::any_of(counts.begin(), counts.end(), [&](const tail_count& tail) {
    const double one_stall = 1 / static_cast<double>(tail.signs.total);
    return tail.signs.mean() - one_stall >= tail.share_allowed(threshold);
  });
}

/// About how many more pairs would rule a tail out, if the further ones show none.
inline std::size_t pairs_to_rule_out_tail(std::vector<tail_count> counts, double threshold,
                                          double alpha) {
  std::size_t more = 0;
  while (!tail_is_ruled_out(counts, threshold, alpha)) {
    const std::size_t step = 1 + more / 16;
    for (tail_count& tail : counts) tail.signs.total += step;
    more += step;
  }
  return more;
}

/// What the candidate's slow calls add to the mean, as a share of the baseline.
struct tail_growth {
  double change = 0;
  interval bounds;
  double p_value = 1;
};

/// Each pair's difference as a share of the usual baseline. Its own ratio would make a call that is
/// unusually fast on one side look like a vast delay on the other.
inline std::vector<double> excesses_within(const paired_values& pairs) {
  const double usual = median_of(pairs.baseline);
  std::vector<double> excesses = pairs.candidate;
  for (std::size_t i = 0; i < pairs.size(); ++i)
    excesses[i] = (excesses[i] - pairs.baseline[i]) / usual;
  return excesses;
}

/// The excess share of slow pairs times their median size, at the size where that is surest.
/// Absent when no excess is shown at the rate `alpha`.
inline std::optional<tail_growth> measure_tail(const paired_values& pairs, double alpha) {
  const double alpha_each = alpha / (2 * tuning::tail_sizes);
  std::vector<double> excesses;
  std::optional<tail_growth> surest;
  for (const tail_count& tail : count_tails(pairs)) {
    if (!mean_exceeds(tail.signs, 0, alpha_each)) continue;
    if (excesses.empty()) excesses = sorted(excesses_within(pairs));
    // Noise explains as many of the slow pairs as it gave the baseline: assume the largest.
    const std::size_t first = excesses.size() - tail.signs.up;
    const double slow = excesses[first + (tail.signs.up - tail.signs.down - 1) / 2];
    // A gain in the other calls offsets the tail; the median shows a loss in them.
    const double others = (std::min)(quantile_of_sorted(excesses, 0.5), 0.0);
    const auto change_at = [&](double share) { return share * slow + (1 - share) * others; };
    const tail_growth growth{change_at(tail.signs.mean()),
                             {change_at(mean_lower_bound(tail.signs, alpha_each)),
                              change_at(-mean_lower_bound(tail.signs.mirrored(), alpha_each))},
                             2 * tuning::tail_sizes * sequential_p_value(tail.signs)};
    if (growth.bounds.low > (surest ? surest->bounds.low : 0)) surest = growth;
  }
  return surest;
}

/// A tail that the candidate gained or, failing that, one that it lost.
inline std::optional<evidence> tail_evidence(const evidence& typical, const paired_values& pairs,
                                             double alpha, std::size_t tests) {
  const std::optional<tail_growth> gained = measure_tail(pairs, alpha);
  const std::optional<tail_growth> tail = gained ? gained : measure_tail(pairs.swapped(), alpha);
  if (!tail) return std::nullopt;
  evidence found;
  found.statistic = figure::mean;
  const double usual = median_of(pairs.baseline);
  const double level = gained ? usual : median_of(pairs.candidate) * (1 + tail->change);
  found.baseline = (std::max)(usual, level);
  const auto in_unit = [&](double growth) {
    return level * (gained ? growth : -growth / (1 + growth));
  };
  found.difference = in_unit(tail->change);
  found.bounds = interval{in_unit(gained ? tail->bounds.low : tail->bounds.high),
                          in_unit(gained ? tail->bounds.high : tail->bounds.low)};
  found.precise = typical.precise;
  found.precise.error = error_of_interval(*found.bounds, alpha);
  found.reasoning.used = method::paired;
  set_p_value(found, tail->p_value, tests);
  return found;
}

}  // namespace benchjudge::detail
