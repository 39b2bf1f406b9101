#pragma once

#include <benchjudge/compare/detail/runs/drift.hpp>
#include <benchjudge/stats/detail/block_bootstrap.hpp>
#include <benchjudge/stats/mann_whitney.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

// Trimming takes slow runs for noise, but the code may be slow in only some of its runs. Where they
// are many, their mean is tested too. Mann-Whitney says whether slow runs are commoner on one side,
// and the block bootstrap whether they recur or were one stretch, as a busy neighbour causes.
namespace benchjudge::detail {

/// Mann-Whitney over the runs, after the drift. Costs under `floor` count as equal.
inline double rank_p_value(const figure_test& tested, std::optional<double> floor = {}) {
  std::vector<double> before = tested.baseline.rising;
  std::vector<double> after = tested.candidate.rising;
  for (double& cost : after) cost -= tested.drift_within();
  for (std::vector<double>* side : {&before, &after}) {
    for (double& cost : *side) cost = (std::max)(cost, floor.value_or(cost));
  }
  const alternative sought = tested.change > 0 ? alternative::less : alternative::greater;
  return 2 * mann_whitney(before, after, sought).p_value;
}

inline void add_test_of_all_runs(row_tests& tests) {
  const figure_test& typical = tests.front();
  if (typical.fewest_runs() < tuning::many_runs || typical.scale.linear_size) return;
  figure_test all = typical;
  all.statistic = figure::mean;
  all.of_all_runs = true;
  tests.push_back(std::move(all));
  for (figure_test& each : tests) ++each.siblings;
}

struct mean_cost {
  double cost = 0;
  variance_estimate error;
};

/// Of the times, and not their logarithms. The slowest run, which may be a stall, counts as the
/// next.
inline mean_cost mean_of_all_runs(const side_costs& side) {
  const double cap = side.rising[side.rising.size() - 2];
  std::vector<double> times = side.by_run;
  for (double& each : times) each = std::exp((std::min)(each - cap, 0.0));
  const double mean = mean_of(times);
  for (double& each : times) each /= mean;
  return {cap + std::log(mean), block_bootstrap(std::move(times))};
}

/// The cost above which a run of either side is slow. Ranking the runs below it would hide a few
/// slow ones.
inline double ordinary_cost(const figure_test& tested) {
  std::vector<double> both = tested.baseline.rising;
  both.insert(both.end(), tested.candidate.rising.begin(), tested.candidate.rising.end());
  const double median = median_of(both);
  return median + (std::max)(tested.limit(),
                             tuning::ordinary_errors * mad_to_deviation * mad_of(both, median));
}

inline void test_all_runs(const peer_group& peers, const analysis& shared,
                          critical_values& critical) {
  for (figure_test* each : peers) {
    const mean_cost before = mean_of_all_runs(each->baseline);
    const mean_cost after = mean_of_all_runs(each->candidate);
    const variance_estimate error = welch_satterthwaite(before.error, after.error);
    each->level = before.cost;
    each->change = after.cost - before.cost;
    each->error = std::sqrt(error.variance + each->step_variance + least_variance);
    each->degrees = error.degrees;
    each->reasoning.used = method::many_runs;
    each->reasoning.noise = each->reasoning.own_noise = each->error / std::sqrt(each->per_run());
  }
  estimate_drift(peers, shared, critical);
  for (figure_test* each : peers) {
    each->p_value = (std::max)(two_sided_p(each->beyond_drift() / each->error, each->degrees),
                               (std::min)(1.0, rank_p_value(*each, ordinary_cost(*each))));
    each->row_p = (std::min)(1.0, each->p_value * each->siblings);
  }
}

}  // namespace benchjudge::detail
