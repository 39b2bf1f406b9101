#pragma once

#include <benchjudge/core/detail/name_index.hpp>
#include <benchjudge/core/detail/text/printable.hpp>
#include <benchjudge/core/detail/text/quantity.hpp>
#include <benchjudge/measure/print.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// The recorder's own table, which needs the standard library alone.
namespace benchjudge::detail {

/// A column appears with its first figure.
class figure_table {
 public:
  explicit figure_table(std::size_t rows) : lines_(rows + 1) {}

  void set(std::size_t row, std::string_view heading, std::string text) {
    const std::size_t start = number_of(heading, columns_) * lines_;
    if (start == cells_.size()) {
      cells_.resize(start + lines_);
      cells_[start] = printable(heading);
    }
    cells_[start + row + 1] = std::move(text);
  }

  /// The first column is aligned to the left, and the others to the right.
  [[nodiscard]] std::string text() const {
    std::vector<std::string> lines(lines_);
    for (std::size_t start = 0; start < cells_.size(); start += lines_) {
      std::size_t width = 0;
      for (std::size_t i = 0; i < lines_; ++i) {
        width = (std::max)(width, display_width(cells_[start + i]));
      }
      for (std::size_t i = 0; i < lines_; ++i) {
        const std::string_view cell =
            cells_[start + i].empty() ? std::string_view(no_figure) : cells_[start + i];
        const std::size_t spaces = width - display_width(cell);
        if (start == 0) {
          lines[i].append(cell).append(spaces, ' ');
        } else {
          lines[i].append(spaces + 2, ' ').append(cell);
        }
      }
    }
    std::string joined;
    for (const std::string& line : lines) joined.append(line).push_back('\n');
    return joined;
  }

 private:
  std::size_t lines_;
  name_index columns_;
  /// Column by column, each with its heading first.
  std::vector<std::string> cells_;
};

/// Returns the median.
inline double add_times(figure_table& table, std::size_t row, const recording& timed) {
  const summary figures = timed.summarize();
  table.set(row, "max", quantity(figures.max, "s"));
  table.set(row, "mean", quantity(figures.mean, "s"));
  table.set(row, "median", quantity(figures.median, "s"));
  const double rate = figures.ops_per_second;
  if (rate > 0) table.set(row, "ops/s", quantity(rate, "ops/s"));
  if (rate * timed.bytes_per_call > 0)
    table.set(row, "bytes/s", quantity(rate * timed.bytes_per_call, "B/s"));
  if (rate * timed.items_per_call > 0)
    table.set(row, "items/s", quantity(rate * timed.items_per_call, "items/s"));
  return figures.median;
}

inline namespace BENCHJUDGE_MODE {

BENCHJUDGE_HEAVY std::string table_of(const std::vector<recording>& recordings,
                                      std::optional<bool> optimized) {
  if (recordings.empty()) return {};
  figure_table table(recordings.size());
  std::string too_fast;
  for (std::size_t row = 0; row < recordings.size(); ++row) {
    const recording& each = recordings[row];
    const std::string name = printable_line(each.name);
    table.set(row, "benchmark", name);
    if (!each.nanoseconds.empty() && add_times(table, row, each) < empty_call) {
      too_fast.append(too_fast.empty() ? "" : ", ").append(name);
    }
  }
  for (std::size_t row = 0; row < recordings.size(); ++row) {
    for (const counter_values& each : recordings[row].counters) {
      if (each.values.empty()) continue;
      // The space keeps a counter that is named "max" out of that column.
      table.set(row, ' ' + each.measured.name, quantity(mean_of(each.values), each.measured.unit));
    }
  }
  std::string text = table.text();
  if (!optimized.value_or(true)) {
    text +=
        "Warning: this program was built without optimisation, so its times say little about a "
        "release build.\n";
  }
  if (!too_fast.empty()) {
    text.append("Warning: a call of ")
        .append(too_fast)
        .append(
            " takes under a nanosecond, so the work may have been optimised away. Return its "
            "result, "
            "and pass constant inputs through do_not_optimize.\n");
  }
  return text;
}

BENCHJUDGE_HEAVY std::string line_of(const summary& figures) {
  if (figures.count == 0) return "no samples";
  std::string line = "max ";
  line.append(quantity(figures.max, "s")).append(", mean ").append(quantity(figures.mean, "s"));
  line.append(", median ").append(quantity(figures.median, "s"));
  if (figures.ops_per_second > 0)
    line.append(", ").append(quantity(figures.ops_per_second, "ops/s"));
  line.append(" (").append(std::to_string(figures.count));
  return line.append(figures.count == 1 ? " sample)" : " samples)");
}

}  // namespace BENCHJUDGE_MODE
}  // namespace benchjudge::detail
