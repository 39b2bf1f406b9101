#pragma once

#include <benchjudge/report/detail/numbers.hpp>
#include <benchjudge/report/detail/text/terminal.hpp>

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace benchjudge::detail {

struct text_column {
  bool left_aligned = false;
  /// Takes its row's colour.
  bool colored = false;
  /// When the table is too wide, the highest goes first; 0 always stays.
  int drop_order = 0;
  /// With its gutter; 0 for a column that is not shown.
  std::size_t width = 0;
};

struct text_line {
  /// Printable, like the cells.
  std::string name;
  std::vector<std::string> cells;
  text_style style;
  bool is_heading = false;
  /// Any text, for a line of its own under the cells.
  std::string below{};
  /// Printable lines under that, which are not broken.
  std::vector<std::string> details{};
};

inline constexpr std::size_t gutter = 2;

/// A column with no figure under its heading gets no width.
inline void measure_columns(std::vector<text_column>& layout, const std::vector<text_line>& lines) {
  for (std::size_t i = 0; i < layout.size(); ++i) {
    bool has_figure = false;
    for (const text_line& line : lines) {
      if (i >= line.cells.size() || line.cells[i].empty()) continue;
      has_figure = has_figure || (!line.is_heading && line.cells[i] != no_figure);
      layout[i].width = (std::max)(layout[i].width, gutter + display_width(line.cells[i]));
    }
    if (!has_figure) layout[i].width = 0;
  }
}

/// Drops columns until the table fits, and gives the width that is left for the names.
inline std::size_t fit_columns(std::vector<text_column>& layout,
                               const std::vector<text_line>& lines, std::size_t width) {
  std::size_t longest = 0;
  std::size_t longest_heading = 0;
  for (const text_line& line : lines) {
    longest = (std::max)(longest, (line.is_heading ? 0 : gutter) + display_width(line.name));
    if (line.is_heading) longest_heading = (std::max)(longest_heading, display_width(line.name));
  }
  for (bool is_first = true;; is_first = false) {
    text_column none;
    text_column* spare = &none;
    std::size_t used = 0;
    for (text_column& each : layout) {
      used += each.width;
      if (each.width > 0 && each.drop_order > spare->drop_order) spare = &each;
    }
    // One column is a fair price for keeping every name beside its figures.
    const bool frees_names = longest + used > width && longest + used <= width + spare->width;
    const bool is_dropped = longest_heading + used > width || (is_first && frees_names);
    if (spare == &none || !is_dropped) return (std::min)(longest, width - (std::min)(width, used));
    spare->width = 0;
  }
}

/// A name is never shortened: it could then pass for another, and could not be copied into a
/// command. One that is too long takes a line of its own, above its cells.
inline void write_name(terminal& out, const text_line& line, std::size_t room) {
  const std::size_t indent = line.is_heading ? 0 : gutter;
  const std::size_t needed = indent + display_width(line.name);
  std::string_view rest = line.name;
  do {
    const std::string_view part = fitting_start(rest, out.width() - indent);
    out.space(indent).write(part, line.is_heading ? line.style : text_style{});
    if (needed > room) out.end_line();
    rest.remove_prefix(part.size());
  } while (!rest.empty());
  out.space(needed > room ? room : room - needed);
}

inline void write_table(terminal& out, std::vector<text_column> layout,
                        const std::vector<text_line>& lines) {
  measure_columns(layout, lines);
  const std::size_t name_room = fit_columns(layout, lines, out.width());
  for (const text_line& line : lines) {
    if (line.is_heading) out.gap();
    write_name(out, line, name_room);
    for (std::size_t i = 0; i < line.cells.size(); ++i) {
      if (layout[i].width == 0) continue;
      const std::size_t spare = layout[i].width - display_width(line.cells[i]);
      const std::size_t before = layout[i].left_aligned ? gutter : spare;
      const text_style style = layout[i].colored ? line.style : text_style{};
      out.space(before).write(line.cells[i], line.is_heading ? faint_style : style);
      out.space(spare - before);
    }
    out.end_line();
    if (!line.below.empty()) out.paragraph(line.below, faint_style, "      ");
    for (const std::string& each : line.details) {
      out.space(3 * gutter).write(each);
      out.end_line();
    }
  }
}

}  // namespace benchjudge::detail
