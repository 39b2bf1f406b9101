#pragma once

#include <benchjudge/compare/detail/decide.hpp>
#include <benchjudge/compare/detail/matching.hpp>
#include <benchjudge/compare/detail/notes/side_notes.hpp>
#include <benchjudge/compare/detail/percentiles/groups.hpp>
#include <benchjudge/compare/detail/side.hpp>
#include <benchjudge/stats/output_check.hpp>

#include <optional>
#include <utility>
#include <vector>

// What is known of a row before any method sees it.
namespace benchjudge::detail {

/// Every output of the candidate must agree with some output of the baseline.
inline std::optional<note> wrong_output_note(const side_summary& baseline,
                                             const side_summary& candidate,
                                             const output_tolerance& tolerance) {
  for (const run& checked : candidate.runs) {
    if (!checked.output) continue;
    std::optional<note> wrong;
    for (const run& reference : baseline.runs) {
      if (!reference.output) continue;
      const std::optional<note> found =
          output_note(check_saved(*reference.output, *checked.output, tolerance));
      if (!found || !wrong) wrong = found;
      if (!found) break;
    }
    if (wrong) return wrong;
  }
  return std::nullopt;
}

inline row start_row(const match& matched, const compare_options& options) {
  row started;
  started.name = matched.name + matched.suffix;
  started.measured = matched.measured;
  const row_policy policy = policy_for(matched.name, started, options);
  started.measured.better = policy.better;
  started.threshold = policy.threshold;
  const auto summarize = matched.percentile ? percentile_side : summarize_side;
  if (matched.baseline.values != nullptr) {
    started.baseline = summarize(*matched.baseline.values);
    add_failure_note(started.notes, *matched.baseline.values, "baseline");
    if (matched.baseline.entry->name != matched.name) {
      started.notes.push_back(text_note(note_code::renamed, matched.baseline.entry->name));
    }
  }
  if (matched.candidate.values != nullptr) {
    started.candidate = summarize(*matched.candidate.values);
    add_failure_note(started.notes, *matched.candidate.values, "candidate");
  }
  if (!started.baseline || !started.candidate) return started;
  const std::string& before = matched.baseline.values->measured.per;
  const std::string& after = matched.candidate.values->measured.per;
  if (!before.empty() && !after.empty() && before != after)
    started.notes.push_back(text_note(note_code::work_differs, before, after));
  if (auto wrong = wrong_output_note(*started.baseline, *started.candidate, options.output)) {
    started.notes.push_back(std::move(*wrong));
  }
  return started;
}

inline std::vector<const run*> history_of(const located_series& history) {
  std::vector<const run*> runs;
  if (history.values == nullptr) return runs;
  for (const run& each : history.values->runs) {
    if (each.failure.empty()) runs.push_back(&each);
  }
  return runs;
}

}  // namespace benchjudge::detail
