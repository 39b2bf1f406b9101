#pragma once

#include <benchjudge/core/detail/text/utf8.hpp>
#include <benchjudge/io/detail/text/text.hpp>

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// Splits XML into tags, also while it is still being written.
namespace benchjudge::detail {

/// Only the five standard entities and character references, so nothing can expand.
inline std::string unescape_xml(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    const std::size_t end =
        text.front() == '&' ? text.substr(0, 12).find(';') : std::string_view::npos;
    const std::string_view entity = end == std::string_view::npos ? "" : text.substr(1, end - 1);
    const std::size_t before = out.size();
    if (has_prefix(entity, "#")) {
      const bool hex = has_prefix(entity, "#x");
      std::uint32_t code = replacement_character;
      std::from_chars(entity.data() + (hex ? 2 : 1), end_of(entity), code, hex ? 16 : 10);
      append_utf8(out, code);
    }
    for (const std::string_view known : {"<lt", ">gt", "&amp", "\"quot", "'apos"}) {
      if (entity == known.substr(1)) out += known.front();
    }
    const bool decoded = out.size() != before;
    if (!decoded) out += text.front();
    text.remove_prefix(decoded ? end + 1 : 1);
  }
  return out;
}

/// Its texts are views of the input, and still escaped.
struct xml_tag {
  /// From '<' to '>'.
  std::string_view whole;
  std::string_view name;
  bool is_closing = false;
  bool is_empty = false;
  std::vector<std::pair<std::string_view, std::string_view>> attributes;
  /// Why it is malformed; null if it is not.
  const char* flaw = nullptr;

  /// Empty when the tag has no such attribute.
  [[nodiscard]] std::string_view operator[](std::string_view attribute) const {
    for (const auto& [key, value] : attributes) {
      if (key == attribute) return value;
    }
    return {};
  }
};

/// Removes the text up to `end`, and that. If there is none, the rest is emptied.
inline std::string_view take_through(std::string_view& rest, std::string_view end) {
  const std::string_view taken = rest.substr(0, rest.find(end));
  rest.remove_prefix((std::min)(taken.size() + end.size(), rest.size()));
  return taken;
}

inline std::string_view take_xml_name(std::string_view& rest) {
  while (!rest.empty() && is_ascii_space(rest.front())) rest.remove_prefix(1);
  const std::string_view name = rest.substr(0, rest.find_first_of(" \t\r\n=/<>"));
  rest.remove_prefix(name.size());
  return name;
}

/// Removes the next tag and all before it. Absent, with nothing removed, if no tag is complete. A
/// "<" that starts no tag is taken for output of the program under test.
inline std::optional<xml_tag> take_xml_tag(std::string_view& text) {
  std::string_view rest = text;
  do {
    take_through(rest, "<");
    if (has_prefix(rest, "!--") || has_prefix(rest, "![CDATA[")) {
      take_through(rest, rest[1] == '-' ? "-->" : "]]>");
      rest = rest.substr((std::min)(rest.find('<'), rest.size()));
    }
    if (rest.empty()) return std::nullopt;
  } while (!is_ascii_letter(rest.front()) && rest.front() != '/');
  xml_tag tag;
  const char* const start = rest.data() - 1;
  tag.is_closing = rest.front() == '/';
  rest.remove_prefix(tag.is_closing ? 1 : 0);
  tag.name = take_xml_name(rest);
  for (std::string_view key; tag.flaw == nullptr && !(key = take_xml_name(rest)).empty();) {
    rest.remove_prefix((std::min)(rest.find_first_not_of(" \t\r\n="), rest.size()));
    const std::string_view quote = rest.substr(0, 1);
    if (quote != "\"" && quote != "'") {
      tag.flaw = "expected a quoted value";
    } else {
      rest.remove_prefix(1);
      tag.attributes.emplace_back(key, take_through(rest, quote));
    }
  }
  if (!has_part(rest, ">")) return std::nullopt;
  const std::string_view ending = take_through(rest, ">");
  tag.is_empty = ending == "/" && !tag.is_closing;
  if (tag.flaw == nullptr && !ending.empty() && !tag.is_empty) tag.flaw = "expected '>'";
  tag.whole = text_between(start, rest.data());
  text = rest;
  return tag;
}

}  // namespace benchjudge::detail
