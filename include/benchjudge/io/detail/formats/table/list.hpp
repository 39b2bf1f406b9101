#pragma once

#include <benchjudge/io/detail/formats/table/table_layout.hpp>
#include <benchjudge/io/detail/formats/table/table_words.hpp>
#include <benchjudge/io/detail/reading.hpp>
#include <benchjudge/io/detail/text/text.hpp>
#include <benchjudge/io/detail/text/typed_number.hpp>

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>
#include <utility>

// A plain list: one number a line, all on one line, or a JSON array.
namespace benchjudge::detail {

inline std::string_view list_cell(std::string_view text) {
  text = trim_space(text);
  // A spreadsheet's error, such as #DIV/0!, is no comment.
  if (has_part(text, "#") && !is_one_of(text, "#DIV/0! #N/A #NAME? #NUM! #REF! #VALUE!"))
    text = trim_space(take_until(text, '#'));
  while (has_suffix(text, ",") || has_suffix(text, ";")) text.remove_suffix(1);
  if (text.size() > 1 && text.front() == '"' && text.back() == '"') {
    text = text.substr(1, text.size() - 2);
  }
  return trim_space(text);
}

/// Calls `visit(cell)` for each number of a line that holds several, with their units.
template <class Visit>
void each_cell_in_line(std::string_view line, Visit&& visit) {
  const bool bare_commas = !has_part(line, ";") && !has_part(line, " ") && !has_part(line, "\t");
  const bool commas = bare_commas || has_part(line, ", ") || has_part(line, "s,");
  if (has_part(line, ";") || commas) {
    const char separator = has_part(line, ";") ? ';' : ',';
    while (!line.empty()) visit(list_cell(take_until(line, separator)));
    return;
  }
  for (std::string_view word; !(word = take_word(line)).empty();) {
    std::string_view after = line;
    const std::string_view unit = take_word(after);
    if (!unit.empty() && !split_typed_number(unit)) {
      word = text_between(word.data(), end_of(unit));
      line = after;
    }
    visit(word);
  }
}

/// The cells of a list, and the lines of text before and after them.
class list_layout {
 public:
  explicit list_layout(std::string_view text) {
    text = trim_space(text);
    if (has_prefix(text, "[") && has_suffix(text, "]")) {
      body_ = text.substr(1, text.size() - 2);
      bracketed_ = true;
      return;
    }
    for (std::string_view rest = text; !rest.empty();) {
      const std::string_view whole = take_line(rest);
      const std::string_view line = list_cell(whole);
      if (is_data(line)) {
        body_ = text_between(lines_++ == 0 ? whole.data() : body_.data(), end_of(whole));
      } else if (lines_ > 0) {
        pass_over(line);
      }
    }
    if (lines_ == 0) return;
    beside_ = {text_between(text.data(), body_.data()), text_between(end_of(body_), end_of(text))};
    for (std::string_view above = beside_[0]; !above.empty();) read_title(take_line(above));
  }

  template <class Visit>
  void each_cell(Visit&& visit) const {
    const auto visit_filled = [&](std::string_view cell) {
      if (!cell.empty()) visit(cell);
    };
    if (const std::string_view only = list_cell(lines_ == 1 ? body_ : "");
        !only.empty() && !is_one_number(only))
      return each_cell_in_line(only, visit_filled);
    for (std::string_view rest = body_; !rest.empty();) {
      std::string_view line = take_line(rest);
      if (!bracketed_) visit_filled(list_cell(line));
      while (bracketed_ && !line.empty()) visit_filled(list_cell(take_until(line, ',')));
    }
  }

  /// A table has a header of several titles, or several cells in its rows.
  [[nodiscard]] bool is_list() const {
    std::size_t numbers = 0;
    std::size_t others = 0;
    each_cell([&](std::string_view cell) { ++(split_typed_number(cell) ? numbers : others); });
    const bool titled_row = lines_ == 1 && numbers > 1 && !other_text_.empty();
    const bool columns = title_.find_first_of(",;\t|") != std::string_view::npos &&
                         (lines_ == 1 || has_part(body_, ","));
    return numbers > others + rows_beside() && !titled_row && !columns;
  }

  /// From a title or a comment before the numbers.
  [[nodiscard]] const column_title& meaning() const noexcept { return meaning_; }
  [[nodiscard]] std::string_view other_text() const noexcept { return other_text_; }
  /// The text above the numbers, and that below.
  [[nodiscard]] const std::array<std::string_view, 2>& beside() const noexcept { return beside_; }

 private:
  /// Of a table, beside which a lone number is only a remark.
  [[nodiscard]] std::size_t rows_beside() const {
    std::size_t rows = 0;
    for (std::string_view text : beside_) {
      const char separator = table_separator(text);
      while (separator != '\0' && !text.empty())
        rows += line_shape(take_line(text), separator).is_data() ? 1U : 0U;
    }
    return rows;
  }

  void pass_over(std::string_view line) {
    if (!line.empty() && !has_prefix(line, "```")) other_text_ = line;
  }

  void read_title(std::string_view whole) {
    const std::string_view line = list_cell(whole);
    column_title title(line.empty() ? whole : line);
    // A comment counts as a title only if it is a known one.
    std::string_view titles = title.text;
    if (!line.empty() || column_title(take_until(titles, ',')).role != column_role::unknown)
      title_ = title.text;
    if (title.unit.empty() && !title.is_rate && title.role != column_role::figure)
      return pass_over(line);
    meaning_ = std::move(title);
  }

  static bool is_one_number(std::string_view line) {
    const auto number = split_typed_number(line);
    return number && (!number->unit.empty() || line.find_first_of(", ") == std::string_view::npos);
  }

  /// A line that starts like a number is data even if it is a bad one, unless it is a date.
  static bool is_data(std::string_view line) {
    if (split_typed_number(line)) return true;
    const bool dated = line.size() >= 10 && line[4] == '-' && line[7] == '-';
    double number = 0;
    const std::size_t length = scan_number(line, number);
    if (length == 0 || dated || is_ascii_letter(line.front())) return false;
    // "20 runs of the parser" is a title.
    std::string_view rest = line.substr(length);
    return !has_prefix(rest, " ") ||
           line.find_first_of("0123456789", length) != std::string_view::npos ||
           parse_unit(take_word(rest)).is_known();
  }

  std::string_view body_;
  std::array<std::string_view, 2> beside_;
  /// The line just before the numbers.
  std::string_view title_;
  column_title meaning_;
  std::string_view other_text_;
  std::size_t lines_ = 0;
  bool bracketed_ = false;
};

inline bool is_list(std::string_view text) { return list_layout(text).is_list(); }

/// "1,20", "2,21", "3,19" may be decimal commas, or a column that counts beside one of values.
inline void refuse_counted_rows(reading& in, const list_layout& list) {
  std::size_t rows = 0;
  double first = 0;
  bool counting = true;
  list.each_cell([&](std::string_view cell) {
    if (!counting) return;
    const auto index = has_part(cell, ",") ? parse_number(take_until(cell, ',')) : std::nullopt;
    if (index && rows == 0) first = *index;
    counting = index && first <= 1 && *index == first + static_cast<double>(rows++);
  });
  if (counting && rows > 2) {
    in.fail(nullptr,
            "the commas could be decimal marks or separate two columns: add a header "
            "such as \"sample,time\", or use decimal points");
  }
}

/// Checks every cell, and decides `mark`. Returns a unit that one of the cells has.
inline std::string_view check_list(reading& in, const list_layout& list, decimal_mark& mark) {
  std::string_view unit_of_some;
  std::size_t cells = 0;
  std::size_t spaced = 0;
  list.each_cell([&](std::string_view cell) {
    const auto number = split_typed_number(cell);
    if (!number) in.fail(cell.data(), "expected one number, found " + excerpt(cell));
    mark.observe(*number, cell.data());
    ++cells;
    if (has_part(number->digits, " ") && !has_part(number->digits, ",")) ++spaced;
    if (!number->unit.empty()) unit_of_some = number->unit;
  });
  if (spaced * 2 > cells) {
    in.fail(nullptr,
            "the spaces between digits could mark thousands or separate numbers: put one number on "
            "each line, without spaces, or add a header for the columns");
  }
  refuse_counted_rows(in, list);
  mark.decide(in, false);
  return unit_of_some;
}

inline void read_list(reading& in) {
  const list_layout list(in.text());
  decimal_mark mark;
  const std::string_view unit_of_some = check_list(in, list, mark);
  if (const std::string_view text = list.other_text(); !text.empty()) {
    in.remark(text.data(), "text around the numbers was left out, such as " + excerpt(text));
  }
  for (const std::string_view text : list.beside()) in.heed(text);
  process bare;
  bare.bare = true;
  origin from{in.benchmark(benchmark_key("samples"), nullptr), in.add_process(bare)};
  const column_title& title = list.meaning();
  const std::string_view title_unit =
      title.unit.empty() && title.is_rate ? unit_of_rate(in) : title.unit;
  const bool is_plain = title.role == column_role::figure && title_unit.empty() &&
                        unit_of_some.empty() && in.options().unit.empty();
  unit_cache units;
  std::optional<metric> measured;
  if (is_plain) measured = metric_by_direction(in, title.text.data(), excerpt(title.text));
  list.each_cell([&](std::string_view cell) {
    from.at = cell.data();
    const typed_number number = *split_typed_number(cell);
    const double value = mark.value_of(in, number, from.at);
    from.resolution = mark.resolution_of(number);
    if (is_plain) return static_cast<void>(in.add_sample(from, *measured, value));
    std::string_view written = number.unit.empty() ? title_unit : number.unit;
    if (written.empty() && !is_finite(value)) written = unit_of_some;
    if (written.empty() && !unit_of_some.empty() && in.options().unit.empty()) {
      in.fail(from.at, excerpt(cell) + " has no unit but other numbers do: add it, or give --unit");
    }
    const unit_scale& unit = units.of(in, written);
    if (!measured) measured = units.measured();
    if (unit.base != measured->unit) {
      in.fail(from.at, excerpt(cell) + " has another kind of unit than the numbers before it");
    }
    from.resolution = unit.to_base(from.resolution);
    in.add_sample(from, *measured, unit.to_base(value));
  });
}

}  // namespace benchjudge::detail
