#pragma once

#include <benchjudge/history/detail/runner.hpp>
#include <benchjudge/history/detail/track.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

// Fits the series of a suite together. Lasting changes are found once, in the suite's median,
// and shared variation from job to job is taken out as the runner's noise.
namespace benchjudge::detail::trends {

/// Tukey's median polish. A benchmark that came after a step is centred on the suite's level of
/// that time only in the second round. Points with few benchmarks are left out.
inline track suite_median(const std::vector<track*>& tracks, std::size_t point_count) {
  numbers common(point_count);
  std::vector<numbers> by_point(point_count);
  for (int round = 0; round < 2; ++round) {
    for (numbers& each : by_point) each.clear();
    for (const track* each : tracks) {
      numbers own = each->y;
      for (std::size_t t = 0; t < own.size(); ++t) own[t] -= common[each->points[t]];
      const double centre = median_of(std::move(own));
      for (std::size_t t = 0; t < each->y.size(); ++t) {
        by_point[each->points[t]].push_back(each->y[t] - centre);
      }
    }
    for (std::size_t point = 0; point < point_count; ++point) {
      if (!by_point[point].empty()) common[point] = median_of(by_point[point]);
    }
  }
  track middle;
  for (std::size_t point = 0; point < point_count; ++point) {
    if (by_point[point].size() < fewest_for_suite) continue;
    middle.points.push_back(point);
    middle.y.push_back(common[point]);
  }
  return middle;
}

/// `one`'s transitions with a step at `at`, if it took part in that step of the suite. The suite
/// places a step better than one series can, and shows moves that one series is too noisy to prove.
inline std::optional<std::vector<transition>> with_step(const track& one, std::size_t at,
                                                        double confidence) {
  std::vector<transition> own = one.fit.transitions;
  for (std::size_t i = 0; i < own.size(); ++i) {
    if (!own[i].is_step()) continue;
    if (own[i].to == at) return own;
    const span around = one.fit.around(i);
    if (at <= around.begin || at >= around.end) continue;
    const span places = possible_places(one.fit, one.y, i, confidence);
    if (at < places.begin || at >= places.end) continue;
    own[i] = step_at(at);
    return own;
  }
  const std::size_t next = one.fit.transitions_done(at - 1);
  const span level = one.fit.plateau(next);
  if (at < level.begin + shortest_level || at + shortest_level > level.end ||
      mean_shift_z(one.y, level, at) < joining_z) {
    return std::nullopt;
  }
  own.insert(own.begin() + static_cast<std::ptrdiff_t>(next), step_at(at));
  return own;
}

class suite_fitter {
 public:
  /// The tracks are of one metric, in the order in which a job measures them.
  suite_fitter(const std::vector<track*>& tracks, std::size_t point_count,
               const track_fitter& fitter)
      : tracks_(tracks), point_count_(point_count), fitter_(fitter) {}

  /// Returns the suite's median with the runner's noise taken out, and as measured: noise can hide
  /// a move from the second, and one that few benchmarks prove is taken out of the first.
  std::vector<track> fit() {
    for (track* each : tracks_) fitter_.fit(*each);
    track middle = fitted_median();
    if (middle.points.empty()) return {};
    fitter_.add_recent_step(middle);
    for (const transition each : middle.fit.transitions) {
      const std::size_t point = middle.points[each.to];
      if (each.is_step() && most_take_part(point)) shared_steps_.push_back(point);
    }
    for (track* each : tracks_) join(*each);
    remove(&runner_noise::of_suite);
    remove(&runner_noise::of_neighbours);
    return {fitted_median(), middle};
  }

 private:
  [[nodiscard]] track fitted_median() const {
    track middle = suite_median(tracks_, point_count_);
    if (!middle.points.empty()) fitter_.fit(middle);
    return middle;
  }

  /// The median averages away all noise but the runner's drift, so a step of it counts only if
  /// most benchmarks show it too.
  [[nodiscard]] bool most_take_part(std::size_t point) const {
    double measured = 0;
    double taking_part = 0;
    for (const track* each : tracks_) {
      const std::size_t at = each->index_at(point);
      if (at == 0 || at == each->y.size()) continue;
      ++measured;
      if (with_step(*each, at, fitter_.confidence())) ++taking_part;
    }
    return taking_part >= suite_share * measured;
  }

  void join(track& one) const {
    for (const std::size_t point : shared_steps_) {
      const std::size_t at = one.index_at(point);
      if (at == 0 || at == one.y.size()) continue;
      auto joined = with_step(one, at, fitter_.confidence());
      if (joined && *joined != one.fit.transitions) one.fit = fit_levels(one.y, std::move(*joined));
    }
  }

  void remove(numbers (runner_noise::*estimate)(std::size_t, const track&)) {
    runner_noise noise(tracks_, point_count_);
    for (std::size_t i = 0; i < tracks_.size(); ++i) {
      track& each = *tracks_[i];
      if (std::optional<numbers> adjusted = without_noise(each.y, (noise.*estimate)(i, each))) {
        each.y = std::move(*adjusted);
        each.is_adjusted = true;
        fitter_.fit(each);
        join(each);
      }
    }
  }

  const std::vector<track*>& tracks_;
  std::size_t point_count_;
  const track_fitter& fitter_;
  std::vector<std::size_t> shared_steps_;
};

}  // namespace benchjudge::detail::trends
