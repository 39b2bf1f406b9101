#pragma once

#include <benchjudge/compare/options.hpp>
#include <benchjudge/core/note.hpp>
#include <benchjudge/core/suite.hpp>

#include <iosfwd>
#include <string>
#include <vector>

// `benchjudge run`: measures two commands in pairs until their benchmarks are decided.
namespace benchjudge::cli {

enum class run_harness {
  none,              ///< Time the commands themselves, or read what they write to `{output}`.
  google_benchmark,  ///< List the benchmarks and run one at a time.
  benchjudge,        ///< The same for a program built on the recorder.
};

struct run_settings {
  /// Shell commands.
  std::string baseline;
  std::string candidate;
  run_harness harness = run_harness::none;
  /// Run both at once on one core and compare CPU time (Linux).
  bool same_core = false;
  /// Seconds. Every benchmark gets one pair even if that takes longer.
  double budget = 60;
  /// Seconds that one process may take.
  double timeout = 600;
};

struct run_outcome {
  suite baseline;
  suite candidate;
  /// For the comparison: `budget_spent`, `short_runs`, `interrupted`, `timing_a_harness`, `input`.
  std::vector<note> notes;
  /// Every benchmark that a harness listed, whether or not it was run.
  std::vector<std::string> listed;
};

/// `options` says which benchmarks to run and when they are decided. `progress` is a terminal, or
/// null. Ctrl-C ends the measuring and returns what there is. Throws `error` when that is nothing,
/// or when the baseline never works.
run_outcome run_commands(const run_settings& settings, const compare_options& options,
                         std::ostream* progress);

}  // namespace benchjudge::cli
