#pragma once

#include <benchjudge/compare/detail/paired/paired_median.hpp>
#include <benchjudge/compare/detail/percentiles/groups.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

// Where runs are paired, so are their percentiles, and the paired test of the median judges those.
namespace benchjudge::detail {

/// Each tested value stands for `size` runs or samples, and advice is given in those.
inline evidence counted_in(evidence found, std::size_t size) {
  found.statistic = figure::percentile;
  found.precise.count *= size;
  found.precise.fewest *= size;
  return found;
}

/// A few races are cut into stretches of calls. Enough of them are pairs like any others.
inline bool needs_stretches(const std::vector<run_pair>& pairs, const error_rates& rates) {
  return are_races(pairs) && pairs.size() < fewest_for_median(rates.row_level());
}

inline std::size_t race_stretch(double probability) {
  return samples_for(probability, tuning::paired_beyond, tuning::stretch_for_maximum);
}

/// The percentile of each whole stretch of a race's calls.
inline std::vector<double> stretch_values(const std::vector<double>& samples, double probability) {
  const std::size_t length = race_stretch(probability);
  std::vector<double> values;
  for (std::size_t end = length; end <= samples.size(); end += length) {
    values.push_back(
        statistic::quantile{probability}({samples.data() + end - length, samples.data() + end}));
  }
  return values;
}

/// The two sides of a stretch share the machine's speed, and a stall or a burst of noise spoils
/// only the stretch that it falls in.
inline evidence raced_percentile_evidence(const row_data& data, const std::vector<run_pair>& races,
                                          const error_rates& rates) {
  const double probability = data.percentile.value_or(1);
  std::vector<evidence> each_race;
  for (const run_pair& race : races) {
    const paired_values stretches{stretch_values(race.baseline->samples, probability),
                                  stretch_values(race.candidate->samples, probability)};
    each_race.push_back(median_evidence(stretches, data.policy, rates.alpha, rates.rows));
  }
  evidence joint = unanimous(each_race, rates.rows);
  joint.precise.advice = note_code::needs_samples;
  return counted_in(std::move(joint), race_stretch(probability));
}

inline evidence paired_percentile_evidence(const row_data& data, const error_rates& rates) {
  const std::vector<run_pair> pairs = match_pairs(data.baseline, data.candidate);
  if (needs_stretches(pairs, rates)) return raced_percentile_evidence(data, pairs, rates);
  const double probability = data.percentile.value_or(1);
  std::vector<run> before;
  std::vector<run> after;
  for (const run_pair& each : pairs) {
    before.push_back(*each.baseline);
    after.push_back(*each.candidate);
  }
  const std::size_t least =
      samples_for(probability, tuning::paired_beyond, tuning::least_for_maximum);
  const std::vector<run> old_groups = join_runs(before, after, least);
  const std::vector<run> new_groups = join_runs(after, before, least);
  const statistic::quantile percentile_of{probability};
  paired_values values;
  for (std::size_t i = 0; i < old_groups.size(); ++i) {
    const std::size_t opening = percentile_opening(
        (std::min)(old_groups[i].samples.size(), new_groups[i].samples.size()), probability);
    values.baseline.push_back(percentile_of(opening_of(old_groups[i].samples, opening)));
    values.candidate.push_back(percentile_of(opening_of(new_groups[i].samples, opening)));
  }
  return counted_in(median_evidence(values, data.policy, rates.alpha, rates.rows),
                    pairs.size() / values.size());
}

/// Why a percentile row cannot be judged, if it cannot.
inline std::optional<note> unfit_for_percentile(const row_data& data, const error_rates& rates) {
  const double probability = data.percentile.value_or(1);
  std::size_t fewest = whole_run;
  for (const auto* side : {&data.result->baseline, &data.result->candidate}) {
    if (!*side) continue;
    if (auto obstacle = percentile_obstacle((*side)->runs)) return obstacle;
    fewest = (std::min)(fewest, (*side)->samples.value_or(0));
  }
  std::size_t needed = least_side(probability);
  if (const auto pairs = match_pairs(data.baseline, data.candidate);
      needs_stretches(pairs, rates)) {
    for (const run_pair& each : pairs) fewest = (std::min)(fewest, each.baseline->samples.size());
    needed = fewest_for_median(rates.alpha) * race_stretch(probability);
  }
  if (fewest >= needed) return std::nullopt;
  return too_few_note(data.result->measured.name, needed);
}

/// All rows but the percentiles that the samples cannot give, which get a note that says why.
inline row_list without_unfit_percentiles(const row_list& rows, const error_rates& rates) {
  return rows_where(rows, [&](row_data& each) {
    auto unfit = each.percentile ? unfit_for_percentile(each, rates) : std::nullopt;
    if (unfit) each.result->notes.push_back(*unfit);
    return !unfit;
  });
}

}  // namespace benchjudge::detail
