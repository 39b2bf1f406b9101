#pragma once

#include <benchjudge/compare/result.hpp>
#include <benchjudge/core/note.hpp>

#include <array>
#include <string>

// The words that stand for the enumerations in JSON and CSV. They never change.
namespace benchjudge {
namespace detail {

inline constexpr std::array<verdict, 7> all_verdicts = {
    verdict::regression, verdict::improvement, verdict::unchanged, verdict::inconclusive,
    verdict::added,      verdict::removed,     verdict::failed};

}  // namespace detail

inline std::string to_string(verdict value) {
  switch (value) {
    case verdict::regression:
      return "regression";
    case verdict::improvement:
      return "improvement";
    case verdict::unchanged:
      return "unchanged";
    case verdict::inconclusive:
      return "inconclusive";
    case verdict::added:
      return "added";
    case verdict::removed:
      return "removed";
    case verdict::failed:
      return "failed";
  }
  return "unknown";
}

inline std::string to_string(figure value) {
  switch (value) {
    case figure::median:
      return "median";
    case figure::mean:
      return "mean";
    case figure::fastest:
      return "fastest";
    case figure::tail:
      return "tail";
  }
  return "unknown";
}

inline std::string to_string(note_code value) {
  switch (value) {
    case note_code::stall:
      return "stall";
    case note_code::possible_stall:
      return "possible_stall";
    case note_code::tail:
      return "tail";
    case note_code::unsettled_tail:
      return "unsettled_tail";
    case note_code::needs_runs:
      return "needs_runs";
    case note_code::needs_samples:
      return "needs_samples";
    case note_code::too_few_samples:
      return "too_few_samples";
    case note_code::near_threshold:
      return "near_threshold";
    case note_code::within_drift:
      return "within_drift";
    case note_code::timer_resolution:
      return "timer_resolution";
    case note_code::zero_baseline:
      return "zero_baseline";
    case note_code::warming_up:
      return "warming_up";
    case note_code::harness_error:
      return "harness_error";
    case note_code::wrong_output:
      return "wrong_output";
    case note_code::accepted:
      return "accepted";
    case note_code::over_cap:
      return "over_cap";
    case note_code::renamed:
      return "renamed";
    case note_code::unknown_direction:
      return "unknown_direction";
    case note_code::unfit_for_same_core:
      return "unfit_for_same_core";
    case note_code::few_runs:
      return "few_runs";
    case note_code::independent_samples:
      return "independent_samples";
    case note_code::summary_only:
      return "summary_only";
    case note_code::suite_drift:
      return "suite_drift";
    case note_code::suite_moved:
      return "suite_moved";
    case note_code::fixed_overhead:
      return "fixed_overhead";
    case note_code::context_differs:
      return "context_differs";
    case note_code::unoptimized_build:
      return "unoptimized_build";
    case note_code::mixed_builds:
      return "mixed_builds";
    case note_code::stale_acceptance:
      return "stale_acceptance";
    case note_code::unused_pattern:
      return "unused_pattern";
    case note_code::gate_undecided:
      return "gate_undecided";
    case note_code::budget_spent:
      return "budget_spent";
    case note_code::interrupted:
      return "interrupted";
    case note_code::timing_a_harness:
      return "timing_a_harness";
    case note_code::input:
      return "input";
  }
  return "unknown";
}

}  // namespace benchjudge
