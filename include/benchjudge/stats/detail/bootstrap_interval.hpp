#pragma once

#include <benchjudge/core/interval.hpp>
#include <benchjudge/core/summary.hpp>
#include <benchjudge/stats/detail/contrast.hpp>
#include <benchjudge/stats/detail/t_test.hpp>

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

// From two sides' bootstrap distributions to an interval for their difference or ratio.
namespace benchjudge::detail {

/// What resampling found about one side. The default is the constant zero.
struct resampled_side {
  double point = 0;
  discrete_distribution replicates{{0, 1}};
  /// The number of independent runs or samples.
  double units = 2;
  /// How far the timer's rounding may have moved `point`.
  double rounding = 0;
  /// The smallest chance that `replicates` can resolve.
  double finest_chance = 0;
  /// Filled for BCa only.
  std::vector<double> jackknife;
};

/// How much of each side's error reaches the contrast, up to a common positive factor.
struct sensitivity {
  double to_a = -1;
  double to_b = 1;
};

inline sensitivity sensitivity_of(contrast kind, const resampled_side& a, const resampled_side& b) {
  // Measured against the spread, so that squares and cubes stay in range in any unit.
  const double to_a = kind == contrast::ratio ? b.point / a.point : 1;
  const double spread = to_a * (a.replicates.back().value - a.replicates.front().value) +
                        (b.replicates.back().value - b.replicates.front().value);
  return spread > 0 ? sensitivity{-to_a / spread, 1 / spread} : sensitivity{};
}

inline double scaled_variance(const resampled_side& side, double scale) {
  double mean = 0;
  double squares = 0;
  for (const atom& each : side.replicates) {
    const double offset = scale * (each.value - side.point);
    mean += each.weight * offset;
    squares += each.weight * offset * offset;
  }
  return (std::max)(squares - mean * mean, 0.0);
}

/// The normal deviate whose percentiles reach as far as Welch's t interval does. Plain percentiles
/// are too narrow for small samples (Hesterberg, 2015, the expanded percentile interval).
inline double expanded_deviate(const resampled_side& a, const resampled_side& b,
                               const sensitivity& scale, double confidence) {
  const double plain_a = scaled_variance(a, scale.to_a);
  const double plain_b = scaled_variance(b, scale.to_b);
  const double upper = (1 + confidence) / 2;
  if (plain_a + plain_b <= 0) return normal_quantile(upper);
  const double of_a = plain_a / (plain_a + plain_b) * a.units / (a.units - 1);
  const double of_b = plain_b / (plain_a + plain_b) * b.units / (b.units - 1);
  const variance_estimate both = welch_satterthwaite({of_a, a.units - 1}, {of_b, b.units - 1});
  return t_quantile(upper, both.degrees) * std::sqrt(both.variance);
}

/// BCa's acceleration, from the skew of the jackknife (Efron and Tibshirani, 1993, 15.36).
inline double acceleration_of(const resampled_side& a, const resampled_side& b,
                              const sensitivity& scale) {
  double squares = 0;
  double cubes = 0;
  const auto add = [&](const std::vector<double>& jackknife, double factor) {
    if (jackknife.empty()) return;
    const double mean = mean_of(jackknife);
    const auto count = static_cast<double>(jackknife.size());
    for (const double value : jackknife) {
      const double influence = factor * (mean - value) * (count - 1) / count;
      squares += influence * influence;
      cubes += influence * influence * influence;
    }
  };
  add(a.jackknife, scale.to_a);
  add(b.jackknife, scale.to_b);
  const double divisor = 6 * squares * std::sqrt(squares);
  return divisor > 0 ? cubes / divisor : 0;
}

/// The percentile interval, or the BCa interval where the sides carry a jackknife.
inline std::optional<interval> bootstrap_interval(contrast kind, const resampled_side& a,
                                                  const resampled_side& b, double confidence) {
  const double point = contrast_of(kind, a.point, b.point);
  const sensitivity scale = sensitivity_of(kind, a, b);
  const double deviate = expanded_deviate(a, b, scale, confidence);
  const double acceleration = acceleration_of(a, b, scale);
  double bias = 0;
  if (!b.jackknife.empty()) {
    const double below = contrast_distribution(kind, a.replicates, b.replicates).mid_weight(point);
    if (below <= 0 || below >= 1) return std::nullopt;
    bias = normal_quantile(below);
  }
  const auto bound = [&](double sign) -> std::optional<double> {
    const double reach = bias + sign * deviate;
    if (acceleration * reach >= 1) return std::nullopt;
    const double chance = normal_cdf(bias + reach / (1 - acceleration * reach));
    if ((std::min)(chance, 1 - chance) < b.finest_chance) return std::nullopt;
    return contrast_distribution(kind, shifted(a.replicates, -sign * a.rounding),
                                 shifted(b.replicates, sign * b.rounding))
        .value_at(chance);
  };
  const std::optional<double> low = bound(-1);
  const std::optional<double> high = bound(1);
  if (!low || !high || *low >= *high) return std::nullopt;
  return interval{(std::min)(*low, point), (std::max)(*high, point)};
}

}  // namespace benchjudge::detail
