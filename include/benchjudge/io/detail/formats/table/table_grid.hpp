#pragma once

#include <benchjudge/io/detail/formats/table/table_words.hpp>
#include <benchjudge/io/detail/syntax/delimited.hpp>
#include <benchjudge/io/detail/text/source.hpp>
#include <benchjudge/io/detail/text/text.hpp>
#include <benchjudge/io/detail/text/typed_number.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <string_view>
#include <utility>
#include <vector>

namespace benchjudge::detail {

/// The cells of a table, found among title rows, blank rows and log lines.
struct table_grid {
  struct row {
    const char* at;
    std::size_t first;
    std::size_t size;
    /// With the empty cells at its end.
    std::size_t width;
  };

  char separator = ',';
  /// Empty when there is none.
  std::vector<std::string_view> header;
  const char* header_at = nullptr;
  /// A row of units under the header.
  std::vector<std::string_view> units;
  std::vector<row> rows;
  std::vector<std::string_view> cells;
  /// The rows before which the header came again.
  std::vector<std::size_t> restarts;
  /// One of the lines that are no part of the table.
  std::string_view other_text;
  /// The last of those above the header.
  std::string_view heading;
  /// The text above it, and that of the tables after it that have another header or heading.
  std::string_view above;
  std::string_view further;

  [[nodiscard]] std::string_view cell(const row& of, std::size_t column) const {
    return column < of.size ? cells[of.first + column] : std::string_view();
  }
};

inline bool is_blank_or_rule(std::string_view line) {
  return line.find_first_not_of(" \t\r,;|-=:+\"") == std::string_view::npos ||
         has_prefix(line, "# ") || has_prefix(line, "```") || has_prefix(line, "sep=");
}

/// The next cell of a line, without its quotes. Unlike `row_splitter` it never fails.
inline std::string_view take_loose_cell(std::string_view& line, char separator) {
  if (separator == ' ') line = trim_space(line);
  const std::size_t open = line.find_first_not_of(' ');
  const std::size_t close = open != std::string_view::npos && line[open] == '"'
                                ? line.find('"', open + 1)
                                : std::string_view::npos;
  const std::string_view quoted =
      close == std::string_view::npos ? "" : line.substr(open + 1, close - open - 1);
  if (close != std::string_view::npos) line.remove_prefix(close);
  const std::string_view rest = separator == ' ' ? take_word(line) : take_until(line, separator);
  return trim_space(close == std::string_view::npos ? rest : quoted);
}

/// A header may stand behind the sign of a comment.
inline std::string_view uncommented(std::string_view line) {
  return has_prefix(line, "# ") ? line.substr(2) : line;
}

/// Counts a line's cells and numbers loosely, so that no log line can cause an error.
struct line_shape {
  std::size_t cells = 0;
  std::size_t numbers = 0;

  line_shape(std::string_view line, char separator) {
    if (is_blank_or_rule(line)) return;
    while (!line.empty()) {
      const std::string_view cell = take_loose_cell(line, separator);
      cells += cell.empty() ? 0U : 1U;
      numbers += split_figure(cell) ? 1U : 0U;
    }
  }

  [[nodiscard]] bool is_data() const noexcept { return cells > 1 && numbers > 0; }
};

struct separator_votes {
  char separator;
  /// The lines that it makes rows with numbers.
  std::size_t rows = 0;
  /// It also splits the line above the first of them.
  bool titled = false;

  void count(std::string_view line, std::string_view above) {
    const line_shape shape(line, separator);
    // Prose has numbers too, so between blanks they must be the greater part.
    if (!shape.is_data() || (separator == ' ' && shape.cells > 2 * shape.numbers + 1)) return;
    if (rows++ == 0) titled = separator != ' ' && line_shape(above, separator).cells >= shape.cells;
  }
};

/// The separator under which most of the first lines are rows with numbers; zero if none is. One
/// that also splits a line of titles above them wins over one that only stands inside cells.
inline char table_separator(std::string_view text) {
  std::array<separator_votes, 5> ranked = {{{'\t'}, {';'}, {'|'}, {','}, {' '}}};
  std::size_t lines = 0;
  std::size_t most = 1;
  for (std::string_view above; !text.empty() && lines < 1000;) {
    const std::string_view line = take_line(text);
    if (has_prefix(line, "# ")) above = uncommented(line);
    if (is_blank_or_rule(line)) continue;
    ++lines;
    for (separator_votes& each : ranked) {
      each.count(line, above);
      most = (std::max)(most, each.rows);
    }
    above = line;
  }
  separator_votes best{'\0'};
  for (const separator_votes& each : ranked) {
    if (each.rows * (each.separator == ' ' ? 2 : 4) < lines || each.rows * 5 < most * 4) continue;
    if (best.rows == 0 || (each.titled && !best.titled)) best = each;
  }
  return best.separator;
}

inline bool is_table(std::string_view text) { return table_separator(text) != '\0'; }

class table_finder {
 public:
  /// Finds the first table in `text`, which is a part of the input.
  table_finder(source& input, std::string_view text)
      : rest_(text), splitter_(input, separator_or_comma(rest_)) {
    grid_.separator = separator_or_comma(rest_);
  }

  table_grid find() {
    find_header();
    const char* const end = end_of_rows();
    while (!rest_.empty() && rest_.data() < end) {
      std::string_view after = rest_;
      const std::string_view line = take_line(after);
      const bool is_header = !header_line_.empty() && uncommented(line) == header_line_;
      if (is_header ? !text_.empty() && text_ != grid_.heading : is_markdown_header(line, after)) {
        grid_.further = text_between(text_.empty() ? line.data() : text_.data(), end_of(rest_));
        return std::move(grid_);
      }
      if (is_header) {
        grid_.restarts.push_back(grid_.rows.size());
        rest_ = after;
      } else if (is_blank_or_rule(line) || (grid_.separator == '|' && !has_part(line, "|"))) {
        pass_over(line);
        rest_ = after;
      } else {
        text_ = {};
        take_row(line.data());
      }
    }
    while (!rest_.empty()) pass_over(take_line(rest_));
    return std::move(grid_);
  }

 private:
  static char separator_or_comma(std::string_view text) {
    const char found = table_separator(text);
    return found == '\0' ? ',' : found;
  }

  void pass_over(std::string_view line) {
    if (!is_blank_or_rule(line) && grid_.other_text.empty()) grid_.other_text = line;
    if (const std::string_view heading = heading_in(line); !heading.empty()) text_ = heading;
  }

  [[nodiscard]] bool is_markdown_header(std::string_view line, std::string_view after) const {
    if (grid_.separator != '|' || grid_.rows.empty() || !has_part(line, "|")) return false;
    const line_shape shape(line, '|');
    after = trim_space(after);
    const std::string_view below = take_line(after);
    return shape.cells > 1 && shape.numbers == 0 && has_part(below, "--") &&
           is_blank_or_rule(below);
  }

  /// The header is the line with a column of names, or else the last before the first numbers.
  void find_header() {
    std::string_view header;
    std::string_view comment;
    std::string_view body = rest_;
    bool numbers_seen = false;
    std::string_view rest = rest_;
    for (std::size_t count = 0; !rest.empty() && count < 1000; ++count) {
      const std::string_view from_line = rest;
      const std::string_view line = take_line(rest);
      const line_shape shape(line, grid_.separator);
      if (has_prefix(line, "# ") && known_titles(uncommented(line)) > 0)
        comment = uncommented(line);
      if (shape.cells < 2 || (!header.empty() && is_units_row(line))) continue;
      if (has_known_titles(line, shape)) return adopt(line, rest);
      if (numbers_seen) continue;
      numbers_seen = shape.numbers > 0;
      if (!numbers_seen) {
        header = line;
        body = rest;
        continue;
      }
      const bool is_commented = line_shape(comment, grid_.separator).cells == shape.cells &&
                                line_shape(header, grid_.separator).cells != shape.cells;
      if (header.empty() || is_commented) body = from_line;
      if (is_commented) header = comment;
    }
    adopt(header, body);
  }

  void adopt(std::string_view header, std::string_view body) {
    const char* const start = header.empty() ? body.data() : header.data();
    grid_.above = text_between(rest_.data(), start);
    for (std::string_view before = grid_.above; !before.empty();) pass_over(take_line(before));
    grid_.heading = std::exchange(text_, {});
    rest_ = body;
    if (header.empty()) return;
    grid_.header_at = header.data();
    header_line_ = header;
    grid_.header = splitter_.take(header);
    if (std::string_view line = take_line(body); is_units_row(line)) {
      grid_.units = splitter_.take(line);
      rest_ = body;
    }
  }

  [[nodiscard]] std::size_t known_titles(std::string_view line) const {
    std::size_t known = 0;
    while (!line.empty()) {
      known += column_title(take_loose_cell(line, grid_.separator)).role != column_role::unknown
                   ? 1U
                   : 0U;
    }
    return known;
  }

  /// Two known titles make a header, as does "name" before titles that count: "name,1,2,3".
  [[nodiscard]] bool has_known_titles(std::string_view line, const line_shape& shape) const {
    bool named = false;
    for (std::string_view rest = line; !rest.empty() && !named;) {
      named = is_one_of(take_loose_cell(rest, grid_.separator), "name benchmark");
    }
    if (shape.numbers > 0) return named && shape.numbers > 1;
    return named || known_titles(line) > 1;
  }

  [[nodiscard]] bool is_units_row(std::string_view line) const {
    bool any = false;
    while (!line.empty()) {
      const title_with_unit title = split_title(take_loose_cell(line, grid_.separator));
      if (!title.name.empty() && !is_one_of(title.name, "- unit units")) return false;
      any = any || !title.unit.empty();
    }
    return any;
  }

  /// Lines of one cell after the last row are no part of the table, unless the text stops in one.
  [[nodiscard]] const char* end_of_rows() const {
    const std::size_t width =
        grid_.header.empty() ? line_shape(rest_.substr(0, rest_.find('\n')), grid_.separator).cells
                             : grid_.header.size();
    for (std::string_view rest = rest_; !rest.empty();) {
      const std::size_t newline = rest.rfind('\n');
      const std::string_view line = rest.substr(newline + 1);
      const bool unfinished = rest.size() == rest_.size() && !has_part(line, " ");
      rest = rest.substr(0, newline == std::string_view::npos ? 0 : newline);
      const line_shape shape(line, grid_.separator);

      const bool separated = grid_.separator != ' ' &&
                             line.find(grid_.separator) != std::string_view::npos &&
                             (!has_part(line, ", ") || shape.numbers > 0);
      if (shape.cells > 0 && (unfinished || separated || shape.numbers * 2 >= shape.cells ||
                              (shape.is_data() && shape.cells == width))) {
        return end_of(line);
      }
    }
    return rest_.data();
  }

  void take_row(const char* at) {
    const std::vector<std::string_view>& cells = splitter_.take(rest_);
    if (cells == grid_.header) {
      grid_.restarts.push_back(grid_.rows.size());
    } else if (cells != grid_.units) {
      grid_.rows.push_back({at, grid_.cells.size(), cells.size(), splitter_.width()});
      grid_.cells.insert(grid_.cells.end(), cells.begin(), cells.end());
    }
  }

  std::string_view rest_;
  std::string_view header_line_;
  /// The last heading since the last row.
  std::string_view text_;
  row_splitter splitter_;
  table_grid grid_;
};

}  // namespace benchjudge::detail
