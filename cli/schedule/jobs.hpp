#pragma once

#include <benchjudge/compare/options.hpp>

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "schedule/driver.hpp"
#include "schedule/pace.hpp"
#include "schedule/placing.hpp"
#include "schedule/runs.hpp"

// What is to be run.
namespace benchjudge::cli {

/// What one launch measures: a benchmark of a harness, or else the whole command.
struct job {
  /// What each side is asked for; absent on a side that lacks the benchmark.
  both<std::optional<std::string>> asked;
  /// The benchmarks that each side's results have held.
  both<primary_metrics> results{};
  std::size_t pairs = 0;
  pace lengths{};
  placing places{};
  /// Whether its sides have been run alone for as long as in a long pair.
  bool probed_at_length = false;
  /// By the index of another job: how many pairs the two have taken in the same processes.
  std::map<std::size_t, std::size_t> shared{};

  [[nodiscard]] std::string name() const { return asked[1].value_or(asked[0].value_or("")); }
  /// The benchmarks that a failed launch should have measured.
  [[nodiscard]] primary_metrics expected(std::size_t side) const;
};

inline std::size_t pairs_of(const std::vector<job>& jobs) {
  std::size_t pairs = 0;
  for (const job& each : jobs) pairs += each.pairs;
  return pairs;
}

/// The candidate's, then the baseline's.
std::vector<std::string> listed_benchmarks(const driver& harness);

/// Honours the filters and renames. An error when the sides have nothing in common.
std::vector<job> plan_jobs(const driver& harness, const compare_options& options);

/// The first long pairs of all jobs take a fifth of the budget at most, and each leaves room for
/// the dozen that would show a change.
long_pair_allowance allow_long_pairs(const driver& harness, std::size_t jobs,
                                     const run_settings& settings);

/// Keeps unpinned the jobs that were so in `earlier` pairs, with which pinned ones would not count.
void keep_unpinned(std::vector<job>& jobs, const suite& earlier);

/// The jobs that were left unpinned, and why; empty if none was.
std::string unpinned_jobs(const std::vector<job>& jobs);

/// A `short_runs` note, if a row got good news without a run of full length.
std::optional<note> short_runs_note(const std::vector<job>& jobs, const comparison& judged);

}  // namespace benchjudge::cli
