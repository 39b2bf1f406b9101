#pragma once

#include <benchjudge/compare/detail/paired/paired_runs.hpp>
#include <benchjudge/compare/detail/runs_needed.hpp>
#include <benchjudge/core/summary.hpp>
#include <benchjudge/stats/detail/confidence_sequence.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <vector>

// The typical change within pairs: the median ratio, with its confidence sequence.
namespace benchjudge::detail {

inline bool has_ratios(const paired_values& pairs) {
  const auto is_positive = [](double value) { return value > 0; };
  return std::all_of(pairs.baseline.begin(), pairs.baseline.end(), is_positive) &&
         std::all_of(pairs.candidate.begin(), pairs.candidate.end(), is_positive);
}

/// Each pair's change as a log ratio, in which the machine's speed at that moment cancels. Where
/// some value is not positive, plain differences stand in.
inline std::vector<double> changes_within(const paired_values& pairs) {
  const bool as_ratio = has_ratios(pairs);
  std::vector<double> changes(pairs.size());
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    changes[i] = as_ratio ? std::log(pairs.candidate[i] / pairs.baseline[i])
                          : pairs.candidate[i] - pairs.baseline[i];
  }
  return changes;
}

inline std::size_t median_tests(const error_rates& rates) {
  return tuning::paired_median_parts * rates.rows;
}

/// The error that the median's interval will stand for, from the `deviation` of the changes. The
/// first intervals span nearly all the pairs, and would ask for up to seven times too many more.
inline double error_of_median(double deviation, std::size_t pairs) {
  const auto count = static_cast<double>(pairs);
  // A MAD of few values is too small (Croux and Rousseeuw, 1992).
  const double unbiased = deviation * count / (count - 0.8);
  return tuning::paired_median_error * unbiased / std::sqrt(count);
}

/// As one of `tests` that share the rate `alpha`.
inline evidence median_evidence(const paired_values& pairs, const row_policy& policy, double alpha,
                                std::size_t tests) {
  const std::vector<double> changes = sorted(changes_within(pairs));
  const bool as_ratio = has_ratios(pairs);
  evidence found;
  found.baseline = median_of(pairs.baseline);
  const auto in_unit = [&](double change) {
    return as_ratio ? found.baseline * std::expm1(change) : change;
  };
  const double middle = quantile_of_sorted(changes, 0.5);
  found.difference = in_unit(middle);
  if (const auto bounds = median_sequence(changes, alpha)) {
    found.bounds = interval{in_unit(bounds->low), in_unit(bounds->high)};
  }
  const error_rates among_all{alpha, tests};
  if (const auto bounds = median_sequence(changes, among_all.joint_level())) {
    found.joint_bounds = interval{in_unit(bounds->low), in_unit(bounds->high)};
  }
  set_p_value(found, median_p_value(changes), tests);
  found.precise.count = pairs.size();
  found.precise.fewest =
      fewest_for_median(found.is_large(policy) ? alpha / static_cast<double>(tests) : alpha);
  found.reasoning.used = method::paired;
  found.reasoning.baseline_figures = pairs.baseline;
  found.reasoning.candidate_figures = pairs.candidate;
  const double deviation = mad_to_deviation * mad_of(changes, middle);
  if (pairs.size() > 2) {
    found.precise.error =
        error_of_median(as_ratio ? found.baseline * deviation : deviation, pairs.size());
  }
  // A pair holds two runs.
  if (as_ratio) found.reasoning.noise = deviation / std::sqrt(2.0);
  return found;
}

/// What several processes all show: their median, within the hull of their intervals.
inline evidence unanimous(const std::vector<evidence>& each, std::size_t tests) {
  evidence joint = each.front();
  joint.joint_bounds.reset();
  std::vector<double> values;
  values.reserve(each.size());
  for (const evidence& one : each) values.push_back(one.baseline);
  joint.baseline = median_of(values);
  values.clear();
  for (const evidence& one : each) {
    const double scale = one.baseline > 0 && joint.baseline > 0 ? joint.baseline / one.baseline : 1;
    values.push_back(scale * one.difference);
    joint.p_value = (std::max)(joint.p_value, one.p_value);
    if (!one.bounds) joint.bounds.reset();
    if (!one.bounds || !joint.bounds) continue;
    const interval own{scale * one.bounds->low, scale * one.bounds->high};
    const interval so_far = &one == each.data() ? own : *joint.bounds;
    joint.bounds = interval{(std::min)(so_far.low, own.low), (std::max)(so_far.high, own.high)};
  }
  joint.difference = median_of(values);
  set_p_value(joint, joint.p_value.value_or(1), tests);
  return joint;
}

}  // namespace benchjudge::detail
