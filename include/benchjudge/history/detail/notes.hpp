#pragma once

#include <benchjudge/compare/detail/notes/option_notes.hpp>
#include <benchjudge/compare/detail/percentiles/percentile_name.hpp>
#include <benchjudge/history/detail/changes.hpp>
#include <benchjudge/history/detail/series_policy.hpp>
#include <benchjudge/history/result.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

// Notes for the cases in which finding no change would mislead.
namespace benchjudge::detail::trends {

/// A note if the newest points, though too few to be a level, are clearly the worst since the last
/// change, and are worse as they were `measured` too.
inline std::optional<note> fresh_slowdown(const track& fitted, const track& measured,
                                          value_scale scale, const row_policy& policy) {
  const span level = fitted.fit.plateau(fitted.fit.transitions.size());
  const double usual = scale.value(measured.fit.levels.back());
  const auto milder = [&](double a, double b) { return policy.worsening(a - b) < 0; };
  for (std::size_t count = shortest_level - 1; count > 0 && count < level.size(); --count) {
    const double* const fresh = fitted.y.data() + level.end - count;
    const double mildest = *std::min_element(fresh, fresh + count, milder);
    const double worst_before = *std::max_element(fitted.y.data() + level.begin, fresh, milder);
    const double* const as_measured = measured.y.data() + level.end - count;
    const double value = scale.value(*std::min_element(as_measured, as_measured + count, milder));
    if (!milder(worst_before, mildest) || !milder(usual, value) ||
        !reaches_threshold(policy, usual, value) ||
        std::abs(mildest - fitted.fit.levels.back()) <= large_jump_of(fitted.y)) {
      continue;
    }
    note added = count_note(note_code::unconfirmed, count);
    if (usual != 0) added.value = (value - usual) / std::abs(usual);
    return added;
  }
  return std::nullopt;
}

/// Counts the series whose noise could hide a step of their threshold.
inline void add_noise_note(trend_result& result, const compare_options& options) {
  numbers hidden;
  for (const trend_series& each : result.series) {
    if (each.retired || !each.smallest_visible) continue;
    const row_policy policy = policy_of(each, options);
    if (*each.smallest_visible > policy.relative_limit(each.levels.back())) {
      hidden.push_back(*each.smallest_visible);
    }
  }
  if (hidden.empty()) return;
  result.notes.push_back(count_note(note_code::noisy_history, hidden.size(), median_of(hidden)));
}

/// A directory or a shell sorts such files by their hashes, which shuffles the history.
inline void add_order_note(trend_result& result, const suite& history) {
  const auto is_bare_hash = [](const trend_point& each) {
    return !each.time && !each.commit.empty() && each.label.rfind(each.commit, 0) == 0;
  };
  if (history.processes().front().label.empty() &&
      std::all_of(result.points.begin(), result.points.end(), is_bare_hash)) {
    result.notes.push_back(text_note(
        note_code::input, history.processes().front().file,
        "the files have no dates, and their names start with hashes. Unless they were listed "
        "oldest first, their order means nothing: start each name with a date or a number"));
  }
}

/// Notes for patterns that match nothing, and for percentiles, which only comparisons judge.
inline void add_option_notes(trend_result& result, const suite& history,
                             const compare_options& options) {
  std::vector<row> rows;
  std::vector<std::string> owners;
  for (const trend_series& each : result.series) {
    rows.push_back(row_of(each));
    owners.push_back(each.benchmark);
  }
  add_unused_pattern_notes(result.notes, rows, owners, history, history, options);
  for (const std::string& name : options.metrics) {
    const auto is_it = [&](const trend_series& each) { return each.measured.name == name; };
    if (percentile_named(name) && std::none_of(result.series.begin(), result.series.end(), is_it)) {
      result.notes.push_back(
          text_note(note_code::input, name, "not followed, since a trend takes each run's median"));
    }
  }
}

}  // namespace benchjudge::detail::trends
