#pragma once

#include <benchjudge/compare/detail/evidence.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace benchjudge::detail {

/// The standard errors that a change needs to pass a test at `level` about two times in three. It
/// is the Chernoff bound on the normal quantile, which lies about half an error above that.
inline double errors_to_pass(double level) { return std::sqrt(-2 * std::log(level)); }

/// The standard error that an interval stands for, whichever method gave it.
inline double error_of_interval(const interval& bounds, double alpha) {
  return (bounds.high - bounds.low) / 2 / errors_to_pass(alpha);
}

/// What would settle a row if its estimate stayed where it is. A large change must stand clear of
/// zero at the suite's level, and a small one clear of the threshold at the row's. Errors shrink
/// with the root of the count, so n becomes n (z error / room)^2, and z^2 / 4 more allows for the
/// noise being an estimate (Guenther, 1981).
inline note runs_needed(const evidence& found, const row_policy& policy, const error_rates& rates) {
  const precision& now = found.precise;
  const std::size_t missing = now.fewest > now.count ? now.fewest - now.count : 1;
  if ((!found.bounds && now.error == 0) || found.baseline == 0)
    return count_note(now.advice, missing);

  const bool is_large = found.is_large(policy);
  const double limit = policy.limit(found.baseline);
  const double size = std::abs(found.difference);
  const double drift = std::abs(found.reasoning.drift * found.baseline);
  const double room = is_large ? size - drift : limit - size;
  const double least_room = tuning::near_threshold_share * limit;
  if (found.bounds && !is_large && room < least_room &&
      errors_to_pass(rates.alpha) * now.error < limit / 2) {
    return text_note(note_code::near_threshold);
  }
  const double z = errors_to_pass(is_large ? rates.row_level() : rates.alpha);
  const auto count = static_cast<double>(now.count);
  // An estimate from few runs often lies near the threshold by chance, and will not stay there.
  const double by_chance = is_large ? 0 : (std::min)(now.error, limit);
  const double shrink =
      (std::min)(z * now.error / (std::max)({room, least_room, by_chance, 1e-30}), 1e3);
  // Where the noise is only assumed, the first need is to measure it.
  const double needed = found.reasoning.default_noise ? 0 : count * shrink * shrink + z * z / 4;
  const auto more = static_cast<std::size_t>((std::max)(std::ceil(needed - count), 0.0));
  const double visible = (std::max)({now.least_visible, limit, is_large ? size : 0,
                                     errors_to_pass(rates.row_level()) * now.error});
  note advice = count_note(now.advice, (std::max)(more, missing));
  if (found.bounds) advice.value = visible / std::abs(found.baseline);
  advice.subject = now.harness;
  return advice;
}

}  // namespace benchjudge::detail
