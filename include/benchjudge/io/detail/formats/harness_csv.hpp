#pragma once

#include <benchjudge/io/detail/reading.hpp>
#include <benchjudge/io/detail/syntax/delimited.hpp>

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <vector>

namespace benchjudge::detail {

/// Steps through the CSV that a harness prints: a header for each process and its rows, among
/// lines of other output.
class harness_csv {
 public:
  enum class line_kind { header, row, other };

  harness_csv(reading& in, bool (*is_header)(std::string_view))
      : in_(&in), is_header_(is_header), rest_(in.text()) {}

  /// Moves to the next line; false at the end.
  bool next() {
    if (rest_.empty()) return false;
    std::string_view after = rest_;
    line = take_line(after);
    kind = line_kind::other;
    if (is_header_(line)) {
      kind = line_kind::header;
      separator = separator_of(line);
      titles = row_splitter(in_->input(), separator).take(rest_);
      if (titles.size() > max_metrics) in_->fail(line.data(), "the header has too many columns");
    } else if (!titles.empty() && is_row(after.empty() && !has_suffix(in_->text(), "\n"))) {
      take_row();
    } else {
      rest_ = after;
    }
    return true;
  }

  /// Empty if no column has this title, in any letter case.
  [[nodiscard]] std::string_view cell(std::string_view title) const {
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (equal_ignoring_case(titles[i], title)) return cells[i];
    }
    return {};
  }

  std::string_view line;
  line_kind kind = line_kind::other;
  char separator = ',';
  std::vector<std::string_view> titles;
  std::vector<std::string_view> cells;

 private:
  /// A last line without a newline may be the start of a row that was cut short.
  [[nodiscard]] bool is_row(bool unfinished) const {
    const auto separators = std::count(line.begin(), line.end(), separator);
    return has_prefix(line, "\"") || (unfinished && separators > 0) ||
           (separators >= 4 && !has_prefix(line, "#"));
  }

  void take_row() {
    row_splitter splitter(in_->input(), separator);
    cells = splitter.take(rest_);
    if (cells.empty()) return;
    kind = line_kind::row;
    const bool unfinished = rest_.empty() && !has_suffix(in_->text(), "\n");
    // Google Benchmark may leave out the counters of a row that has a time or reports an error.
    if (cells.size() > titles.size() ||
        (splitter.width() < titles.size() && cell("error_occurred").empty() &&
         (unfinished || cell("time_unit").empty()))) {
      in_->fail(line.data(), wrong_row_width(splitter.width(), titles.size()));
    }
  }

  reading* in_;
  bool (*is_header_)(std::string_view);
  std::string_view rest_;
};

}  // namespace benchjudge::detail
