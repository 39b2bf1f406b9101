#pragma once

#include <benchjudge/core/metric.hpp>
#include <benchjudge/io/detail/text/number.hpp>
#include <benchjudge/io/detail/text/text.hpp>

#include <array>
#include <cmath>
#include <cstdlib>
#include <optional>
#include <string>
#include <string_view>

namespace benchjudge::detail {

/// A unit as written, resolved to the unscaled one that a suite holds.
struct unit_scale {
  /// "s", "ops/s", "B/s" or "B"; any other unit as it was written.
  std::string base;
  // Two factors, because 990 / 1e9 is the double nearest to 990 ns and 990 * 1e-9 is not.
  double multiplier = 1;
  double divisor = 1;

  [[nodiscard]] double to_base(double value) const noexcept { return value * multiplier / divisor; }
  [[nodiscard]] bool is_rate() const noexcept { return has_suffix(base, "/s"); }
  [[nodiscard]] bool is_known() const noexcept { return base == "s" || base == "B" || is_rate(); }
};

/// Times and sizes, in any letter case.
inline std::optional<unit_scale> simple_unit(std::string_view word) {
  struct spelling {
    std::string_view words;
    const char* base;
    double multiplier;
    double divisor;
  };
  static constexpr std::array<spelling, 18> spellings = {{
      {"ns nsec nsecs nanos nanosecond nanoseconds", "s", 1, 1e9},
      {"us usec usecs micros microsecond microseconds", "s", 1, 1e6},
      {"ms msec msecs millis millisecond milliseconds", "s", 1, 1e3},
      {"s sec secs second seconds", "s", 1, 1},
      // The micro sign as one byte of a Windows code page and in UTF-8, the Greek mu, its capital,
      // and both signs as a console that assumes Latin-1 or CP437 passes them on.
      {"\xB5s \xC2\xB5s \xCE\xBCs \xCE\x9Cs \xC2\xB5sec \xCE\xBCsec \xC3\x82\xC2\xB5s "
       "\xC3\x8E\xC2\xBCs "
       "\xE2\x94\xAC\xE2\x95\xA1s \xE2\x95\xAC\xE2\x95\x9Ds",
       "s", 1, 1e6},
      {"ps", "s", 1, 1e12},
      {"min mins minute minutes", "s", 60, 1},
      {"h hr hour hours", "s", 3600, 1},
      {"day days", "s", 86400, 1},
      {"b byte bytes", "B", 1, 1},
      {"kb kilobyte kilobytes", "B", 1e3, 1},
      {"mb megabyte megabytes", "B", 1e6, 1},
      {"gb gigabyte gigabytes", "B", 1e9, 1},
      {"tb terabyte terabytes", "B", 1e12, 1},
      {"kib", "B", 0x1p10, 1},
      {"mib", "B", 0x1p20, 1},
      {"gib", "B", 0x1p30, 1},
      {"tib", "B", 0x1p40, 1},
  }};
  for (const spelling& each : spellings) {
    if (is_one_of(word, each.words)) return unit_scale{each.base, each.multiplier, each.divisor};
  }
  return std::nullopt;
}

inline bool names_a_call(std::string_view word) {
  return is_one_of(word,
                   "op ops operation operations iter iters iteration iterations it call calls"
                   " item items");
}

/// What a rate counts: "MB", "KOps", "requests".
inline unit_scale counted_unit(std::string_view word) {
  if (const auto size = simple_unit(word)) return *size;
  if (word.empty() || names_a_call(word)) return {"ops"};
  if (names_a_call(trim_space(word.substr(1)))) {
    const char prefix = ascii_lower(word.front());
    if (prefix == 'k') return {"ops", 1e3};
    if (prefix == 'm') return {"ops", 1e6};
    if (prefix == 'g') return {"ops", 1e9};
  }
  return {std::string(word)};
}

/// Rates of one word, such as "qps", "GFLOPS" or "Mbps".
inline std::optional<unit_scale> rate_unit(std::string_view word) {
  if (is_one_of(word, "hz fps qps rps tps pps iops")) return unit_scale{"ops/s"};
  const std::size_t prefix =
      word.empty() ? std::string_view::npos : std::string_view("kmgt").find(ascii_lower(word[0]));
  double scale = 1;
  if (prefix != std::string_view::npos) {
    scale = std::array{1e3, 1e6, 1e9, 1e12}[prefix];
    word.remove_prefix(1);
  }
  if (is_one_of(word, "flops")) return unit_scale{"flop/s", scale};
  if (is_one_of(word, "bps")) return unit_scale{word == "Bps" ? "B/s" : "bit/s", scale};
  if (is_one_of(word, "qps rps tps pps iops")) return unit_scale{"ops/s", scale};
  return std::nullopt;
}

/// Resolves "us", "ns/op", "KOps/s", "MB/sec" and the like. An unknown unit is kept as it is.
inline unit_scale parse_unit(std::string_view text) {
  text = trim_space(text);
  if (has_suffix(text, ".")) text.remove_suffix(1);
  if (const auto simple = simple_unit(text)) return *simple;
  if (const auto rate = rate_unit(text)) return *rate;
  const std::size_t slash = text.rfind('/');
  if (slash == std::string_view::npos) return {std::string(text)};
  const std::string_view above = trim_space(text.substr(0, slash));
  const std::string_view below = trim_space(text.substr(slash + 1));
  if (names_a_call(below)) return simple_unit(above).value_or(unit_scale{std::string(text)});
  const auto period = simple_unit(below);
  const unit_scale counted = counted_unit(above);
  if (!period || period->base != "s" || counted.base == "s") return {std::string(text)};
  return {counted.base + "/s", counted.multiplier * period->divisor, period->multiplier};
}

/// The metric that a number is taken to be when its unit is all that describes it.
inline metric metric_for(const unit_scale& unit) {
  if (unit.base == "s") return {};
  if (unit.is_rate()) return {"throughput", unit.base, direction::higher_is_better};
  if (unit.base == "B") return {"memory", "B", direction::lower_is_better};
  return {"value", unit.base, direction::unknown};
}

/// The value of the last digit of a number as it is written: 0.01 for "1.50", 1 for "100".
inline double last_digit_of(std::string_view number) {
  const long exponent = last_digit_exponent(number);
  return std::labs(exponent) > 300 ? 0 : std::pow(10.0, static_cast<double>(exponent));
}

/// A number and the unit written after it, which may be none.
struct number_with_unit {
  double number = 0;
  unit_scale unit;

  [[nodiscard]] double in_base() const noexcept { return unit.to_base(number); }
};

/// Reads "20us", "1.5 KOps/s", "5%" or "12". Empty unless the text starts with a finite number.
inline std::optional<number_with_unit> parse_quantity(std::string_view text) {
  text = trim_space(text);
  double number = 0;
  const std::size_t length = scan_number(text, number);
  if (length == 0 || !is_finite(number)) return std::nullopt;
  return number_with_unit{number, parse_unit(text.substr(length))};
}

}  // namespace benchjudge::detail
