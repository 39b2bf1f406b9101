#pragma once

#include <benchjudge/history/detail/noise.hpp>
#include <benchjudge/history/detail/ramps.hpp>
#include <benchjudge/history/detail/steps.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>
#include <vector>

namespace benchjudge::detail::trends {

/// The levels of a series between given transitions, and how well each transition is known.
struct level_fit {
  std::vector<transition> transitions;
  /// One more than the transitions.
  numbers levels;
  std::size_t length = 0;

  /// The points that are at level `i`.
  [[nodiscard]] span plateau(std::size_t i) const {
    return {i == 0 ? 0 : transitions[i - 1].to,
            i == transitions.size() ? length : transitions[i].from + 1};
  }

  /// The points of transition `i` and of the levels on both its sides.
  [[nodiscard]] span around(std::size_t i) const { return {plateau(i).begin, plateau(i + 1).end}; }

  [[nodiscard]] double size_of(std::size_t i) const { return levels[i + 1] - levels[i]; }

  /// How many transitions are complete at point `t`.
  [[nodiscard]] std::size_t transitions_done(std::size_t t) const {
    const auto next = std::partition_point(transitions.begin(), transitions.end(),
                                           [&](const transition& each) { return each.to <= t; });
    return static_cast<std::size_t>(next - transitions.begin());
  }

  /// The fitted value at each point.
  [[nodiscard]] numbers values() const {
    numbers fitted(length, levels.back());
    std::size_t t = 0;
    for (std::size_t i = 0; i < transitions.size(); ++i) {
      for (; t < transitions[i].to; ++t)
        fitted[t] = levels[i] + size_of(i) * transitions[i].progress(t);
    }
    return fitted;
  }
};

/// One step of Huber's estimate of level `i`, from the points that depend on it.
inline void refine_level(level_fit& fit, const numbers& y, std::size_t i) {
  const span plateau = fit.plateau(i);
  const std::size_t begin = i == 0 ? 0 : fit.plateau(i - 1).end;
  const std::size_t end = i + 1 == fit.levels.size() ? y.size() : fit.plateau(i + 1).begin;
  numbers weights;
  numbers residuals;
  weights.reserve(end - begin);
  residuals.reserve(end - begin);
  for (std::size_t t = begin; t < end; ++t) {
    double weight = 1;
    if (t < plateau.begin) weight = fit.transitions[i - 1].progress(t);
    if (t >= plateau.end) weight = 1 - fit.transitions[i].progress(t);
    const double other = fit.levels[t < plateau.begin ? i - 1 : i + (t >= plateau.end ? 1 : 0)];
    weights.push_back(weight);
    residuals.push_back(y[t] - weight * fit.levels[i] - (1 - weight) * other);
  }
  const double limit = clip_limit(residuals);
  double score = 0;
  for (std::size_t t = 0; t < weights.size(); ++t) {
    score += weights[t] * std::clamp(residuals[t], -limit, limit);
  }
  fit.levels[i] += score / sum_of_squares(weights);
}

/// Each level starts at its median. The levels at the two ends of a slope depend on each other, so
/// they are refined several times.
inline level_fit fit_levels(const numbers& y, std::vector<transition> transitions) {
  level_fit fit{std::move(transitions), {}, y.size()};
  for (std::size_t i = 0; i <= fit.transitions.size(); ++i) {
    fit.levels.push_back(median_in(y, fit.plateau(i)));
  }
  const bool has_slope = !std::all_of(fit.transitions.begin(), fit.transitions.end(),
                                      [](const transition& each) { return each.is_step(); });
  for (int round = has_slope ? 8 : 1; round > 0; --round) {
    for (std::size_t i = 0; i < fit.levels.size(); ++i) refine_level(fit, y, i);
  }
  return fit;
}

/// The long-run variance behind Huber's estimate, which divides by the share that is not clipped.
inline double huber_variance(numbers residuals, std::size_t longest_block) {
  const double limit = clip_limit(residuals);
  double unclipped = 0;
  for (double& each : residuals) {
    if (std::abs(each) <= limit) unclipped += 1 / real(residuals.size());
    each = std::clamp(each, -limit, limit);
  }
  return long_run_variance(residuals, longest_block) / (unclipped * unclipped);
}

/// The residuals of the points in `within`, which must lie in or beside transition `i`.
inline numbers residuals_in(const level_fit& fit, const numbers& y, std::size_t i, span within) {
  numbers residuals = slice(y, within);
  for (std::size_t t = within.begin; t < within.end; ++t) {
    residuals[t - within.begin] -= fit.levels[i] + fit.size_of(i) * fit.transitions[i].progress(t);
  }
  return residuals;
}

/// Half the width of the interval of transition `i`'s size. A change of level often changes the
/// noise too, so a level that is long enough to estimate its own variance gets at least that.
inline double size_margin(const level_fit& fit, const numbers& y, std::size_t i,
                          double confidence) {
  const span within = fit.around(i);
  const std::size_t block = (std::min)(fit.plateau(i).size(), fit.plateau(i + 1).size());
  const double pooled = huber_variance(residuals_in(fit, y, i, within), block);
  double variance = 0;
  for (const span side : {fit.plateau(i), fit.plateau(i + 1)}) {
    const double own =
        side.size() < shortest_window ? 0 : huber_variance(residuals_in(fit, y, i, side), 1);
    variance += (std::max)(pooled, own) / real(side.size());
  }
  const double freedom = (std::max)(real(within.size()) - 2, 1.0);
  return t_quantile((1 + confidence) / 2, freedom) * std::sqrt(variance);
}

/// The points that may be the first at the new level; for a slope, all that it covers. A step's are
/// those that the likelihood ratio does not reject: twice its logarithm at the true place has the
/// distribution (1 - exp(-x / 2))^2. The noisier side sets the variance.
inline span possible_places(const level_fit& fit, const numbers& y, std::size_t i,
                            double confidence) {
  const transition shape = fit.transitions[i];
  span places{shape.from + 1, shape.to + 1};
  if (!shape.is_step()) return places;
  const span within = fit.around(i);
  const std::size_t left = shape.to - within.begin;
  const numbers x = clipped(y, {within.begin, shape.to, within.end});
  const numbers costs = placing_costs(x, left);
  const numbers residuals = step_residuals(x, left);
  const double variance = (std::max)(
      {long_run_variance(residuals, (std::min)(left, x.size() - left)),
       variance_of(slice(residuals, {0, left})), variance_of(slice(residuals, {left, x.size()}))});
  const double allowed = costs[left] - 2 * std::log(1 - std::sqrt(confidence)) * variance;
  for (std::size_t at = 1; at < x.size(); ++at) {
    if (costs[at] > allowed) continue;
    places.begin = (std::min)(places.begin, within.begin + at);
    places.end = (std::max)(places.end, within.begin + at + 1);
  }
  return places;
}

}  // namespace benchjudge::detail::trends
