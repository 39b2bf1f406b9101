#pragma once

#include <benchjudge/core/summary.hpp>
#include <benchjudge/history/detail/track.hpp>
#include <benchjudge/history/result.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <map>
#include <optional>
#include <vector>

// Which changes of the suite's median are the whole suite's, and whose changes belong to them.
namespace benchjudge::detail::trends {

/// How far each benchmark moved at a change of the suite's median, measured between the median's
/// levels on its two sides.
class suite_response {
 public:
  suite_response(const trend_shift& shift, const track& middle, const std::vector<track*>& tracks)
      : shift_(shift), sign_(shift.change.value_or(0) > 0 ? 1 : -1) {
    const std::size_t first = middle.index_at(shift.gradual ? shift.earliest : shift.point);
    const span before = level_at(middle, first - 1);
    const span after =
        level_at(middle, middle.index_at(shift.gradual ? shift.latest : shift.point));
    for (const track* each : tracks) {
      span old_values{each->index_at(before.begin), each->index_at(before.end)};
      span new_values{each->index_at(after.begin), each->index_at(after.end)};
      if (old_values.size() == 0 || new_values.size() == 0) continue;
      for (const transition own :
           each->fit.transitions) {  // Its steps elsewhere are not this move.
        if (!own.is_step()) continue;
        if (own.to + 2 * shortest_level <= old_values.end)
          old_values.begin = (std::max)(old_values.begin, own.to);
        if (own.to >= new_values.begin + 2 * shortest_level)
          new_values.end = (std::min)(new_values.end, own.to);
      }
      moves_.push_back(sign_ * (median_in(each->y, new_values) - median_in(each->y, old_values)));
      move_of_[each] = moves_.back();
    }
    if (moves_.empty()) return;
    typical_ = median_of(moves_);
    scatter_ = mad_of(moves_, typical_);
  }

  [[nodiscard]] std::size_t total() const { return moves_.size(); }

  /// How many moved in the median's direction, by at least half the typical amount.
  [[nodiscard]] std::size_t moved() const {
    return static_cast<std::size_t>(std::count_if(moves_.begin(), moves_.end(), [&](double each) {
      return each > 0 && each >= typical_ / 2;
    }));
  }

  [[nodiscard]] bool is_suite_wide() const {
    return moved() >= fewest_for_suite && real(moved()) >= suite_share * real(total());
  }

  /// A benchmark that significantly moved further than the rest, by its threshold, has a change of
  /// its own.
  [[nodiscard]] bool includes(const trend_change& own, double threshold) const {
    const std::optional<interval>& range = own.adjusted_interval;
    if (!range || sign_ * (own.after - own.before) < 0 || !coincides(own)) return false;
    const double least = sign_ * std::log1p(sign_ > 0 ? range->low : range->high);
    return least <= typical_ + outlying_deviations * scatter_ + std::log1p(threshold);
  }

  /// A noisy benchmark shows the suite's creep as steps that it cannot place.
  [[nodiscard]] bool coincides(const trend_change& own) const {
    return overlaps(own) && (!shift_.gradual || own.earliest < own.latest);
  }

  /// Whether that benchmark did not move with the rest, and lags them by more than `least`.
  [[nodiscard]] bool leaves_behind(const track& one, double least) const {
    const auto found = move_of_.find(&one);
    return found != move_of_.end() && found->second < typical_ / 2 &&
           typical_ - found->second > std::log1p(least);
  }

  /// Whether both are one event, as two medians of the same benchmarks show it.
  [[nodiscard]] bool overlaps(const suite_response& other) const {
    return sign_ == other.sign_ && overlaps(other.shift_);
  }

 private:
  /// The points of the level that holds value `t`. A creep may leave only one at each of its ends.
  static span level_at(const track& middle, std::size_t t) {
    span level = middle.fit.plateau(middle.fit.transitions_done(t));
    if (level.size() < shortest_level) {
      level = {t - (std::min)(t, shortest_level), (std::min)(t + shortest_level, middle.y.size())};
    }
    return {middle.points[level.begin], middle.points[level.end - 1] + 1};
  }

  [[nodiscard]] bool overlaps(const trend_shift& other) const {
    return other.earliest <= shift_.latest && other.latest >= shift_.earliest;
  }

  trend_shift shift_;
  double sign_;
  numbers moves_;
  std::map<const track*, double> move_of_;
  double typical_ = 0;
  double scatter_ = 0;
};

}  // namespace benchjudge::detail::trends
