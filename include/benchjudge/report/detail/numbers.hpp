#pragma once

#include <benchjudge/core/detail/finite.hpp>
#include <benchjudge/core/interval.hpp>
#include <benchjudge/report/detail/format.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

// Numbers as people read them: scaled, with three or four significant digits, in any locale.
namespace benchjudge::detail {

/// Stands for a figure that is absent or not finite.
inline constexpr const char* no_figure = "-";

/// A half rounds away from zero, as it does by hand. fmt alone would print 156.25 as "156.2".
inline std::string with_decimals(double value, int decimals) {
  const double scale = std::pow(10.0, decimals);
  return fmt::format("{:.{}f}", std::round(value * scale) / scale, decimals);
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
  return fmt::format("{}e{}", with_decimals(value / std::pow(10.0, exponent), digits - 1),
                     exponent);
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
      is_count ? fmt::to_string(std::llround(value)) : significant(value, digits);
  return unit.empty() ? number : fmt::format("{} {}{}", number, prefixes[prefix], unit);
}

inline std::string quantity(const std::optional<double>& value, std::string_view unit) {
  return value ? quantity(*value, unit) : no_figure;
}

/// A difference, such as "+2.03 µs".
inline std::string signed_quantity(double value, std::string_view unit) {
  return (is_finite(value) && value > 0 ? "+" : "") + quantity(value, unit, 3);
}

/// A change such as "+2.13%", "-20.3%" or "+457%".
inline std::string signed_percent(double change) {
  const double percent = change * 100;
  if (!is_finite(change) || !is_finite(percent)) return no_figure;
  if (std::abs(percent) < 0.005) return "0.00%";
  return fmt::format("{}{}%", percent > 0 ? "+" : "",
                     std::abs(percent) < 1 ? with_decimals(percent, 2) : significant(percent, 3));
}

/// A share or a setting, without trailing zeros: "5%", "99.9%".
inline std::string percent(double share, int digits = 3) {
  return is_finite(share) ? brief(share * 100, digits) + '%' : no_figure;
}

/// "[+17.1%, +23.4%]".
inline std::string percent_interval(const interval& bounds) {
  return fmt::format("[{}, {}]", signed_percent(bounds.low), signed_percent(bounds.high));
}

inline std::string quantity_interval(const interval& bounds, std::string_view unit) {
  return fmt::format("[{}, {}]", signed_quantity(bounds.low, unit),
                     signed_quantity(bounds.high, unit));
}

/// "1 run", "3 runs".
inline std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace benchjudge::detail
