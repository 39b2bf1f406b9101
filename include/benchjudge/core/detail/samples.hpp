#pragma once

#include <benchjudge/core/detail/finite.hpp>
#include <benchjudge/core/detail/option_time.hpp>
#include <benchjudge/core/error.hpp>

#include <chrono>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

// The edge where any range of numbers or durations becomes the library's one number type.
namespace benchjudge::detail {

template <class T>
inline constexpr bool is_duration = false;
template <class Rep, class Period>
inline constexpr bool is_duration<std::chrono::duration<Rep, Period>> = true;
template <>
inline constexpr bool is_duration<option_time> = true;

template <class Range>
using element_of = std::decay_t<decltype(*std::begin(std::declval<const Range&>()))>;

template <class Range, class = void>
inline constexpr bool is_sample_range = false;
template <class Range>
inline constexpr bool is_sample_range<Range, std::void_t<element_of<Range>>> =
    std::is_arithmetic_v<element_of<Range>> || is_duration<element_of<Range>>;

/// A number as it is; a duration in seconds.
template <class Value>
constexpr double to_number(const Value& value) {
  if constexpr (is_duration<Value>) {
    return std::chrono::duration<double>(value).count();
  } else {
    return static_cast<double>(value);
  }
}

template <class Range>
std::vector<double> to_numbers(const Range& range) {
  std::vector<double> numbers;
  if constexpr (std::is_same_v<Range, std::vector<double>>) {
    numbers = range;
  } else {
    for (const auto& value : range) numbers.push_back(to_number(value));
  }
  return numbers;
}

/// Fails, naming `what`, unless there is at least one value and all are finite.
inline void require_samples(const std::vector<double>& values, const char* what) {
  if (values.empty()) fail(std::string(what) + " has no samples");
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (!is_finite(values[i])) {
      fail(std::string(what) + ": sample " + std::to_string(i + 1) + " is not a finite number");
    }
  }
}

/// A checked copy, which the library is free to reorder.
template <class Range>
std::vector<double> to_samples(const Range& range, const char* what) {
  std::vector<double> values = to_numbers(range);
  require_samples(values, what);
  return values;
}

}  // namespace benchjudge::detail
