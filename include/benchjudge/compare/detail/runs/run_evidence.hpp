#pragma once

#include <benchjudge/compare/detail/runs/figure_test.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <vector>

// Turns a row's tests into its evidence.
namespace benchjudge::detail {

/// Student's t interval, stretched to hold the change both with and without the drift.
inline interval interval_of(const figure_test& tested, double drift, double half_width) {
  const double one = tested.in_unit(tested.change - (std::max)(drift, 0.0) - half_width);
  const double other = tested.in_unit(tested.change - (std::min)(drift, 0.0) + half_width);
  return {(std::min)(one, other), (std::max)(one, other)};
}

/// Each run's figure, and which of them trimming left out.
inline void list_runs(const figure_test& tested, const side_costs& side,
                      std::vector<double>& figures, std::vector<std::size_t>& set_aside) {
  const auto kept =
      static_cast<std::size_t>(std::round(tested.reasoning.kept_share * side.count()));
  for (std::size_t i = 0; i < side.by_run.size(); ++i) {
    figures.push_back(tested.scale.value(side.by_run[i]));
    if (side.by_run[i] > side.rising[kept - 1]) set_aside.push_back(i);
  }
}

inline evidence evidence_of(const figure_test& tested, const error_rates& rates,
                            critical_values& critical) {
  const cost_scale& scale = tested.scale;
  evidence found;
  found.statistic = tested.statistic;
  found.baseline = scale.value(tested.level);
  found.difference = tested.in_unit(tested.change);
  found.bounds =
      interval_of(tested, tested.drift, critical(rates.alpha, tested.degrees) * tested.error);
  // A faster machine could mask a slowdown, so this one gives no credit for any common change.
  found.joint_bounds =
      interval_of(tested, tested.common,
                  critical(rates.joint_level(), tested.degrees) * tested.error + tested.excursion);
  found.p_value = tested.p_value;
  found.adjusted_p = tested.adjusted_p;
  const std::size_t runs = tested.owner->fewest_runs();  // A percentile may have joined them.
  found.precise = {
      note_code::needs_runs, runs,
      (std::max)(tested.runs_to_show, tuning::enough_runs) * runs / tested.fewest_runs(),
      tested.error * scale.slope(scale.value(tested.level + tested.change / 2)),
      std::abs(tested.in_unit(tested.least_visible))};
  const side_view& side = tested.owner->candidate;
  const auto& facts = side.source->processes()[side.runs->front().process_index].context;
  if (facts.count("harness") > 0) found.precise.harness = facts.at("harness");
  reasoning& why = found.reasoning = tested.reasoning;
  list_runs(tested, tested.baseline, why.baseline_figures, why.baseline_set_aside);
  list_runs(tested, tested.candidate, why.candidate_figures, why.candidate_set_aside);
  why.degrees_of_freedom = tested.degrees;
  why.drift = scale.relative(tested.drift_within());
  why.tests = rates.rows;
  const bool is_mostly_drift =
      tested.matters(tested.change) &&
      tested.beyond_drift() < (1 - tuning::explaining_drift_share) * std::abs(tested.change);
  if (found.is_significant(rates.alpha) ? tested.needs_drift_to_matter() : is_mostly_drift) {
    found.doubts.push_back(value_note(note_code::within_drift, why.drift));
  }
  doubt_timer(found, tested.step, tested.owner->policy);
  return found;
}

/// What the change may really be, where slow samples or slow runs add more than the typical figure
/// shows. It need not be beyond noise: a doubt is enough.
inline std::optional<double> change_with_tail(const figure_test& typical) {
  const double limit = typical.limit();
  const double with_tail = typical.change + typical.tail_growth;
  // A tail that only cancels a gain matters to `improvement` alone.
  const bool cancels_gain =
      with_tail >= 0 && typical.tail_growth >= limit && typical.matters(typical.change);
  if (typical.tail_growth > 0 && (with_tail >= limit || cancels_gain)) return with_tail;

  // Runs slower than all of the baseline's: half of them by the threshold, or so far that they add
  // it to the mean even when the slowest is forgiven.
  const std::vector<double>& after = typical.candidate.rising;
  const double worst_before = typical.baseline.rising.back();
  double excess = 0;
  for (std::size_t i = 0; i + 1 < after.size(); ++i) {
    excess += std::expm1((std::max)(after[i] - worst_before, 0.0)) / typical.candidate.count();
  }
  const bool tell =
      after[after.size() / 2] - worst_before >= limit || (excess > 0 && excess >= limit);
  if (after.size() < tuning::enough_runs || !tell) return std::nullopt;
  return mean_of(after) - mean_of(typical.baseline.rising);
}

inline std::vector<evidence> evidence_of_row(const row_tests& tests, const error_rates& rates,
                                             critical_values& critical) {
  const figure_test& typical = tests.front();
  std::vector<evidence> found;
  const double reach = critical(rates.alpha, typical.degrees) * typical.error;
  for (const figure_test& each : tests) {
    // The fastest samples count only where the median's interval reaches the threshold.
    const bool median_allows_it =
        each.statistic != figure::fastest ||
        (each.change > 0 ? typical.change : -typical.change) + reach >= typical.limit();
    if (&each == &typical || (each.matters(each.change) && median_allows_it)) {
      found.push_back(evidence_of(each, rates, critical));
    }
  }
  if (const auto change = change_with_tail(typical); change && tuning::doubts_tails) {
    found.back().doubts.push_back(
        value_note(note_code::unsettled_tail, typical.scale.relative(*change)));
  }
  return found;
}

}  // namespace benchjudge::detail
