#pragma once

#include <benchjudge/compare/detail/evidence.hpp>
#include <benchjudge/compare/detail/notes/context_notes.hpp>

#include <algorithm>
#include <cstddef>
#include <set>
#include <string>
#include <vector>

// What the processes behind unpaired runs say about how far to trust them.
namespace benchjudge::detail {

struct origins {
  /// The sides have no machine in common, and each has only one.
  bool hosts_differ = false;
  bool one_host_each = true;
  /// A side mixes binaries, as runs collected from CI jobs do; or both ran the very same.
  bool builds_are_mixed = false;
  bool builds_are_same = false;
};

inline std::set<std::string> builds_of(const suite& side) {
  std::set<std::string> builds;
  for (const process& each : side.processes()) builds.insert(each.build);
  return builds;
}

inline origins origins_of(const suite& baseline, const suite& candidate) {
  origins found;
  auto old_facts = facts_of(baseline);
  auto new_facts = facts_of(candidate);
  for (const char* fact : {"host", "cpu", "cores", "caches", "arch", "gpu"}) {
    const std::set<std::string>& before = old_facts[fact];
    const std::set<std::string>& after = new_facts[fact];
    if (before.empty() || after.empty()) continue;
    if (std::find_first_of(before.begin(), before.end(), after.begin(), after.end()) ==
        before.end()) {
      found.hosts_differ = true;
    }
    if (before.size() + after.size() > 2) found.one_host_each = false;
  }
  found.builds_are_mixed =
      most_builds_of_a_benchmark(baseline) > 1 || most_builds_of_a_benchmark(candidate) > 1;
  const std::set<std::string> builds = builds_of(baseline);
  found.builds_are_same = builds.count("") == 0 && builds == builds_of(candidate);
  return found;
}

/// Only where unpaired runs show a change, since identical CI runners have a new name for each job.
inline void add_origin_notes(const row_list& rows, const origins& known, analysis& shared) {
  const auto shows_change = [&](const row_data* data) {
    return std::any_of(data->found.begin(), data->found.end(), [&](const evidence& each) {
      const method used = each.reasoning.used;
      return (used == method::runs || used == method::many_runs || used == method::few_runs) &&
             data->found.front().reasoning.used != method::paired && each.is_large(data->policy) &&
             (each.is_significant(shared.rates.alpha) ||
              has_note(each.doubts, note_code::within_drift));
    });
  };
  if (std::none_of(rows.begin(), rows.end(), shows_change)) return;
  if (known.hosts_differ || known.builds_are_mixed) {
    shared.notes.push_back(
        text_note(note_code::measured_apart, known.hosts_differ ? "hosts" : "builds"));
  }
  if (known.builds_are_same) shared.notes.push_back(text_note(note_code::same_build));
}

/// Counts the runs that a benchmark lacks, beside those that it shares a process with.
class run_counts {
 public:
  explicit run_counts(const suite& side) : most_runs_(side.processes().size()) {
    for (const benchmark& entry : side.benchmarks()) {
      const std::vector<run>& runs = entry.metrics.front().runs;
      for (const run& each : runs) {
        most_runs_[each.process_index] = (std::max)(most_runs_[each.process_index], runs.size());
      }
    }
  }

  [[nodiscard]] std::size_t missing(const benchmark& entry) const {
    const std::vector<run>& runs = entry.metrics.front().runs;
    std::size_t most = 0;
    for (const run& each : runs) most = (std::max)(most, most_runs_[each.process_index]);
    return most - runs.size();
  }

 private:
  /// By process, of the benchmarks in it.
  std::vector<std::size_t> most_runs_;
};

/// What the baseline lacks as often was left out on purpose, as when only open rows are run again.
inline void add_missing_run_notes(const row_list& rows) {
  if (rows.empty()) return;
  const run_counts before(*rows.front()->baseline.source);
  const run_counts after(*rows.front()->candidate.source);
  for (const row_data* each : rows) {
    const std::size_t missing = after.missing(*each->candidate.entry);
    if (missing > before.missing(*each->baseline.entry)) {
      each->result->notes.push_back(count_note(note_code::missing_runs, missing));
    }
  }
}

}  // namespace benchjudge::detail
