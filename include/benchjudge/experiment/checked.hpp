#pragma once

#include <benchjudge/measure/batching.hpp>
#include <benchjudge/stats/output_check.hpp>

#include <type_traits>
#include <utility>

// Checks a candidate's answer before it is timed.
namespace benchjudge {
namespace detail {

/// Stands for the tolerance in the race's options.
struct default_judge {};

template <class Callable, class Judge>
struct checked_callable {
  Callable callable;
  Judge judge;
};

template <class T>
inline constexpr bool is_checked = false;
template <class Callable, class Judge>
inline constexpr bool is_checked<checked_callable<Callable, Judge>> = true;

template <class Entrant>
auto& callable_of(Entrant& entrant) {
  if constexpr (is_checked<std::remove_const_t<Entrant>>) {
    return entrant.callable;
  } else {
    return entrant;
  }
}

/// What the call returns or, when that is nothing, its input as the call leaves it.
template <class Callable, class Input>
auto output_for(Callable& callable, Input& input) {
  if constexpr (std::is_void_v<decltype(callable(input))>) {
    callable(input);
    return std::move(input);
  } else {
    return callable(input);
  }
}

template <class SetUp, class Callable>
auto output_after([[maybe_unused]] SetUp& set_up, Callable& callable) {
  if constexpr (!can_batch<SetUp>) set_up();
  return callable();
}

/// Calls `judge` on the two outputs. A set-up may be random, so both get the same input if it can
/// be copied.
template <class SetUp, class Baseline, class Candidate, class Judge>
output_check judge_outputs(SetUp& set_up, Baseline& baseline, Candidate& candidate, Judge judge) {
  if constexpr (can_batch<SetUp> && !std::is_same_v<SetUp, without_set_up>) {
    using input = std::decay_t<decltype(set_up())>;
    input first = set_up();
    input second = [&]() -> input {
      if constexpr (std::is_copy_constructible_v<input>) {
        return first;
      } else {
        return set_up();
      }
    }();
    const auto reference = output_for(baseline, first);
    return judge(reference, output_for(candidate, second));
  } else {
    const auto reference = output_after(set_up, baseline);
    return judge(reference, output_after(set_up, candidate));
  }
}

/// The type that `judge_outputs` hands to the judge; none for a callable without an output.
template <class SetUp, class Callable, class = void>
struct output_type {};
template <class SetUp, class Callable>
struct output_type<SetUp, Callable,
                   std::enable_if_t<std::is_same_v<SetUp, without_set_up> || !can_batch<SetUp>,
                                    std::void_t<std::invoke_result_t<Callable&>&>>> {
  using type = std::decay_t<std::invoke_result_t<Callable&>>;
};
template <class SetUp, class Callable>
struct output_type<
    SetUp, Callable,
    std::void_t<std::invoke_result_t<Callable&, std::decay_t<std::invoke_result_t<SetUp&>>&>>> {
  using input = std::decay_t<std::invoke_result_t<SetUp&>>;
  using result = std::invoke_result_t<Callable&, input&>;
  using type = std::conditional_t<std::is_void_v<result>, input, std::decay_t<result>>;
};

template <class Judge, class Reference, class Output>
inline constexpr bool can_judge =
    std::is_same_v<Judge, default_judge> || std::is_same_v<Judge, output_tolerance>
        ? are_comparable<Reference, Output>
        : std::is_invocable_v<Judge&, const Reference&, const Output&>;

template <class SetUp, class Baseline, class Entrant, class = void>
inline constexpr bool can_be_checked = !is_checked<std::remove_const_t<Entrant>>;
template <class SetUp, class Baseline, class Entrant>
inline constexpr bool can_be_checked<
    SetUp, Baseline, Entrant,
    std::enable_if_t<
        is_checked<std::remove_const_t<Entrant>> &&
        can_judge<decltype(Entrant::judge), typename output_type<SetUp, Baseline>::type,
                  typename output_type<SetUp, decltype(Entrant::callable)>::type>>> = true;

template <class SetUp, class Baseline, class Entrant>
output_check check_entrant([[maybe_unused]] SetUp& set_up, [[maybe_unused]] Baseline& baseline,
                           [[maybe_unused]] Entrant& entrant,
                           [[maybe_unused]] const output_tolerance& tolerance) {
  if constexpr (is_checked<std::remove_const_t<Entrant>>) {
    return judge_outputs(set_up, baseline, entrant.callable,
                         [&](const auto& reference, const auto& output) {
                           if constexpr (std::is_same_v<decltype(entrant.judge), default_judge>) {
                             return check_output(reference, output, tolerance);
                           } else {
                             return check_output(reference, output, entrant.judge);
                           }
                         });
  } else {
    return {};
  }
}

}  // namespace detail

/// Marks a candidate whose output `race` checks against the baseline's, as `check_output` does.
/// `judge` is an `output_tolerance` or a predicate; the default is the tolerance in the options.
template <class Callable, class Judge = detail::default_judge>
detail::checked_callable<Callable, Judge> checked(Callable candidate, Judge judge = {}) {
  return {std::move(candidate), std::move(judge)};
}

}  // namespace benchjudge
