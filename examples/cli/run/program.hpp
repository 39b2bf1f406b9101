#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "children.hpp"
#include "run.hpp"

namespace benchjudge::cli {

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
  /// Of the last launch.
  [[nodiscard]] const std::string& results_path() const { return results_path_; }
  /// What it costs just to start and stop; known only where there is a harness.
  [[nodiscard]] const std::optional<execution>& startup() const { return startup_; }

  /// Clears the results of the last launch. `pair` counts this benchmark's pairs so far.
  [[nodiscard]] launch prepare(const std::string& benchmark, std::size_t pair);

 private:
  [[nodiscard]] execution list_google_benchmark(const launcher& shell);
  [[nodiscard]] std::string expanded() const;

  std::string side_;
  std::string command_;
  run_harness harness_;
  std::string results_stem_;
  std::string results_path_;
  std::string duration_flag_;
  std::vector<std::string> benchmarks_;
  std::optional<execution> startup_;
};

/// Whether a Google Benchmark program found no benchmark of the name that it was given.
bool matched_nothing(const execution& ran);

/// Whether a command's text or output shows a harness, which sets its own duration.
bool looks_like_harness(const std::string& command, const execution& ran);

}  // namespace benchjudge::cli
