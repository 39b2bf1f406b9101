#pragma once

#include <benchjudge/core/finite.hpp>
#include <benchjudge/core/interval.hpp>
#include <benchjudge/report/format.hpp>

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

/// Keeps trailing zeros, so that a column's figures have one width.
inline std::string significant(double value, int digits) {
  if (!is_finite(value)) return no_figure;
  const double size = std::abs(value);
  if (size == 0) return "0";
  if (size < 1e-3 || size >= 1e7) return fmt::format("{:.{}e}", value, digits - 1);
  // A value that rounds up to the next power of ten has one digit more before the point.
  double limit = std::pow(10.0, digits - 1) - 0.05;
  int decimals = 0;
  for (; size < limit; limit /= 10) ++decimals;
  return fmt::format("{:.{}f}", value, decimals);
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
  std::string text = is_count ? std::to_string(std::llround(value)) : significant(value, digits);
  if (!unit.empty()) text.append(" ").append(prefixes[prefix]).append(unit);
  return text;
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
  if (!is_finite(change)) return no_figure;
  const double percent = change * 100;
  if (std::abs(percent) < 0.005) return "0.00%";
  if (std::abs(percent) < 1) return fmt::format("{:+.2f}%", percent);
  return (percent > 0 ? "+" : "") + significant(percent, 3) + '%';
}

/// A share or a setting, without idle zeros: "5%", "99.9%".
inline std::string percent(double share, int digits = 3) {
  if (!is_finite(share)) return no_figure;
  if (std::abs(share) >= 0.995) digits = digits < 3 ? 3 : digits;
  if (std::abs(share) >= 9.995) return significant(share * 100, 3) + '%';
  return fmt::format("{:.{}g}%", share * 100, digits);
}

/// "[+17.1%, +23.4%]".
inline std::string percent_interval(const interval& bounds) {
  return '[' + signed_percent(bounds.low) + ", " + signed_percent(bounds.high) + ']';
}

inline std::string quantity_interval(const interval& bounds, std::string_view unit) {
  return '[' + signed_quantity(bounds.low, unit) + ", " + signed_quantity(bounds.high, unit) + ']';
}

inline std::string probability(double p) {
  return is_finite(p) ? fmt::format("{:.2g}", p) : no_figure;
}

/// "1 run", "3 runs".
inline std::string counted(std::size_t count, std::string_view noun) {
  return std::to_string(count).append(" ").append(noun).append(count == 1 ? "" : "s");
}

}  // namespace benchjudge::detail
