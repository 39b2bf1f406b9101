#pragma once

#include <benchjudge/core/detail/text/utf8.hpp>

#include <cstddef>
#include <cstring>
#include <string>
#include <string_view>

// Text helpers that ignore the process's locale.
namespace benchjudge::detail {

constexpr bool is_ascii_digit(char c) noexcept { return c >= '0' && c <= '9'; }
constexpr bool is_ascii_space(char c) noexcept {
  return c <= ' ' && (c == ' ' || (c >= '\t' && c <= '\r'));  // Most fail the first test.
}

constexpr char ascii_lower(char c) noexcept {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

constexpr bool is_ascii_letter(char c) noexcept {
  return ascii_lower(c) >= 'a' && ascii_lower(c) <= 'z';
}

inline std::string ascii_lower(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = ascii_lower(c);
  return result;
}

inline bool equal_ignoring_case(std::string_view a, std::string_view b) noexcept {
  if (a.size() != b.size()) return false;
  for (std::size_t i = 0; i < a.size(); ++i) {
    if (ascii_lower(a[i]) != ascii_lower(b[i])) return false;
  }
  return true;
}

inline bool has_prefix(std::string_view text, std::string_view prefix) noexcept {
  return prefix.empty() || (text.size() >= prefix.size() && text.front() == prefix.front() &&
                            std::memcmp(text.data(), prefix.data(), prefix.size()) == 0);
}

inline bool has_suffix(std::string_view text, std::string_view suffix) noexcept {
  return text.size() >= suffix.size() &&
         std::string_view(text.data() + text.size() - suffix.size(), suffix.size()) == suffix;
}

inline bool has_part(std::string_view text, std::string_view part) noexcept {
  return text.find(part) != std::string_view::npos;
}

inline bool all_digits(std::string_view text) noexcept {
  std::size_t count = 0;
  while (count < text.size() && is_ascii_digit(text[count])) ++count;
  return count > 0 && count == text.size();
}

inline std::string_view text_between(const char* first, const char* last) noexcept {
  return {first, static_cast<std::size_t>(last - first)};
}

inline const char* end_of(std::string_view text) noexcept { return text.data() + text.size(); }

inline std::string_view trim_space(std::string_view text) noexcept {
  while (!text.empty() && is_ascii_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_ascii_space(text.back())) text.remove_suffix(1);
  return text;
}

/// Removes and returns the text up to the next `separator`, which is dropped.
inline std::string_view take_until(std::string_view& text, char separator) noexcept {
  const std::size_t found = text.find(separator);
  const std::string_view taken(text.data(), found == std::string_view::npos ? text.size() : found);
  text.remove_prefix(taken.size() + (found == std::string_view::npos ? 0 : 1));
  return taken;
}

/// Removes and returns the next line, without its LF or CRLF.
inline std::string_view take_line(std::string_view& text) noexcept {
  std::string_view line = take_until(text, '\n');
  while (!line.empty() && line.back() == '\r') line.remove_suffix(1);
  return line;
}

/// Removes and returns the next word between white space; empty at the end.
inline std::string_view take_word(std::string_view& text) noexcept {
  const char* first = text.data();
  const char* const end = end_of(text);
  while (first != end && is_ascii_space(*first)) ++first;
  const char* last = first;
  while (last != end && !is_ascii_space(*last)) ++last;
  text.remove_prefix(static_cast<std::size_t>(last - text.data()));
  return text_between(first, last);
}

/// Whether `word`, in any letter case, is one of the space-separated `choices`.
inline bool is_one_of(std::string_view word, std::string_view choices) noexcept {
  while (!choices.empty()) {
    if (equal_ignoring_case(word, take_until(choices, ' '))) return true;
  }
  return false;
}

/// Removes the space-separated `words`, in any letter case, and says whether they all came next.
inline bool take_words(std::string_view& text, std::string_view words) noexcept {
  while (!words.empty()) {
    if (!equal_ignoring_case(take_word(text), take_until(words, ' '))) return false;
  }
  return true;
}

/// A piece of input for a message: quoted, short, valid UTF-8 and free of control characters.
inline std::string excerpt(std::string_view text) {
  std::string result = "'";
  while (!text.empty() && result.size() < 100) {
    const std::size_t length = utf8_length(text);
    if (length == 0 || static_cast<unsigned char>(text.front()) < 0x20) {
      result += is_ascii_space(text.front()) ? ' ' : '?';
    } else {
      result.append(text.data(), length);
    }
    text.remove_prefix(length == 0 ? 1 : length);
  }
  result += text.empty() ? "'" : "...'";
  return result;
}

}  // namespace benchjudge::detail
