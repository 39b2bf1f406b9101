#pragma once

#include <benchjudge/core/detail/text/utf8.hpp>
#include <benchjudge/core/error.hpp>
#include <benchjudge/io/detail/refusals.hpp>
#include <benchjudge/io/detail/text/encoding.hpp>
#include <benchjudge/io/detail/text/text.hpp>

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

// Undoes what shells, editors and CI logs do to a file. Every line keeps its number.
namespace benchjudge::detail {

/// Removes `shape`, in which 9 is any digit, from the front of `text` if it is there.
inline bool take_shape(std::string_view& text, std::string_view shape) noexcept {
  if (text.size() < shape.size()) return false;
  for (std::size_t i = 0; i < shape.size(); ++i) {
    if (shape[i] == '9' ? !is_ascii_digit(text[i]) : text[i] != shape[i]) return false;
  }
  text.remove_prefix(shape.size());
  return true;
}

/// `line` without the time that starts it, if one does.
inline std::string_view without_leading_time(std::string_view line) noexcept {
  std::string_view rest = line;
  const bool bracketed = take_shape(rest, "[");
  const bool dated = take_shape(rest, "9999-99-99T") || take_shape(rest, "9999-99-99 ") ||
                     take_shape(rest, "9999/99/99 ");
  if (!take_shape(rest, "99:99:99")) return line;
  if (take_shape(rest, ".9") || take_shape(rest, ",999")) {
    while (take_shape(rest, "9")) {
    }
  }
  for (const std::string_view zone : {"Z", "+99:99", "-99:99", "+9999", "-9999"}) {
    if (take_shape(rest, zone)) break;
  }
  if (bracketed && !take_shape(rest, "]")) return line;
  if (!take_shape(rest, " ")) return rest.empty() ? rest : line;
  // GitLab adds the stream, and Jenkins a second space.
  if (!take_shape(rest, "99O ") && !take_shape(rest, "99E ") && !dated) take_shape(rest, " ");
  return rest;
}

/// `line` without what a CI service put before it.
inline std::string_view without_timestamp(std::string_view line) noexcept {
  const std::string_view rest = without_leading_time(line);
  if (rest.size() != line.size()) return rest;
  // `gh run view --log` puts the job and the step first. In a table's cell no space follows a time.
  std::string_view stamped = line;
  take_until(stamped, '\t');
  take_until(stamped, '\t');
  if (!has_part(stamped.substr(0, 32), "Z ")) return line;
  const std::string_view after_step = without_leading_time(stamped);
  return after_step.size() == stamped.size() ? line : after_step;
}

/// The length of the terminal escape sequence, such as a colour code, that starts `text`.
inline std::size_t escape_length(std::string_view text) noexcept {
  if (text.size() < 2 || text[1] == '\n') return 1;
  std::size_t end = 2;
  if (text[1] == ']') {  // A title or a link, up to a bell or another escape.
    while (end < text.size() && text[end] != '\a' && text[end] != '\x1B' && text[end] != '\n')
      ++end;
    return end < text.size() && text[end] == '\a' ? end + 1 : end;
  }
  if (text[1] != '[' && text[1] != '(') return end;
  while (text[1] == '[' && end < text.size() && text[end] >= ' ' && text[end] < '@') ++end;
  return end < text.size() && text[end] >= '0' ? end + 1 : end;
}

/// Replaces each piece that starts with `start`. `length_of(rest)` says how far the piece goes.
template <class Length>
void replace_each(std::string& text, std::string_view start, std::string_view by,
                  Length length_of) {
  std::string result;
  std::string_view rest = text;
  for (std::size_t found = 0; (found = rest.find(start)) != std::string_view::npos;) {
    result.append(rest.substr(0, found)).append(by);
    rest.remove_prefix(found + length_of(rest.substr(found)));
  }
  if (rest.size() != text.size()) text = std::move(result.append(rest));
}

/// Replaces each line with what `trim` leaves of it.
template <class Trim>
void trim_lines(std::string& text, Trim trim) {
  std::string result;
  for (std::string_view rest = text; !rest.empty();) {
    result += trim(take_line(rest));
    if (!rest.empty() || text.back() == '\n') result += '\n';
  }
  text = std::move(result);
}

/// Removes the timestamps, if one of the first lines has one.
inline void remove_timestamps(std::string& text) {
  bool stamped = false;
  for (auto head = std::string_view(text).substr(0, 1U << 14U); !head.empty() && !stamped;) {
    const std::string_view line = take_line(head);
    const std::string_view rest = without_timestamp(line);
    stamped = rest.size() != line.size() && !trim_space(rest).empty();
  }
  if (stamped) trim_lines(text, without_timestamp);
}

/// The "12: " of `ctest -V` or the "app-1  | " of Docker Compose that starts the line, if any.
inline std::string_view runner_tag(std::string_view line) noexcept {
  std::string_view rest = line;
  const std::string_view word = take_until(rest, ' ');
  if (has_suffix(word, ":") && all_digits(word.substr(0, word.size() - 1))) {
    return text_between(line.data(), rest.data());
  }
  if (word.empty() || !is_ascii_digit(word.back()) || !has_prefix(rest, " ")) return {};
  while (take_shape(rest, " ")) {
  }
  return take_shape(rest, "| ") ? text_between(line.data(), rest.data()) : std::string_view();
}

/// Removes those tags, if a third of the first lines repeat the tag before them.
inline void remove_runner_tags(std::string& text) {
  std::size_t lines = 0;
  std::size_t repeats = 0;
  std::string_view previous;
  for (auto head = std::string_view(text).substr(0, 1U << 14U); !head.empty(); ++lines) {
    const std::string_view tag = runner_tag(take_line(head));
    if (!tag.empty() && tag == std::exchange(previous, tag)) ++repeats;
  }
  if (repeats == 0 || repeats * 3 < lines) return;
  trim_lines(text, [](std::string_view line) { return line.substr(runner_tag(line).size()); });
}

/// The text of the file `name`, which holds `bytes`.
inline std::string clean_text(std::string bytes, const std::string& name) {
  std::string text = to_utf8(std::move(bytes));
  if (const auto cause = binary_cause(text); !cause.empty()) fail(std::string(cause), name);
  replace_each(text, "\x1B", "", escape_length);
  replace_each(text, byte_order_mark, "", utf8_length);
  replace_each(text, no_break_space, " ", utf8_length);
  if (!has_part(text, "\n")) std::replace(text.begin(), text.end(), '\r', '\n');
  remove_timestamps(text);
  remove_runner_tags(text);
  return text;
}

}  // namespace benchjudge::detail
