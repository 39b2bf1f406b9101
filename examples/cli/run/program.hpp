#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "children.hpp"
#include "run.hpp"

namespace benchjudge::cli {

/// Seconds, where the command leaves the length of a run to us. Many short pairs beat a few long
/// ones, as long as each spans a few time slices. A full run is Google Benchmark's own default.
inline constexpr double short_run = 0.01;
inline constexpr double full_run = 0.5;

/// One side's command, and how its harness is asked for a list or for one benchmark.
class program {
 public:
  /// Lists the benchmarks, where there is a harness. `side` is for messages.
  program(std::string side, std::string command, const run_settings& settings,
          const launcher& shell);

  [[nodiscard]] const std::string& command() const { return command_; }
  [[nodiscard]] const std::vector<std::string>& benchmarks() const { return benchmarks_; }
  /// Otherwise the command itself is timed.
  [[nodiscard]] bool writes_results() const;
  /// Whether the length of its runs is ours to choose.
  [[nodiscard]] bool takes_length() const { return length_unit_.has_value(); }
  /// Of the last launch.
  [[nodiscard]] const std::string& results_path() const { return results_path_; }
  /// What it costs just to start and stop; known only where there is a harness.
  [[nodiscard]] const std::optional<execution>& startup() const { return startup_; }

  /// Clears the results of the last launch. `pair` counts this benchmark's pairs so far.
  [[nodiscard]] launch prepare(const std::string& benchmark, std::size_t pair, double length);

 private:
  [[nodiscard]] execution list_google_benchmark(const launcher& shell);
  [[nodiscard]] std::string expanded() const;
  [[nodiscard]] std::string length_flag(double seconds) const;

  std::string side_;
  std::string command_;
  run_harness harness_;
  std::string results_stem_;
  std::string results_path_;
  std::optional<std::string> length_unit_;
  std::vector<std::string> benchmarks_;
  std::optional<execution> startup_;
};

/// Whether a Google Benchmark program found no benchmark of the name that it was given.
bool matched_nothing(const execution& ran);

/// Whether a command's text or output shows a harness, which sets its own duration.
bool looks_like_harness(const std::string& command, const execution& ran);

}  // namespace benchjudge::cli
