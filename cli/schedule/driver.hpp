#pragma once

#include <benchjudge/core/suite.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "process/launcher.hpp"
#include "schedule/measurement.hpp"

// What the loop of `run` asks of a harness.
namespace benchjudge::cli {

/// Seconds, where the command leaves the length of a run to us. Many short pairs beat a few long
/// ones. A full run is Google Benchmark's own default.
inline constexpr double short_run = 0.01;
inline constexpr double full_run = 0.5;

/// One pair to take.
struct pair_order {
  /// Each side's name for the benchmark; absent on a side that lacks it.
  both<std::optional<std::string>> asked;
  /// How many pairs it has had.
  std::size_t number = 0;
  bool candidate_first = false;
  /// Both sides are to run on this core alone; absent for any.
  std::optional<int> core;
  /// Seconds a run, for a driver that takes a length.
  double length = short_run;
  /// Otherwise one side after the other.
  bool at_once = false;
  /// As in `launch`, for a driver that starts a process for each run.
  bool is_watched = false;
  std::optional<double> patience{};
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

class driver {
 public:
  driver() = default;
  driver(const driver&) = delete;
  driver& operator=(const driver&) = delete;
  virtual ~driver() = default;

  /// Empty for commands that cannot be asked for one benchmark.
  [[nodiscard]] virtual both<std::vector<std::string>> benchmarks() const = 0;
  /// Gives the readings of each order.
  virtual std::vector<readings> take(const std::vector<pair_order>& orders) = 0;

  /// Whether it is to get every undecided benchmark at once. Otherwise it gets one.
  [[nodiscard]] virtual bool takes_rounds() const { return false; }
  /// Whether one process of each side can take short, pinned pairs of all these benchmarks, by the
  /// candidate's names. It is then given their orders at once.
  [[nodiscard]] virtual bool has_room_for(const std::vector<std::string>& /*names*/) const {
    return false;
  }
  /// Whether the length of its runs is ours to choose.
  [[nodiscard]] virtual bool takes_length() const { return false; }
  /// Whether a run is one call: the command itself.
  [[nodiscard]] virtual bool times_one_call() const { return false; }
  /// What each reading's execution costs just to start and stop, where that is known.
  [[nodiscard]] virtual both<std::optional<execution>> startup() const { return {}; }
};

/// Ready for flags to be appended: a script from a YAML file ends in a newline.
side_command trimmed_command(const run_settings& settings, std::size_t side);

/// Reads the results that an execution wrote to `path`. Missing or unreadable ones are a failure.
reading read_results(execution ran, const std::string& path, bool keep_calls = false);

}  // namespace benchjudge::cli
