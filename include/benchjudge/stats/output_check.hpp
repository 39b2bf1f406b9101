#pragma once

#include <benchjudge/core/detail/mode.hpp>
#include <benchjudge/core/detail/outputs.hpp>
#include <benchjudge/core/error.hpp>
#include <benchjudge/core/note.hpp>
#include <benchjudge/core/run.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace benchjudge {

/// How far a numeric output may stray. Every element must lie within
/// `absolute + relative * |reference|`, and the whole must reach `min_snr`.
struct output_tolerance {
  double absolute = 1e-3;
  /// Not applied to integer types, where a near miss is usually a wrong count or index.
  double relative = 1e-2;
  /// 10 log10(sum of reference^2 / sum of error^2), in dB; 40 is an error of 1% overall.
  /// Absent to judge by the elements alone.
  std::optional<double> min_snr = 40;
};

struct output_check {
  bool passed = true;
  /// In dB. Absent where it is not finite (no error, or no signal) or the output is not numeric.
  std::optional<double> snr;
  /// The element furthest beyond its tolerance, else the one with the largest error.
  std::optional<std::size_t> worst_index;
  /// What differs, and where; empty when the check passed.
  std::string cause;

  explicit operator bool() const noexcept { return passed; }
};

namespace detail {

inline namespace BENCHJUDGE_MODE {
BENCHJUDGE_HEAVY output_check check_saved(const saved_output& reference,
                                          const saved_output& candidate,
                                          output_tolerance tolerance);
}  // namespace BENCHJUDGE_MODE

/// The number type of a scalar or a range; void for anything else, text included.
template <class Output, class = void>
struct output_number {
  using type = std::conditional_t<std::is_arithmetic_v<Output>, Output, void>;
};
template <class Output>
struct output_number<Output, std::enable_if_t<std::is_arithmetic_v<element_of<Output>>>> {
  using type =
      std::conditional_t<std::is_same_v<element_of<Output>, char>, void, element_of<Output>>;
};

template <class Output>
inline constexpr bool is_numeric_output = !std::is_void_v<typename output_number<Output>::type>;

template <class Reference, class Candidate, class = void>
inline constexpr bool are_comparable = is_numeric_output<Reference>&& is_numeric_output<Candidate>;
template <class Reference, class Candidate>
inline constexpr bool are_comparable<
    Reference, Candidate,
    std::void_t<decltype(std::declval<const Reference&>() == std::declval<const Candidate&>())>> =
    true;

inline std::optional<note> output_note(const output_check& checked) {
  if (checked.passed) return std::nullopt;
  return note{note_code::wrong_output, checked.snr, std::nullopt, 0, {}, checked.cause};
}

}  // namespace detail

/// Checks a candidate's output against the reference: numbers and ranges of numbers within the
/// tolerance, anything else with `==`. NaNs and equal infinities at the same position are equal
/// and stay out of the SNR; on one side only they fail, as different lengths do.
template <class Reference, class Candidate>
output_check check_output(const Reference& reference, const Candidate& candidate,
                          [[maybe_unused]] const output_tolerance& tolerance = {}) {
  if constexpr (detail::is_numeric_output<Reference> && detail::is_numeric_output<Candidate>) {
    return detail::check_saved(detail::output_of(reference), detail::output_of(candidate),
                               tolerance);
  } else {
    static_assert(detail::are_comparable<Reference, Candidate>,
                  "check_output cannot compare these types with ==: pass a predicate as well");
    if constexpr (detail::are_comparable<Reference, Candidate>) {
      if (reference == candidate) return {};
    }
    return {false, std::nullopt, std::nullopt, "the outputs are not equal"};
  }
}

/// The same, with `accepts(reference, candidate)` as the judge.
template <
    class Reference, class Candidate, class Predicate,
    std::enable_if_t<std::is_invocable_v<Predicate&, const Reference&, const Candidate&>, int> = 0>
output_check check_output(const Reference& reference, const Candidate& candidate,
                          Predicate accepts) {
  if (accepts(reference, candidate)) return {};
  return {false, std::nullopt, std::nullopt, "the predicate rejected the output"};
}

}  // namespace benchjudge

#ifndef BENCHJUDGE_COMPILED
#include <benchjudge/stats/detail/checking_numbers.hpp>
#endif
