#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <vector>

#include "schedule/driver.hpp"

// How a short run of Google Benchmark is cut up. The closer in time the two sides are, the more
// noise they share, and the median of several repetitions passes over those that were interrupted.
namespace benchjudge::cli {

struct run_shape {
  /// What each side is told that a repetition is to last, in seconds.
  both<double> lengths{short_run, short_run};
  int repetitions = 1;
};

/// What one run showed of its benchmark, in seconds.
struct run_costs {
  /// Of one call.
  double wall = 0;
  /// The same, by the clock that ends a repetition.
  double counted = 0;
  /// The untimed work around one repetition.
  double set_up = 0;
};

/// Learns the shape for one benchmark from its runs. Noise only adds, so it goes by the least.
class shape_finder {
 public:
  void add(std::size_t side, const run_costs& seen) {
    // Waiting ends a repetition at five times its length, and the calls grow tenfold until then.
    constexpr double most_stretch = 15;
    const double stretch = std::clamp(seen.wall / seen.counted, 1.0, most_stretch);
    const least before = least_[side].value_or(least{seen.wall, stretch, seen.set_up});
    least_[side] = {std::min(before.wall, seen.wall), std::min(before.stretch, stretch),
                    std::min(before.set_up, seen.set_up)};
  }

  /// One repetition that lasts about `seconds`, even if it mostly waits.
  [[nodiscard]] run_shape whole(double seconds) const {
    return {{seconds / of(0).stretch, seconds / of(1).stretch}, 1};
  }

  /// For a process of its own.
  [[nodiscard]] run_shape cut(double threshold, bool shares_core) const {
    if (!least_[0] && !least_[1]) return {};
    const double length = length_for(threshold, shortest_alone);
    const auto fitting = static_cast<int>(short_run / repetition_cost(length));
    run_shape shape = whole(length);
    if (fitting >= (shares_core ? 1 : few)) {
      shape.repetitions = shares_core ? std::clamp(fitting, few, many) : few;
    }
    return shape;
  }

  /// For a process that runs them all, which gives them one length. Absent if that is twice what
  /// one of them needs, or if together they outlast a short run.
  static std::optional<run_shape> together(const std::vector<const shape_finder*>& benchmarks,
                                           double threshold) {
    std::vector<double> lengths;
    lengths.reserve(benchmarks.size());
    for (const shape_finder* each : benchmarks) {
      lengths.push_back(each->length_for(threshold, shortest_together));
    }
    const auto [least_needed, length] = std::minmax_element(lengths.begin(), lengths.end());
    double seconds = 0;
    // Finding the number of calls takes about one more repetition.
    for (const shape_finder* each : benchmarks)
      seconds += (few + 1) * each->repetition_cost(*length);
    if (*length > 2 * *least_needed || seconds > short_run) return std::nullopt;
    return run_shape{{*length, *length}, few};
  }

 private:
  struct least {
    double wall = 0;
    /// How many times longer than it is told a repetition lasts.
    double stretch = 1;
    double set_up = 0;
  };

  [[nodiscard]] least of(std::size_t side) const { return least_[side].value_or(least{}); }

  [[nodiscard]] double call() const { return std::max(of(0).wall, of(1).wall); }
  [[nodiscard]] double set_up() const { return std::max(of(0).set_up, of(1).set_up); }

  /// No shorter than its set-up, which is paid anyway and leaves the caches cold.
  [[nodiscard]] double length_for(double threshold, double shortest) const {
    // With fewer, a cold first call would weigh as much as the threshold, and so would extra work
    // that a repetition ends too soon to meet.
    const double calls = 1 / std::clamp(threshold, 0.001, 0.05);
    return std::clamp(std::max(calls * call(), set_up()), shortest, short_run);
  }

  [[nodiscard]] double repetition_cost(double length) const {
    return std::max(overshoot * length, call()) + set_up();
  }

  /// In turn, more than a median needs would only move the sides apart. At once they do not.
  static constexpr int few = 3;
  static constexpr int many = 10;
  /// Far above the clock's cost, and far below the scheduler's turn.
  static constexpr double shortest_together = 300e-6;
  /// Starting the process costs more than three of these. And five times this outlasts a partner's
  /// turn on the same core, which would otherwise cut a run short.
  static constexpr double shortest_alone = 1e-3;
  /// Google Benchmark aims at this multiple of the length that it is given.
  static constexpr double overshoot = 1.4;

  both<std::optional<least>> least_;
};

}  // namespace benchjudge::cli
