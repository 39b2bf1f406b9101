#pragma once

#include <benchjudge/compare/detail/runs/trimming.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <map>
#include <utility>
#include <vector>

// The part of a suite's common change that the machine, and not the code, may have caused.
namespace benchjudge::detail {

/// By process of one side, how far each of its benchmarks was from its usual cost.
using process_distances = std::map<std::size_t, std::vector<double>>;

/// How slow each process was as a whole, in rising order.
inline std::vector<double> process_levels(const process_distances& processes) {
  std::vector<double> levels;
  for (const auto& [index, distances] : processes) {
    if (distances.size() >= tuning::enough_benchmarks) levels.push_back(median_of(distances));
  }
  return sorted(std::move(levels));
}

/// Half the interval of the common change. A slow process moves all its benchmarks at once, so
/// however many agree, the evidence for that change is only the processes. 0 with too few of them.
inline double common_margin(const peer_group& peers, double alpha, critical_values& critical) {
  process_distances old_processes;
  process_distances new_processes;
  for (const figure_test* each : peers) {
    const double usual = (mean_of(each->baseline.rising) + mean_of(each->candidate.rising)) / 2;
    const auto add = [&](process_distances& all, const side_costs& costs) {
      for (std::size_t i = 0; i < costs.by_run.size(); ++i) {
        all[costs.processes[i]].push_back(costs.by_run[i] - usual);
      }
    };
    add(old_processes, each->baseline);
    add(new_processes, each->candidate);
  }
  const std::vector<double> before = process_levels(old_processes);
  const std::vector<double> after = process_levels(new_processes);
  if ((std::min)(before.size(), after.size()) < tuning::enough_runs) return 0;
  const double share =
      median_of(across(peers, [](const figure_test& each) { return each.reasoning.kept_share; }));
  const trimmed_change common =
      trim_sides(before, after, static_cast<std::size_t>(std::round(10 * share)), {});
  return critical(alpha, common.degrees) * std::sqrt(common.variance);
}

/// The suite's median change is taken for drift, but never more of it than a row's threshold, the
/// margin by which it is itself uncertain, or what two machines may differ by.
inline void estimate_drift(const peer_group& peers, const analysis& shared,
                           critical_values& critical) {
  if (!tuning::allows_for_drift || peers.size() < tuning::enough_benchmarks) return;
  const double common =
      median_of(across(peers, [](const figure_test& each) { return each.change; }));
  const double margin =
      (std::max)(common_margin(peers, shared.rates.alpha, critical),
                 shared.has_two_machines ? std::log1p(shared.options.assumed_noise) : 0);
  for (figure_test* each : peers) {
    const double most = (std::max)(each->limit(), margin);
    each->common = common;
    each->drift = std::clamp(common, -most, most);
    each->drift_is_small = !each->matters(common);
    // A larger common change comes from the code, so a row that did not move gets no drift.
    if (std::abs(common) > most) each->drift = each->drift_within();
  }
}

}  // namespace benchjudge::detail
