#pragma once

#include <benchjudge/core/run.hpp>
#include <benchjudge/core/summary.hpp>
#include <benchjudge/stats/radix_sort.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <vector>

// Reduces each run to a few figures. `sign` is 1 where lower is better, and -1 where higher is.
namespace benchjudge::detail {

struct run_figures {
  std::optional<double> fastest;
  std::optional<double> median;
  /// Without the worst sample, where that and the count are known.
  std::optional<double> mean;
  /// With it.
  std::optional<double> raw_mean;
  /// The sampling variances of the median and the mean, where the run tells them.
  double median_variance = 0;
  double mean_variance = 0;
};

/// The average of the first, and of the last, value of every `drawn` of the ordered values.
struct expected_ends {
  double first = 0;
  double last = 0;

  expected_ends(const std::vector<double>& ordered, std::size_t drawn) {
    const std::size_t count = ordered.size();
    double chance = static_cast<double>(drawn) / static_cast<double>(count);
    for (std::size_t i = 0; i + drawn <= count && chance > 1e-20; ++i) {
      first += chance * ordered[i];
      last += chance * ordered[count - 1 - i];
      if (i + drawn < count)
        chance *= static_cast<double>(count - i - drawn) / static_cast<double>(count - i - 1);
    }
  }
};

/// The best and the worst sample depend on how many there are. So each is what `common_count` of
/// the samples would give on average, which makes runs of different lengths comparable.
inline run_figures figures_of_samples(const std::vector<double>& samples, double sign,
                                      std::size_t common_count) {
  std::vector<double> ordered = samples;
  radix_sort(ordered);
  const auto count = static_cast<double>(ordered.size());
  run_figures figures;
  figures.median = quantile_of_sorted(ordered, 0.5);
  // The interquartile range is 1.349 deviations, and a median's error 1.253 times a mean's.
  const double spread = quantile_of_sorted(ordered, 0.75) - quantile_of_sorted(ordered, 0.25);
  figures.median_variance = std::pow(spread * 1.253 / 1.349, 2) / count;

  if (sign < 0) std::reverse(ordered.begin(), ordered.end());
  const bool starts_worst = samples.front() == ordered.back() && samples.front() != ordered.front();
  // Rates are averaged as times, since slow samples weigh little in a plain mean of rates.
  const bool as_times = sign < 0 && ordered.back() > 0;
  const auto convert = [&](double value) { return as_times ? 1 / value : value; };
  std::transform(ordered.begin(), ordered.end(), ordered.begin(), convert);

  const std::size_t drawn = (std::min)(ordered.size(), (std::max)(common_count, std::size_t{3}));
  const expected_ends ends(ordered, drawn);
  const auto kept = static_cast<double>(drawn) - 1;
  double raw_mean = mean_of(ordered);
  const double mean = drawn > 2 ? raw_mean + (raw_mean - ends.last) / kept : raw_mean;
  // A cold first call comes once a run, however long the run is.
  if (starts_worst && drawn > 2) raw_mean = mean + (ordered.back() - mean) / (kept + 1);
  if (drawn > 2) ordered.pop_back();
  figures.fastest = convert(ends.first);
  figures.mean = convert(mean);
  figures.raw_mean = convert(raw_mean);
  figures.mean_variance = variance_of(ordered) / count / (as_times ? std::pow(mean, 4) : 1);
  return figures;
}

inline run_figures figures_of_report(const reported_summary& given, double sign) {
  run_figures figures;
  figures.median = given.median;
  figures.mean = given.mean;
  figures.raw_mean = given.mean;
  const auto count = static_cast<double>(given.count.value_or(0));
  double squares = std::pow(given.deviation.value_or(0), 2) * (count - 1);
  const std::optional<double>& worst = sign > 0 ? given.max : given.min;
  if (given.mean && worst && count > 2) {
    const double rest = (count * *given.mean - *worst) / (count - 1);
    if (rest > 0) {
      figures.mean = rest;
      squares -= (*worst - *given.mean) * (*worst - rest);
    }
  }
  if (count > 1 && squares > 0) figures.mean_variance = squares / (count - 1) / count;
  figures.median_variance = figures.mean_variance;
  return figures;
}

inline run_figures figures_of_run(const run& each, double sign, std::size_t common_count) {
  return each.samples.empty() ? figures_of_report(each.reported, sign)
                              : figures_of_samples(each.samples, sign, common_count);
}

/// One stall is noise, but a worst sample counts as far as every run of the side repeats it.
inline void restore_recurring_worst(std::vector<run_figures>& runs) {
  std::optional<double> least;
  for (const run_figures& each : runs) {
    const double share = each.mean.value_or(0) > 0 ? *each.raw_mean / *each.mean - 1 : 0;
    if (!least || std::abs(share) < std::abs(*least)) least = share;
  }
  for (run_figures& each : runs) {
    if (each.mean) *each.mean *= 1 + least.value_or(0);
  }
}

}  // namespace benchjudge::detail
