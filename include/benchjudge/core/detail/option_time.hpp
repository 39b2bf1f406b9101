#pragma once

#include <benchjudge/version.hpp>

#include <chrono>
#include <type_traits>

namespace benchjudge::detail {

/// A `std::chrono::duration<double>` that answers a bare number with one sentence.
struct option_time : std::chrono::duration<double> {
  constexpr option_time() : std::chrono::duration<double>(0) {}

  template <class Rep, class Period>
  constexpr option_time(const std::chrono::duration<Rep, Period>& time)
      : std::chrono::duration<double>(time) {}

  template <class Number, std::enable_if_t<std::is_arithmetic_v<Number>, int> = 0>
  option_time(Number) = delete;  // A time needs its unit: write std::chrono::milliseconds(100).

  template <class Number, std::enable_if_t<std::is_arithmetic_v<Number>, int> = 0>
  option_time& operator=(Number /*bare*/) {
    static_assert(!std::is_arithmetic_v<Number>,
                  "a time needs its unit: write std::chrono::milliseconds(100), or 100ms");
    return *this;
  }
};

}  // namespace benchjudge::detail
