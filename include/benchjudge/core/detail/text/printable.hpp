#pragma once

#include <benchjudge/core/detail/text/utf8.hpp>
#include <benchjudge/core/detail/text/width.hpp>

#include <array>
#include <cstddef>
#include <cstdio>
#include <string>
#include <string_view>

// Users' text, made harmless: one line of valid UTF-8 in which every character can be seen.
namespace benchjudge::detail {

struct leading_character {
  char32_t code = 0;
  std::size_t bytes = 1;
  /// When false, `code` is the offending byte.
  bool valid = true;
};

/// The first character of a text that is not empty.
inline leading_character first_character(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) return {lead, 1, true};
  const std::size_t bytes = utf8_length(text);
  if (bytes == 0) return {lead, 1, false};
  char32_t code = lead & (0x7fU >> bytes);
  for (const char next : text.substr(1, bytes - 1)) {
    code = code << 6U | (static_cast<unsigned char>(next) & 0x3fU);
  }
  return {code, bytes, true};
}

/// Controls, and characters that hide, break a line, reorder text or are barred from XML.
inline bool is_invisible(char32_t code) {
  return code < 0x20 || (code >= 0x7f && code <= 0xa0) || code == 0xad || code == 0x61c ||
         (code >= 0x200b && code <= 0x200f) || (code >= 0x2028 && code <= 0x202e) ||
         (code >= 0x2060 && code <= 0x206f) || code == 0xfeff ||
         (code >= 0xfff9 && code <= 0xffff && code != 0xfffd) ||
         (code >= 0xe0000 && code <= 0xe007f);
}

inline std::string escape_of(const leading_character& character) {
  const auto code = static_cast<unsigned>(character.code);
  if (code == '\n') return "\\n";
  if (code == '\r') return "\\r";
  if (code == '\t') return "\\t";
  const auto spelled = [code](char letter, int digits) {
    std::array<char, 16> text{};
    static_cast<void>(std::snprintf(text.data(), text.size(), "\\%c%0*x", letter, digits, code));
    return std::string(text.data());
  };
  if (code < 0x80 || !character.valid) return spelled('x', 2);
  return code < 0x10000 ? spelled('u', 4) : spelled('U', 8);
}

/// "##[error]", "##vso[" or "##teamcity[", which CI runners obey anywhere in a line of a log.
inline bool starts_log_command(std::string_view text) {
  if (text.size() < 3 || text[0] != '#' || text[1] != '#') return false;
  const std::size_t end =
      text.find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ", 2);
  return end != std::string_view::npos && text[end] == '[';
}

/// Spells out what cannot be shown, as C would, so that different texts still look different.
inline std::string printable(std::string_view text, bool ascii = false) {
  std::string shown;
  shown.reserve(text.size());
  while (!text.empty()) {
    const leading_character next = first_character(text);
    if (!next.valid || is_invisible(next.code) || (ascii && next.code > 0x7f) ||
        starts_log_command(text)) {
      shown += escape_of(next);
    } else {
      shown.append(text.data(), next.bytes);
    }
    text.remove_prefix(next.bytes);
  }
  return shown;
}

/// GitHub's runner obeys a line that starts with "::" after any of Unicode's spaces.
inline bool starts_runner_command(std::string_view text) {
  while (!text.empty()) {
    const auto [code, bytes, valid] = first_character(text);
    const bool is_space = code == ' ' || code == 0x1680 || (code >= 0x2000 && code <= 0x200a) ||
                          code == 0x202f || code == 0x205f || code == 0x3000;
    if (!is_space) break;
    text.remove_prefix(bytes);
  }
  return text.substr(0, 2) == "::";
}

/// A whole line of a log, which can drive neither a terminal nor a CI runner.
inline std::string printable_line(std::string_view text) {
  const std::string shown = printable(text);
  return starts_runner_command(shown) ? '\\' + shown : shown;
}

/// The terminal columns that printable text takes.
inline std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) {
    const leading_character next = first_character(text);
    width += width_of(next.code);
    text.remove_prefix(next.bytes);
  }
  return width;
}

/// The longest start of printable text that fits in `columns`.
inline std::string_view fitting_start(std::string_view text, std::size_t columns) {
  std::size_t end = 0;
  for (std::size_t width = 0; end < text.size();) {
    const leading_character next = first_character(text.substr(end));
    width += width_of(next.code);
    if (width > columns) break;
    end += next.bytes;
  }
  return text.substr(0, end);
}

/// For HTML and XML, as content or as a quoted attribute.
inline std::string markup_text(std::string_view text) {
  std::string escaped;
  for (const char each : printable(text)) {
    if (each == '&' || each == '<' || each == '>' || each == '"' || each == '\'') {
      escaped += "&#" + std::to_string(static_cast<int>(each)) + ';';
    } else {
      escaped += each;
    }
  }
  return escaped;
}

}  // namespace benchjudge::detail
