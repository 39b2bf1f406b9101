#pragma once

#include <benchjudge/history/result.hpp>
#include <benchjudge/io/detail/syntax/json_writer.hpp>
#include <benchjudge/report/detail/html/html_page.hpp>
#include <benchjudge/report/detail/trend/change_lines.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <vector>

// The numbers that the page of a history draws, as attributes. They are most of its size.
namespace benchjudge::detail {

/// `[short label, date, link]` for each point.
inline std::string plotted_points(const trend_result& result) {
  json_writer out(0);
  out.begin_array();
  for (const trend_point& each : result.points) {
    out.begin_array().string(printable(short_label(each)));
    out.string(date_of(each, "%Y-%m-%d %H:%M UTC")).string(printable(each.link)).end_array();
  }
  return json_attribute(out.end_array());
}

/// Writes a series' values in few bytes each: four digits, in units that make most of them whole.
class chart_numbers {
 public:
  explicit chart_numbers(const trend_series& shown) : shown_(shown) {
    const auto is_count = [](double each) {
      return each == std::floor(each) && std::abs(each) < 1e7;
    };
    double least = 0;
    for (const double each : shown.levels) {
      if (least == 0 || (each != 0 && std::abs(each) < least)) least = std::abs(each);
    }
    are_counts_ = std::all_of(shown.values.begin(), shown.values.end(), is_count);
    if (!are_counts_ && least > 1e-300) unit_ = std::pow(10, std::floor(std::log10(least)) - 3);
  }

  [[nodiscard]] double unit() const { return unit_; }

  /// One for each point of the history up to the series' last, empty where it has none.
  [[nodiscard]] std::string listed(const std::vector<double>& values) const {
    std::string list;
    std::size_t point = 0;
    for (std::size_t t = 0; t < values.size(); ++t) {
      list.append(shown_.points[t] - point, ',').append(text_of(values[t]));
      point = shown_.points[t];
    }
    return list;
  }

  /// "point,level,point,level,...", where the fitted line bends, and now and then along a slope.
  [[nodiscard]] std::string corners() const {
    const std::vector<double>& levels = shown_.levels;
    std::string list;
    for (std::size_t t = 0; t < levels.size(); ++t) {
      if (t > 0 && t + 1 < levels.size()) {
        const double before = levels[t] - levels[t - 1];
        const double after = levels[t + 1] - levels[t];
        const bool is_straight = std::abs(after - before) <= std::abs(before) / 10;
        if (is_straight && (before == 0 || t % 32 != 0)) continue;
      }
      extend(list, ",", fmt::format("{},{}", shown_.points[t], text_of(levels[t])));
    }
    return list;
  }

 private:
  [[nodiscard]] std::string text_of(double value) const {
    const double scaled = value / unit_;
    const bool is_whole = std::abs(scaled) < (are_counts_ ? 1e7 : 1e5) &&
                          (std::abs(scaled) >= 1000 || scaled == std::floor(scaled));
    return is_whole ? std::to_string(std::lround(scaled)) : brief(scaled, 4);
  }

  const trend_series& shown_;
  bool are_counts_ = false;
  double unit_ = 1;
};

/// `[point, earliest, latest, verdict, is current, words]` for each change.
inline std::string plotted_changes(const std::vector<const trend_change*>& changes,
                                   const trend_result& result) {
  json_writer out(0);
  out.begin_array();
  for (const trend_change* each : changes) {
    out.begin_array().integer(each->point).integer(each->earliest).integer(each->latest);
    out.string(to_string(each->verdict)).boolean(is_current(*each));
    out.string(printable(change_line(result, *each).change() + (each->gradual ? ", a creep" : "") +
                         (each->suite_change ? ", with the whole suite" : "") +
                         (each->undone_at ? ", later undone" : "")));
    out.end_array();
  }
  return json_attribute(out.end_array());
}

}  // namespace benchjudge::detail
