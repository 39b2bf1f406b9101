#pragma once

#include <benchjudge/compare/detail/paired/paired_runs.hpp>
#include <benchjudge/compare/detail/runs_needed.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <vector>

// Exact counts that differ from call to call, as allocations do when a buffer grows now and then.
// The machine adds no noise to them, so the figure is the mean of all calls, and its only error is
// in which calls were sampled. The test is the Chernoff bound for a normal mean; where one may look
// after each of n samples, it pays a factor of root n for that, as Robbins' mixture (1970) does.
namespace benchjudge::detail {

struct mean_count {
  double mean = 0;
  /// Of that mean.
  double variance = 0;
  std::size_t samples = 0;
};

inline mean_count mean_count_of(const std::vector<double>& values) {
  return {mean_of(values), variance_of(values) / to_number(values.size()), values.size()};
}

inline evidence count_evidence(double baseline, const mean_count& change, bool is_sequential,
                               const error_rates& rates) {
  const double looks = is_sequential ? std::sqrt(to_number(change.samples)) : 1;
  const double error = std::sqrt(change.variance);
  const auto bounds_at = [&](double alpha) {
    const double margin = errors_to_pass(alpha / looks) * error;
    return interval{change.mean - margin, change.mean + margin};
  };
  evidence found;
  found.statistic = figure::mean;
  found.baseline = baseline;
  found.difference = change.mean;
  found.precise = {note_code::needs_samples, change.samples, tuning::least_counts, error};
  found.reasoning.used = error > 0 ? method::mean_count : method::exact;
  if (change.samples < tuning::least_counts) return found;
  found.bounds = bounds_at(rates.alpha);
  found.joint_bounds = bounds_at(rates.joint_level());
  found.adjusted_p = 0;
  if (error > 0) {
    const double chance = std::exp(-change.mean * change.mean / change.variance / 2);
    set_p_value(found, (std::min)(looks * chance, 1.0), rates.rows);
  }
  return found;
}

/// The sides of a race make the same calls, so whatever they do alike cancels exactly.
inline evidence raced_count_evidence(const std::vector<double>& before, std::vector<double> after,
                                     const error_rates& rates) {
  for (std::size_t i = 0; i < after.size(); ++i) after[i] -= before[i];
  return count_evidence(mean_of(before), mean_count_of(after), true, rates);
}

/// Empty where a run is too short to tell, or the runs differ by more than sampling explains: then
/// the process is the unit of evidence, as for a time.
inline std::optional<mean_count> agreed_count(const std::vector<run>& runs, double level) {
  std::vector<double> all;
  for (const run& each : runs) {
    if (each.samples.size() < tuning::least_counts) return std::nullopt;
    all.insert(all.end(), each.samples.begin(), each.samples.end());
  }
  const mean_count pooled = mean_count_of(sorted(std::move(all)));
  const double errors = errors_to_pass(level / to_number(runs.size()));
  for (const run& each : runs) {
    const double variance =
        pooled.variance * to_number(pooled.samples) / to_number(each.samples.size());
    if (std::abs(mean_of(each.samples) - pooled.mean) > errors * std::sqrt(variance)) {
      return std::nullopt;
    }
  }
  return pooled;
}

inline void estimate_mean_counts(const row_list& rows, analysis& shared) {
  for (row_data* each : rows) {
    if (!each->result->measured.exact || each->percentile) continue;
    const std::vector<run_pair> pairs = match_pairs(each->baseline, each->candidate);
    if (are_races(pairs)) {
      paired_values all;
      for (const run_pair& race : pairs) {
        const auto append = [](std::vector<double>& to, const run* from) {
          to.insert(to.end(), from->samples.begin(), from->samples.end());
        };
        append(all.baseline, race.baseline);
        append(all.candidate, race.candidate);
      }
      each->found.push_back(raced_count_evidence(all.baseline, all.candidate, shared.rates));
      continue;
    }
    const auto before = agreed_count(*each->baseline.runs, shared.rates.alpha);
    const auto after = agreed_count(*each->candidate.runs, shared.rates.alpha);
    if (!before || !after) continue;
    const mean_count change{after->mean - before->mean, before->variance + after->variance,
                            (std::min)(before->samples, after->samples)};
    each->found.push_back(count_evidence(before->mean, change, !pairs.empty(), shared.rates));
  }
}

}  // namespace benchjudge::detail
