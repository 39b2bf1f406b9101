#pragma once

#include <benchjudge/compare/detail/policy.hpp>
#include <benchjudge/history/detail/levels.hpp>
#include <benchjudge/history/detail/track.hpp>
#include <benchjudge/history/result.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

// From a fitted series to the changes that matter under the user's thresholds.
namespace benchjudge::detail::trends {

/// Converts between a metric's values and the numbers that are fitted.
struct value_scale {
  bool logarithmic = true;

  [[nodiscard]] double fitted(double value) const { return logarithmic ? std::log(value) : value; }

  /// A count must come back whole, and a change of exactly the threshold must reach it.
  [[nodiscard]] double value(double number) const {
    if (!logarithmic) return number;
    const double back = std::exp(number);
    return std::abs(back - std::round(back)) < 1e-13 * back ? std::round(back) : back;
  }

  [[nodiscard]] numbers values(numbers all) const {
    for (double& each : all) each = value(each);
    return all;
  }
};

inline bool reaches_threshold(const row_policy& policy, double before, double after) {
  return before != after && std::abs(after - before) >= policy.limit(before) * (1 - 1e-9);
}

class change_finder {
 public:
  /// Changes are found in `fitted`, which may be adjusted, and sized in `measured`.
  change_finder(const track& fitted, const track& measured, value_scale scale,
                const row_policy& policy, double confidence)
      : track_(fitted),
        measured_(measured),
        fit_(fitted.fit),
        scale_(scale),
        policy_(policy),
        confidence_(confidence) {
    for (const span each : find_moves())
      (was_measured(each) ? moves_ : only_adjusted_).push_back(each);
  }

  /// The moves that the values show only beside those of the suite. They are no changes.
  [[nodiscard]] std::vector<trend_change> relative_moves() const {
    std::vector<trend_change> made;
    made.reserve(only_adjusted_.size());
    for (const span each : only_adjusted_) made.push_back(change_between(each));
    return made;
  }

  /// Oldest first. `classify` may assign each change to a change of the suite, before the search
  /// for what undid it.
  template <class Classify>
  [[nodiscard]] std::vector<trend_change> changes(Classify classify) const {
    std::vector<trend_change> made;
    made.reserve(moves_.size());
    numbers of_suite(fit_.transitions.size());
    for (const span each : moves_) {
      classify(made.emplace_back(change_between(each)));
      for (std::size_t i = each.begin; made.back().suite_change && i < each.end; ++i) {
        of_suite[i] = fit_.size_of(i);
      }
    }
    const numbers none(of_suite.size());
    for (std::size_t i = 0; i < made.size(); ++i) {
      const auto back = undoing_of(moves_[i], made[i].suite_change ? none : of_suite);
      if (!back) continue;
      made[i].undone_at = track_.points[fit_.transitions[*back - 1].to];
      for (std::size_t later = i + 1; later < made.size() && moves_[later].begin < *back; ++later) {
        if (*back <= moves_[later].end && is_back(moves_[i], level(moves_[later].end))) {
          made[later].undoes = made[i].point;
        }
      }
    }
    return made;
  }

 private:
  // Here a span runs from one level to a later one, and so lists the transitions between them.

  /// A step that matters is a change. Between those, slopes and smaller steps add up, and each
  /// stretch of them that comes to the threshold is a creep.
  [[nodiscard]] std::vector<span> find_moves() const {
    std::vector<span> found;
    std::size_t start = 0;
    bool creeping = false;
    for (std::size_t end = 1; end < fit_.levels.size(); ++end) {
      if (fit_.transitions[end - 1].is_step() &&
          reaches_threshold(policy_, level(end - 1), level(end))) {
        found.push_back({end - 1, end});
        creeping = false;
      } else if (creeping && rise(found.back()) * rise({start, end}) > 0) {
        found.back().end = end;
      } else if (const std::size_t from = farthest({start, end});
                 reaches_threshold(policy_, level(from), level(end))) {
        found.push_back({from, end});
        creeping = true;
      } else {
        continue;
      }
      start = end;
    }
    return found;
  }

  [[nodiscard]] double level(std::size_t i) const { return scale_.value(fit_.levels[i]); }
  [[nodiscard]] double rise(span over) const { return level(over.end) - level(over.begin); }

  /// The level in `over` that is farthest from the one at its end.
  [[nodiscard]] std::size_t farthest(span over) const {
    std::size_t best = over.begin;
    for (std::size_t i = over.begin; i < over.end; ++i) {
      if (std::abs(rise({i, over.end})) >= std::abs(rise({best, over.end}))) best = i;
    }
    return best;
  }

  [[nodiscard]] verdict verdict_of(double difference) const {
    if (policy_.better == direction::unknown) return verdict::inconclusive;
    return policy_.worsening(difference) > 0 ? verdict::regression : verdict::improvement;
  }

  /// Whether `value` is within the threshold of the old level, and nearer to it than to the new.
  [[nodiscard]] bool is_back(span over, double value) const {
    const double old = level(over.begin);
    return std::abs(value - old) < std::abs(rise(over)) / 2 &&
           !reaches_threshold(policy_, old, value);
  }

  /// The first level that is back at the old one, or past it. A faster runner takes every benchmark
  /// past its old level without fixing any, so "past" leaves out the suite's part, `of_suite`.
  [[nodiscard]] std::optional<std::size_t> undoing_of(span over, const numbers& of_suite) const {
    double shared = 0;
    for (std::size_t i = over.end + 1; i < fit_.levels.size(); ++i) {
      shared += of_suite[i - 1];
      const double own = scale_.value(fit_.levels[i] - shared);
      const bool is_past = (own - level(over.begin)) / rise(over) <= 0;
      if (is_past || is_back(over, own) || is_back(over, level(i))) return i;
    }
    return std::nullopt;
  }

  /// The same move, among the measured levels.
  [[nodiscard]] span as_measured(span over) const {
    return {measured_.fit.transitions_done(fit_.transitions[over.begin].from),
            measured_.fit.transitions_done(fit_.transitions[over.end - 1].to)};
  }

  [[nodiscard]] bool was_measured(span over) const {
    const double before = scale_.value(measured_.fit.levels[as_measured(over).begin]);
    const double after = scale_.value(measured_.fit.levels[as_measured(over).end]);
    return (after - before) * rise(over) > 0 && reaches_threshold(policy_, before, after);
  }

  /// The relative change and its interval; none from zero.
  [[nodiscard]] std::pair<std::optional<double>, std::optional<interval>> size_in(const track& of,
                                                                                  span over) const {
    const double before = scale_.value(of.fit.levels[over.begin]);
    if (before == 0) return {};
    double margin = size_margin(of.fit, of.y, over.end - 1, confidence_);
    if (over.size() > 1)
      margin = std::hypot(margin, size_margin(of.fit, of.y, over.begin, confidence_));
    const auto change_with = [&](double error) {
      return (scale_.value(of.fit.levels[over.end] + error) - before) / std::abs(before);
    };
    return {change_with(0), interval{change_with(-margin), change_with(margin)}};
  }

  [[nodiscard]] trend_change change_between(span over) const {
    const std::size_t last = over.end - 1;
    trend_change made;
    made.before = scale_.value(measured_.fit.levels[as_measured(over).begin]);
    made.after = scale_.value(measured_.fit.levels[as_measured(over).end]);
    made.verdict = verdict_of(rise(over));
    made.gradual = over.size() > 1 || !fit_.transitions[last].is_step();
    made.point =
        track_.points[(fit_.transitions[over.begin].from + fit_.transitions[last].to + 1) / 2];
    // The benchmark may have skipped points, and the change may lie at any of those.
    made.earliest =
        track_.points[possible_places(fit_, track_.y, over.begin, confidence_).begin - 1] + 1;
    made.latest = track_.points[possible_places(fit_, track_.y, last, confidence_).end - 1];
    std::tie(made.change, made.interval) = size_in(measured_, as_measured(over));
    std::tie(made.adjusted_change, made.adjusted_interval) = size_in(track_, over);
    return made;
  }

  const track& track_;
  const track& measured_;
  const level_fit& fit_;
  value_scale scale_;
  row_policy policy_;
  double confidence_;
  std::vector<span> moves_;
  std::vector<span> only_adjusted_;
};

}  // namespace benchjudge::detail::trends
