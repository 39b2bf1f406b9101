#pragma once

#include <benchjudge/core/detail/text/printable.hpp>
#include <benchjudge/report/detail/format.hpp>

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

// Users' text in GitHub's Markdown. A backslash stops markup, but not a mention, an issue link, an
// emoji or mathematics, which are found after rendering. Only a code span stops them all.
namespace benchjudge::detail {

enum class markdown_place { paragraph, table };

/// `shown` is printable.
inline std::string code_span(std::string_view shown, markdown_place place) {
  if (shown.empty()) return {};
  std::string body;
  std::size_t longest = 0;
  std::size_t ticks = 0;
  for (const char each : shown) {
    ticks = each == '`' ? ticks + 1 : 0;
    longest = (std::max)(longest, ticks);
    if (each == '|' && place == markdown_place::table) body += '\\';
    body += each;
  }
  // A renderer takes one space off each end, unless there is nothing else.
  const bool padded = (longest > 0 || shown.front() == ' ') &&
                      shown.find_first_not_of(' ') != std::string_view::npos;
  return fmt::format("{0}{1}{2}{1}{0}", std::string(longest + 1, '`'), padded ? " " : "", body);
}

/// Whether a word, its outer punctuation aside, can mean nothing to a renderer.
inline bool is_plain_word(std::string_view word) {
  const auto is_digit = [](char each) { return each >= '0' && each <= '9'; };
  const auto is_letter = [](char each) {
    return (each >= 'a' && each <= 'z') || (each >= 'A' && each <= 'Z');
  };
  if (word == "<" || word == "->") return true;
  for (std::size_t i = 0; i < word.size(); ++i) {
    const char each = word[i];
    const char before = i > 0 ? word[i - 1] : ' ';
    const char after = i + 1 < word.size() ? word[i + 1] : ' ';
    // "GH-12" is an issue link.
    const bool fine = is_letter(each) || is_digit(each) ||
                      static_cast<unsigned char>(each) > 0x7f ||
                      std::string_view("+%/',=").find(each) != std::string_view::npos ||
                      (each == '-' && !(is_digit(after) && (before == 'H' || before == 'h'))) ||
                      (each == '.' && is_digit(before) && is_digit(after)) ||
                      (each == '_' && is_letter(before) && is_letter(after));
    if (!fine) return false;
  }
  return true;
}

/// Sentences that may hold users' text: every word that could be more than a word is set as code.
/// The caller starts the line, so that the first word cannot begin a list.
inline std::string markdown_words(std::string_view text,
                                  markdown_place place = markdown_place::paragraph) {
  const std::string shown = printable(text);
  std::string out;
  for (std::string_view rest = shown; !rest.empty();) {
    const std::string_view word = rest.substr(0, rest.find(' '));
    const std::size_t start = (std::min)(word.find_first_not_of("(['"), word.size());
    std::size_t end = (std::max)(word.find_last_not_of(")]'.,;:") + 1, start);
    // A call such as "f(x)" keeps its closing bracket.
    if (word.find('(', start) < end && word.substr(end, 1) == ")") ++end;
    const std::string_view core = word.substr(start, end - start);
    if (is_plain_word(core)) {
      out += word;
    } else {
      out.append(word.substr(0, start)).append(code_span(core, place)).append(word.substr(end));
    }
    if (word.size() < rest.size()) out += ' ';
    rest.remove_prefix((std::min)(word.size() + 1, rest.size()));
  }
  return out;
}

/// An HTML comment, with whatever could end it early percent-encoded.
inline std::string hidden_marker(std::string_view marker) {
  if (marker.empty()) return {};
  std::string out = "<!-- ";
  for (const char each : printable(marker)) {
    if (each == '<' || each == '>' || each == '%' || (each == '-' && out.back() == '-')) {
      out += fmt::format("%{:02X}", static_cast<unsigned>(each));
    } else {
      out += each;
    }
  }
  return out + " -->\n";
}

}  // namespace benchjudge::detail
