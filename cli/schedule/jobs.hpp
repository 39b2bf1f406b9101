#pragma once

#include <benchjudge/compare/options.hpp>

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "schedule/pair_planner.hpp"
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
  pair_planner planner{};

  [[nodiscard]] std::string name() const { return asked[1].value_or(asked[0].value_or("")); }
  /// The benchmarks that a failed launch should have measured.
  [[nodiscard]] primary_metrics expected(std::size_t side) const;
};

inline std::size_t pairs_of(const std::vector<job>& jobs) {
  std::size_t pairs = 0;
  for (const job& each : jobs) pairs += each.pairs;
  return pairs;
}

/// From the benchmarks that each side has. Honours the filters and renames.
/// An error when the sides have nothing in common.
std::vector<job> plan_jobs(const both<std::vector<std::string>>& listed,
                           const compare_options& options);

/// Has each job take up its layouts where its `earlier` pairs ended. One that was unpinned stays
/// so, since pinned pairs would not count beside those.
void go_on_from(std::vector<job>& jobs, const suite& earlier);

/// The jobs that were left unpinned, and why; empty if none was.
std::string unpinned_jobs(const std::vector<job>& jobs);

/// A `short_runs` note, if a row got good news without a run of full length.
std::optional<note> short_runs_note(const std::vector<job>& jobs, const comparison& judged);

}  // namespace benchjudge::cli
