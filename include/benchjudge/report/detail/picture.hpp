#pragma once

#include <benchjudge/report/detail/table_line.hpp>

#include <array>
#include <cmath>
#include <string>
#include <vector>

// A row's interval against its threshold, in eleven characters: "   │  ─┼●─ ".
namespace benchjudge::detail {

/// The cell of a change, counted from zero's. Cells 2 and -2 are the threshold's alone, so a bar
/// crosses them exactly when the interval does. Each cell beyond spans a threefold change.
inline int picture_cell(double change, double threshold) {
  if (!is_finite(change) || change == 0) return 0;
  const double size = std::abs(change);
  int cell = size < threshold / 3 ? 0 : 1;
  if (size >= threshold) cell = size < 3 * threshold ? 3 : 4;
  if (size >= 9 * threshold) cell = 5;
  return change < 0 ? -cell : cell;
}

inline std::string interval_picture(const row& shown) {
  if (!shown.change) return {};
  const interval bounds = shown.interval.value_or(interval{*shown.change, *shown.change});
  const int low = picture_cell(bounds.low, shown.threshold);
  const int high = picture_cell(bounds.high, shown.threshold);
  const int estimate = picture_cell(*shown.change, shown.threshold);
  std::string picture;
  for (int cell = -5; cell <= 5; ++cell) {
    const char* const signs = cell == -2 || cell == 2 ? "|+" : " -";
    picture += cell == estimate ? 'o' : signs[low <= cell && cell <= high ? 1 : 0];
  }
  return picture;
}

inline std::string in_fine_lines(const std::string& picture) {
  constexpr std::array<const char*, 5> fine = {" ", "─", "│", "┼", "●"};
  std::string drawn;
  for (const char each : picture) drawn += fine[std::string_view(" -|+o").find(each)];
  return drawn;
}

/// "-5% +5%" above the picture's two lines, where every row has that threshold.
inline std::string picture_heading(double threshold, const std::vector<table_line>& lines) {
  const std::string limit = percent(threshold);
  bool shared = limit.size() <= 4;
  for (const table_line& each : lines) {
    shared = shared && (!each.judged->change || each.judged->threshold == threshold);
  }
  return shared ? fmt::format("{:>5} +{}", '-' + limit, limit) : " threshold";
}

}  // namespace benchjudge::detail
