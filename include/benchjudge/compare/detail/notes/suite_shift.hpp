#pragma once

#include <benchjudge/compare/detail/runs/figure_test.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

// Names what the benchmarks did together: a fixed time added to each call, or a common factor.
namespace benchjudge::detail {

/// One benchmark's typical time, how it changed, and the standard error of that; in seconds.
struct timed_change {
  double baseline = 0;
  double difference = 0;
  double error = 0;
};

/// Weighted least squares for difference = overhead + factor * baseline. Points can be taken out
/// again, which the jackknife needs.
struct overhead_fit {
  double weights = 0;
  double x = 0;
  double y = 0;
  double xx = 0;
  double xy = 0;

  void add(const timed_change& point, double weight) {
    weights += weight;
    x += weight * point.baseline;
    y += weight * point.difference;
    xx += weight * point.baseline * point.baseline;
    xy += weight * point.baseline * point.difference;
  }
  [[nodiscard]] double determinant() const { return weights * xx - x * x; }
  [[nodiscard]] bool is_determined() const { return determinant() > 1e-12 * weights * xx; }
  [[nodiscard]] double overhead() const { return (xx * y - x * xy) / determinant(); }
  [[nodiscard]] double factor() const { return (weights * xy - x * y) / determinant(); }
};

/// The weights are inverse variances, lowered (Cauchy) for benchmarks with changes of their own.
inline overhead_fit fit_overhead(const std::vector<timed_change>& points,
                                 std::vector<double>& weights) {
  // Relative errors are floored at their median, or one very quiet benchmark would be the fit.
  std::vector<double> relative_errors;
  relative_errors.reserve(points.size());
  for (const timed_change& each : points) {
    relative_errors.push_back(each.error / (each.baseline + (std::max)(each.difference, 0.0)));
  }
  const double usual_error = (std::max)(median_of(std::move(relative_errors)), 1e-6);
  overhead_fit fit;
  for (int round = 0; round < 20; ++round) {
    overhead_fit next;
    for (std::size_t i = 0; i < points.size(); ++i) {
      const timed_change& each = points[i];
      const double error = (std::max)(each.error, usual_error * each.baseline);
      const double miss =
          fit.is_determined() ? each.difference - fit.overhead() - fit.factor() * each.baseline : 0;
      weights[i] = 1 / (error * error + miss * miss / 4);
      next.add(each, weights[i]);
    }
    fit = next;
  }
  return fit;
}

/// A line's intercept may be a time that no benchmark gained or lost. It must be most of a visible
/// change in two of them at least, and most of those must have changed by about that much.
inline bool fits_most_benchmarks(const std::vector<timed_change>& points, const overhead_fit& fit,
                                 double threshold) {
  const double size = std::abs(fit.overhead());
  const double least_share = (std::max)(std::abs(fit.factor()), tuning::notable_share * threshold);
  std::size_t short_enough = 0;
  std::size_t agreeing = 0;
  for (const timed_change& each : points) {
    if (size < least_share * each.baseline) continue;
    ++short_enough;
    const double miss = std::abs(each.difference - fit.overhead());
    if (miss < size / 2 + tuning::ordinary_errors * each.error) ++agreeing;
  }
  return agreeing >= 2 && 2 * agreeing > short_enough;
}

/// The error is the larger of the model's and the jackknife's, so that one short benchmark's own
/// regression does not pass for an overhead on all of them.
inline std::optional<note> fixed_overhead_note(const std::vector<timed_change>& points,
                                               double threshold, double alpha) {
  if (points.size() < tuning::fewest_for_overhead) return std::nullopt;
  std::vector<double> weights(points.size());
  const overhead_fit fit = fit_overhead(points, weights);
  if (!fit.is_determined()) return std::nullopt;
  const double overhead = fit.overhead();
  double jackknife = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    overhead_fit without = fit;
    without.add(points[i], -weights[i]);
    if (!without.is_determined()) return std::nullopt;
    jackknife += std::pow(without.overhead() - overhead, 2);
  }
  const double error = std::sqrt((std::max)(jackknife, fit.xx / fit.determinant()));
  const auto degrees = static_cast<double>(points.size() - 2);
  if (two_sided_p(overhead / error, degrees) > tuning::notable_share * alpha ||
      !fits_most_benchmarks(points, fit, threshold)) {
    return std::nullopt;
  }
  const double half_width = -t_quantile(alpha / 2, degrees) * error;
  note found = value_note(note_code::fixed_overhead, overhead);
  found.range = interval{overhead - half_width, overhead + half_width};
  return found;
}

/// The median change. Its interval is the sign test's, widened by a typical row's: noise that
/// strikes whole processes does not average out over benchmarks.
inline std::optional<note> common_factor_note(const std::vector<timed_change>& points,
                                              double threshold, double alpha) {
  if (points.size() < tuning::enough_benchmarks) return std::nullopt;
  std::vector<double> changes;
  std::vector<double> errors;
  for (const timed_change& each : points) {
    changes.push_back(each.difference / each.baseline);
    errors.push_back(each.error / each.baseline);
  }
  std::sort(changes.begin(), changes.end());
  const auto count = static_cast<double>(changes.size());
  const double z = -normal_quantile(alpha / 2);
  const auto outside =
      static_cast<std::size_t>((std::max)(0.0, (count - z * std::sqrt(count)) / 2 - 0.5));
  const double low = changes[outside];
  const double high = changes[changes.size() - 1 - outside];
  const double common = quantile_of_sorted(changes, 0.5);
  // Most benchmarks must have taken part, each by a fair share of the common change.
  if (std::abs(common) < tuning::notable_share * threshold ||
      (common > 0 ? low : -high) <= tuning::taking_part_share * std::abs(common)) {
    return std::nullopt;
  }
  const double shared = z * median_of(std::move(errors));
  note found = value_note(
      std::abs(common) < threshold ? note_code::suite_drift : note_code::suite_moved, common);
  const interval range{common - std::hypot(common - low, shared),
                       common + std::hypot(high - common, shared)};
  // Otherwise these runs did move together, but the machine alone could have done it.
  if (range.low * range.high > 0) found.range = range;
  return found;
}

inline void add_suite_shift_note(const row_list& rows, analysis& shared) {
  std::vector<timed_change> points;
  const std::string* timed = nullptr;
  for (const row_data* each : rows) {
    const metric& measured = each->result->measured;
    const evidence& typical = each->found.front();
    if (measured.unit != "s" || each->percentile || !typical.bounds || typical.baseline <= 0)
      continue;
    if (timed == nullptr) timed = &measured.name;
    if (measured.name != *timed) continue;  // A second clock on the same benchmarks adds nothing.
    points.push_back({typical.baseline, typical.difference, typical.precise.error});
  }
  auto found = fixed_overhead_note(points, shared.options.threshold, shared.rates.alpha);
  if (!found) found = common_factor_note(points, shared.options.threshold, shared.rates.alpha);
  if (found) shared.notes.push_back(*found);
}

}  // namespace benchjudge::detail
