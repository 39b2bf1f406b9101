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

/// The levels of `measured`, between the transitions of `judged` and the suite's `steps`. Those
/// count even where this series is too noisy to prove them, so that its levels follow its values.
inline track measured_track(const track& judged, numbers measured,
                            const std::vector<std::size_t>& steps) {
  track raw{judged.points, std::move(measured), judged.fit};
  std::vector<transition>& transitions = raw.fit.transitions;
  for (const std::size_t point : steps) {
    const std::size_t at = raw.index_at(point);
    const std::size_t next = raw.fit.transitions_done(at);
    const span level = raw.fit.plateau(next);
    if (at < level.begin + shortest_level || at + shortest_level > level.end) continue;
    transitions.insert(transitions.begin() + static_cast<std::ptrdiff_t>(next), step_at(at));
  }
  if (judged.is_adjusted || transitions != judged.fit.transitions)
    raw.fit = fit_levels(raw.y, transitions);
  return raw;
}

/// The residuals of `adjusted`, about the levels of `measured`.
inline numbers about_levels_of(const track& measured, const track& adjusted) {
  numbers values = measured.fit.values();
  const numbers own = adjusted.fit.values();
  for (std::size_t t = 0; t < values.size(); ++t) values[t] += adjusted.y[t] - own[t];
  return values;
}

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

  /// Adds a step that is too recent for ranks to prove, if the means do. That is too rash for one
  /// benchmark, but a new runner must not pass for noise in the suite's median.
  void add_recent_step(track& middle) const {
    const span level = middle.fit.plateau(middle.fit.transitions.size());
    double best_z = critical_z_of(middle);
    std::size_t best = 0;
    for (std::size_t age = shortest_level; 2 * age <= shortest_window; ++age) {
      if (level.size() < age + points_needed_) break;
      const double z = mean_shift_z(middle.y, level, level.end - age);
      if (z <= best_z) continue;
      best_z = z;
      best = level.end - age;
    }
    if (best == 0) return;
    std::vector<transition> all = middle.fit.transitions;
    all.push_back(step_at(best));
    middle.fit = fit_levels(middle.y, std::move(all));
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
