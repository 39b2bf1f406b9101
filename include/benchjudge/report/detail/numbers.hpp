#pragma once

#include <benchjudge/core/detail/finite.hpp>
#include <benchjudge/core/detail/text/quantity.hpp>
#include <benchjudge/core/interval.hpp>
#include <benchjudge/report/detail/format.hpp>

#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

// Changes, shares and intervals as people read them.
namespace benchjudge::detail {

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
