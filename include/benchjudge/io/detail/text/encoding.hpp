#pragma once

#include <benchjudge/io/detail/text/text.hpp>

// The conversion is header-only, so MSVC must not look for Nowide's library.
#ifndef BOOST_NOWIDE_NO_LIB
#define BOOST_NOWIDE_NO_LIB
#endif
#include <boost/nowide/utf/convert.hpp>

#include <cstddef>
#include <string>
#include <string_view>

namespace benchjudge::detail {

template <class CodeUnit>
std::string utf8_from(std::string_view bytes, bool big_endian) {
  constexpr std::size_t width = sizeof(CodeUnit);
  std::basic_string<CodeUnit> units(bytes.size() / width, 0);
  for (std::size_t i = 0; i < units.size() * width; ++i) {
    const std::size_t shift = 8 * (big_endian ? width - 1 - i % width : i % width);
    units[i / width] |=
        static_cast<CodeUnit>(CodeUnit{static_cast<unsigned char>(bytes[i])} << shift);
  }
  return boost::nowide::utf::convert_string<char>(units.data(), units.data() + units.size());
}

/// Converts what a byte order mark declares as UTF-16 or UTF-32. Other bytes stay as they are.
inline std::string to_utf8(std::string bytes) {
  if (has_prefix(bytes, {"\xFF\xFE\0\0", 4})) return utf8_from<char32_t>(bytes, false);
  if (has_prefix(bytes, {"\0\0\xFE\xFF", 4})) return utf8_from<char32_t>(bytes, true);
  if (has_prefix(bytes, "\xFF\xFE")) return utf8_from<char16_t>(bytes, false);
  if (has_prefix(bytes, "\xFE\xFF")) return utf8_from<char16_t>(bytes, true);
  return bytes;
}

}  // namespace benchjudge::detail
