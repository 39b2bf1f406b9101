#pragma once

#include <benchjudge/compare/describe.hpp>
#include <benchjudge/compare/detail/matching.hpp>
#include <benchjudge/compare/detail/notes/context_notes.hpp>
#include <benchjudge/compare/detail/notes/side_notes.hpp>
#include <benchjudge/compare/detail/percentiles/groups.hpp>
#include <benchjudge/compare/detail/side.hpp>
#include <benchjudge/compare/detail/unfinished.hpp>
#include <benchjudge/core/detail/commit_hash.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace benchjudge {
namespace detail {

/// Counted for each benchmark, as builds are. A file's name may stand for its commit.
inline std::size_t most_commits_of_a_benchmark(const suite& side) {
  std::vector<std::string> commits;
  commits.reserve(side.processes().size());
  for (const process& each : side.processes()) {
    const std::string hash = each.label.empty() ? hash_in(each.file) : "";
    commits.push_back(has_hex_letter(hash) ? hash : each.label);
  }
  std::size_t most = 0;
  for (const benchmark& entry : side.benchmarks()) {
    std::set<std::string_view> seen;
    for (const run& each : entry.metrics.front().runs) seen.insert(commits[each.process_index]);
    most = (std::max)(most, seen.size() - seen.count(""));
  }
  return most;
}

/// A history has many builds by design, and must not be told to delete its old runs.
inline void add_pooling_note(std::vector<note>& notes, const suite& side) {
  const std::size_t commits = most_commits_of_a_benchmark(side);
  if (commits < 2) return;
  const auto is_of_builds = [](const note& each) { return each.code == note_code::mixed_builds; };
  notes.erase(std::remove_if(notes.begin(), notes.end(), is_of_builds), notes.end());
  notes.insert(notes.begin(), count_note(note_code::pooled_commits, commits));
}

inline std::optional<double> typical_value(const benchmark* entry, const std::string& metric_name) {
  const series* values = locate(entry, metric_name).values;
  const auto figures = values != nullptr ? summarize_side(*values) : std::nullopt;
  if (!figures) return std::nullopt;
  return figures->median ? figures->median : figures->mean;
}

}  // namespace detail

inline namespace BENCHJUDGE_MODE {

BENCHJUDGE_HEAVY overview describe(const suite& side, const compare_options& options) {
  detail::validate(options);
  overview result;
  result.notes = side.notes();
  detail::add_build_notes(result.notes, side, {});
  detail::add_pooling_note(result.notes, side);
  for (const detail::match& each : detail::match_suites({}, side, {}, options)) {
    overview::entry entry{each.name + each.suffix, each.measured, {}, {}};
    detail::add_failure_note(entry.notes, *each.candidate.values, {});
    const auto summarize = each.percentile ? detail::percentile_side : detail::summarize_side;
    if (auto figures = summarize(*each.candidate.values); figures && each.percentile) {
      entry.figures = std::move(*figures);
      auto doubt =
          detail::describe_percentile(entry.figures, entry.measured.name, *each.percentile);
      if (doubt) entry.notes.push_back(std::move(*doubt));
    } else if (figures) {
      entry.figures = std::move(*figures);
      detail::add_side_notes(entry.notes, entry.figures, entry.measured, {}, options.threshold);
      if (const auto time = detail::suspiciously_fast(entry.figures, entry.measured)) {
        entry.notes.push_back(detail::value_note(note_code::too_fast, time));
      }
    }
    if (!each.percentile && each.candidate.values == each.candidate.entry->metrics.data()) {
      entry.bytes_per_second = detail::typical_value(each.candidate.entry, "bytes_per_second");
      entry.items_per_second = detail::typical_value(each.candidate.entry, "items_per_second");
      entry.allocations = detail::typical_value(each.candidate.entry, "allocations");
    }
    result.entries.push_back(std::move(entry));
  }
  // A recorder is empty while `benchjudge run` lists, and printing it must not end the program.
  const bool is_idle =
      side.benchmarks().empty() && side.notes().empty() && !side.processes().empty();
  if (result.entries.empty() && !is_idle) {
    detail::require_some_finished(side, "the run");
    require_selection(detail::benchmark_names(side), options);
    detail::fail(side.benchmarks().empty() ? "there are no benchmarks to show"
                                           : "no benchmark matches the filters and the metrics");
  }
  return result;
}

}  // namespace BENCHJUDGE_MODE
}  // namespace benchjudge
