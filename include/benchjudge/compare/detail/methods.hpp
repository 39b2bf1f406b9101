#pragma once

#include <benchjudge/compare/detail/counts.hpp>
#include <benchjudge/compare/detail/mean_counts.hpp>
#include <benchjudge/compare/detail/notes/origins.hpp>
#include <benchjudge/compare/detail/notes/suite_shift.hpp>
#include <benchjudge/compare/detail/paired/few_pairs.hpp>
#include <benchjudge/compare/detail/runs/bare_samples.hpp>
#include <benchjudge/compare/detail/runs/few_runs.hpp>

#include <algorithm>
#include <cstddef>
#include <vector>

// Chooses the method for each row.
namespace benchjudge::detail {

/// For the reader: it is shown beside whichever test decides.
inline void add_mann_whitney(const row_data& data) {
  const auto figures = [&](const side_view& side, const std::vector<double>& percentiles) {
    if (data.percentile) return percentiles;
    std::vector<double> values(side.runs->size());
    std::transform(side.runs->begin(), side.runs->end(), values.begin(), typical_of_run);
    return values;
  };
  const reasoning& why = data.found.front().reasoning;
  const std::vector<double> before = figures(data.baseline, why.baseline_figures);
  const std::vector<double> after = figures(data.candidate, why.candidate_figures);
  if (before.size() < 2 || after.size() < 2) return;
  const auto test = mann_whitney(before, after);
  data.result->mann_whitney_p = test.p_value;
  data.result->cliffs_delta = test.cliffs_delta;
}

inline void estimate_runs(const row_list& rows, analysis& shared) {
  std::vector<row_tests> several = tests_of(rows);
  critical_values critical;
  estimate_few_runs(take_few_runs(several), shared, critical);
  test_several_runs(several, shared, critical);
  for (const row_tests& tests : several) {
    tests.front().owner->found = evidence_of_row(tests, shared.rates, critical);
  }
}

/// Each row goes to the first method that can judge it.
inline void estimate_all(const row_list& all, analysis& shared) {
  if (all.empty()) return;
  const origins known = origins_of(*all.front()->baseline.source, *all.front()->candidate.source);
  shared.has_two_machines = known.hosts_differ && known.one_host_each;
  const row_list rows = without_unfit_percentiles(all, shared.rates);
  for (const estimator next : {estimate_counts, estimate_mean_counts, estimate_pairs,
                               estimate_bare_samples, estimate_runs}) {
    next(without_evidence(rows), shared);
  }
  add_unpaired_evidence(rows, shared);
  add_suite_shift_note(rows, shared);
  add_missing_run_notes(rows);
  add_origin_notes(rows, known, shared);
  std::size_t summaries = 0;
  for (row_data* each : rows) {
    doubt_truncated_counts(*each);
    add_mann_whitney(*each);
    const bool has_samples = !each->baseline.runs->front().samples.empty() &&
                             !each->candidate.runs->front().samples.empty();
    if (!has_samples && each->found.front().reasoning.used != method::exact) ++summaries;
  }
  if (summaries > 0) shared.notes.push_back(count_note(note_code::summary_only, summaries));
}

}  // namespace benchjudge::detail
