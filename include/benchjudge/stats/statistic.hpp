#pragma once

#include <benchjudge/core/summary.hpp>

#include <algorithm>
#include <cstddef>
#include <vector>

namespace benchjudge {
namespace detail {

/// A quantile lies `fraction` of the way from the sorted sample's element `index` to the next.
struct quantile_place {
  std::size_t index = 0;
  double fraction = 0;
};

inline quantile_place place_of_quantile(std::size_t count, double probability) {
  if (!is_finite(probability) || probability < 0 || probability > 1) {
    fail("statistic::quantile: the probability must lie between 0 and 1");
  }
  const double position = probability * static_cast<double>(count - 1);
  const auto index = static_cast<std::size_t>(position);
  return {index, position - static_cast<double>(index)};
}

}  // namespace detail

/// The statistics for which the bootstrap has a fast path. Each is also an ordinary callable.
namespace statistic {

struct mean_type {
  double operator()(const std::vector<double>& values) const {
    detail::require_samples(values, "statistic::mean");
    return detail::mean_of(values);
  }
};

/// Interpolated as in R's type 7 and NumPy's default.
struct quantile {
  double probability = 0.5;

  double operator()(std::vector<double> values) const {
    detail::require_samples(values, "statistic::quantile");
    const detail::quantile_place place = detail::place_of_quantile(values.size(), probability);
    const auto below = values.begin() + static_cast<std::ptrdiff_t>(place.index);
    std::nth_element(values.begin(), below, values.end());
    if (place.fraction <= 0) return *below;
    return *below + place.fraction * (*std::min_element(below + 1, values.end()) - *below);
  }
};

inline constexpr mean_type mean{};
inline constexpr quantile median{0.5};

}  // namespace statistic
}  // namespace benchjudge
