#pragma once

#include <benchjudge/history/detail/levels.hpp>
#include <benchjudge/history/detail/ramps.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>
#include <vector>

namespace benchjudge::detail::trends {

/// A series as it is fitted: logarithms, unless a value is zero or less.
struct track {
  std::vector<std::size_t> points;
  numbers y;
  level_fit fit;
  /// The runner's noise has been taken out of `y`.
  bool is_adjusted = false;

  /// The index of its first value at or after `point`.
  [[nodiscard]] std::size_t index_at(std::size_t point) const {
    return static_cast<std::size_t>(std::lower_bound(points.begin(), points.end(), point) -
                                    points.begin());
  }
};

/// Fits tracks one at a time, each on its own evidence.
class track_fitter {
 public:
  track_fitter(std::size_t point_count, double confidence)
      : confidence_(confidence),
        error_rate_(error_share * (1 - confidence)),
        points_needed_(shortest_history(error_rate_)),
        scores_(normal_scores(point_count)) {}

  [[nodiscard]] double confidence() const { return confidence_; }
  [[nodiscard]] std::size_t points_needed() const { return points_needed_; }

  /// Too short a track gets one level.
  void fit(track& one) const {
    std::vector<transition> found;
    if (one.y.size() >= points_needed_)
      found = find_transitions(one.y, critical_z_of(one), scores_);
    one.fit = fit_levels(one.y, std::move(found));
  }

  /// About the step that has an even chance of being found, halfway through the last level. If
  /// that level is too short to estimate its noise, the whole track's residuals are used.
  [[nodiscard]] double smallest_visible(const track& one) const {
    numbers residuals = one.fit.values();
    for (std::size_t t = 0; t < residuals.size(); ++t) residuals[t] = one.y[t] - residuals[t];
    const span last = one.fit.plateau(one.fit.transitions.size());
    if (last.size() >= shortest_window) residuals = slice(residuals, last);
    const std::size_t count = residuals.size();
    return critical_z_of(one) *
           std::sqrt(4 * huber_variance(std::move(residuals), count) / real(count));
  }

 private:
  [[nodiscard]] double critical_z_of(const track& one) const {
    return critical_z_for(one.y.size(), error_rate_);
  }

  double confidence_;
  /// The chance of a false step in one track, were its noise independent.
  double error_rate_;
  std::size_t points_needed_;
  numbers scores_;
};

}  // namespace benchjudge::detail::trends
