#pragma once

#include <benchjudge/core/detail/finite.hpp>
#include <benchjudge/core/detail/whole.hpp>
#include <benchjudge/core/interval.hpp>
#include <benchjudge/report/detail/compose.hpp>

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

/// For values under 1e18 once the point is moved. It goes through an integer, which no locale
/// touches.
inline std::string with_decimals(double value, int decimals) {
  const long long scaled = std::llround(std::abs(value) * std::pow(10.0, decimals));
  std::string text = whole(static_cast<unsigned long long>(scaled));
  const auto places = static_cast<std::size_t>(decimals);
  if (text.size() <= places) text.insert(0, places + 1 - text.size(), '0');
  if (places > 0) text.insert(text.size() - places, 1, '.');
  if (value < 0 && scaled > 0) text.insert(0, 1, '-');
  return text;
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
  return compose("{}e{}", with_decimals(value / std::pow(10.0, exponent), digits - 1),
                 with_decimals(exponent, 0));
}

/// Without idle zeros: "0.05", "99.9", "1.2e-9".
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
  return compose(unit.empty() ? "{}" : "{} {}{}",
                 is_count ? with_decimals(value, 0) : significant(value, digits), prefixes[prefix],
                 unit);
}

inline std::string quantity(const std::optional<double>& value, std::string_view unit) {
  return value ? quantity(*value, unit) : no_figure;
}

/// A difference, such as "+2.03 µs".
inline std::string signed_quantity(double value, std::string_view unit) {
  return compose(is_finite(value) && value > 0 ? "+{}" : "{}", quantity(value, unit, 3));
}

/// A change such as "+2.13%", "-20.3%" or "+457%".
inline std::string signed_percent(double change) {
  const double percent = change * 100;
  if (!is_finite(change) || !is_finite(percent)) return no_figure;
  if (std::abs(percent) < 0.005) return "0.00%";
  return compose(percent > 0 ? "+{}%" : "{}%",
                 std::abs(percent) < 1 ? with_decimals(percent, 2) : significant(percent, 3));
}

/// A share or a setting, without idle zeros: "5%", "99.9%".
inline std::string percent(double share, int digits = 3) {
  return is_finite(share) ? compose("{}%", brief(share * 100, digits)) : no_figure;
}

inline std::string bracketed(std::string_view text) { return compose("{}{}{}", "[", text, "]"); }

/// "[+17.1%, +23.4%]".
inline std::string percent_interval(const interval& bounds) {
  return bracketed(compose("{}, {}", signed_percent(bounds.low), signed_percent(bounds.high)));
}

inline std::string quantity_interval(const interval& bounds, std::string_view unit) {
  return bracketed(
      compose("{}, {}", signed_quantity(bounds.low, unit), signed_quantity(bounds.high, unit)));
}

/// "1 run", "3 runs".
inline std::string counted(std::size_t count, std::string_view noun) {
  return compose(count == 1 ? "{} {}" : "{} {}s", whole(count), noun);
}

}  // namespace benchjudge::detail
