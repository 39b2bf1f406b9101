#pragma once

#include <benchjudge/core/detail/text/utf8.hpp>
#include <benchjudge/core/error.hpp>
#include <benchjudge/report/detail/markdown/markdown_text.hpp>
#include <benchjudge/report/detail/numbers.hpp>
#include <benchjudge/report/options.hpp>

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

// What every Markdown report is made of, and how it is held to a size.
namespace benchjudge::detail {

/// Shortened, so that one very long name or message cannot crowd out the rest of a capped report.
inline std::string shortened(std::string_view text) {
  constexpr std::size_t most_columns = 1000;
  if (text.size() <= most_columns) return std::string(text);
  const std::string shown = printable(text);
  const std::string start(fitting_start(shown, most_columns));
  return start.size() < shown.size() ? start + "…" : start;
}

inline std::string name_cell(std::string_view name) {
  return code_span(printable(shortened(name)), markdown_place::table);
}

/// A cell that is never broken across lines.
inline std::string figure_cell(const std::string& text) {
  std::string cell;
  for (const char each : markdown_words(text, markdown_place::table)) {
    each == ' ' ? cell += no_break_space : cell += each;
  }
  return cell;
}

inline std::string markdown_start(const report_options& options) {
  return hidden_marker(options.marker) + if_any("### {}\n\n", markdown_words(options.title));
}

/// A collapsed section; empty if its body is.
inline std::string markdown_details(std::string_view summary, std::string_view body) {
  if (body.empty()) return {};
  return fmt::format("<details>\n<summary>{}</summary>\n\n{}</details>\n\n", summary, body);
}

inline std::string markdown_notes(const std::vector<std::string>& notes, std::size_t most) {
  std::string out;
  for (std::size_t i = 0; i < most; ++i) {
    out += fmt::format("> **Note:** {}\n\n", markdown_words(shortened(notes[i])));
  }
  return out;
}

inline std::string markdown_omissions(std::size_t rows, std::size_t notes) {
  if (rows == 0 && notes == 0) return {};
  return fmt::format(
      "Omitted to fit the size limit: {}{}. The HTML, JSON and CSV reports have every "
      "row.\n\n",
      counted(rows, "row"), if_any(" and {}", notes > 0 ? counted(notes, "note") : ""));
}

/// As much of `wanted` as is left of `room`, which shrinks by that.
inline std::size_t take(std::size_t& room, std::size_t wanted) {
  const std::size_t granted = (std::min)(wanted, room);
  room -= granted;
  return granted;
}

/// The largest `write(items)` that fits. Its size grows with `items`, until all are in.
template <class Write>
std::string fit_to_size(std::size_t items, std::size_t max_bytes, Write write) {
  constexpr std::size_t least_item_bytes = 16;
  std::size_t over = max_bytes == 0 ? items : (std::min)(items, max_bytes / least_item_bytes);
  std::string text = write(over);
  if (max_bytes == 0 || text.size() <= max_bytes) return text;
  std::size_t fitting = 0;
  while (fitting + 1 < over) {
    const std::size_t middle = (fitting + over) / 2;
    (write(middle).size() <= max_bytes ? fitting : over) = middle;
  }
  text = write(fitting);
  if (text.size() <= max_bytes) return text;
  fail(fmt::format("a Markdown report of at most {} cannot hold even the headline, which needs {}",
                   counted(max_bytes, "byte"), text.size()));
}

}  // namespace benchjudge::detail
