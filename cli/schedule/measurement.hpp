#pragma once

#include <benchjudge/compare/options.hpp>
#include <benchjudge/core/suite.hpp>

#include <array>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>

#include "arguments.hpp"

// Measures two commands in pairs until their benchmarks are decided.
namespace benchjudge::cli {

/// Arrays of sides hold the baseline, then the candidate.
template <class Item>
using both = std::array<Item, 2>;

inline constexpr both<const char*> side_names{"baseline", "candidate"};

class driver;
class launcher;
struct run_settings;

/// Lists the benchmarks of both sides, and stands ready to measure them.
using driver_opener = std::unique_ptr<driver> (*)(const run_settings&, const launcher&,
                                                  const compare_options&);

/// For no harness: times the commands themselves, or reads what they write to `{output}`.
std::unique_ptr<driver> open_plain_commands(const run_settings& settings, const launcher& shell,
                                            const compare_options& options);

struct side_command {
  /// For the shell.
  std::string command;
  /// Where it runs; empty for here.
  std::filesystem::path directory;
  /// For its runs, in place of any that they give.
  std::string label;
};

struct run_settings {
  both<side_command> sides;
  driver_opener open = open_plain_commands;
  /// Run both at once on one core and compare CPU time (Linux).
  bool same_core = false;
  /// Otherwise sides that run in turn are left on whichever cores the system chooses.
  bool pins = true;
  /// Seconds. Every benchmark gets one pair even if that takes longer.
  double budget = 60;
  /// Seconds that one process may take.
  double timeout = 600;
  /// On standard error, which is then a terminal.
  bool shows_progress = false;
  /// Says on standard error when the budget will not do.
  bool advises = false;
  /// As in `experiment_options`.
  std::function<bool(const comparison&)> is_enough;
  /// The pairs of an earlier outcome, to go on from.
  both<suite> earlier;
};

/// All but the sides.
run_settings run_settings_of(const arguments& given);

struct run_outcome {
  suite baseline;
  /// It also holds the notes on the measuring, so that they are saved.
  suite candidate;
  comparison result;
};

/// `options` says which benchmarks to run and when they are decided. Ctrl-C ends the measuring and
/// returns what there is. Throws `error` when that is nothing, or when the baseline never works.
run_outcome run_commands(const run_settings& settings, const compare_options& options);

}  // namespace benchjudge::cli
