#pragma once

#include <benchjudge/compare/detail/paired/paired.hpp>
#include <benchjudge/compare/detail/runs/several_runs.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

// The paired test sees only signs, so it needs eight pairs or more however large the change. From
// three pairs on, the test for unpaired runs may show one. That test allows for a single look, so
// measuring must never stop on its result.
namespace benchjudge::detail {

/// Whether every pair on its own moved by the threshold, in the direction of `shown`.
inline bool all_pairs_show(const row_data& data, const evidence& shown) {
  const reasoning& pairs = data.found.front().reasoning;
  return std::equal(pairs.baseline_figures.begin(), pairs.baseline_figures.end(),
                    pairs.candidate_figures.begin(), [&](double before, double after) {
                      return (after - before) * shown.difference > 0 &&
                             std::abs(after - before) >= data.policy.limit(before);
                    });
}

inline void add_unpaired_evidence(const row_list& rows, const analysis& shared) {
  const error_rates& rates = shared.rates;
  const std::size_t enough = fewest_for_median(rates.alpha / to_number(median_tests(rates)));
  const row_list paired = rows_where(rows, [](const row_data& each) {
    return each.found.front().reasoning.used == method::paired;
  });
  const auto lacks_pairs = [&](const row_data* each) {
    if (each->found.front().reasoning.baseline_figures.size() >= enough) return false;
    const std::vector<run_pair> pairs = match_pairs(each->baseline, each->candidate);
    return pairs.size() >= tuning::enough_runs && !are_races(pairs);
  };
  if (std::none_of(paired.begin(), paired.end(), lacks_pairs)) return;

  // All rows are tested again, because they pool their noise.
  std::vector<row_tests> all = tests_of(paired);
  take_few_runs(all);
  critical_values critical;
  test_several_runs(all, shared, critical);
  for (const row_tests& tests : all) {
    row_data& data = *tests.front().owner;
    if (!lacks_pairs(&data)) continue;
    for (const evidence& each : evidence_of_row(tests, rates, critical)) {
      if (each.is_significant(rates.alpha) && all_pairs_show(data, each))
        data.found.push_back(each);
    }
  }
}

}  // namespace benchjudge::detail
