#pragma once

#include <benchjudge/compare/experiment.hpp>

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "schedule/jobs.hpp"

namespace benchjudge::cli {

/// The budget of a run that was given none, once each job has had a pair. `linking` is what its
/// layouts need.
inline double fitted_budget(const std::vector<job>& jobs, double linking) {
  double seconds = 0;
  for (const job& each : jobs)
    seconds += std::max(tuning::budgeted_pairs * each.planner.pair_cost(), tuning::budgeted_time);
  return std::clamp(std::ceil(std::max(seconds, linking)), tuning::run_budget,
                    tuning::longest_run_budget);
}

/// Tells early that a budget will not do, by the pairs that the open rows say they still need.
class budget_advice {
 public:
  explicit budget_advice(double budget) : budget_(budget) {}

  /// A larger budget, if it is time to name one.
  std::optional<double> consider(double elapsed, const std::vector<job>& jobs, experiment& trial) {
    const double due =
        pairs_of(jobs) >= 3 * jobs.size() ? tuning::earliest_advice : tuning::latest_first_advice;
    if (elapsed < std::max(due * budget_, next_look_) ||
        next_look_ > tuning::latest_advice * budget_) {
      return std::nullopt;
    }
    next_look_ = 2 * elapsed;
    const double pairs = pairs_needed(trial.result());
    const double left = static_cast<double>(trial.undecided()) * pairs * cost_of_a_pair(jobs);
    const double wanted = tuning::advice_margin * (elapsed + left);
    // The noise is known only after some pairs, so the first estimate can be far too low.
    if (left == 0 || elapsed + left <= budget_ || wanted < 2 * advised_) return std::nullopt;
    advised_ = wanted;
    const double step = std::max(std::pow(10, std::floor(std::log10(wanted / 2))), 1.0);
    return std::ceil(wanted / step) * step;
  }

 private:
  /// By an open row, on average.
  static double pairs_needed(const comparison& judged) {
    double pairs = 0;
    double rows = 0;
    for (const row& open : judged.rows) {
      for (const note& each : open.notes) {
        if (each.code != note_code::needs_runs) continue;
        pairs += static_cast<double>(each.count);
        ++rows;
      }
    }
    return pairs / std::max(rows, 1.0);
  }

  static double cost_of_a_pair(const std::vector<job>& jobs) {
    double seconds = 0;
    double measured = 0;
    for (const job& each : jobs) {
      seconds += each.planner.pair_cost();
      if (each.pairs > 0) ++measured;
    }
    return seconds / std::max(measured, 1.0);
  }

  double budget_;
  double next_look_ = 0;
  double advised_ = 0;
};

}  // namespace benchjudge::cli
