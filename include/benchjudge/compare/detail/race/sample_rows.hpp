#pragma once

#include <benchjudge/compare/detail/decide.hpp>
#include <benchjudge/compare/detail/notes/side_notes.hpp>
#include <benchjudge/compare/detail/paired/paired.hpp>
#include <benchjudge/compare/detail/side.hpp>

// Judges a race without options as `judge` would. Going through suites would double the time
// that a race takes to compile.
namespace benchjudge::detail {

inline void add_sample(run& side, double value, std::size_t calls) {
  side.samples.push_back(value);
  side.calls.push_back(to_number(calls));
}

inline void judge_samples(row& judged, const run& baseline, const run& candidate,
                          const compare_options& options, std::size_t rows) {
  row_policy policy;
  policy.threshold = options.threshold;
  judged.threshold = policy.threshold;
  for (const run* side : {&baseline, &candidate}) {
    const std::string flaw = side->failure.empty() ? flaw_of(*side, {}) : side->failure;
    const bool is_old = side == &baseline;
    if (flaw.empty()) {
      (is_old ? judged.baseline : judged.candidate) = with_figures(
          std::vector<run>(1, *side), report_of(summary_of(side->samples, {})), judged.measured);
    } else {
      judged.notes.push_back(
          text_note(note_code::harness_error, is_old ? "baseline" : "candidate", flaw));
    }
  }
  if (decide_untimed(judged, true, true) || !judged.baseline) return;
  const error_rates rates{1 - options.confidence, rows};
  decide(judged, race_evidence({baseline.samples, candidate.samples}, policy, rates), policy,
         rates);
  add_timing_notes(judged, policy.threshold);
}

}  // namespace benchjudge::detail
