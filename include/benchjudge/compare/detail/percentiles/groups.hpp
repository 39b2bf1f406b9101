#pragma once

#include <benchjudge/compare/detail/evidence.hpp>
#include <benchjudge/compare/detail/run_figures.hpp>
#include <benchjudge/core/detail/run_summary.hpp>
#include <benchjudge/stats/statistic.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

// A percentile row has one value for each group of samples. A group is a run, or as many
// consecutive runs as it takes to hold the percentile: hyperfine's have one sample each.
//
// A longer run reaches further into its tail, so where few samples lie beyond the percentile, it is
// cut to the other side's length.
namespace benchjudge::detail {

/// 0 for a maximum or a minimum.
inline double share_beyond(double probability) { return (std::min)(probability, 1 - probability); }

/// How many samples put so many of them beyond the percentile. None lie beyond a maximum.
inline std::size_t samples_for(double probability, double beyond, std::size_t for_maximum) {
  const double share = share_beyond(probability);
  return share > 0 ? static_cast<std::size_t>(std::round(beyond / share)) : for_maximum;
}

inline std::size_t least_group(double probability) {
  return samples_for(probability, tuning::least_beyond, tuning::least_for_maximum);
}

inline std::size_t least_side(double probability) {
  return samples_for(probability, tuning::side_beyond,
                     tuning::enough_runs * tuning::least_for_maximum);
}

/// With no figures yet: those of all the samples would cost more than the row does.
inline std::optional<side_summary> percentile_side(const series& values) {
  side_summary side;
  std::size_t samples = 0;
  for (const run& each : values.runs) {
    if (!each.failure.empty()) continue;
    side.runs.push_back(each);
    samples += each.samples.size();
  }
  if (samples > 0) side.samples = samples;
  return side.runs.empty() ? std::nullopt : std::optional(std::move(side));
}

/// Why the runs have no percentile of single calls, if they have none.
inline std::optional<note> percentile_obstacle(const std::vector<run>& runs) {
  for (const run& each : runs) {
    if (each.samples.empty()) return text_note(note_code::no_raw_samples);
    if (is_batched(each)) return text_note(note_code::batched_samples);
  }
  return std::nullopt;
}

/// Joins runs until they hold `least` samples, and so do their partners. What is left over goes to
/// the last group. A group has the process of its first run.
inline std::vector<run> join_runs(const std::vector<run>& runs, const std::vector<run>& partners,
                                  std::size_t least) {
  const auto length = [&](std::size_t i) {
    return (std::min)(runs[i].samples.size(), partners[i].samples.size());
  };
  std::size_t left = 0;
  for (std::size_t i = 0; i < runs.size(); ++i) left += length(i);
  std::vector<run> groups;
  for (std::size_t i = 0, held = 0; i < runs.size(); held += length(i), left -= length(i), ++i) {
    if (i == 0 || (held >= least && left >= least)) {
      groups.emplace_back().process_index = runs[i].process_index;
      held = 0;
    }
    std::vector<double>& joined = groups.back().samples;
    joined.insert(joined.end(), runs[i].samples.begin(), runs[i].samples.end());
  }
  return groups;
}

/// How many samples of each run to use, where one side's runs hold only `shorter`. A longer run
/// reaches further into its tail, and faster code, which takes more samples, must not look worse.
inline std::size_t percentile_opening(std::size_t shorter, double probability) {
  const bool is_stable = to_number(shorter) * share_beyond(probability) >= tuning::stable_beyond;
  return is_stable ? whole_run : shorter;
}

/// A percentile row's figures are those of its groups' values.
inline void set_figures(side_summary& side, const std::vector<double>& values) {
  const summary figures = summary_of(values, {});
  side.min = figures.min;
  side.max = figures.max;
  side.mean = figures.mean;
  side.median = figures.median;
  side.deviation = figures.deviation;
}

inline note too_few_note(const std::string& percentile, std::size_t needed) {
  note made = count_note(note_code::too_few_samples, needed);
  made.subject = percentile;
  return made;
}

/// The figures of one side on its own, and why they are missing or doubtful, if so. With no test to
/// make, runs that are too short are pooled.
inline std::optional<note> describe_percentile(side_summary& side, const std::string& name,
                                               double probability) {
  if (auto obstacle = percentile_obstacle(side.runs)) return obstacle;
  const std::size_t samples = side.samples.value_or(0);
  const std::size_t least = least_group(probability);
  const bool are_short = samples < least * side.runs.size();
  std::vector<double> values;
  for (run& each : join_runs(side.runs, side.runs, are_short ? samples : least)) {
    values.push_back(statistic::quantile{probability}(std::move(each.samples)));
  }
  set_figures(side, values);
  if (samples >= least_side(probability) || share_beyond(probability) <= 0) return std::nullopt;
  return too_few_note(name, least_side(probability));
}

/// Shows the values that were paired, or else each side on its own.
inline void finish_percentile_row(row& judged, double probability) {
  const auto finish = [&](std::optional<side_summary>& side, const std::vector<double>& paired) {
    if (!side) return;
    if (judged.reasoning.used == method::paired) return set_figures(*side, paired);
    describe_percentile(*side, judged.measured.name, probability);
  };
  finish(judged.baseline, judged.reasoning.baseline_figures);
  finish(judged.candidate, judged.reasoning.candidate_figures);
}

}  // namespace benchjudge::detail
