#pragma once

#include <benchjudge/io/detail/text/number.hpp>

#include <cmath>
#include <cstdlib>
#include <string_view>

// Apart from number.hpp, which a program that only records includes: <cmath> is slow to compile.
namespace benchjudge::detail {

/// The value of the last digit of a number as it is written: 0.01 for "1.50", 1 for "100".
inline double last_digit_of(std::string_view number) {
  const char* next = number.data();
  const char* point = nullptr;
  for (; next != end_of(number) && ascii_lower(*next) != 'e'; ++next) {
    if (*next == '.') point = next;
  }
  const long decimals = point == nullptr ? 0 : static_cast<long>(next - point - 1);
  const long exponent = scan_exponent(next, end_of(number)) - decimals;
  return std::labs(exponent) > 300 ? 0 : std::pow(10.0, static_cast<double>(exponent));
}

}  // namespace benchjudge::detail
