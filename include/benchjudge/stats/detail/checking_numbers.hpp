#pragma once

#include <benchjudge/core/detail/finite.hpp>
#include <benchjudge/stats/output_check.hpp>

#include <algorithm>
#include <cmath>
#include <locale>
#include <sstream>
#include <string>

namespace benchjudge::detail {

inline std::string output_text(const double& value, int digits) {
  if (is_nan(value)) return "NaN";
  if (!is_finite(value)) return (bits_of(value) & sign_bit) != 0 ? "-infinity" : "infinity";
  std::ostringstream text;
  text.imbue(std::locale::classic());
  text.precision(digits);
  text << value;
  return text.str();
}

inline std::string element_text(std::size_t index, const double& reference,
                                const double& candidate) {
  const int digits = output_text(reference, 7) == output_text(candidate, 7) ? 17 : 7;
  return "element " + std::to_string(index) + " is " + output_text(candidate, digits) +
         " instead of " + output_text(reference, digits);
}

/// 10 log10 of the sum of squares, scaled so that nothing overflows; absent when all are zero.
inline std::optional<double> power_in_decibels(const std::vector<double>& values) {
  double largest = 0;
  for (const double value : values) largest = (std::max)(largest, std::abs(value));
  if (largest == 0) return std::nullopt;
  const int exponent = std::ilogb(largest);
  double squares = 0;
  for (const double value : values) {
    const double scaled = std::scalbn(value, -exponent);
    squares += scaled * scaled;
  }
  return 20 * std::log10(2.0) * exponent + 10 * std::log10(squares);
}

inline void require_valid(const output_tolerance& tolerance) {
  if (!is_finite(tolerance.absolute) || !is_finite(tolerance.relative) || tolerance.absolute < 0 ||
      tolerance.relative < 0 || (tolerance.min_snr && !is_finite(*tolerance.min_snr))) {
    fail("an output tolerance must be finite, and its absolute and relative parts not negative");
  }
}

inline bool same_non_finite(const double& reference, const double& candidate) {
  return is_nan(reference) ? is_nan(candidate) : bits_of(reference) == bits_of(candidate);
}

/// Halving keeps the difference of two huge values finite, but would round the smallest ones.
inline int safe_exponent(const std::vector<double>& reference) {
  const auto is_huge = [](const double& value) {
    return is_finite(value) && std::abs(value) > 1e290;
  };
  return std::any_of(reference.begin(), reference.end(), is_huge) ? -1 : 0;
}

inline output_check check_numbers(const std::vector<double>& reference,
                                  const std::vector<double>& candidate,
                                  const output_tolerance& tolerance) {
  require_valid(tolerance);
  if (reference.size() != candidate.size()) {
    return {false, std::nullopt, std::nullopt,
            "its length is " + std::to_string(candidate.size()) + " instead of " +
                std::to_string(reference.size())};
  }
  // Not a multiplication, which -ffast-math would move after the subtraction.
  const auto scaled = [exponent = safe_exponent(reference)](double value) {
    return std::scalbn(value, exponent);
  };
  std::vector<double> signal(reference.size());
  std::vector<double> errors(reference.size());
  std::optional<std::size_t> beyond;
  double largest_excess = 0;
  for (std::size_t i = 0; i < reference.size(); ++i) {
    if (!is_finite(reference[i]) || !is_finite(candidate[i])) {
      if (same_non_finite(reference[i], candidate[i])) continue;
      return {false, std::nullopt, i, element_text(i, reference[i], candidate[i])};
    }
    signal[i] = std::abs(scaled(reference[i]));
    errors[i] = std::abs(scaled(candidate[i]) - scaled(reference[i]));
    const double excess = errors[i] - scaled(tolerance.absolute) - tolerance.relative * signal[i];
    if (excess > largest_excess) {
      largest_excess = excess;
      beyond = i;
    }
  }
  const std::optional<double> noise_power = power_in_decibels(errors);
  if (!noise_power) return {};

  output_check result;
  if (const auto signal_power = power_in_decibels(signal)) {
    result.snr = *signal_power - *noise_power;
  }
  const auto largest = std::max_element(errors.begin(), errors.end()) - errors.begin();
  const std::size_t worst = beyond.value_or(static_cast<std::size_t>(largest));
  result.worst_index = worst;
  if (beyond) {
    result.cause = element_text(worst, reference[worst], candidate[worst]);
  } else if (tolerance.min_snr && (!result.snr || *result.snr < *tolerance.min_snr)) {
    result.cause = "the signal-to-noise ratio is below " + output_text(*tolerance.min_snr, 7) +
                   " dB; at worst, " + element_text(worst, reference[worst], candidate[worst]);
  }
  result.passed = result.cause.empty();
  return result;
}

inline namespace BENCHJUDGE_MODE {

BENCHJUDGE_HEAVY output_check check_saved(const saved_output& reference,
                                          const saved_output& candidate,
                                          output_tolerance tolerance) {
  if (reference.exact && candidate.exact) tolerance.relative = 0;
  output_check result = check_numbers(reference.values, candidate.values, tolerance);
  if (!result.passed || tolerance.absolute >= 1) return result;
  // A double drops the low bits of a 64-bit checksum.
  for (std::size_t i = 0; i < (std::min)(reference.low_bits.size(), candidate.low_bits.size());
       ++i) {
    if (reference.low_bits[i] == candidate.low_bits[i]) continue;
    return {false, std::nullopt, i, "element " + std::to_string(i) + " differs in its last digits"};
  }
  return result;
}

}  // namespace BENCHJUDGE_MODE
}  // namespace benchjudge::detail
