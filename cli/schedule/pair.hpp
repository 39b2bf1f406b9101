#pragma once

#include <benchjudge/core/suite.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "process/launcher.hpp"
#include "sides.hpp"
#include "tuning.hpp"

// One pair of runs: how it is to be taken, and what it gave.
namespace benchjudge::cli {

/// The verdict rests on the usual pairs. Each other kind checks for something that those miss.
enum class pair_kind {
  usual,       ///< Short, and on one core where it may be.
  control,     ///< Unpinned, to see whether one core hides a change.
  lengthened,  ///< Long, to reach costs that come only after many calls.
  as_built,    ///< Of the two builds themselves, where the usual pairs are of other layouts.
  solo,        ///< Each side alone, to see whether --same-core hides a change.
};

struct pair_order {
  /// Each side's name for the benchmark; absent on a side that lacks it.
  both<std::optional<std::string>> asked;
  /// How many pairs it has had.
  std::size_t number = 0;
  bool candidate_first = false;
  pair_kind kind = pair_kind::usual;
  /// Both sides are to run on this core alone; absent for any.
  std::optional<int> core{};
  /// Otherwise one side after the other.
  bool at_once = false;
  /// Seconds a run, over all its repetitions, for a harness that takes a length.
  double length = tuning::short_run;
  int repetitions = 1;
  /// Seconds, where a run is to be stopped before the user's time-out.
  std::optional<double> timeout{};
  /// Absent for the sides as they were built.
  std::optional<std::size_t> layout{};

  /// Counting its threads disturbs a process a little.
  [[nodiscard]] bool is_watched() const {
    return kind != pair_kind::usual && kind != pair_kind::as_built;
  }
  [[nodiscard]] placement placed() const {
    if (kind == pair_kind::control) return placement::control;
    return core && !at_once ? placement::pinned : placement::any;
  }
};

/// What one side measured of one benchmark.
struct reading {
  execution ran;
  /// Empty when `ran.failure` is set, or when the benchmark was skipped. Its notes are passed on.
  suite results;
};

using readings = both<std::optional<reading>>;

inline bool has_failed(const readings& taken) {
  return (taken[0] && !taken[0]->ran.failure.empty()) ||
         (taken[1] && !taken[1]->ran.failure.empty());
}

/// The seconds of its quickest call; absent unless its first benchmark has such samples.
inline std::optional<double> best_time(const reading& taken) {
  if (taken.results.benchmarks().empty()) return std::nullopt;
  const series& primary = taken.results.benchmarks().front().metrics.front();
  const std::vector<double>& samples = primary.runs.front().samples;
  if (primary.measured.unit != "s" || samples.empty()) return std::nullopt;
  return *std::min_element(samples.begin(), samples.end());
}

}  // namespace benchjudge::cli
