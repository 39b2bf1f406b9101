#pragma once

#include <benchjudge/compare/detail/runs/figure_test.hpp>
#include <benchjudge/compare/detail/runs_needed.hpp>
#include <benchjudge/stats/bootstrap.hpp>
#include <benchjudge/stats/mann_whitney.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

// Two plain lists, which show no noise between runs. Their samples are taken as independent.
namespace benchjudge::detail {

/// The change of a quantile, with the bootstrap's intervals and no p-value yet.
inline evidence quantile_of_samples(const std::vector<double>& before,
                                    const std::vector<double>& after, statistic::quantile quantile,
                                    const error_rates& rates) {
  evidence found;
  found.baseline = quantile(before);
  found.difference = quantile(after) - found.baseline;
  found.reasoning.used = method::bare_samples;
  const auto bounds_at = [&, level = found.baseline](double alpha) {
    const bootstrap_options options{1 - alpha};
    const auto ratio =
        level > 0 ? bootstrap_ratio(before, after, quantile, options).interval : std::nullopt;
    return ratio ? interval{(ratio->low - 1) * level, (ratio->high - 1) * level}
                 : bootstrap_difference(before, after, quantile, options).interval;
  };
  found.bounds = bounds_at(rates.alpha);
  found.joint_bounds =
      rates.joint_level() < rates.alpha ? bounds_at(rates.joint_level()) : found.bounds;
  return found;
}

/// The p-value is the one that the bootstrap's interval implies.
inline evidence percentile_of_samples(const row_data& data, const error_rates& rates) {
  const std::vector<double>& before = data.baseline.runs->front().samples;
  const std::vector<double>& after = data.candidate.runs->front().samples;
  evidence found = quantile_of_samples(before, after, {data.percentile.value_or(1)}, rates);
  found.statistic = figure::percentile;
  found.precise = {note_code::needs_samples, (std::min)(before.size(), after.size())};
  if (!found.bounds) return found;
  const double error = found.precise.error = error_of_interval(*found.bounds, rates.alpha);
  set_p_value(found, std::exp(-std::pow(found.difference / error, 2) / 2), rates.rows);
  doubt_timer(found, timer_step(data), data.policy);
  return found;
}

/// Welch's test on the means. Each list loses one worst sample for every `fewest` that it holds,
/// since a longer one reaches further into its tail. A few slow samples give a t near the root of
/// their number, so it takes about five of them to be a tail.
inline evidence mean_of_samples(const std::vector<double>& before, const std::vector<double>& after,
                                double sign, const error_rates& rates) {
  const std::size_t fewest = (std::min)(before.size(), after.size());
  const auto mean_of_list = [&](const std::vector<double>& samples) {
    std::vector<double> kept = sorted(samples);
    if (sign < 0) std::reverse(kept.begin(), kept.end());
    // The last one goes in `figures_of_samples`.
    if (fewest > 2) kept.resize(kept.size() + 1 - (kept.size() + fewest / 2) / fewest);
    return figures_of_samples(kept, sign, whole_run).mean.value_or(run_figure{});
  };
  const run_figure from = mean_of_list(before);
  const run_figure to = mean_of_list(after);
  evidence found;
  found.statistic = figure::mean;
  found.baseline = from.value;
  found.difference = to.value - found.baseline;
  const double error = std::sqrt(from.variance + to.variance);
  if (error <= 0 || fewest < 3) return found;
  const auto degrees = static_cast<double>(fewest - 2);
  const double half_width = -t_quantile(rates.alpha / 2, degrees) * error;
  found.bounds = interval{found.difference - half_width, found.difference + half_width};
  set_p_value(found, two_sided_p(found.difference / error, degrees),
              tuning::bare_tail_parts * rates.rows);
  return found;
}

/// Mann-Whitney says whether the sides differ, and the bootstrap by how much.
inline void add_sample_evidence(row_data& data, const error_rates& rates) {
  const std::vector<double>& before = data.baseline.runs->front().samples;
  const std::vector<double>& after = data.candidate.runs->front().samples;
  data.found = {quantile_of_samples(before, after, statistic::median, rates),
                mean_of_samples(before, after, data.policy.worsening(1), rates)};
  evidence& typical = data.found.front();
  const mann_whitney_result test = mann_whitney(before, after);
  data.result->mann_whitney_p = test.p_value;
  data.result->cliffs_delta = test.cliffs_delta;
  set_p_value(typical, test.p_value, rates.rows);
  // Enough for Mann-Whitney to reach the level, and for the bootstrap to bound a median.
  std::size_t enough = 1;
  while (smallest_mann_whitney_p(enough, enough) >= rates.row_level() ||
         std::pow(0.5, static_cast<double>(enough)) > rates.alpha) {
    ++enough;
  }
  for (evidence& each : data.found) {
    each.reasoning.used = method::bare_samples;
    each.precise = {note_code::needs_samples, (std::min)(before.size(), after.size()), enough,
                    error_of_interval(each.bounds.value_or(interval{}), rates.alpha)};
  }
  const double step = timer_step(data);
  const double least_p = smallest_mann_whitney_p(before.size(), after.size());
  const bool is_flat =
      constant_value(data.result->baseline) && constant_value(data.result->candidate);
  if (is_flat && typical.difference != 0) {
    typical.bounds = interval{typical.difference - step, typical.difference + step};
  }
  doubt_timer(typical, step, data.policy);
  if (is_flat && typical.difference == 0 && step > 0) {
    typical.doubts.push_back(text_note(note_code::timer_resolution));
  } else if (least_p >= rates.row_level() && !typical.is_within(data.policy)) {
    typical.doubts.push_back(count_note(note_code::too_few_samples, enough, least_p));
  }
}

inline void estimate_bare_samples(const row_list& rows, analysis& shared) {
  const auto is_bare = [](const side_view& side) {
    const run& first = side.runs->front();
    return side.runs->size() == 1 && !first.samples.empty() &&
           side.source->processes()[first.process_index].bare;
  };
  const row_list bare = rows_where(rows, [&](const row_data& each) {
    return is_bare(each.baseline) && is_bare(each.candidate);
  });
  for (row_data* each : bare) {
    if (each->percentile) {
      each->found = {percentile_of_samples(*each, shared.rates)};
    } else {
      add_sample_evidence(*each, shared.rates);
    }
  }
  if (!bare.empty()) shared.notes.push_back(text_note(note_code::independent_samples));
}

}  // namespace benchjudge::detail
