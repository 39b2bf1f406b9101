#pragma once

#include <benchjudge/compare/detail/percentiles/groups.hpp>
#include <benchjudge/compare/detail/runs/timer_step.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

// The figures of a row's runs as costs: on a scale where larger is worse and changes are relative.
namespace benchjudge::detail {

/// Logarithms, unless a value is zero or negative; then shares of the row's size.
struct cost_scale {
  double sign = 1;
  std::optional<double> linear_size;

  [[nodiscard]] double cost(double value) const {
    return sign * (linear_size ? value / *linear_size : std::log(value));
  }
  [[nodiscard]] double value(double cost) const {
    return linear_size ? sign * cost * *linear_size : std::exp(sign * cost);
  }
  /// How much of the metric's unit one of cost is, near `value`.
  [[nodiscard]] double slope(double value) const { return linear_size.value_or(value); }
  [[nodiscard]] double relative(double change) const {
    constexpr double widest = 300;  // Keeps a hopeless interval finite.
    return linear_size ? sign * change : std::expm1(sign * std::clamp(change, -widest, widest));
  }
};

struct side_costs {
  std::vector<double> by_run;
  /// The process of each of those.
  std::vector<std::size_t> processes;
  std::vector<double> rising;
  /// Rising too, with every stall left in, to tell how common stalls are.
  std::vector<double> raw;
  /// What the scatter within a typical run gives its figure.
  double sampling_variance = 0;

  [[nodiscard]] double count() const { return static_cast<double>(rising.size()); }
};

/// One figure of every run of a row.
struct figure_costs {
  figure statistic = figure::median;
  cost_scale scale;
  side_costs baseline;
  side_costs candidate;
  /// Oldest first.
  std::vector<double> history;
  /// The timer's, in the metric's unit, and what it adds to the variance of the sides' difference.
  double step = 0;
  double step_variance = 0;
  /// How much more one side's medians scatter only because its runs are shorter.
  double uneven_scatter = 0;
  /// The candidate's `tail_weight` less the baseline's; 0 where that is unknown.
  double tail_growth = 0;

  /// The variance of the sides' difference, for runs of variance 1.
  [[nodiscard]] double per_run() const { return 1 / baseline.count() + 1 / candidate.count(); }
  [[nodiscard]] std::size_t fewest_runs() const {
    return (std::min)(baseline.rising.size(), candidate.rising.size());
  }
};

inline std::size_t longest_run(const std::vector<run>& runs) {
  std::size_t longest = 1;
  for (const run& each : runs) {
    const std::size_t given = each.reported.count.value_or(whole_run);
    longest = (std::max)(longest, each.samples.empty() ? given : each.samples.size());
  }
  return longest;
}

/// A percentile row has that one figure, which batches and runs that are too short lack.
inline run_figures figures_for_row(const row_data& data, const run& each, std::size_t opening) {
  const double sign = data.policy.worsening(1);
  run_figures figures;
  if (!data.percentile) {
    figures = figures_of_run(each, sign, opening);
  } else if (each.samples.size() >= least_group(*data.percentile) && !is_batched(each)) {
    figures.percentile =
        percentile_figure(opening_of(each.samples, percentile_opening(opening, *data.percentile)),
                          *data.percentile, sign);
  }
  figures.process_index = each.process_index;
  return figures;
}

/// Of the runs that have the figure. Each gets its worst sample back, up to the share `recurring`.
inline side_costs costs_of_runs(const std::vector<run_figures>& runs, figure statistic,
                                const cost_scale& scale, double recurring) {
  side_costs costs;
  std::vector<double> variances;
  for (const run_figures& each : runs) {
    const std::optional<run_figure>& given = each.of(statistic);
    if (!given || (!scale.linear_size && given->value <= 0)) continue;
    const double worst = given->worst_share();
    costs.by_run.push_back(
        scale.cost(given->value * (1 + std::clamp(worst, -recurring, recurring))));
    costs.processes.push_back(each.process_index);
    costs.raw.push_back(scale.cost(worst > -1 ? given->with_worst : given->value));
    variances.push_back(given->variance / std::pow(scale.slope(given->value), 2));
  }
  costs.rising = sorted(costs.by_run);
  std::sort(costs.raw.begin(), costs.raw.end());
  if (!variances.empty()) costs.sampling_variance = median_of(std::move(variances));
  return costs;
}

inline cost_scale scale_for(const std::vector<run_figures>& runs, double sign) {
  interval range{1, 0};
  for (const run_figures& each : runs) {
    for (const auto& given : {each.fastest, each.median, each.mean, each.percentile}) {
      if (!given) continue;
      range = {(std::min)(range.low, given->value), (std::max)(range.high, std::abs(given->value))};
    }
  }
  if (range.low > 0) return {sign, std::nullopt};
  return {sign, range.high > 0 ? range.high : 1};
}

/// Those that every run of both sides has, the typical one first.
inline std::vector<figure> shared_figures(const std::vector<run_figures>& runs, bool are_single) {
  if (runs.front().percentile) return {figure::percentile};
  const auto all = [&](auto has) { return std::all_of(runs.begin(), runs.end(), has); };
  if (!all([](const run_figures& each) { return each.median.has_value(); })) return {figure::mean};
  std::vector<figure> shared{figure::median};
  const auto is_flat = [](const run_figures& each) {
    return !each.mean || !each.median ||
           std::abs(each.mean->value - each.median->value) <= 1e-12 * each.mean->value;
  };
  if (are_single || all(is_flat)) return shared;
  if (tuning::tests_fastest &&
      all([](const run_figures& each) { return each.fastest && each.fastest->value > 0; })) {
    shared.push_back(figure::fastest);
  }
  if (tuning::tests_mean && all([](const run_figures& each) { return each.mean.has_value(); })) {
    shared.push_back(figure::mean);
  }
  return shared;
}

inline std::vector<figure_costs> costs_of_row(const row_data& data,
                                              const std::vector<run>& old_runs,
                                              const std::vector<run>& new_runs) {
  const double sign = data.policy.worsening(1);
  const std::size_t old_length = longest_run(old_runs);
  const std::size_t new_length = longest_run(new_runs);
  const std::size_t shorter = (std::min)(old_length, new_length);
  // A run of one value may be an average, which cannot be compared with a cold first call.
  const std::size_t opening = shorter > 1 ? shorter : whole_run;
  const auto figures_of_side = [&](const std::vector<run>& runs, std::size_t length) {
    std::vector<run_figures> figures;
    figures.reserve(runs.size());
    for (const run& each : runs) figures.push_back(figures_for_row(data, each, length));
    return figures;
  };
  std::vector<run_figures> before = figures_of_side(old_runs, opening);
  std::vector<run_figures> after = figures_of_side(new_runs, opening);
  std::vector<run_figures> past;
  for (const run* each : data.history) past.push_back(figures_for_row(data, *each, opening));
  std::vector<run_figures> both = before;
  both.insert(both.end(), after.begin(), after.end());

  figure_costs common;
  common.scale = scale_for(both, sign);
  common.step = timer_step(data);
  if (data.fewest_runs() >= tuning::enough_runs) {
    // A tail that only the candidate's later samples show is no regression, but is a doubt.
    const auto new_tail =
        tail_weight(new_length > opening ? figures_of_side(new_runs, whole_run) : after, sign);
    const auto old_tail = tail_weight(before, sign);
    if (old_tail && new_tail) common.tail_growth = *new_tail - *old_tail;
  }
  const std::vector<figure> shared = shared_figures(both, shorter == 1);
  for (auto* side : {&before, &after}) {  // One side may give only medians, and the other means.
    for (run_figures& each : *side) each.mean = each.mean ? each.mean : each.median;
  }
  const double unevenness = 1 - std::sqrt(static_cast<double>(shorter) /
                                          static_cast<double>((std::max)(old_length, new_length)));
  std::vector<figure_costs> figures(shared.size(), common);
  for (std::size_t i = 0; i < shared.size(); ++i) {
    figure_costs& costs = figures[i];
    const cost_scale& scale = costs.scale;
    const figure statistic = costs.statistic = shared[i];
    const double recurring = recurring_worst(before, after, statistic);
    costs.baseline = costs_of_runs(before, statistic, scale, recurring);
    costs.candidate = costs_of_runs(after, statistic, scale, recurring);
    if (!past.empty()) costs.history = costs_of_runs(past, statistic, scale, recurring).by_run;
    // Half a step does not average out over runs. In a mean of unequal samples it does.
    if (statistic == figure::mean && shared.size() > 1) costs.step = 0;
    const double middle = (costs.baseline.rising.front() + costs.candidate.rising.front()) / 2;
    costs.step_variance = std::pow(costs.step / 2 / scale.slope(scale.value(middle)), 2);
  }
  figure_costs& typical = figures.front();
  typical.uneven_scatter = unevenness * std::sqrt((std::max)(typical.baseline.sampling_variance,
                                                             typical.candidate.sampling_variance));
  return figures;
}

inline std::vector<figure_costs> costs_of_row(const row_data& data) {
  const std::vector<run>& before = *data.baseline.runs;
  const std::vector<run>& after = *data.candidate.runs;
  if (!data.percentile) return costs_of_row(data, before, after);
  const std::size_t least = least_group(*data.percentile);
  return costs_of_row(data, join_runs(before, before, least), join_runs(after, after, least));
}

}  // namespace benchjudge::detail
