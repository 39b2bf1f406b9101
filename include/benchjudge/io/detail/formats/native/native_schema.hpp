#pragma once

#include <benchjudge/core/metric.hpp>
#include <benchjudge/core/note.hpp>
#include <benchjudge/core/run.hpp>
#include <benchjudge/io/detail/syntax/json_reader.hpp>

#include <array>
#include <cstddef>
#include <string_view>

// What the native format's writer and reader share. Saved files must open in every later
// release, so a word here never changes.
namespace benchjudge::detail {

/// Added fields raise its second number. It stands in each suite, since several releases may append
/// to one file, and apart from the file's version, since earlier releases skip such fields.
inline constexpr std::string_view native_suite_version = "1.2";

/// Reads the value of "benchjudge", which changes only when earlier releases would misread a file.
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

inline constexpr std::array<saved_word<placement>, 3> placement_words = {
    {{placement::any, "any"}, {placement::pinned, "pinned"}, {placement::control, "control"}}};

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
