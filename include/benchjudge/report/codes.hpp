#pragma once

#include <benchjudge/compare/result.hpp>
#include <benchjudge/core/note.hpp>

#include <array>
#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>

// The words that stand for the enumerations in JSON and CSV. They never change.
namespace benchjudge {
namespace detail {

inline constexpr std::array<verdict, 7> all_verdicts = {
    verdict::regression, verdict::improvement, verdict::unchanged, verdict::inconclusive,
    verdict::added,      verdict::removed,     verdict::failed};

template <class Code>
const char* word_at(Code value, std::initializer_list<const char*> words) {
  const auto place = static_cast<std::size_t>(value);
  return place < words.size() ? words.begin()[place] : "unknown";
}

}  // namespace detail

inline std::string to_string(verdict value) {
  return detail::word_at(value, {"regression", "improvement", "unchanged", "inconclusive", "added",
                                 "removed", "failed"});
}

inline std::string to_string(figure value) {
  return detail::word_at(value, {"median", "mean", "fastest", "tail", "percentile"});
}

inline std::string to_string(code_change value) {
  return detail::word_at(value, {"changed", "same", "new", "gone"});
}

inline std::string to_string(note_code value) {
  const std::string_view word = detail::note_word(value);
  return std::string(word.empty() ? "unknown" : word);
}

}  // namespace benchjudge
