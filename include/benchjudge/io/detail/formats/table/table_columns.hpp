#pragma once

#include <benchjudge/io/detail/formats/table/table_grid.hpp>
#include <benchjudge/io/detail/formats/table/table_words.hpp>
#include <benchjudge/io/detail/text/typed_number.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// What a column's title and cells say of it.
namespace benchjudge::detail {

struct table_column {
  column_title title;
  column_role role = column_role::unknown;
  std::size_t numbers = 0;
  std::size_t texts = 0;
  bool whole_numbers = true;
  bool sorted = true;
  bool has_spread = false;
  bool is_judged = false;
  /// A unit that one of its cells has.
  std::string_view cell_unit;
  std::string_view last_cell;
  /// What it measures, where the unit alone does not say.
  std::optional<metric> own;

  [[nodiscard]] bool is_numeric() const noexcept { return numbers > 0 && numbers >= texts; }
  [[nodiscard]] bool is_centre() const noexcept {
    return role == column_role::mean || role == column_role::median;
  }
  [[nodiscard]] bool is_measurement() const noexcept {
    return role >= column_role::value && role != column_role::deviation;
  }
  [[nodiscard]] std::string base_unit() const {
    return parse_unit(cell_unit.empty() ? title.unit : cell_unit).base;
  }
  [[nodiscard]] bool is_size() const { return !own && base_unit() == "B"; }

  void observe(std::string_view cell) {
    const auto figure = split_figure(cell);
    ++(figure ? numbers : texts);
    whole_numbers = whole_numbers && all_digits(cell);
    sorted = sorted && std::pair(last_cell.size(), last_cell) <= std::pair(cell.size(), cell);
    last_cell = cell;
    if (figure && !figure->value.unit.empty()) cell_unit = figure->value.unit;
    has_spread = has_spread || (figure && figure->spread);
  }

  /// The title's role, where the cells agree with it.
  [[nodiscard]] column_role stated_role() const {
    if (numbers == 0 && title.plain == "result") return column_role::status;
    if (numbers > 0 && title.plain == "status") return column_role::unknown;
    if (numbers == 0 && title.role >= column_role::value) return column_role::ignored;
    // Timings may be titled "test" or "index", but names and counts have no fractions.
    const bool misnamed =
        texts == 0 && !whole_numbers && is_one_of(title.plain, "test command index id round");
    if ((title.role != column_role::unknown && !misnamed) || !is_numeric()) return title.role;
    return parse_unit(base_unit()).is_known() || has_spread || own ? column_role::value
                                                                   : column_role::unknown;
  }
};

inline std::vector<table_column> columns_of(const table_grid& grid) {
  std::vector<table_column> columns(grid.header.size());
  for (const table_grid::row& row : grid.rows) {
    if (grid.header.empty() && columns.size() < row.size) columns.resize(row.size);
    for (std::size_t i = 0; i < (std::min)(row.size, columns.size()); ++i) {
      const std::string_view cell = grid.cell(row, i);
      if (!is_missing(cell) && (i == 0 || !is_failure_word(cell))) columns[i].observe(cell);
    }
  }
  for (std::size_t i = 0; i < grid.header.size(); ++i) {
    table_column& column = columns[i];
    column.title = column_title(grid.header[i]);
    column.own = known_metric(column.title.plain);
    std::string unit = i < grid.units.size() ? split_title(grid.units[i]).unit : "";
    if (!unit.empty()) column.title.unit = std::move(unit);
    column.role = column.stated_role();
  }
  return columns;
}

}  // namespace benchjudge::detail
