#pragma once

#include <benchjudge/history/detail/noise.hpp>
#include <benchjudge/history/detail/ranks.hpp>
#include <benchjudge/stats/detail/distributions.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <iterator>
#include <set>
#include <vector>

// Finds the steps of one series: proposes too many cuts, then drops the weakest until each
// reaches the critical z against its neighbours. A cut is the index of the first point at a new
// level.
namespace benchjudge::detail::trends {

inline double log_choose(std::size_t n, std::size_t k) {
  return log_gamma(real(n + 1)) - log_gamma(real(k + 1)) - log_gamma(real(n - k + 1));
}

/// The fewest points in which a perfect step in their middle is significant at `error_rate`.
inline std::size_t shortest_history(double error_rate) {
  std::size_t count = 2 * shortest_level;
  while (2 * std::exp(-log_choose(count, count / 2)) > error_rate) ++count;
  return count;
}

/// What each place of a step costs in squared error, if the levels are those on each side of `at`.
inline numbers placing_costs(const numbers& x, std::size_t at) {
  const double before = mean_in(x, {0, at});
  const double after = mean_in(x, {at, x.size()});
  numbers costs(x.size() + 1);
  for (std::size_t t = 0; t < x.size(); ++t) {
    costs[t + 1] = costs[t] + (after - before) * (2 * x[t] - before - after);
  }
  return costs;
}

/// The z of a step at `at` against the long-run variance, which allows for drift. It is zero
/// unless enough values are nearer to each level, since two outliers and any third point could
/// pass.
inline double mean_shift_z(const numbers& y, span within, std::size_t at) {
  const numbers x = clipped(y, {within.begin, at, within.end});
  const std::size_t left = at - within.begin;
  const std::size_t right = within.end - at;
  const double before = mean_in(x, {0, left});
  const double size = mean_in(x, {left, x.size()}) - before;
  const auto is_level = [&](span side, double way) {
    std::size_t count = 0;
    for (std::size_t t = side.begin; t < side.end && count < shortest_level; ++t) {
      if ((x[t] - before - size / 2) * way > 0) ++count;
    }
    return count == shortest_level;
  };
  if (!is_level({0, left}, -size) || !is_level({left, x.size()}, size)) return 0;
  const double variance = long_run_variance(step_residuals(x, left), (std::min)(left, right));
  return z_of(size, variance * (1 / real(left) + 1 / real(right)));
}

/// The z that the best of all splits must reach: Bonferroni's bound over the points.
inline double critical_z_for(std::size_t count, double error_rate) {
  return -normal_quantile(error_rate / (2 * real(count)));
}

class step_finder {
 public:
  step_finder(const numbers& y, double critical_z, rank_test& ranks)
      : y_(y), ranks_(ranks), critical_z_(critical_z), large_jump_(large_jump_of(y)) {}

  /// Whether the points on the two sides of `at` lie far apart, mostly through that one jump.
  [[nodiscard]] bool is_jump(std::size_t at) const {
    if (std::abs(y_[at] - y_[at - 1]) <= large_jump_ / 2) return false;
    const double* const here = y_.data() + at;
    const auto [low, high] = std::minmax_element(here - shortest_level, here);
    const auto [next_low, next_high] = std::minmax_element(here, here + shortest_level);
    const double gap = (std::max)(*next_low - *high, *low - *next_high);
    return gap > (std::max)({large_jump_ / 2, *high - *low, *next_high - *next_low});
  }

  /// The cuts, after a 0 and before the length.
  std::vector<std::size_t> edges() {
    edges_ = {0};
    for (const std::size_t each : ranks_.propose(critical_z_ - proposal_slack, jumps())) {
      edges_.push_back(each);
    }
    edges_.push_back(y_.size());
    numbers z(edges_.size(), critical_z_);
    for (std::size_t i = 1; i + 1 < edges_.size(); ++i) z[i] = place_cut(i);
    while (true) {
      const auto weakest = std::min_element(z.begin(), z.end());
      if (*weakest >= critical_z_) return edges_;
      const auto dropped = static_cast<std::size_t>(weakest - z.begin());
      edges_.erase(edges_.begin() + (weakest - z.begin()));
      z.erase(weakest);
      if (dropped > 1) z[dropped - 1] = place_cut(dropped - 1);
      if (dropped + 1 < edges_.size()) z[dropped] = place_cut(dropped);
    }
  }

 private:
  [[nodiscard]] std::set<std::size_t> jumps() const {
    std::set<std::size_t> found;
    for (std::size_t at = shortest_level; at + shortest_level <= y_.size(); ++at) {
      if (!is_jump(at)) continue;
      found.insert(at);
      at += shortest_level - 1;
    }
    return found;
  }

  /// Moves a cut to where two levels fit best between its neighbours, and returns its z there.
  double place_cut(std::size_t i) {
    const span within{edges_[i - 1], edges_[i + 1]};
    const numbers costs =
        placing_costs(clipped(y_, {within.begin, edges_[i], within.end}), edges_[i] - within.begin);
    const double* const best =
        std::min_element(&costs[shortest_level], &costs[costs.size() - shortest_level]);
    const std::size_t at = edges_[i] = within.begin + static_cast<std::size_t>(best - costs.data());
    const double by_means = mean_shift_z(y_, within, at);
    const double by_ranks = ranks_.z_at(within, at);
    if (by_ranks >= by_means) return by_means;
    return (std::min)(by_means, (std::max)(by_ranks, separation_z(within, at)));
  }

  /// Ranks cannot tell a step of twenty deviations from one of three, and so need many points. When
  /// the levels are far apart, each value belongs to one, and Fisher's exact test says how
  /// likely chance was to sort them so well. The values then fix the split, so the correction for
  /// trying every split is reduced to one for the number of such stretches in the series.
  [[nodiscard]] double separation_z(span within, std::size_t at) const {
    const double before = median_in(y_, {within.begin, at});
    const double after = median_in(y_, {at, within.end});
    if (std::abs(after - before) <= large_jump_) return 0;
    std::size_t like_after = 0;
    std::size_t in_place = 0;
    for (std::size_t t = within.begin; t < within.end; ++t) {
      if (std::abs(y_[t] - after) >= std::abs(y_[t] - before)) continue;
      ++like_after;
      if (t >= at) ++in_place;
    }
    const std::size_t right = within.end - at;
    double chance = 0;
    for (std::size_t k = in_place; k <= (std::min)(like_after, right); ++k) {
      chance += std::exp(log_choose(right, k) + log_choose(at - within.begin, like_after - k) -
                         log_choose(within.size(), like_after));
    }
    return -normal_quantile(std::clamp(chance / real(within.size()), 1e-300, 0.5));
  }

  const numbers& y_;
  rank_test& ranks_;
  double critical_z_;
  double large_jump_;
  std::vector<std::size_t> edges_;
};

}  // namespace benchjudge::detail::trends
