#pragma once

#include <benchjudge/history/detail/noise.hpp>
#include <benchjudge/history/detail/steps.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

// Tells slopes from steps. A series is a chain of levels, each joined to the next by a transition.
namespace benchjudge::detail::trends {

/// A straight line from the last point at one level to the first at the next.
struct transition {
  std::size_t from = 0;
  std::size_t to = 1;

  [[nodiscard]] bool is_step() const { return to == from + 1; }
  bool operator==(const transition& other) const { return from == other.from && to == other.to; }
  /// How much of it is done at point `t`, from 0 to 1.
  [[nodiscard]] double progress(std::size_t t) const {
    if (t <= from) return 0;
    return t >= to ? 1 : real(t - from) / real(to - from);
  }
};

inline transition step_at(std::size_t at) { return {at - 1, at}; }

/// The sum of a transition's `progress` over `count` points, and its sum of squared deviations.
struct progress_sums {
  progress_sums(transition shape, std::size_t count) {
    const double width = real(shape.to - shape.from);
    const double later = real(count - 1 - shape.to);
    sum = (width + 1) / 2 + later;
    spread = (width + 1) * (2 * width + 1) / (6 * width) + later - sum * sum / real(count);
  }

  double sum;
  double spread;
};

/// The least-squares fit of a level, a slope and another level.
class ramp_fit {
 public:
  /// Tries a coarse grid of both ends, then moves them by ever smaller strides.
  explicit ramp_fit(numbers x) : residuals(std::move(x)) {
    const std::size_t count = residuals.size();
    const double mean = mean_of(residuals);
    for (std::size_t t = 0; t < count; ++t) {
      residuals[t] -= mean;
      sums_.push_back(sums_.back() + residuals[t]);
      moments_.push_back(moments_.back() + real(t) * residuals[t]);
    }
    const std::size_t grid = count / 32 + 1;
    for (std::size_t from = 0; from < count; from += grid) {
      for (std::size_t back = 1; from + back < count; back += grid) consider({from, count - back});
    }
    for (std::size_t stride = grid; stride > 0;) {
      if (!move_ends(stride)) stride /= 2;
    }
    const progress_sums shape_sums(shape, count);
    const double size = covariance(shape) / shape_sums.spread;
    for (std::size_t t = 0; t < count; ++t) {
      residuals[t] -= size * (shape.progress(t) - shape_sums.sum / real(count));
    }
  }

  transition shape;
  /// The squared error that this fit saves over a single level.
  double gain = 0;
  numbers residuals;

 private:
  [[nodiscard]] double covariance(transition tried) const {
    const double inside = moments_[tried.to] - moments_[tried.from] -
                          real(tried.from) * (sums_[tried.to] - sums_[tried.from]);
    return inside / real(tried.to - tried.from) + sums_.back() - sums_[tried.to];
  }

  /// An end that has wrapped below zero is out of range like any other.
  bool consider(transition tried) {
    if (tried.from >= tried.to || tried.to >= residuals.size()) return false;
    const double shared = covariance(tried);
    const double saved = shared * shared / progress_sums(tried, residuals.size()).spread;
    if (saved <= gain) return false;
    gain = saved;
    shape = tried;
    return true;
  }

  bool move_ends(std::size_t stride) {
    bool moved = false;
    const transition start = shape;
    for (const std::size_t from : {start.from - stride, start.from, start.from + stride}) {
      for (const std::size_t to : {start.to - stride, start.to, start.to + stride}) {
        moved = consider({from, to}) || moved;
      }
    }
    return moved;
  }

  numbers sums_{0};
  numbers moments_{0};
};

/// The slope that explains the cuts inside `edges` better than their steps do, if any. A slope has
/// more parameters than one step and fewer than two, so it needs a margin only against one step.
inline std::optional<transition> ramp_over(const numbers& y,
                                           const std::vector<std::size_t>& edges) {
  const std::size_t begin = edges.front();
  const numbers x = clipped(y, edges);
  double error_of_steps = 0;
  for (std::size_t i = 1; i < edges.size(); ++i) {
    const numbers segment = slice(x, {edges[i - 1] - begin, edges[i] - begin});
    error_of_steps += variance_of(segment) * real(segment.size() - 1);
  }
  const ramp_fit ramp(x);
  const std::size_t width = ramp.shape.to - ramp.shape.from;
  const double margin = edges.size() > 3 ? 0 : ramp_margin * long_run_variance(ramp.residuals, 1);
  if (width <= shortest_level || sum_of_squares(ramp.residuals) + margin >= error_of_steps)
    return {};
  return transition{begin + ramp.shape.from, begin + ramp.shape.to};
}

/// The steps at `edges`, with those that are parts of a slope replaced by it.
inline std::vector<transition> steps_and_ramps(const numbers& y, const step_finder& finder,
                                               const std::vector<std::size_t>& edges) {
  std::vector<transition> found;
  for (std::size_t i = 1; i + 1 < edges.size(); ++i) {
    const std::size_t begin = found.empty() ? 0 : found.back().to;
    found.push_back(step_at(edges[i]));
    std::vector<std::size_t> covered{begin, edges[i]};
    for (std::size_t last = i; last + 1 < edges.size() && !finder.is_jump(edges[last]); ++last) {
      covered.push_back(edges[last + 1]);
      if (const std::optional<transition> ramp = ramp_over(y, covered)) {
        found.back() = *ramp;
        i = last;
      } else if (covered.size() > 3) {
        break;
      }
    }
  }
  return found;
}

/// A slope within what looked like one level. Like a step, it must pass by ranks and by means.
inline std::optional<transition> ramp_within(const numbers& y, span level, double critical_z,
                                             rank_test& ranks) {
  if (level.size() < shortest_window) return {};
  if (ranks.best_z(level) < critical_z) return {};
  const ramp_fit ramp(clipped(y, {level.begin, level.end}));
  const double variance = long_run_variance(ramp.residuals, level.size());
  if (ramp.shape.to - ramp.shape.from <= shortest_level ||
      ramp.gain <= ramp_z_factor * critical_z * critical_z * variance) {
    return {};
  }
  return transition{level.begin + ramp.shape.from, level.begin + ramp.shape.to};
}

/// Every step and slope of a series that is beyond its noise, whatever its size, in order.
inline std::vector<transition> find_transitions(const numbers& y, double critical_z,
                                                const numbers& scores) {
  rank_test ranks(y, scores);
  step_finder finder(y, critical_z, ranks);
  std::vector<transition> found;
  const auto search_up_to = [&](std::size_t end) {
    const span level{found.empty() ? 0 : found.back().to, end};
    if (const auto ramp = ramp_within(y, level, critical_z, ranks)) found.push_back(*ramp);
  };
  for (const transition each : steps_and_ramps(y, finder, finder.edges())) {
    search_up_to(each.from + 1);
    found.push_back(each);
  }
  search_up_to(y.size());
  return found;
}

}  // namespace benchjudge::detail::trends
