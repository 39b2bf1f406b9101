#pragma once

#include <benchjudge/core/summary.hpp>
#include <benchjudge/history/detail/tuning.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

// Robust measures of the level and the noise of a stretch of a series.
namespace benchjudge::detail::trends {

using numbers = std::vector<double>;

/// The indices from `begin` up to, but without, `end`.
struct span {
  std::size_t begin = 0;
  std::size_t end = 0;

  [[nodiscard]] std::size_t size() const { return end - begin; }
};

/// Converts through a signed integer, which takes one instruction.
inline double real(std::size_t count) {
  return static_cast<double>(static_cast<std::ptrdiff_t>(count));
}

inline numbers slice(const numbers& y, span within) {
  return {y.data() + within.begin, y.data() + within.end};
}

inline double median_in(const numbers& y, span within) { return median_of(slice(y, within)); }

inline double mean_in(const numbers& y, span within) { return mean_of(slice(y, within)); }

/// A sample for an approximate median. Golden-ratio strides cannot align with a periodic series.
inline numbers thinned(const numbers& y, span within) {
  if (within.size() <= 2 * rough_sample) return slice(y, within);
  numbers sample(rough_sample);
  for (std::size_t i = 0; i < rough_sample; ++i) {
    constexpr std::uint64_t golden = 40503;  // In 65,536ths.
    sample[i] =
        y[within.begin + static_cast<std::size_t>(i * golden % 65536 * within.size() / 65536)];
  }
  return sample;
}

/// The size at which residuals are clipped, as in Huber's estimator.
inline double clip_limit(const numbers& residuals) {
  return clip_deviations * mad_of(thinned(residuals, {0, residuals.size()}), 0);
}

/// The values between the first and the last of `edges`, with outliers clipped to near the
/// lowest and the highest of the levels between them.
inline numbers clipped(const numbers& y, const std::vector<std::size_t>& edges) {
  numbers levels;
  numbers residuals = slice(y, {edges.front(), edges.back()});
  for (std::size_t i = 1; i < edges.size(); ++i) {
    const double level = levels.emplace_back(median_of(thinned(y, {edges[i - 1], edges[i]})));
    for (std::size_t t = edges[i - 1]; t < edges[i]; ++t) residuals[t - edges.front()] -= level;
  }
  const double limit = clip_limit(residuals);
  const auto [lowest, highest] = std::minmax_element(levels.begin(), levels.end());
  numbers x = slice(y, {edges.front(), edges.back()});
  for (double& value : x) value = std::clamp(value, *lowest - limit, *highest + limit);
  return x;
}

/// `x` less the mean of its side of `at`.
inline numbers step_residuals(numbers x, std::size_t at) {
  const double before = mean_in(x, {0, at});
  const double after = mean_in(x, {at, x.size()});
  for (std::size_t t = 0; t < x.size(); ++t) x[t] -= t < at ? before : after;
  return x;
}

inline double sum_of_squares(const numbers& residuals) {
  double sum = 0;
  for (const double each : residuals) sum += each * each;
  return sum;
}

/// The variance of a mean, times its length. It grows when neighbours are alike, as under drift.
/// It is the larger of what a moving-block bootstrap would give, and what the correlation of
/// neighbours implies, which short blocks understate. The residuals are from two fitted levels,
/// which take up two blocks' degrees of freedom.
inline double long_run_variance(const numbers& residuals, std::size_t longest_block) {
  const std::size_t count = residuals.size();
  const auto by_length = static_cast<std::size_t>(block_factor * std::sqrt(real(count)));
  const std::size_t block =
      (std::max)((std::min)({by_length, longest_block, count / 3}), std::size_t{1});
  double sum = 0;
  double squares = 0;
  double products = 0;
  for (std::size_t t = 0; t < count; ++t) {
    sum += residuals[t] - (t >= block ? residuals[t - block] : 0);
    if (t + 1 >= block) squares += sum * sum;
    if (t > 0) products += residuals[t] * residuals[t - 1];
  }
  const double plain = sum_of_squares(residuals);
  if (plain == 0) return 0;
  const double of_blocks = squares / real(count - block + 1) / real(block);
  const double correlation = std::clamp(products / plain, 0.0, most_correlation);
  const double of_neighbours = plain / real(count) * (1 + correlation) / (1 - correlation);
  return (std::max)(of_blocks, of_neighbours) * real(count) /
         (std::max)(real(count) - 2 * real(block), 1.0);
}

/// A size over its standard error, where either may be zero.
inline double z_of(double size, double variance) {
  constexpr double certain = 1e9;
  if (size == 0) return 0;
  return std::abs(size) < certain * std::sqrt(variance) ? std::abs(size) / std::sqrt(variance)
                                                        : certain;
}

/// The size above which a jump is far beyond the series' usual differences between neighbours.
inline double large_jump_of(const numbers& y) {
  numbers jumps;
  jumps.reserve(y.size());
  for (std::size_t t = 1; t < y.size(); ++t) jumps.push_back(std::abs(y[t] - y[t - 1]));
  const auto rank = static_cast<std::ptrdiff_t>(usual_jump_quantile * real(jumps.size() - 1));
  std::nth_element(jumps.begin(), jumps.begin() + rank, jumps.end());
  return large_jump_factor * *(jumps.begin() + rank);
}

}  // namespace benchjudge::detail::trends
