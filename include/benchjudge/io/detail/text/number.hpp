#pragma once

#include <benchjudge/core/detail/finite.hpp>
#include <benchjudge/io/detail/text/text.hpp>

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

/// The length of the unsigned decimal, such as "1.5e-3", that starts `text`; 0 if none does.
inline std::size_t decimal_length(std::string_view text) noexcept {
  const char* next = text.data();
  const auto skip_digits = [&] {
    while (next != end_of(text) && is_ascii_digit(*next)) ++next;
  };
  skip_digits();
  if (next != end_of(text) && *next == '.') ++next;
  skip_digits();
  if (next == text.data() || text_between(text.data(), next) == ".") return 0;
  scan_exponent(next, end_of(text));
  return text_between(text.data(), next).size();
}

/// The power of ten of a decimal's last digit: -2 for "1.50", 3 for "12e3".
inline long last_digit_exponent(std::string_view decimal) noexcept {
  const char* next = decimal.data();
  const char* point = nullptr;
  for (; next != end_of(decimal) && ascii_lower(*next) != 'e'; ++next) {
    if (*next == '.') point = next;
  }
  const long decimals = point == nullptr ? 0 : static_cast<long>(next - point - 1);
  return scan_exponent(next, end_of(decimal)) - decimals;
}

/// Reads the unsigned decimal that starts `text`. Returns its length, or 0.
inline std::size_t scan_decimal(std::string_view text, double& value) {
  if (text.empty() || (!is_ascii_digit(text.front()) && text.front() != '.')) return 0;
#if defined(__cpp_lib_to_chars)
  const auto [end, problem] = std::from_chars(text.data(), end_of(text), value);
  if (problem == std::errc{}) return text_between(text.data(), end).size();
#endif
  // from_chars gives no value out of range, and libc++ lacks it before version 20. Without its
  // point, a number is the same to strtod in every locale.
  text = text.substr(0, decimal_length(text));
  std::string_view digits = text.substr(0, text.find_first_of("eE"));
  std::string plain(take_until(digits, '.'));
  plain.append(digits).append("e").append(std::to_string(last_digit_exponent(text)));
  value = std::strtod(plain.c_str(), nullptr);
  return text.size();
}

/// Reads the number that starts `text`, NaN and infinity included. Returns its length, or 0.
inline std::size_t scan_number(std::string_view text, double& value) {
  const bool negative = has_prefix(text, "-");
  const std::size_t sign = negative || has_prefix(text, "+") ? 1 : 0;
  text.remove_prefix(sign);
  std::size_t length = scan_decimal(text, value);
  if (length == 0) {
    length = non_finite_length(text);
    if (length == 0) return 0;
    assign_bits(value, ascii_lower(text.front()) == 'n' ? quiet_nan_bits : exponent_bits);
  }
  if (negative) assign_bits(value, bits_of(value) | sign_bit);
  return sign + length;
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
