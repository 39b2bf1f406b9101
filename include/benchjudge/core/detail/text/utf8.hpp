#pragma once

#include <benchjudge/version.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace benchjudge::detail {

inline constexpr std::uint32_t replacement_character = 0xFFFD;
inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
inline constexpr std::string_view no_break_space = "\xC2\xA0";

/// The length of the well-formed UTF-8 sequence that starts `text`; 0 when there is none.
inline std::size_t utf8_length(std::string_view text) noexcept {
  const auto byte = [&](std::size_t i) -> unsigned {
    return i < text.size() ? static_cast<unsigned char>(text[i]) : 0U;
  };
  const unsigned lead = byte(0);
  if (lead < 0x80) return text.empty() ? 0 : 1;
  if (lead < 0xC2 || lead > 0xF4) return 0;
  // These second bytes would spell a code point the long way, a surrogate, or one past U+10FFFF.
  if ((lead == 0xE0 && byte(1) < 0xA0) || (lead == 0xED && byte(1) > 0x9F) ||
      (lead == 0xF0 && byte(1) < 0x90) || (lead == 0xF4 && byte(1) > 0x8F)) {
    return 0;
  }
  std::size_t length = lead < 0xE0 ? 2 : 3;
  if (lead >= 0xF0) length = 4;
  for (std::size_t i = 1; i < length; ++i) {
    if ((byte(i) & 0xC0U) != 0x80) return 0;
  }
  return length;
}

inline bool is_utf8(std::string_view text) noexcept {
  while (const std::size_t length = utf8_length(text)) text.remove_prefix(length);
  return text.empty();
}

/// Surrogates and values past U+10FFFF become the replacement character.
inline void append_utf8(std::string& out, std::uint32_t code) {
  if (code > 0x10FFFF || (code >= 0xD800 && code < 0xE000)) code = replacement_character;
  if (code < 0x80) {
    out += static_cast<char>(code);
    return;
  }
  unsigned following = code < 0x800 ? 1 : 2;
  if (code >= 0x10000) following = 3;
  out += static_cast<char>((0xFF80U >> following) | (code >> (6 * following)));
  while (following-- > 0) out += static_cast<char>(0x80U | ((code >> (6 * following)) & 0x3FU));
}

inline bool is_surrogate_pair(std::uint32_t high, std::uint32_t low) noexcept {
  return high >= 0xD800 && high < 0xDC00 && low >= 0xDC00 && low < 0xE000;
}

inline std::uint32_t join_surrogates(std::uint32_t high, std::uint32_t low) noexcept {
  return 0x10000 + ((high - 0xD800) << 10U) + (low - 0xDC00);
}

}  // namespace benchjudge::detail
