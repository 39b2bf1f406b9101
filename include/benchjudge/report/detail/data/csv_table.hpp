#pragma once

#include <benchjudge/core/detail/text/printable.hpp>
#include <benchjudge/io/detail/syntax/json_writer.hpp>
#include <benchjudge/report/codes.hpp>
#include <benchjudge/report/detail/numbers.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace benchjudge::detail {

/// Each field comes with its heading, so the same calls write the first line and any other.
class csv_table {
 public:
  /// `fields(table, row)` writes one line. A blank row stands in for the headings'.
  template <class Row, class Fields>
  static std::string of(const std::vector<Row>& rows, Fields fields) {
    csv_table table;
    fields(table, Row{});
    table.out_.back() = '\n';
    table.in_headings_ = false;
    for (const Row& each : rows) {
      fields(table, each);
      table.out_.back() = '\n';
    }
    return std::move(table.out_);
  }

  csv_table& word(std::string_view heading, std::string_view known_safe) {
    if (in_headings_) out_.append(prefix_).append(heading);
    out_.append(in_headings_ ? "" : known_safe) += ',';
    return *this;
  }

  /// Always quoted, since some spreadsheets also split on semicolons.
  csv_table& text(std::string_view heading, std::string_view given) {
    const std::string shown = printable(given);
    // Spreadsheets compute a cell that starts with one of these, quoted or not.
    const std::size_t sign = shown.find_first_of("=+-@");
    std::string quoted = sign < shown.size() && sign == shown.find_first_not_of(' ') ? "\"'" : "\"";
    for (const char each : shown) quoted.append(each == '"' ? 2 : 1, each);
    return word(heading, quoted += '"');
  }

  csv_table& number(std::string_view heading, const std::optional<double>& value) {
    std::string digits;
    if (value && is_finite(*value)) append_number(digits, *value);
    return word(heading, digits);
  }

  csv_table& bounds(std::string_view prefix, const std::optional<interval>& range) {
    prefix_ = prefix;
    range ? number("low", range->low).number("high", range->high)
          : word("low", "").word("high", "");
    prefix_ = {};
    return *this;
  }

  /// Null gives empty cells.
  csv_table& side(std::string_view prefix, const side_summary* given) {
    const side_summary absent;
    const side_summary& figures = given != nullptr ? *given : absent;
    prefix_ = prefix;
    word("runs", given != nullptr ? std::to_string(figures.runs.size()) : "")
        .number("samples", figures.samples);
    number("max", figures.max).number("mean", figures.mean).number("median", figures.median);
    number("ops_per_second", figures.ops_per_second).prefix_ = {};
    return *this;
  }

  csv_table& note_codes(const std::vector<note>& notes) {
    std::string codes;
    for (const note& each : notes) extend(codes, " ", to_string(each.code));
    return word("notes", codes);
  }

 private:
  std::string out_;
  std::string_view prefix_;
  bool in_headings_ = true;
};

}  // namespace benchjudge::detail
