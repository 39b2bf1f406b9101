#pragma once

#include <benchjudge/core/detail/finite.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdio>
#include <string>
#include <string_view>

// Numbers as people read them: scaled, with a few significant digits, in any locale. The recorder
// prints these too, so they do without fmt.
namespace benchjudge::detail {

/// Stands for a figure that is absent or not finite.
inline constexpr const char* no_figure = "-";

/// A half rounds away from zero, as it does by hand. The point is put in here, since printf would
/// take the locale's.
inline std::string with_decimals(double value, int decimals) {
  const double scaled = std::round(std::abs(value) * std::pow(10.0, decimals));
  std::array<char, 320> digits{};
  static_cast<void>(std::snprintf(digits.data(), digits.size(), "%0*.0f", decimals + 1, scaled));
  std::string text = digits.data();
  if (decimals > 0) text.insert(text.size() - static_cast<std::size_t>(decimals), 1, '.');
  return value < 0 ? '-' + text : text;
}

/// Keeps trailing zeros, so that a column's figures have one width.
inline std::string significant(double value, int digits) {
  if (!is_finite(value)) return no_figure;
  const double size = std::abs(value);
  if (size < 1e-300) return "0";
  // A value that rounds up to the next power of ten has one digit more before the point.
  const double rounded_up = 1 - 0.5 / std::pow(10.0, digits);
  const int exponent = static_cast<int>(std::floor(std::log10(size) - std::log10(rounded_up)));
  if (exponent >= -4 && exponent < 7)
    return with_decimals(value, (std::max)(digits - 1 - exponent, 0));
  return with_decimals(value / std::pow(10.0, exponent), digits - 1) + 'e' +
         std::to_string(exponent);
}

/// Without trailing zeros: "0.05", "99.9", "1.2e-9".
inline std::string brief(double value, int digits) {
  std::string text = significant(value, digits);
  if (text.find('.') == std::string::npos) return text;
  const std::size_t end = (std::min)(text.find('e'), text.size());
  std::size_t keep = text.find_last_not_of('0', end - 1);
  if (text[keep] != '.') ++keep;
  return text.erase(keep, end - keep);
}

/// A value in an unscaled unit, such as "12.03 µs", "1.500 GB/s" or "42".
inline std::string quantity(double value, std::string_view unit, int digits = 4) {
  if (!is_finite(value)) return no_figure;
  static constexpr std::array<const char*, 9> prefixes = {"p", "n", "µ", "m", "",
                                                          "k", "M", "G", "T"};
  constexpr std::size_t unscaled = 4;
  const double thousand = 1000 - 500 / std::pow(10.0, digits);
  std::size_t prefix = unscaled;
  if (unit == "s") {
    for (; prefix > 0 && value != 0 && std::abs(value) * 1000 < thousand; --prefix) value *= 1000;
  } else if (unit == "B" || unit == "B/s" || unit == "ops/s" || unit == "items/s") {
    for (; prefix + 1 < prefixes.size() && std::abs(value) >= thousand; ++prefix) value /= 1000;
  }
  const bool is_count = prefix == unscaled && (unit.empty() || unit == "B") &&
                        std::abs(value) < 1e15 && value == std::floor(value);
  const std::string number =
      is_count ? std::to_string(std::llround(value)) : significant(value, digits);
  return unit.empty() ? number : number + ' ' + prefixes[prefix] + std::string(unit);
}

}  // namespace benchjudge::detail
