#pragma once

#include <benchjudge/io/detail/limits.hpp>
#include <benchjudge/io/detail/text/source.hpp>
#include <benchjudge/io/detail/text/text.hpp>

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// Rows of cells, quoted as in RFC 4180. The separator ' ' stands for any run of blanks.
namespace benchjudge::detail {

/// Tabs, semicolons and bars come before commas, which may be decimal marks.
inline char separator_of(std::string_view line) noexcept {
  constexpr std::string_view ranked = "\t;|,";
  line = trim_space(line);
  if (has_prefix(line, "|")) return '|';
  std::size_t best = std::string_view::npos;
  bool quoted = false;
  for (const char c : line) {
    if (c == '"') quoted = !quoted;
    if (!quoted) best = (std::min)(best, ranked.find(c));
  }
  return best == std::string_view::npos ? ' ' : ranked[best];
}

inline std::string wrong_row_width(std::size_t cells, std::size_t titles) {
  return "the row has " + std::to_string(cells) + " cells but the header " +
         std::to_string(titles) + (cells > titles ? ": quote cells that hold the separator" : "");
}

class row_splitter {
 public:
  row_splitter(source& input, char separator) : input_(&input), separator_(separator) {}

  /// Takes one row from `rest`. Its cells are trimmed, and empty ones at the end are dropped.
  const std::vector<std::string_view>& take(std::string_view& rest) {
    cells_.clear();
    const char* const start = rest.data();
    skip_blanks(rest);
    if (separator_ == '|' && has_prefix(rest, "|")) rest.remove_prefix(1);
    for (bool more = true; more;) {
      skip_blanks(rest);
      cells_.push_back(has_prefix(rest, "\"") ? take_quoted(rest) : take_bare(rest));
      more = !rest.empty() && rest.front() != '\n';
      if (!rest.empty()) rest.remove_prefix(1);
      if (cells_.size() > max_columns) {
        input_->fail(start, "past the limit of " + std::to_string(max_columns) + " columns");
      }
    }
    width_ = cells_.size();
    while (!cells_.empty() && cells_.back().empty()) cells_.pop_back();
    return cells_;
  }

  /// The cells of the last row, with the empty ones at its end.
  [[nodiscard]] std::size_t width() const noexcept { return width_; }

 private:
  [[nodiscard]] bool ends_cell(char c) const noexcept {
    return c == '\n' || c == separator_ || (separator_ == ' ' && c == '\t');
  }

  void skip_blanks(std::string_view& rest) const noexcept {
    while (!rest.empty() && (rest.front() == ' ' || (rest.front() == '\t' && separator_ != '\t'))) {
      rest.remove_prefix(1);
    }
  }

  std::string_view take_bare(std::string_view& rest) const {
    std::size_t length = 0;
    for (; length < rest.size() && !ends_cell(rest[length]); ++length) {
      if (separator_ == '|' && rest.substr(length, 2) == "\\|") ++length;
    }
    const std::string_view cell = trim_space(rest.substr(0, length));
    rest.remove_prefix(length);
    return separator_ == '|' ? without_markdown(cell) : cell;
  }

  /// A cell that is all bold or all code is its text.
  [[nodiscard]] std::string_view without_markdown(std::string_view cell) const {
    for (const std::string_view mark : {"**", "`"}) {
      if (!has_prefix(cell, mark) || cell.find(mark, mark.size()) != cell.size() - mark.size() ||
          cell.size() <= 2 * mark.size()) {
        continue;
      }
      cell = cell.substr(mark.size(), cell.size() - 2 * mark.size());
    }
    if (!has_part(cell, "\\|")) return cell;
    std::string plain;
    for (const char each : cell) {
      if (each == '|') plain.pop_back();
      plain += each;
    }
    return input_->keep(std::move(plain));
  }

  std::string_view take_quoted(std::string_view& rest) {
    const std::string_view whole = rest;
    std::string cell;
    while (has_prefix(rest, "\"")) {
      const std::size_t close = rest.find('"', 1);
      if (close == std::string_view::npos) input_->fail(whole.data(), "a quote is never closed");
      if (rest.data() != whole.data()) cell += '"';
      cell += rest.substr(1, close - 1);
      rest.remove_prefix(close + 1);
    }
    const std::string_view inner = text_between(whole.data() + 1, rest.data() - 1);
    // Text after the closing quote shows that the quotes were part of the cell.
    if (!take_bare(rest).empty()) return trim_space(text_between(whole.data(), rest.data()));
    return trim_space(inner.size() == cell.size() ? inner : input_->keep(std::move(cell)));
  }

  source* input_;
  char separator_;
  std::vector<std::string_view> cells_;
  std::size_t width_ = 0;
};

}  // namespace benchjudge::detail
