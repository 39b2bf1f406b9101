#pragma once

#include <benchjudge/compare/detail/tuning.hpp>
#include <benchjudge/compare/result.hpp>
#include <benchjudge/core/summary.hpp>
#include <benchjudge/stats/detail/radix_sort.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

// Reduces each run to a few figures. `sign` is 1 where lower is better, and -1 where higher is.
// There is one rule for stalls: a run's worst sample is left out, and counts only as far as it
// recurs in other runs.
namespace benchjudge::detail {

struct run_figure {
  double value = 0;
  /// The same with the run's worst sample left in.
  double with_worst = 0;
  /// The sampling variance, where the run gives it.
  double variance = 0;

  /// By what share the worst sample moves the figure.
  [[nodiscard]] double worst_share() const { return value > 0 ? with_worst / value - 1 : 0; }
};

struct run_figures {
  std::optional<run_figure> fastest;
  std::optional<run_figure> median;
  std::optional<run_figure> mean;
  std::optional<run_figure> percentile;
  std::size_t process_index = 0;

  [[nodiscard]] const std::optional<run_figure>& of(figure statistic) const {
    if (statistic == figure::percentile) return percentile;
    return statistic == figure::mean ? mean : statistic == figure::fastest ? fastest : median;
  }
};

/// An `opening` that leaves every run whole.
inline constexpr std::size_t whole_run = ~std::size_t{0};

/// What a run of `count` samples would have measured: the first of them or, where they were saved
/// in order of size, evenly spaced ones.
inline std::vector<double> opening_of(const std::vector<double>& samples, std::size_t count) {
  if (count >= samples.size()) return samples;
  const bool by_size = std::is_sorted(samples.begin(), samples.end()) ||
                       std::is_sorted(samples.rbegin(), samples.rend());
  std::vector<double> taken(count);
  for (std::size_t i = 0; i < count; ++i) {
    taken[i] = samples[by_size ? (2 * i + 1) * samples.size() / (2 * count) : i];
  }
  return taken;
}

/// The fastest sample and the mean depend on a run's length, so they come from its `opening`.
inline run_figures figures_of_samples(const std::vector<double>& samples, double sign,
                                      std::size_t opening) {
  std::vector<double> ordered = samples;
  radix_sort(ordered);
  run_figures figures;
  const double median = quantile_of_sorted(ordered, 0.5);
  // The interquartile range is 1.349 deviations, and a median's error 1.253 times a mean's.
  const double spread = quantile_of_sorted(ordered, 0.75) - quantile_of_sorted(ordered, 0.25);
  figures.median = {median, median,
                    std::pow(spread * 1.253 / 1.349, 2) / to_number(ordered.size())};

  if (opening < samples.size()) {
    ordered = opening_of(samples, opening);
    radix_sort(ordered);
  }
  if (sign < 0) std::reverse(ordered.begin(), ordered.end());
  figures.fastest = {ordered.front(), ordered.front(), figures.median->variance};
  // Rates are averaged as times, since slow samples weigh little in a plain mean of rates.
  const bool as_times = sign < 0 && ordered.size() > 1 && ordered.back() > 0;
  const auto convert = [&](double value) { return as_times ? 1 / value : value; };
  std::transform(ordered.begin(), ordered.end(), ordered.begin(), convert);
  const double with_worst = convert(mean_of(ordered));
  const double count = to_number(ordered.size());
  if (ordered.size() > 2) ordered.pop_back();
  const double mean = mean_of(ordered);
  figures.mean = {convert(mean), with_worst,
                  variance_of(ordered) / count / (as_times ? std::pow(mean, 4) : 1)};
  return figures;
}

inline run_figures figures_of_report(const reported_summary& given, double sign) {
  const double count = to_number(given.count.value_or(0));
  const double with_worst = given.mean.value_or(0);
  double mean = with_worst;
  double squares = std::pow(given.deviation.value_or(0), 2) * (count - 1);
  const std::optional<double>& worst = sign > 0 ? given.max : given.min;
  if (given.mean && worst && count > 2 && count * mean > *worst) {
    mean = (count * mean - *worst) / (count - 1);
    squares -= (*worst - with_worst) * (*worst - mean);
  }
  const double variance = count > 1 && squares > 0 ? squares / (count - 1) / count : 0;
  run_figures figures;
  if (given.median) figures.median = {*given.median, *given.median, variance};
  if (given.mean) figures.mean = {mean, with_worst, variance};
  return figures;
}

inline run_figures figures_of_run(const run& each, double sign, std::size_t opening) {
  return each.samples.empty() ? figures_of_report(each.reported, sign)
                              : figures_of_samples(each.samples, sign, opening);
}

/// The percentile of two samples or more. Its rank is binomial, so the quantiles two deviations of
/// rank to either side are four standard errors apart (McKean and Schrader, 1984).
inline run_figure percentile_figure(std::vector<double> samples, double probability, double sign) {
  radix_sort(samples);
  const double with_worst = quantile_of_sorted(samples, probability);
  samples.erase(sign > 0 ? samples.end() - 1 : samples.begin());
  const double reach = 2 * std::sqrt(probability * (1 - probability) / to_number(samples.size()));
  const double spread = quantile_of_sorted(samples, (std::min)(probability + reach, 1.0)) -
                        quantile_of_sorted(samples, (std::max)(probability - reach, 0.0));
  return {quantile_of_sorted(samples, probability), with_worst, std::pow(spread / 4, 2)};
}

/// The `worst_share` that recurs, and so is no stall. Both sides share it: a cap for each side
/// would shift all of that side's runs alike, and look like a change.
inline double recurring_worst(const std::vector<run_figures>& baseline,
                              const std::vector<run_figures>& candidate, figure statistic) {
  std::vector<double> shares;
  for (const auto* side : {&baseline, &candidate}) {
    for (const run_figures& each : *side) {
      shares.push_back(std::abs(each.of(statistic).value_or(run_figure{}).worst_share()));
    }
  }
  const std::size_t runs = (std::min)(baseline.size(), candidate.size());
  if (runs < tuning::enough_runs) return 0;
  const double reaching = (std::max)(tuning::recurring_share * to_number(runs), 2.0);
  return sorted(shares)[shares.size() - static_cast<std::size_t>(reaching)];
}

/// The average of log(mean / median) over the runs, less one stall. A slow process raises both
/// figures alike, so this holds little of the noise between runs. It needs positive figures.
inline std::optional<double> tail_weight(const std::vector<run_figures>& runs, double sign) {
  std::vector<double> weights;
  double stall = 0;
  for (const run_figures& each : runs) {
    const double median = each.median.value_or(run_figure{}).value;
    const run_figure mean = each.mean.value_or(run_figure{});
    if (median <= 0 || mean.with_worst <= 0 || mean.value <= 0) return std::nullopt;
    weights.push_back(sign * std::log(mean.with_worst / median));
    stall = (std::max)(stall, sign * std::log1p(mean.worst_share()));
  }
  return mean_of(sorted(std::move(weights))) - stall / to_number(runs.size());
}

}  // namespace benchjudge::detail
