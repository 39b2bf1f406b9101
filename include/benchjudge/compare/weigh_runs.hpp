#pragma once

#include <benchjudge/compare/run_noise.hpp>
#include <benchjudge/compare/slow_spells.hpp>
#include <benchjudge/stats/corrections.hpp>
#include <benchjudge/stats/mann_whitney.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

// Three runs a side or more. A gap must pass two tests: it is larger than the scatter of the runs,
// and the slower side is unlikely to have had nothing but bad luck.
namespace benchjudge::detail {

inline void test_scatter(gap& tested, const trimmed_gap& own, const std::vector<double>& noises) {
  const noise_mixture mixture(own, noises);
  tested.reasoning.used = method::runs;
  tested.reasoning.noise = std::sqrt(mixture.noise());
  if (noises.size() > 1) tested.reasoning.suite_noise = std::sqrt(quantile_of_sorted(noises, 0.5));
  tested.error = std::sqrt(mixture.noise() * own.per_run);
  tested.degrees = mixture.degrees();
  tested.p_value = two_sided_p(tested.beyond_drift() / tested.error, tested.degrees);
  // The mixture is costly, and differs only where a gap is well outside its interval.
  if (tested.beyond_drift() > tested.error) {
    tested.p_value =
        (std::max)(tested.p_value, mixture.p_value(tested.beyond_drift(), own.per_run));
  }
  tested.row_p = tested.p_value * static_cast<double>(tested.siblings);
}

/// Mann-Whitney over the runs, after the drift. It holds for noise of any shape, so where there are
/// enough runs for it to be small it rules out luck too.
inline double rank_p_value(const gap& tested) {
  std::vector<double> candidate = tested.costs->candidate;
  for (double& cost : candidate) cost -= tested.drift;
  const alternative sought = tested.size > 0 ? alternative::less : alternative::greater;
  return 2 * mann_whitney(tested.costs->baseline, candidate, sought).p_value;
}

/// `spells` are the slower side's. Luck has to explain the gap between the two fastest runs, less
/// what drift and ordinary scatter can. It would strike a run's figures alike, so unlike the test
/// of scatter this one is not multiplied by their number.
inline void test_luck(gap& tested, const slow_spells& spells, const error_rates& rates,
                      critical_values& critical) {
  const figure_costs& costs = *tested.costs;
  const std::vector<double>& slower = tested.size > 0 ? costs.candidate : costs.baseline;
  const std::vector<double>& faster = tested.size > 0 ? costs.baseline : costs.candidate;
  const double explained = std::abs(tested.drift) + 2 * tested.error;
  const double delay = slower.front() - faster.front() - explained;
  const slow_spells::tally seen = spells.count(delay, spread_of(faster));
  double chance = seen.chance_of_all(slower.size());
  if (tested.matters(tested.size)) chance = (std::min)(chance, rank_p_value(tested));
  tested.reasoning.chance_of_bad_luck = chance;
  tested.row_p = (std::max)(tested.row_p, chance);

  const double level = rates.alpha / static_cast<double>(rates.rows);
  const double for_scatter =
      critical(level / static_cast<double>(tested.siblings), tested.degrees) * tested.error;
  tested.least_visible =
      (std::max)(for_scatter + std::abs(tested.drift),
                 spells.unlikely_delay(level, slower.size(), spread_of(faster)) + explained);
  const double share = seen.delayed / seen.runs;
  if (share > 0 && share < 1) tested.runs_to_show = std::log(level / 2) / std::log(share);
}

inline void test_family(const std::vector<gap*>& family, const error_rates& rates,
                        critical_values& critical) {
  std::vector<trimmed_gap> trimmed = trim_family(family, rates.alpha, critical);
  std::vector<double> noises;
  slow_spells baseline_spells;
  slow_spells candidate_spells;
  for (std::size_t i = 0; i < family.size(); ++i) {
    gap& each = *family[i];
    each.baseline = trimmed[i].baseline;
    each.size = trimmed[i].size;
    each.reasoning.own_noise = std::sqrt(trimmed[i].noise);
    each.reasoning.kept_share = trimmed[i].kept_share;
    if (const double past = pool_with_history(trimmed[i], *each.costs); past > 0) {
      each.reasoning.history_noise = std::sqrt(past);
    }
    noises.push_back(trimmed[i].noise);
    baseline_spells.add(each.costs->raw_baseline, each.costs->candidate);
    candidate_spells.add(each.costs->raw_candidate, each.costs->baseline);
  }
  std::sort(noises.begin(), noises.end());
  baseline_spells.sort();
  candidate_spells.sort();
  discount_drift(family);
  for (std::size_t i = 0; i < family.size(); ++i) {
    gap& each = *family[i];
    test_scatter(each, trimmed[i], noises);
    test_luck(each, each.size > 0 ? candidate_spells : baseline_spells, rates, critical);
  }
}

/// Benjamini and Hochberg's step-up rule. When nothing changed, its chance of any alarm is alpha.
inline std::size_t count_discoveries(const std::vector<gap_table::entry>& rows,
                                     const error_rates& rates) {
  std::vector<double> p_values(rates.rows, 1);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (const gap& each : rows[i].gaps) {
      if (each.matters(each.size) && !each.is_drift) {
        p_values[i] = (std::min)(p_values[i], each.row_p);
      }
    }
  }
  const std::vector<double> adjusted = benjamini_hochberg(p_values);
  return static_cast<std::size_t>(
      std::count_if(adjusted.begin(), adjusted.end(), [&](double p) { return p < rates.alpha; }));
}

inline void weigh_runs(const std::vector<contest*>& contests, const error_rates& rates) {
  if (contests.empty()) return;
  gap_table table(contests);
  critical_values critical;
  table.for_each_family([&](const auto& family) { test_family(family, rates, critical); });
  const std::size_t discoveries =
      (std::max)(count_discoveries(table.rows(), rates), std::size_t{1});
  const double correction = static_cast<double>(rates.rows) / static_cast<double>(discoveries);
  for (gap_table::entry& each : table.rows()) {
    for (gap& tested : each.gaps) tested.adjusted_p = (std::min)(1.0, tested.row_p * correction);
    each.data->weighed = evidence_of(each, rates, critical);
  }
}

}  // namespace benchjudge::detail
