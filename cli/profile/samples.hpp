#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "process/launcher.hpp"

// The sampler is a second copy of this program, so that the launcher's time-out and Ctrl-C end it
// like any command. It passes on what it saw in a file, and names no function.
namespace benchjudge::cli {

struct code_address {
  /// An index into `sampled_run::files`.
  std::size_t file = 0;
  /// As in that file. For a caller, it lies within the call instruction.
  std::uint64_t address = 0;
};

struct raw_sample {
  double weight = 1;
  /// Seconds since the sampler began.
  double time = 0;
  /// How much of its report the harness had written.
  std::size_t report_bytes = 0;
  bool is_waiting = false;
  /// Whether the harness's timer was running, where that is followed.
  bool is_timed = false;
  /// The innermost first.
  std::vector<code_address> stack{};
};

struct sampled_run {
  std::vector<std::string> files;
  std::vector<raw_sample> samples;
};

struct sampling {
  /// The harness's report, if it has one.
  std::string report;
  /// The command is run again until so many seconds have passed.
  double least_time = 0;
  /// Whether the harness reads a CPU clock exactly when its timer starts and stops.
  bool follows_timer = false;
};

/// Throws `error`, with a cause that holds nothing of the command.
sampled_run sample_command(launch wanted, const sampling& how, const launcher& shell);

/// The sampler's first argument.
inline constexpr const char* sampler_argument = "--sample";

int sampler_main(const std::vector<std::string>& words);

}  // namespace benchjudge::cli
