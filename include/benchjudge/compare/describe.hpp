#pragma once

#include <benchjudge/compare/options.hpp>
#include <benchjudge/compare/result.hpp>
#include <benchjudge/core/detail/mode.hpp>
#include <benchjudge/core/suite.hpp>

#include <type_traits>

namespace benchjudge {
namespace detail {

template <class T, class = void>
inline constexpr bool is_recorder = false;
template <class T>
inline constexpr bool is_recorder<T, std::void_t<decltype(&T::to_suite)>> = true;

}  // namespace detail

inline namespace BENCHJUDGE_MODE {

/// The figures of one side on its own. Of the options, the filters and the metrics apply.
BENCHJUDGE_HEAVY overview describe(const suite& side, const compare_options& options = {});

}  // namespace BENCHJUDGE_MODE

template <class Recorder, std::enable_if_t<detail::is_recorder<Recorder>, int> = 0>
overview describe(const Recorder& /*misused*/, const compare_options& /*options*/ = {}) {
  static_assert(!detail::is_recorder<Recorder>, "describe takes a suite: pass recorder.to_suite()");
  return {};
}

}  // namespace benchjudge

#ifndef BENCHJUDGE_COMPILED
#include <benchjudge/compare/detail/description.hpp>
#endif
