#pragma once

#include <benchjudge/core/detail/samples.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

namespace benchjudge {

/// The descriptive figures of one or more samples. Durations are in seconds.
struct summary {
  std::size_t count = 0;
  double min = 0;
  double max = 0;
  double mean = 0;
  double median = 0;
  /// Standard deviation, dividing by n - 1; 0 for one sample.
  double deviation = 0;
  /// Median absolute deviation from the median, unscaled.
  double mad = 0;
  /// Total operations over total time; 0 when no time passed.
  double ops_per_second = 0;
};

namespace detail {

inline double quantile_of_sorted(const std::vector<double>& sorted, double probability) {
  const double position = probability * static_cast<double>(sorted.size() - 1);
  const auto below = static_cast<std::size_t>(position);
  if (below + 1 >= sorted.size()) return sorted.back();
  const double fraction = position - static_cast<double>(below);
  return sorted[below] + fraction * (sorted[below + 1] - sorted[below]);
}

inline std::vector<double> sorted(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return values;
}

inline double median_of(std::vector<double> values) {
  const auto middle = values.begin() + static_cast<std::ptrdiff_t>((values.size() - 1) / 2);
  std::nth_element(values.begin(), middle, values.end());
  if (values.size() % 2 == 1) return *middle;
  return *middle + (*std::min_element(middle + 1, values.end()) - *middle) / 2;
}

/// Summed as offsets from the first value, so that equal values give exactly that value.
inline double mean_of(const std::vector<double>& values) {
  double offsets = 0;
  for (const double value : values) offsets += value - values.front();
  return values.front() + offsets / static_cast<double>(values.size());
}

/// Divides by n - 1; 0 for one value.
inline double variance_of(const std::vector<double>& values) {
  if (values.size() < 2) return 0;
  const double mean = mean_of(values);
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  return squares / static_cast<double>(values.size() - 1);
}

/// Turns the median absolute deviation of normal values into their standard deviation.
inline constexpr double mad_to_deviation = 1.4826;

inline double mad_of(std::vector<double> values, double median) {
  for (double& value : values) value = std::abs(value - median);
  return median_of(std::move(values));
}

/// `calls` gives the calls timed in each sample, or is empty when all samples weigh the same.
inline summary summary_of(const std::vector<double>& samples, const std::vector<double>& calls) {
  summary result;
  result.count = samples.size();
  result.min = *std::min_element(samples.begin(), samples.end());
  result.max = *std::max_element(samples.begin(), samples.end());
  result.mean = mean_of(samples);
  result.median = median_of(samples);
  result.deviation = std::sqrt(variance_of(samples));
  result.mad = mad_of(samples, result.median);
  double operations = 0;
  double seconds = 0;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const double weight = calls.empty() ? 1 : calls[i];
    operations += weight;
    seconds += weight * samples[i];
  }
  result.ops_per_second = seconds > 0 ? operations / seconds : 0;
  return result;
}

}  // namespace detail

/// Summarises any range of numbers or durations. An empty range or a NaN is an error.
template <class Range, std::enable_if_t<detail::is_sample_range<Range>, int> = 0>
summary summarize(const Range& samples) {
  return detail::summary_of(detail::to_samples(samples, "summarize"), {});
}

/// The quantile at `probability` (0 to 1), interpolated as in R's type 7 and NumPy's default.
template <class Range>
double quantile(const Range& samples, double probability) {
  if (!detail::is_finite(probability) || probability < 0 || probability > 1) {
    detail::fail("quantile: the probability must lie between 0 and 1");
  }
  return detail::quantile_of_sorted(detail::sorted(detail::to_samples(samples, "quantile")),
                                    probability);
}

}  // namespace benchjudge
