#pragma once

#include <benchjudge/compare/detail/runs/figure_test.hpp>
#include <benchjudge/stats/detail/robust.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <vector>

// Estimates of the noise between runs, for rows that have too few runs to measure their own. Here
// noise is the standard deviation of one run, and `assumed` is the option, as a change of cost.
namespace benchjudge::detail {

/// The assumed change is a 95% bound on the difference of two runs.
inline double default_noise(double assumed) { return assumed / (1.96 * std::sqrt(2.0)); }

/// From this change of cost on, no machine is the likely cause.
inline double gross_change(double assumed) { return tuning::gross_factor * assumed; }

/// What other runs of one benchmark show.
struct past_noise {
  double noise = 0;
  double degrees = 0;
  /// The furthest that a run strayed and came back, and the furthest that two did.
  double excursion = 0;
  double repeated_excursion = 0;
};

/// From the history, else from a side with many runs. It works from neighbouring results, so that
/// an old, real step is neither noise nor an excursion. Nor is one gross step out and back: that
/// was an accident, or a commit that was reverted.
inline std::optional<past_noise> past_noise_of(const figure_costs& costs, double gross) {
  std::optional<past_noise> record;
  const std::vector<double>& past = costs.history;
  std::vector<double> excursions;
  if (past.size() >= tuning::least_past_results) {
    std::vector<double> steps;
    for (std::size_t i = 1; i < past.size(); ++i) {
      const double there = past[i] - past[i - 1];
      const double back = i + 1 < past.size() ? past[i] - past[i + 1] : 0;
      steps.push_back(std::abs(there));
      if (there * back <= 0 || past.size() - i > tuning::recent_results) continue;
      excursions.push_back((std::min)(std::abs(there), std::abs(back)));
    }
    std::sort(steps.begin(), steps.end());
    for (int way = 0; way < 2 && steps.back() > gross; ++way) steps.pop_back();
    // The median distance of two normal values is 0.954 deviations, and is about half as efficient.
    const double degrees = static_cast<double>(steps.size()) / 2;
    record = {median_of(steps) / 0.954, (std::max)(tuning::heavy_tail_degrees, degrees)};
  }
  for (const side_costs* side : {&costs.baseline, &costs.candidate}) {
    if (side->rising.size() < tuning::least_past_results) continue;
    if (!record) record = {std::sqrt(variance_of(side->rising)), side->count() - 1};
    const double median = quantile_of_sorted(side->rising, 0.5);
    for (const double cost : side->rising) excursions.push_back(std::abs(cost - median));
  }
  if (!record) return record;
  excursions.insert(excursions.end(), 2, 0);
  std::sort(excursions.rbegin(), excursions.rend());
  record->excursion = excursions[excursions[0] > gross ? 1 : 0];
  record->repeated_excursion = excursions[1];
  return record;
}

/// Of the side whose runs spread wider. Empty with one run a side.
inline std::optional<double> own_noise(const figure_costs& costs) {
  if (costs.baseline.count() + costs.candidate.count() <= 2) return std::nullopt;
  return std::sqrt(
      (std::max)(variance_of(costs.baseline.rising), variance_of(costs.candidate.rising)));
}

template <class Predicate>
double share_of(const peer_group& peers, Predicate counts) {
  double counted = 0;
  for (const figure_test* each : peers) counted += counts(*each) ? 1 : 0;
  return counted / static_cast<double>(peers.size());
}

/// The share of the suite that moved by more than the assumed noise, in the commoner direction.
inline double moved_one_way(const peer_group& peers, double assumed) {
  return (std::max)(
      share_of(peers, [&](const figure_test& each) { return each.change > assumed; }),
      share_of(peers, [&](const figure_test& each) { return each.change < -assumed; }));
}

/// Whether the machine leaves the suite's spread unexplained: it is not just scatter about zero, or
/// the samples within the runs are there to show a second speed, and show none.
inline bool spread_may_be_real(const peer_group& peers, double assumed) {
  const auto is_steady = [](const figure_test& each) {
    const auto holds = [&](const std::optional<side_summary>& side) {
      return side && side->samples >= tuning::enough_runs && side->deviation &&
             *side->deviation <= each.limit() * side->mean.value_or(0);
    };
    return holds(each.owner->result->baseline) && holds(each.owner->result->candidate);
  };
  return moved_one_way(peers, assumed) >= tuning::one_way_share ||
         share_of(peers, is_steady) >= tuning::steady_share;
}

/// The spread of the suite's changes. Empty for a small suite, or where it is that of real changes.
inline std::optional<double> suite_noise(const peer_group& peers, double assumed) {
  if (peers.size() < tuning::enough_benchmarks) return std::nullopt;
  const double gross = share_of(peers, [&](const figure_test& each) {
    return std::abs(each.change) > gross_change(assumed);
  });
  // Unless the machine was seen to be quiet, a move one way could be one slow process.
  const double quiet = share_of(peers, [&](const figure_test& each) {
    const auto seen = (std::max)(each.reasoning.own_noise, each.reasoning.history_noise);
    return seen && *seen < tuning::quiet_share * default_noise(assumed);
  });
  const bool spread_is_real =
      gross >= tuning::gross_share ||
      (quiet >= 0.5 && moved_one_way(peers, assumed) >= tuning::one_way_share);
  // Up to half of the changes may be real. Unlike the median absolute deviation, Qn grows when a
  // good part of them met a machine's other speed.
  const double noise = qn_scale(across(
      peers, [](const figure_test& each) { return each.change / std::sqrt(each.per_run()); }));
  const bool is_small = noise < tuning::quiet_share * default_noise(assumed);
  return spread_is_real && !is_small ? std::nullopt : std::optional(noise);
}

}  // namespace benchjudge::detail
