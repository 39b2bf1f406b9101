#pragma once

#include <benchjudge/core/metric.hpp>
#include <benchjudge/core/note.hpp>
#include <benchjudge/core/run.hpp>
#include <benchjudge/io/json_reader.hpp>

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

// What the native format's writer and reader share. Saved files must open in every later
// release, so a word here never changes.
namespace benchjudge::detail {

/// Reads the value of "benchjudge". New fields need no new version, since readers skip them.
inline void require_native_version(json_reader& json, source& input) {
  const std::string_view version = json.literal();
  if (version == "1" || version == "1.0") return;
  input.fail(json.position(), "the file has version " + excerpt(version) +
                                  " of benchjudge's format, and benchjudge " BENCHJUDGE_VERSION
                                  " knows only version 1: use a newer release");
}

template <class Enum>
struct saved_word {
  Enum value;
  std::string_view word;
};

/// In each table the first entry stands in for an unknown one.
inline constexpr std::array<saved_word<direction>, 3> direction_words = {{
    {direction::unknown, "unknown"},
    {direction::lower_is_better, "lower"},
    {direction::higher_is_better, "higher"},
}};

inline constexpr std::array<saved_word<pairing>, 4> pairing_words = {{
    {pairing::none, "none"},
    {pairing::adjacent, "adjacent"},
    {pairing::same_core, "same_core"},
    {pairing::samples, "samples"},
}};

#define BENCHJUDGE_DETAIL_WORD(code) \
  saved_word<note_code> { note_code::code, #code }
inline constexpr std::array note_words = {
    BENCHJUDGE_DETAIL_WORD(input),
    BENCHJUDGE_DETAIL_WORD(stall),
    BENCHJUDGE_DETAIL_WORD(possible_stall),
    BENCHJUDGE_DETAIL_WORD(tail),
    BENCHJUDGE_DETAIL_WORD(unsettled_tail),
    BENCHJUDGE_DETAIL_WORD(needs_runs),
    BENCHJUDGE_DETAIL_WORD(needs_samples),
    BENCHJUDGE_DETAIL_WORD(too_few_samples),
    BENCHJUDGE_DETAIL_WORD(near_threshold),
    BENCHJUDGE_DETAIL_WORD(within_drift),
    BENCHJUDGE_DETAIL_WORD(timer_resolution),
    BENCHJUDGE_DETAIL_WORD(zero_baseline),
    BENCHJUDGE_DETAIL_WORD(warming_up),
    BENCHJUDGE_DETAIL_WORD(harness_error),
    BENCHJUDGE_DETAIL_WORD(wrong_output),
    BENCHJUDGE_DETAIL_WORD(accepted),
    BENCHJUDGE_DETAIL_WORD(over_cap),
    BENCHJUDGE_DETAIL_WORD(renamed),
    BENCHJUDGE_DETAIL_WORD(unknown_direction),
    BENCHJUDGE_DETAIL_WORD(unfit_for_same_core),
    BENCHJUDGE_DETAIL_WORD(few_runs),
    BENCHJUDGE_DETAIL_WORD(independent_samples),
    BENCHJUDGE_DETAIL_WORD(summary_only),
    BENCHJUDGE_DETAIL_WORD(suite_drift),
    BENCHJUDGE_DETAIL_WORD(suite_moved),
    BENCHJUDGE_DETAIL_WORD(fixed_overhead),
    BENCHJUDGE_DETAIL_WORD(context_differs),
    BENCHJUDGE_DETAIL_WORD(unoptimized_build),
    BENCHJUDGE_DETAIL_WORD(mixed_builds),
    BENCHJUDGE_DETAIL_WORD(stale_acceptance),
    BENCHJUDGE_DETAIL_WORD(unused_pattern),
    BENCHJUDGE_DETAIL_WORD(gate_undecided),
    BENCHJUDGE_DETAIL_WORD(budget_spent),
    BENCHJUDGE_DETAIL_WORD(interrupted),
    BENCHJUDGE_DETAIL_WORD(timing_a_harness),
};
#undef BENCHJUDGE_DETAIL_WORD

template <class Enum, std::size_t Size>
std::string_view word_of(Enum value, const std::array<saved_word<Enum>, Size>& words) noexcept {
  for (const auto& each : words) {
    if (each.value == value) return each.word;
  }
  return words.front().word;
}

template <class Enum, std::size_t Size>
Enum value_of(std::string_view word, const std::array<saved_word<Enum>, Size>& words) noexcept {
  for (const auto& each : words) {
    if (each.word == word) return each.value;
  }
  return words.front().value;
}

}  // namespace benchjudge::detail
