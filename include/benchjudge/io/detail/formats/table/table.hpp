#pragma once

#include <benchjudge/io/detail/formats/table/table_grid.hpp>
#include <benchjudge/io/detail/formats/table/table_layout.hpp>
#include <benchjudge/io/detail/reading.hpp>
#include <benchjudge/io/detail/text/timestamp.hpp>
#include <benchjudge/io/detail/text/typed_number.hpp>

#include <algorithm>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

// CSV, TSV and Markdown tables of names and values, long or wide.
namespace benchjudge::detail {

/// By a benchmark's name: the headings of the tables of one input that have it.
using table_headings = std::map<std::string, std::vector<std::string_view>>;

class table_reader {
 public:
  /// `headings` is null if the input has only this table.
  table_reader(reading& in, table_grid grid, table_headings* headings)
      : in_(&in),
        headings_(headings),
        grid_(std::move(grid)),
        layout_(in, grid_),
        units_(layout_.columns.size()) {}

  void read() {
    if (!grid_.other_text.empty()) {
      in_->remark(grid_.other_text.data(),
                  "text around the table was left out, such as " + excerpt(grid_.other_text));
    }
    if (grid_.separator == '|' && !grid_.restarts.empty()) {
      in_->remark(grid_.header_at, "tables with the same header were taken for runs of one suite");
    }
    in_->heed(grid_.above);
    named_ = layout_.has(column_role::name);
    of_commands_ = layout_.columns.front().title.plain == "command";
    std::vector<std::pair<std::size_t, std::size_t>> by_process;
    std::size_t part = 0;
    for (std::size_t i = 0; i < grid_.rows.size(); ++i) {
      while (part < grid_.restarts.size() && grid_.restarts[part] <= i) ++part;
      check_row(grid_.rows[i]);
      by_process.emplace_back(process_for(part, grid_.rows[i]), i);
    }
    mark_.decide(*in_, grid_.separator == ';');
    std::sort(by_process.begin(), by_process.end());
    for (const auto& [index, position] : by_process) {
      if (index != std::exchange(process_, index)) in_->start_name_scope();
      add_row(grid_.rows[position]);
    }
  }

 private:
  using row = table_grid::row;

  static bool holds_figures(column_role role) { return role >= column_role::value; }

  [[nodiscard]] std::string_view text_of(const row& of, column_role role) const {
    return grid_.cell(of, layout_.index_of(role));
  }

  std::size_t process_for(std::size_t part, const row& of) {
    const std::string_view date = text_of(of, column_role::date);
    const std::string_view commit = text_of(of, column_role::commit);
    const std::string_view label = commit.empty() ? date : commit;
    const auto [found, fresh] =
        processes_.try_emplace({part, label, text_of(of, column_role::run)});
    if (!fresh) return found->second;
    process ran;
    ran.label = label;
    ran.time = parse_timestamp(date);
    if (!date.empty() && !ran.time && !std::exchange(has_unread_date_, true)) {
      in_->remark(of.at, "the date " + excerpt(date) +
                             " was not understood, so the rows must be in order, oldest first: "
                             "write it like 2024-05-01");
    }
    return found->second = in_->add_process(std::move(ran));
  }

  void check_row(const row& checked) {
    const std::size_t titles = grid_.header.size();
    const bool ragged = !named_ || layout_.meaning == value_columns::runs;
    if (titles > 0 && (checked.size > titles || (checked.width < titles && !ragged))) {
      in_->fail(checked.at, wrong_row_width(checked.width, titles));
    }
    if (named_ && text_of(checked, column_role::name).empty()) {
      in_->fail(checked.at, "the row has no name");
    }
    for (std::size_t i = 0; i < checked.size; ++i) {
      const std::string_view cell = grid_.cell(checked, i);
      if (!holds_figures(layout_.columns[i].role) || cell.empty() || is_failure_word(cell))
        continue;
      if (is_missing(cell)) {
        in_->remark(checked.at, "a cell with no value was left out: " + excerpt(cell));
        continue;
      }
      const auto figure = split_figure(cell);
      if (!figure) in_->fail(checked.at, "expected a number, found " + excerpt(cell));
      mark_.observe(figure->value, checked.at);
    }
  }

  [[nodiscard]] benchmark_key key_of(const row& of) const {
    benchmark_key key(named_ ? text_of(of, column_role::name) : "samples");
    key.variant = text_of(of, column_role::variant);
    for (std::size_t i = 0; i < of.size; ++i) {
      const table_column& column = layout_.columns[i];
      const std::string_view cell = grid_.cell(of, i);
      if (cell.empty()) continue;
      if (column.role != column_role::parameter && column.role != column_role::qualifier) continue;
      std::string& part = column.role == column_role::parameter ? key.name : key.suffix;
      if (part.size() > max_name_bytes) break;
      const std::string_view title = column.title.label();
      part.append("/").append(title).append(title.empty() ? "" : "=");
      // A data frame writes 256 as 256.0.
      const std::string_view whole = cell.substr(0, cell.size() - (has_suffix(cell, ".0") ? 2 : 0));
      part.append(all_digits(whole) ? whole : cell);
    }
    return key;
  }

  /// A number of the column in its base unit. What it measures is left in `measured_`, and the
  /// value of its last digit in `resolution_`.
  double value_of(const typed_number& number, const table_column& column, const row& of) {
    const double value = mark_.value_of(*in_, number, of.at);
    resolution_ = mark_.resolution_of(number);
    std::string_view written = number.unit.empty() ? column.title.unit : number.unit;
    const bool shares_unit = !column.own || column.own->unit == "s";
    if (written.empty() && shares_unit) written = row_unit_;
    if (written.empty() && !column.cell_unit.empty() && in_->options().unit.empty()) {
      if (is_finite(value))
        in_->fail(of.at, excerpt(number.digits) + " has no unit but other cells do");
      written = column.cell_unit;
    }
    if (written.empty() && column.title.is_rate) written = unit_of_rate(*in_);
    if (written.empty() && !shares_unit) {
      measured_ = *column.own;
      return value;
    }
    unit_cache& units = units_[index_of(column)];
    const unit_scale& unit = units.of(*in_, written);
    measured_ = units.measured();
    if (column.own) measured_.name = column.own->name;
    resolution_ = unit.to_base(resolution_);
    return unit.to_base(value);
  }

  [[nodiscard]] std::size_t index_of(const table_column& column) const {
    return static_cast<std::size_t>(&column - layout_.columns.data());
  }

  [[nodiscard]] std::string_view cell_of(const row& of, const table_column& column) const {
    return grid_.cell(of, index_of(column));
  }

  /// In a table that was typed, "Parse" and "parse." may be slips for "parse".
  void check_spelling(const std::string& name, const char* at) {
    const auto [earlier, fresh] =
        spellings_.try_emplace(ascii_lower(name.substr(0, name.find_last_not_of('.') + 1)), name);
    if (earlier->second == name) return;
    in_->remark(at,
                excerpt(name) + " and " + excerpt(earlier->second) + " are kept as two benchmarks");
    earlier->second = name;
  }

  void add_row(const row& added) {
    const benchmark_key key = key_of(added);
    if (&added == &grid_.rows.back() && grid_.rows.size() > 2 && is_one_of(key.name, "total")) {
      return in_->remark(added.at, "the row " + excerpt(key.name) + " was left out as a total");
    }
    row_unit_ = text_of(added, column_role::unit);
    const std::string row_failure = failure_of(added);
    std::optional<origin> first;
    for (const table_column* column : layout_.judged) {
      if (index_of(*column) >= added.size && !column->is_centre() && row_failure.empty()) break;
      const std::optional<origin> from = add_judged(added, *column, key, row_failure);
      if (!first) first = from;
    }
    if (!first)
      return in_->remark(added.at, "a row with no value was left out: " + excerpt(key.name));
    first->resolution = 0;
    for (std::size_t i = 0; i < added.size; ++i) {
      const table_column& column = layout_.columns[i];
      if (column.role != column_role::value || column.is_judged) continue;
      const auto figure = split_figure(grid_.cell(added, i));
      if (!figure) continue;
      const double value = value_of(figure->value, column, added);
      in_->add_sample(*first, measured_, value);
    }
  }

  /// Empty unless a column of statuses says that the row's benchmark did not finish.
  [[nodiscard]] std::string failure_of(const row& of) const {
    for (std::size_t i = 0; i < of.size; ++i) {
      const table_column& column = layout_.columns[i];
      const std::string_view cell = grid_.cell(of, i);
      const bool failed =
          column.role == column_role::status && is_failure_under(column.title.plain, cell);
      if (failed) return "its " + std::string(column.title.text) + " is " + excerpt(cell);
    }
    return {};
  }

  /// Returns where the value went, if there was one.
  std::optional<origin> add_judged(const row& added, const table_column& column,
                                   const benchmark_key& row_key, std::string failure) {
    const std::string_view cell = cell_of(added, column);
    if (is_failure_word(cell)) failure = "its value is " + excerpt(cell);
    const bool repeats = layout_.judged.size() > 1 && layout_.meaning <= value_columns::runs;
    const bool is_summary = column.is_centre() || (column.has_spread && !repeats);
    if (failure.empty() && is_missing(cell) && !column.is_centre()) return std::nullopt;
    benchmark_key key = key_for_column(row_key, column);
    if (headings_ != nullptr) set_apart(key, added.at);
    origin from{is_summary ? in_->distinct_benchmark(key, added.at) : in_->benchmark(key, added.at),
                process_, added.at};
    if (from.benchmark >= known_) check_spelling(row_key.name, added.at);
    known_ = (std::max)(known_, from.benchmark + 1);
    if (layout_.meaning == value_columns::runs)
      from.process = process_for(grid_.rows.size() + index_of(column), added);
    if (!failure.empty()) {
      in_->add_failure(from, failure);
    } else if (is_summary) {
      add_summary(from, added, column);
    } else {
      const double value = value_of(split_figure(cell)->value, column, added);
      const std::string_view metric_name = text_of(added, column_role::metric);
      if (!metric_name.empty()) measured_.name = metric_name;
      from.resolution = resolution_;
      in_->add_sample(from, measured_, value);
    }
    return from;
  }

  /// Under another heading, a name stands for another benchmark.
  void set_apart(benchmark_key& key, const char* at) {
    std::vector<std::string_view>& known = (*headings_)[key.name];
    const auto place = static_cast<std::size_t>(
        std::find(known.begin(), known.end(), grid_.heading) - known.begin());
    const bool is_new = place == known.size();
    if (is_new) known.push_back(grid_.heading);
    if (place == 0) return;
    const std::string name = std::exchange(key.name, key.name + " #" + std::to_string(place + 1));
    if (is_new)
      in_->remark(at, excerpt(name) + " under " + excerpt(grid_.heading) + " is shown as " +
                          excerpt(key.name));
  }

  [[nodiscard]] benchmark_key key_for_column(benchmark_key key, const table_column& column) const {
    const std::string_view title = column.title.label();
    if (layout_.meaning == value_columns::benchmarks)
      key.name.replace(0, std::string_view("samples").size(), title);
    if (layout_.meaning == value_columns::variants) key.variant += title;
    key.is_alternative = layout_.meaning == value_columns::benchmarks || of_commands_;
    return key;
  }

  /// From the row's statistics, or from the one cell of `lead` with its "±".
  void add_summary(origin from, const row& added, const table_column& lead) {
    reported_summary summary;
    summary.count = parse_count(text_of(added, column_role::count));
    std::optional<metric> measured;
    const auto add = [&](const table_column& column) {
      const auto figure = split_figure(cell_of(added, column));
      if (!figure) return;
      const double value = value_of(figure->value, column, added);
      if (measured && measured->unit != measured_.unit) {
        in_->fail(added.at, "the figures of the row have different kinds of unit");
      }
      measured = measured_;
      if (&column == &lead) from.resolution = resolution_;
      summary.*field_of(column.role) = value;
      if (&column != &lead || !figure->spread) return;
      summary.deviation = figure->spread->unit == "%"
                              ? value * mark_.value_of(*in_, *figure->spread, added.at) / 100
                              : value_of(*figure->spread, column, added);
    };
    if (!lead.is_centre()) add(lead);
    for (std::size_t i = 0; i < added.size && lead.is_centre(); ++i) {
      if (layout_.columns[i].role > column_role::value) add(layout_.columns[i]);
    }
    in_->add_summary(from, measured.value_or(metric{}), summary);
  }

  static std::optional<double> reported_summary::*field_of(column_role role) {
    if (role == column_role::median) return &reported_summary::median;
    if (role == column_role::min) return &reported_summary::min;
    if (role == column_role::max) return &reported_summary::max;
    return role == column_role::deviation ? &reported_summary::deviation : &reported_summary::mean;
  }

  reading* in_;
  table_headings* headings_;
  table_grid grid_;
  table_layout layout_;
  std::vector<unit_cache> units_;
  decimal_mark mark_;
  std::map<std::tuple<std::size_t, std::string_view, std::string_view>, std::size_t> processes_;
  std::map<std::string, std::string> spellings_;
  /// Benchmarks from this index on have not been met.
  std::size_t known_ = 0;
  std::size_t process_ = 0;
  std::string_view row_unit_;
  metric measured_;
  double resolution_ = 0;
  /// Commands are timed side by side to compare them, as hyperfine does.
  bool of_commands_ = false;
  bool named_ = false;
  bool has_unread_date_ = false;
};

inline void read_table(reading& in) {
  table_headings headings;
  for (std::string_view rest = in.text(); !rest.empty();) {
    table_grid grid = table_finder(in.input(), rest).find();
    if (grid.rows.empty()) in.fail(grid.header_at, "the table has no rows of numbers");
    const bool is_alone = rest.size() == in.text().size() && grid.further.empty();
    rest = grid.further;
    in.start_name_scope();
    table_reader(in, std::move(grid), is_alone ? nullptr : &headings).read();
  }
}

}  // namespace benchjudge::detail
