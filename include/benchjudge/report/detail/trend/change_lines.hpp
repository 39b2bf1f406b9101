#pragma once

#include <benchjudge/history/result.hpp>
#include <benchjudge/report/detail/notes.hpp>
#include <benchjudge/report/detail/numbers.hpp>
#include <benchjudge/report/detail/trend/point_words.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <map>
#include <string>
#include <vector>

// The lines that the text, Markdown and HTML reports of a history share. They hold users' text as
// it came, so each format makes it inert in its own way.
namespace benchjudge::detail {

/// One benchmark's change, or all that belong to one change of the suite.
class change_line {
 public:
  change_line(const trend_result& result, const trend_change& own)
      : result_(&result), members_{&own} {}
  change_line(const trend_result& result, const suite_change& shared)
      : result_(&result), suite_(&shared) {}

  void add(const trend_change& member) { members_.push_back(&member); }

  [[nodiscard]] const std::vector<const trend_change*>& members() const { return members_; }
  [[nodiscard]] bool is_suite_wide() const { return suite_ != nullptr; }
  [[nodiscard]] const trend_change& worst() const { return *members_.front(); }

  [[nodiscard]] const trend_shift& shift() const {
    return is_suite_wide() ? static_cast<const trend_shift&>(*suite_) : worst();
  }

  /// For the suite, that of the member in the middle.
  [[nodiscard]] const trend_series& series() const {
    return result_->series[members_[members_.size() / 2]->series];
  }

  [[nodiscard]] std::string name() const {
    if (!is_suite_wide()) return series().name;
    return suite_->measured.name == "time"
               ? "The whole suite"
               : fmt::format("The whole suite's {}", suite_->measured.name);
  }

  /// "+20.1% slower". From zero there is no percentage.
  [[nodiscard]] std::string change() const {
    const bool of_speed = is_speed(series().measured);
    const char* way = "";
    if (shift().verdict == verdict::regression) way = of_speed ? "slower" : "worse";
    if (shift().verdict == verdict::improvement) way = of_speed ? "faster" : "better";
    return fmt::format(
        "{}{}",
        shift().change ? signed_percent(shift().change.value_or(0))
                       : signed_quantity(worst().after - worst().before, series().measured.unit),
        if_any(" {}", way));
  }

  [[nodiscard]] std::string interval() const {
    const auto& bounds = shift().interval;
    return bounds ? percent_interval(*bounds) : no_figure;
  }

  [[nodiscard]] std::string levels() const {
    if (is_suite_wide()) return no_figure;
    const std::string& unit = series().measured.unit;
    return fmt::format("{} to {}", quantity(worst().before, unit, 3),
                       quantity(worst().after, unit, 3));
  }

  /// Where it may lie, what became of it, and what else to know.
  [[nodiscard]] std::string remark() const {
    std::string text;
    if (shift().earliest < shift().latest) {
      text = fmt::format("{} from {} to {}.", shift().gradual ? "It built up" : "Somewhere",
                         label(shift().earliest), label(shift().latest));
    }
    if (is_suite_wide()) {
      extend(text, " ",
             fmt::format("{} of {} moved together, as a new runner or compiler would cause.",
                         suite_->moved, counted(suite_->total, "benchmark")));
    }
    const trend_change& own = worst();
    const double adjusted = own.adjusted_change.value_or(0);
    if (!is_suite_wide() && std::abs(adjusted - own.change.value_or(0)) >= result_->threshold / 2) {
      extend(text, " ",
             fmt::format("Adjusted for what the whole suite did, its own change is {} {}.",
                         signed_percent(adjusted),
                         percent_interval(own.adjusted_interval.value_or(benchjudge::interval{}))));
    }
    if (own.undone_at) {
      extend(text, " ", fmt::format("Undone at {}.", label(*own.undone_at)));
    } else if (!own.stands) {
      extend(text, " ", "No longer measured.");
    }
    if (own.undoes)
      extend(text, " ", fmt::format("It undid the change at {}.", label(*own.undoes)));
    for (const note& each : own.notes) extend(text, " ", note_text(each, series().measured.unit));
    if (own.fails_gate) extend(text, " ", "Fails the gate.");
    return text;
  }

  [[nodiscard]] std::string bisect() const {
    return bisect_line(*result_, shift(), is_suite_wide() ? nullptr : &series());
  }

 private:
  [[nodiscard]] std::string label(std::size_t point) const {
    return short_label(result_->points[point]);
  }

  const trend_result* result_;
  const suite_change* suite_ = nullptr;
  /// Worst first.
  std::vector<const trend_change*> members_;
};

/// The changes at one point.
struct change_group {
  const trend_point* point = nullptr;
  bool gradual = false;
  /// Worst first.
  std::vector<change_line> lines;

  [[nodiscard]] const char* preposition() const { return gradual ? "A creep around" : "At"; }

  [[nodiscard]] std::string heading() const {
    return fmt::format("{} {}{}", preposition(), short_label(*point),
                       if_any(", {}", date_of(*point)));
  }

  /// For its worst slowdown; empty if it has none.
  [[nodiscard]] std::string bisect() const {
    for (const change_line& each : lines) {
      if (each.shift().verdict == verdict::regression) return each.bisect();
    }
    return {};
  }
};

/// Worst first, with a change of the suite as one line.
inline std::vector<change_group> groups_of(const trend_result& result) {
  std::vector<change_group> groups;
  std::map<std::size_t, std::size_t> suite_lines;
  change_place last;
  for (const trend_change& each : result.changes) {
    const change_place place = place_of(each, result);
    if (groups.empty() || place != last) {
      groups.push_back({&result.points[place.first], place.second, {}});
      suite_lines.clear();
    }
    last = place;
    std::vector<change_line>& lines = groups.back().lines;
    if (!each.suite_change) {
      lines.emplace_back(result, each);
      continue;
    }
    const auto [found, fresh] = suite_lines.try_emplace(*each.suite_change, lines.size());
    if (fresh) lines.emplace_back(result, result.suite_changes[*each.suite_change]);
    lines[found->second].add(each);
  }
  return groups;
}

inline std::size_t line_count(const std::vector<change_group>& groups) {
  std::size_t count = 0;
  for (const change_group& each : groups) count += each.lines.size();
  return count;
}

/// The lines that are current, or the others.
inline std::vector<change_group> lines_that_are(bool current,
                                                const std::vector<change_group>& groups) {
  std::vector<change_group> kept;
  for (const change_group& group : groups) {
    change_group part{group.point, group.gradual, {}};
    for (const change_line& each : group.lines) {
      if (is_current(each.worst()) == current) part.lines.push_back(each);
    }
    if (!part.lines.empty()) kept.push_back(part);
  }
  return kept;
}

/// The first `count` lines.
inline std::vector<change_group> first_lines(const std::vector<change_group>& groups,
                                             std::size_t count) {
  std::vector<change_group> kept;
  for (const change_group& each : groups) {
    if (count == 0) break;
    const std::size_t taken = (std::min)(count, each.lines.size());
    kept.push_back({each.point, each.gradual, {each.lines.data(), each.lines.data() + taken}});
    count -= taken;
  }
  return kept;
}

}  // namespace benchjudge::detail
