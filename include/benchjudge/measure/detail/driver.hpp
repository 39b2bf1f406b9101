#pragma once

#include <benchjudge/core/detail/mode.hpp>
#include <benchjudge/core/suite.hpp>
#include <benchjudge/measure/detail/environment.hpp>

#include <string>
#include <string_view>

// How `benchjudge run` drives a program that is built on the recorder.
namespace benchjudge::detail {

struct driver_request {
  /// The exact name of the one benchmark wanted; empty for all.
  std::string filter = environment_value("BENCHJUDGE_FILTER");
  /// Where to save, in place of the program's own choice.
  std::string output = environment_value("BENCHJUDGE_OUTPUT");
  /// Only the names are wanted.
  bool listing = environment_value("BENCHJUDGE_LIST") == "1";
  /// `output` is a new file of `run`'s, to be written even if the program saves nothing.
  bool expects_results = !output.empty() && asked_length().has_value();

  [[nodiscard]] bool wants(std::string_view name) const {
    return !listing && (filter.empty() || filter == name);
  }
};

inline namespace BENCHJUDGE_MODE {

/// Prints the name once, however many recorders and threads meet it.
BENCHJUDGE_HEAVY void list_benchmark(std::string_view name);

/// Tells `run` that a benchmark's length follows `asked_length`.
BENCHJUDGE_HEAVY void list_free_length();

/// Writes `results` for `run`, unless the program has saved some itself or has handed over more.
/// So copies and merged recorders count once. A failed write ends the program.
BENCHJUDGE_HEAVY void hand_over(const suite& results, const std::string& path) noexcept;

/// Takes back what was handed over, since the program is about to save what it chooses.
BENCHJUDGE_HEAVY void end_hand_over(const std::string& path);

}  // namespace BENCHJUDGE_MODE
}  // namespace benchjudge::detail

#ifndef BENCHJUDGE_COMPILED
#include <benchjudge/measure/detail/driving.hpp>
#endif
