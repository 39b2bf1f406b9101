#pragma once

#include <benchjudge/core/summary.hpp>
#include <benchjudge/stats/detail/t_test.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

// The circular block bootstrap of a mean (Politis and Romano, 1992). It draws blocks of
// neighbouring values, so a stretch of slow ones counts as the one event that it is. A resample's
// mean is that of n / L independent blocks, and its variance is therefore computed instead of
// sampled.
namespace benchjudge::detail {

/// Twice Carlstein's (1986) rule for neighbours of correlation r, (2r / (1 - r^2))^(2/3) n^(1/3):
/// his gives the closest variance, but one that is too low for a test. It is 1 for values that do
/// not follow their neighbours. Three blocks are the fewest whose scatter says anything.
inline std::size_t block_length(const std::vector<double>& centred) {
  double squares = 0;
  double products = 0;
  for (std::size_t i = 0; i < centred.size(); ++i) {
    squares += centred[i] * centred[i];
    if (i > 0) products += centred[i] * centred[i - 1];
  }
  if (products <= 0) return 1;
  const double r = products / squares;
  const auto count = static_cast<double>(centred.size());
  const double length = 2 * std::cbrt(std::pow(2 * r / (1 - r * r), 2) * count);
  return static_cast<std::size_t>(std::clamp(std::round(length), 1.0, count / 3));
}

/// The variance of the mean of three values or more, given in the order of time. For blocks of one
/// it is the usual s^2 / n. Overlapping blocks have 1.5 times the degrees of freedom of separate
/// ones (Meketon and Schmeiser, 1984).
inline variance_estimate block_bootstrap(std::vector<double> values) {
  const double mean = mean_of(values);
  for (double& value : values) value -= mean;
  const std::size_t length = block_length(values);
  double block = 0;
  for (std::size_t i = 0; i < length; ++i) block += values[i];
  double squares = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    squares += block * block;
    block += values[(i + length) % values.size()] - values[i];
  }
  const auto n = static_cast<double>(values.size());
  const auto each = static_cast<double>(length);
  return {squares / (n * each * (n - each)), (std::min)(n - 1, 1.5 * (n / each - 1))};
}

}  // namespace benchjudge::detail
