#pragma once

#include <benchjudge/compare/selection.hpp>
#include <benchjudge/history/detail/changes.hpp>
#include <benchjudge/history/detail/gate.hpp>
#include <benchjudge/history/detail/gather.hpp>
#include <benchjudge/history/detail/notes.hpp>
#include <benchjudge/history/detail/series_policy.hpp>
#include <benchjudge/history/detail/suite_changes.hpp>
#include <benchjudge/history/detail/suite_fit.hpp>
#include <benchjudge/history/detail/timeline.hpp>
#include <benchjudge/history/trend.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

// Finds the changes of a history, on logarithms unless a series has a value of zero or less:
// 1. A rank test proposes steps, at every split of the series and of overlapping windows of halving
//    length, so that each step is alone in some window (ranks.hpp).
// 2. The weakest step is dropped until each passes two tests against its neighbours: by ranks,
//    which outliers cannot fool, and by clipped means against the long-run variance, which grows
//    with drift. The critical value is Bonferroni's over the points. Levels that lie far apart may
//    pass the first by Fisher's exact test, which needs fewer points (steps.hpp).
// 3. A line replaces the steps that it fits better, and is sought within each level (ramps.hpp).
// 4. The suite's median is fitted likewise. A step of it that most benchmarks show is placed there
//    for all (suite_fit.hpp).
// 5. The runner's speed is taken out where that lowers a benchmark's variation, first by the whole
//    suite and then by the benchmarks measured next to it (runner.hpp). Filters apply afterwards,
//    and so change no result.
// 6. A change counts only if the measured values show it too. Levels are Huber's estimates of
//    those. Its range is the set of places that the likelihood ratio does not reject.
namespace benchjudge {
namespace detail::trends {

inline value_scale scale_of(const trend_series& each) {
  return {std::all_of(each.values.begin(), each.values.end(), [](double v) { return v > 0; })};
}

class trend_finder {
 public:
  trend_finder(const suite& history, const compare_options& options, const timeline& line)
      : options_(options),
        series_(gather_series(history, line, options)),
        tracks_(series_.size()),
        fitter_(line.points.size(), options.confidence) {
    if (options.better) give_direction(series_, *options.better);
    require_length();
  }

  /// The whole suite is fitted whatever the filters, so that they change no result.
  void add_to(trend_result& result) {
    std::map<std::pair<std::string, std::string>, std::vector<track*>> by_metric;
    for (std::size_t i = 0; i < series_.size(); ++i) {
      const trend_series& each = series_[i];
      const value_scale scale = scale_of(each);
      tracks_[i].points = each.points;
      tracks_[i].y = each.values;
      for (double& value : tracks_[i].y) value = scale.fitted(value);
      if (scale.logarithmic && is_long_enough(each)) {
        by_metric[{each.measured.name, each.measured.unit}].push_back(&tracks_[i]);
      } else if (!each.values.empty()) {
        fitter_.fit(tracks_[i]);
      }
    }
    for (const auto& [name, tracks] : by_metric) fit_suite(tracks, result);
    for (std::size_t i = 0; i < series_.size(); ++i) {
      if (is_wanted(series_[i], options_)) add_series(result, i);
    }
    for (const shared_change& each : shared_) {
      if (each.index) continue;
      result.notes.push_back(
          median_note(result.points[each.shown.point], each.shown.change, each.shown.measured));
    }
  }

 private:
  struct shared_change {
    suite_change shown;
    suite_response response;
    /// Its index in the result, once a selected benchmark belongs to it.
    std::optional<std::size_t> index;
  };

  [[nodiscard]] bool is_long_enough(const trend_series& each) const {
    return each.points.size() >= fitter_.points_needed();
  }

  void require_length() const {
    std::vector<std::string> names;
    std::size_t longest = 0;
    for (const trend_series& each : series_) {
      names.push_back(each.benchmark);
      if (is_wanted(each, options_)) longest = (std::max)(longest, each.points.size());
    }
    require_selection(names, options_);
    if (longest >= fitter_.points_needed()) return;
    fail("the history is too short: a trend needs at least " +
         std::to_string(fitter_.points_needed()) + " points, and its longest benchmark has " +
         std::to_string(longest) + ". Runs that share a label are one point");
  }

  static note median_note(const trend_point& at, std::optional<double> change, const metric& of) {
    return {note_code::median_moved, change, {}, 0, at.label, of.name};
  }

  void fit_suite(const std::vector<track*>& tracks, trend_result& result) {
    const auto first = static_cast<std::size_t>(tracks.front() - tracks_.data());
    const metric& measured = series_[first].measured;
    const row_policy policy{options_.threshold, 0, {}, measured.better};
    const std::size_t of_other_metrics = shared_.size();
    const std::vector<track> medians = suite_fitter(tracks, result.points.size(), fitter_).fit();
    for (const track& middle : medians) {
      const std::size_t known = shared_.size();
      const change_finder finder(middle, middle, {}, policy, options_.confidence);
      for (const trend_shift& each : finder.changes([](trend_change&) {})) {
        const suite_response response(each, middle, tracks);
        const bool is_known = std::any_of(
            shared_.data() + of_other_metrics, shared_.data() + known,
            [&](const shared_change& other) { return response.overlaps(other.response); });
        if (is_known || !response.is_suite_wide()) continue;
        shared_.push_back({{each, measured, response.moved(), response.total()}, response, {}});
      }
    }
    if (medians.empty()) return;
    // The newest points are taken for the runner's noise, so no benchmark would speak of them.
    const track& middle = medians.back();
    for (const direction better : {direction::lower_is_better, direction::higher_is_better}) {
      const auto fresh = fresh_slowdown(middle, middle, {}, {options_.threshold, 0, {}, better});
      if (!fresh) continue;
      const std::size_t point = middle.points[middle.points.size() - fresh->count];
      result.notes.push_back(median_note(result.points[point], fresh->value, measured));
    }
  }

  /// Those of the suite's changes that are of this metric.
  std::vector<shared_change*> shared_in(const metric& measured) {
    std::vector<shared_change*> found;
    for (shared_change& each : shared_) {
      const metric& own = each.shown.measured;
      if (own.name == measured.name && own.unit == measured.unit) found.push_back(&each);
    }
    return found;
  }

  /// Makes the change a part of the suite's at that place, or else takes the suite's out of it.
  void relate_to_suite(trend_result& result, trend_change& change, const metric& measured,
                       double threshold) {
    const shared_change* beside = nullptr;
    for (shared_change* each : shared_in(measured)) {
      if (!each->shown.gradual && each->response.coincides(change)) beside = each;
      if (!each->response.includes(change, threshold)) continue;
      if (!each->index) {
        each->index = result.suite_changes.size();
        each->shown.verdict = change.verdict;  // The options may say which way is better.
        result.suite_changes.push_back(each->shown);
      }
      change.suite_change = each->index;
      return;
    }
    if (beside == nullptr || !change.adjusted_change || !change.adjusted_interval) return;
    const auto own = [&](double whole) {
      return (1 + whole) / (1 + beside->shown.change.value_or(0)) - 1;
    };
    change.adjusted_change = own(*change.adjusted_change);
    change.adjusted_interval = {own(change.adjusted_interval->low),
                                own(change.adjusted_interval->high)};
  }

  track measured_track_of(const trend_series& shown, const track& fitted) {
    const value_scale scale = scale_of(shown);
    numbers y = shown.values;
    for (double& value : y) value = scale.fitted(value);
    std::vector<std::size_t> steps;
    for (const shared_change* each : shared_in(shown.measured)) {
      if (!each->shown.gradual) steps.push_back(each->shown.point);
    }
    return measured_track(fitted, std::move(y), steps);
  }

  /// Notes where the suite gained and this series, which has no change there, did not.
  void note_staying_behind(trend_series& shown, const track& fitted, const trend_result& result,
                           const std::vector<trend_change>& changes, const change_finder& finder) {
    const row_policy policy = policy_of(shown, options_);
    std::set<std::size_t> points;
    for (const trend_change& each : finder.relative_moves()) {
      // Otherwise it only fell short of the threshold.
      const double lag = each.adjusted_change.value_or(0) - each.change.value_or(0);
      if (each.verdict == verdict::regression && std::abs(lag) >= policy.threshold)
        points.insert(each.point);
    }
    const double least = (std::max)(policy.threshold, shown.smallest_visible.value_or(0));
    for (const shared_change* each : shared_in(shown.measured)) {
      const auto is_there = [&](const trend_change& own) { return each->response.coincides(own); };
      if (policy.worsening(each->shown.change.value_or(0)) < 0 &&
          each->response.leaves_behind(fitted, least) &&
          std::none_of(changes.begin(), changes.end(), is_there)) {
        points.insert(each->shown.point);
      }
    }
    for (const std::size_t point : points)
      shown.notes.push_back(text_note(note_code::stayed_behind, result.points[point].label));
  }

  void add_series(trend_result& result, std::size_t i) {
    trend_series& shown = result.series.emplace_back(std::move(series_[i]));
    const track& fitted = tracks_[i];
    if (shown.values.empty()) return;
    const value_scale scale = scale_of(shown);
    const row_policy policy = policy_of(shown, options_);
    shown.measured.better = policy.better;
    const track measured = measured_track_of(shown, fitted);
    shown.levels = scale.values(measured.fit.values());
    shown.adjusted =
        fitted.is_adjusted ? scale.values(about_levels_of(measured, fitted)) : shown.values;
    if (!is_long_enough(shown)) {
      shown.notes.push_back(count_note(note_code::short_history, fitter_.points_needed()));
      return;
    }
    if (scale.logarithmic) shown.smallest_visible = std::expm1(fitter_.smallest_visible(fitted));
    const auto classify = [&](trend_change& each) {
      if (scale.logarithmic) relate_to_suite(result, each, shown.measured, policy.threshold);
    };
    const change_finder finder(fitted, measured, scale, policy, options_.confidence);
    std::vector<trend_change> changes = finder.changes(classify);
    if (!shown.retired && policy.better != direction::unknown) {
      if (const auto fresh = fresh_slowdown(fitted, measured, scale, policy))
        shown.notes.push_back(*fresh);
      note_staying_behind(shown, fitted, result, changes, finder);
    }
    for (trend_change& each : changes) {
      each.series = result.series.size() - 1;
      each.stands = !each.undone_at && !shown.retired;
      if (policy.better == direction::unknown) {
        each.notes.push_back(text_note(note_code::unknown_direction, shown.measured.name));
      }
      result.changes.push_back(std::move(each));
    }
  }

  const compare_options& options_;
  std::vector<trend_series> series_;
  std::vector<track> tracks_;
  track_fitter fitter_;
  std::vector<shared_change> shared_;
};

}  // namespace detail::trends

inline namespace BENCHJUDGE_MODE {

BENCHJUDGE_HEAVY trend_result trend(const suite& history, const trend_options& options) {
  using namespace detail::trends;
  detail::validate(options.compare);
  if (history.benchmarks().empty()) detail::fail("the history has no benchmarks");
  const timeline line = timeline_of(history.processes());
  trend_finder finder(history, options.compare, line);
  trend_result result;
  result.points = line.points;
  result.threshold = options.compare.threshold;
  result.confidence = options.compare.confidence;
  result.notes = history.notes();
  if (options.since) {
    result.since = find_point(line.points, *options.since);
    if (line.points.size() - *result.since <= shortest_level) {
      result.notes.push_back(detail::count_note(note_code::too_recent, shortest_level));
      result.notes.back().subject = *options.since;
    }
  }
  add_order_note(result, history);
  finder.add_to(result);
  add_option_notes(result, history, options.compare);
  add_noise_note(result, options.compare);
  apply_gate(result, options.compare);
  rank_changes(result);
  return result;
}

}  // namespace BENCHJUDGE_MODE

}  // namespace benchjudge
