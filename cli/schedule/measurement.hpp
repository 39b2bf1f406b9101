#pragma once

#include <benchjudge/compare/options.hpp>
#include <benchjudge/core/suite.hpp>

#include <functional>

#include "arguments.hpp"
#include "harness/table.hpp"
#include "tuning.hpp"

// Measures two commands in pairs until their benchmarks are decided.
namespace benchjudge::cli {

struct run_settings {
  both<side_command> sides;
  /// Null to find the harness from the commands.
  harness_opener open = nullptr;
  /// Judge the builds as they are. Otherwise sides that we built are measured in several layouts.
  bool as_built = false;
  /// Why that has failed, if it has.
  std::string layout_obstacle;
  /// Run both at once on one core and compare CPU time (Linux).
  bool same_core = false;
  /// Otherwise sides that run in turn are left on whichever cores the system chooses.
  bool pins = true;
  /// Seconds. As in `experiment_options`.
  double budget = tuning::run_budget;
  /// The budget is only a start, and is fitted to the suite once each benchmark has had a pair.
  bool fits_budget = false;
  /// The budget that linking is held against. Every trial of a search has the same, so that none
  /// falls back on the sides as built when time runs short.
  double linking_budget = tuning::run_budget;
  /// Seconds that one process may take.
  double timeout = tuning::process_timeout;
  /// Whether the worst regressions are given their causes.
  bool profiles = true;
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
