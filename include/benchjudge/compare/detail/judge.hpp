#pragma once

#include <benchjudge/compare/detail/gate.hpp>
#include <benchjudge/compare/detail/notes/context_notes.hpp>
#include <benchjudge/compare/detail/notes/counter_notes.hpp>
#include <benchjudge/compare/detail/notes/option_notes.hpp>
#include <benchjudge/compare/detail/notes/tail_note.hpp>
#include <benchjudge/compare/detail/rows.hpp>

#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

namespace benchjudge::detail {

/// The steps of every comparison. The methods are a parameter, so that a program which only races
/// compiles neither those for unpaired runs nor Boost.Math.
inline comparison judge(const suite& baseline, const suite& candidate,
                        const compare_options& options, const suite& history, estimator estimate) {
  validate(options);
  std::vector<match> matched = match_suites(baseline, candidate, history, options);
  require_common(matched, baseline, candidate, options);
  apply_direction(matched, options.better);

  comparison result;
  result.baseline_label = label_of(baseline);
  result.candidate_label = label_of(candidate);
  result.ran = {sole_fact(candidate, "harness"), sole_fact(baseline, "executable"),
                sole_fact(candidate, "executable")};
  result.rows.reserve(matched.size());  // `timed` points into them.
  std::vector<row_data> timed;
  std::vector<std::string> names;
  for (const match& each : matched) {
    names.push_back(each.name);
    row& started = result.rows.emplace_back(start_row(each, options));
    if (decide_untimed(started, each.baseline.values != nullptr,
                       each.candidate.values != nullptr) ||
        !started.baseline || !started.candidate ||
        has_note(started.notes, note_code::work_differs)) {
      continue;
    }
    timed.push_back({&started,
                     policy_for(each.name, started, options),
                     {&started.baseline->runs, &baseline, each.baseline.entry},
                     {&started.candidate->runs, &candidate, each.candidate.entry},
                     history_of(each.history),
                     {},
                     each.percentile});
  }
  // Working in the order of the names keeps even the rounding independent of the input's order.
  row_list by_name;
  for (row_data& each : timed) by_name.push_back(&each);
  std::sort(by_name.begin(), by_name.end(),
            [](const auto* a, const auto* b) { return a->result->name < b->result->name; });

  analysis shared{options, {1 - options.confidence, timed.size()}, {}};
  estimate(by_name, shared);
  const bool has_percentiles = names_a_percentile(options.metrics);
  for (row_data& each : timed) {
    decide(*each.result, std::move(each.found), each.policy, shared.rates);
    if (!each.percentile) add_timing_notes(*each.result, each.policy.threshold);
    if (!has_percentiles) add_tail_note(*each.result);
    add_counter_notes(each, options.threshold);
  }
  for (std::size_t i = 0; i < matched.size(); ++i) {
    if (const auto asked = matched[i].percentile) finish_percentile_row(result.rows[i], *asked);
  }
  result.notes = std::move(shared.notes);
  add_context_notes(result.notes, baseline, candidate);
  add_large_share_notes(result.notes, options);
  add_unused_pattern_notes(result.notes, result.rows, names, baseline, candidate, options);
  for (const suite* side : {&baseline, &candidate, &history}) {
    for (const note& each : side->notes()) {
      if (side != &history || each.code != note_code::interrupted) result.notes.push_back(each);
    }
  }
  finish_comparison(result, names, options);
  return result;
}

}  // namespace benchjudge::detail
