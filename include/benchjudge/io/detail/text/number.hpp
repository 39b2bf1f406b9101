#pragma once

#include <benchjudge/core/detail/finite.hpp>
#include <benchjudge/io/detail/text/text.hpp>

#include <array>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>

// Decimal text to double: correctly rounded, and the same in every locale.
namespace benchjudge::detail {

inline constexpr std::uint64_t quiet_nan_bits = 0x7ff8000000000000U;

/// Through memory, since -ffast-math may assume that no constant or result is non-finite.
inline void assign_bits(double& value, std::uint64_t bits) noexcept {
  const volatile std::uint64_t opaque = bits;
  bits = opaque;
  std::memcpy(&value, &bits, sizeof value);
}

/// The length of the word for NaN or infinity that starts `text`, in any harness's spelling.
inline std::size_t non_finite_length(std::string_view text) noexcept {
  for (const std::string_view word : {"nan(ind)", "nan(snan)", "nan", "infinity", "inf"}) {
    if (equal_ignoring_case(text.substr(0, word.size()), word)) return word.size();
  }
  return 0;
}

/// `digits`, which may hold a point, times ten to the `exponent`.
inline void round_decimal(std::string_view digits, long exponent, double& value) {
  // Without its point the number is the same to strtod in every locale.
  std::string plain(take_until(digits, '.'));
  plain.append(digits).append("e").append(std::to_string(exponent));
  value = std::strtod(plain.c_str(), nullptr);
}

/// Reads "e-5" at `next`, if it is there.
inline long scan_exponent(const char*& next, const char* last) noexcept {
  if (next == last || ascii_lower(*next) != 'e') return 0;
  const char* digit = next + 1;
  const bool negative = digit != last && *digit == '-';
  if (digit != last && (negative || *digit == '+')) ++digit;
  long exponent = 0;
  for (; digit != last && is_ascii_digit(*digit); next = ++digit) {
    if (exponent < 10'000'000) exponent = exponent * 10 + (*digit - '0');
  }
  return negative ? -exponent : exponent;
}

inline const char* scan_magnitude(const char* first, const char* last, double& value) {
  static constexpr std::array<double, 23> powers_of_ten = {
      1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
      1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
#if defined(__cpp_lib_to_chars)
  // A number of 17 digits would only be scanned twice.
  if (last - first > 17 && first[1] == '.' && is_ascii_digit(first[17]) && is_ascii_digit(*first)) {
    const auto [end, problem] = std::from_chars(first, last, value);
    if (problem == std::errc{}) return end;
  }
#endif
  const char* next = first;
  std::uint64_t mantissa = 0;
  const auto scan_digits = [&] {
    const char* const start = next;
    for (; next != last && is_ascii_digit(*next); ++next) {
      mantissa = mantissa * 10 + static_cast<std::uint64_t>(*next - '0');
    }
    return static_cast<long>(next - start);
  };
  const long whole = scan_digits();
  long decimals = 0;
  if (next != last && *next == '.') {
    ++next;
    decimals = scan_digits();
  }
  if (whole + decimals == 0) return first;
  const std::string_view digits = text_between(first, next);
  const long exponent = scan_exponent(next, last) - decimals;
  if (whole + decimals <= 19 && mantissa <= (std::uint64_t{1} << 53U) &&
      std::labs(exponent) <= 22) {
    // Both operands are exact, so the one rounding is the right one (Clinger, 1990).
    const double power = powers_of_ten[static_cast<std::size_t>(std::labs(exponent))];
    const auto exact = static_cast<double>(mantissa);
    value = exponent < 0 ? exact / power : exact * power;
    return next;
  }
#if defined(__cpp_lib_to_chars)
  if (std::from_chars(first, next, value).ec == std::errc{}) return next;
#endif
  round_decimal(digits, exponent, value);
  return next;
}

/// Reads the number that starts `text`, NaN and infinity included. Returns its length, or 0.
inline std::size_t scan_number(std::string_view text, double& value) {
  if (text.empty()) return 0;
  const bool negative = text.front() == '-';
  const char* const first = text.data() + (negative || text.front() == '+' ? 1 : 0);
  const char* last = scan_magnitude(first, end_of(text), value);
  if (last != first) {
    if (negative) assign_bits(value, bits_of(value) | sign_bit);
  } else {
    last += non_finite_length(text_between(first, end_of(text)));
    if (last == first) return 0;
    const std::uint64_t infinite = exponent_bits | (negative ? sign_bit : 0);
    assign_bits(value, ascii_lower(*first) == 'n' ? quiet_nan_bits : infinite);
  }
  return static_cast<std::size_t>(last - text.data());
}

/// Empty unless all of `text` is one number, which may be NaN or infinite.
inline std::optional<double> parse_number(std::string_view text) {
  double value = 0;
  if (text.empty() || scan_number(text, value) != text.size()) return std::nullopt;
  return value;
}

/// Empty unless `value` is a whole number from 0 to 4e9, which every std::size_t holds.
inline std::optional<std::size_t> to_count(const std::optional<double>& value) {
  if (!value || !is_finite(*value) || *value < 0 || *value > 4e9) return std::nullopt;
  const auto count = static_cast<std::size_t>(*value);
  if (static_cast<double>(count) < *value) return std::nullopt;
  return count;
}

/// For a number without thousands marks, in which a comma can only be a locale's decimal mark.
inline std::optional<double> parse_small_number(std::string_view text) {
  if (text.size() > 40 || !has_part(text, ",")) return parse_number(text);
  std::string plain(text);
  plain[plain.find(',')] = '.';
  return parse_number(plain);
}

/// For a count, in which a mark before three digits can only be one for thousands: "2.000".
inline std::optional<std::size_t> parse_count(std::string_view text) {
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool groups = i > 0 && (text.size() - i) % 4 == 0 && has_part("., '", text.substr(i, 1));
    if (!groups) plain += text[i];
  }
  return to_count(parse_small_number(plain));
}

}  // namespace benchjudge::detail
