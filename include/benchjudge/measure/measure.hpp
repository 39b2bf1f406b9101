#pragma once

#include <benchjudge/core/summary.hpp>
#include <benchjudge/measure/batching.hpp>

#include <chrono>
#include <type_traits>

#define BENCHJUDGE_DETAIL_CALLABLE_ADVICE \
  "measure needs a callable with no parameters: pass [&] { return f(x); }"
#define BENCHJUDGE_DETAIL_SET_UP_ADVICE                                                \
  "measure needs a set-up with no parameters, then a callable that takes its result: " \
  "pass [&] { return x; }, [](auto& x) { return f(x); }"

namespace benchjudge {
namespace detail {

template <class T>
using unless_options = std::enable_if_t<!std::is_same_v<std::decay_t<T>, measure_options>, int>;

}  // namespace detail

/// Times `callable` after an untimed `set_up`, and summarises the seconds per call.
///
/// If `set_up` returns a value, each call gets a fresh one by reference, made and destroyed outside
/// the timed region. If it returns nothing, it runs before each call and each call is timed alone,
/// which suits calls of a microsecond or more. What `callable` returns is not optimised away.
template <class Clock = std::chrono::steady_clock, class SetUp, class Callable,
          detail::unless_options<Callable> = 0>
summary measure(SetUp&& set_up, Callable&& callable, const measure_options& options = {}) {
  constexpr bool is_callable =
      detail::can_be_timed<std::remove_reference_t<SetUp>, std::remove_reference_t<Callable>>();
  static_assert(is_callable, BENCHJUDGE_DETAIL_SET_UP_ADVICE);
  if constexpr (is_callable) {
    return detail::summary_of(detail::take_samples<Clock>(set_up, callable, options).seconds, {});
  } else {
    return {};
  }
}

/// The same without a set-up. To keep the samples for a comparison, use `recorder::measure`.
template <class Clock = std::chrono::steady_clock, class Callable>
summary measure(Callable&& callable, const measure_options& options = {}) {
  constexpr bool is_callable =
      detail::can_be_timed<detail::without_set_up, std::remove_reference_t<Callable>>();
  static_assert(is_callable, BENCHJUDGE_DETAIL_CALLABLE_ADVICE);
  if constexpr (is_callable) {
    return benchjudge::measure<Clock>(detail::without_set_up{}, callable, options);
  } else {
    return {};
  }
}

}  // namespace benchjudge
