#pragma once

#include <benchjudge/version.hpp>

#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>

// Shapes with optional parts, which fmt lacks. All that `to_text` reaches uses these in place of
// fmt, whose formatter alone takes longer to compile than the whole text report.
namespace benchjudge::detail {

/// Replaces each "{name}" by `text_of(name)`. A part "[in brackets]" is dropped when a blank in it
/// stays empty, other than a plural's "{s}". What is filled in is never read as a shape.
template <class Lookup>
std::string expand(std::string_view shape, Lookup text_of) {
  std::string out;
  std::size_t part_start = 0;
  bool part_is_whole = true;
  for (std::size_t at = 0; (at = shape.find_first_of("{[]")) != std::string_view::npos;) {
    const std::size_t end = shape[at] == '{' ? shape.find('}', at) : at;
    const std::size_t before = out.append(shape.data(), at).size();
    if (shape[at] == '{') {
      const std::string_view name = shape.substr(at + 1, end - at - 1);
      out += text_of(name);
      part_is_whole = part_is_whole && (out.size() > before || name == "s");
    } else if (shape[at] == '[') {
      part_start = before;
      part_is_whole = true;
    } else if (!part_is_whole) {
      out.resize(part_start);
    }
    shape.remove_prefix(end + 1);
  }
  return out.append(shape);
}

inline std::string compose_from(std::string_view shape,
                                std::initializer_list<std::string_view> texts) {
  const std::string_view* next = texts.begin();
  return expand(shape, [&](std::string_view place) {
    return place.empty() ? *next++ : texts.begin()[place.front() - '0'];
  });
}

/// `compose("{} of {}[ ({})]", part, whole, remark)`; "{1}" is the second text, wherever it stands.
template <class... Texts>
std::string compose(std::string_view shape, const Texts&... texts) {
  return compose_from(shape, {texts...});
}

/// Adds `text`, unless it is empty, to a list.
inline void extend(std::string& list, std::string_view between, std::string_view text) {
  if (!text.empty()) list.append(list.empty() ? std::string_view() : between).append(text);
}

}  // namespace benchjudge::detail
