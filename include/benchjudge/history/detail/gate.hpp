#pragma once

#include <benchjudge/compare/options.hpp>
#include <benchjudge/history/detail/changes.hpp>
#include <benchjudge/history/detail/series_policy.hpp>
#include <benchjudge/history/result.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <map>
#include <optional>
#include <tuple>
#include <vector>

// Applies the user's policy to the changes of a history, and ranks them.
namespace benchjudge::detail::trends {

/// The level that the gate measures a change from; absent if the change ended by `since`. For a
/// creep that was under way at `since`, it is the level at that point.
inline std::optional<double> gate_baseline(const trend_change& change, const trend_series& of,
                                           std::optional<std::size_t> since) {
  if (!since || *since < (change.gradual ? change.earliest : change.point)) return change.before;
  if (!change.gradual || *since >= change.latest) return std::nullopt;
  const auto next = std::upper_bound(of.points.begin(), of.points.end(), *since);
  return of.levels[static_cast<std::size_t>(next - of.points.begin()) - 1];
}

/// The changes of a series must be oldest first. After `since`, its slowdowns share one cap, as
/// they would in a comparison with that point.
inline void apply_gate(trend_result& result, const compare_options& options) {
  const auto fails = [&](verdict given) {
    return result.since && std::find(options.fail_on.begin(), options.fail_on.end(), given) !=
                               options.fail_on.end();
  };
  for (trend_series& each : result.series) {
    each.fails_gate = keeps_failing(each) && fails(verdict::failed);
    if (each.fails_gate) result.gate_passed = false;
  }
  std::map<std::size_t, double> first_level;
  for (trend_change& each : result.changes) {
    const trend_series& of = result.series[each.series];
    const std::optional<double> before = gate_baseline(each, of, result.since);
    const row_policy policy = policy_of(of, options);
    if (!each.stands || !before || !reaches_threshold(policy, *before, each.after)) continue;
    if (each.verdict == verdict::regression) {
      const double base =
          result.since ? first_level.try_emplace(each.series, *before).first->second : *before;
      std::optional<double> total;
      if (base != 0) total = policy.worsening(each.after - base) / std::abs(base);
      if (accept_slowdown(each.notes, of.benchmark, row_of(of), total, options)) continue;
    }
    each.fails_gate = fails(each.verdict);
    if (each.fails_gate) result.gate_passed = false;
  }
}

/// Larger is worse. A halved rate is as bad as a doubled time.
inline auto severity_of(const trend_change& change) {
  constexpr double from_or_to_zero = 1e9;
  const double size = change.before * change.after > 0
                          ? std::abs(std::log(change.after / change.before))
                          : from_or_to_zero;
  return std::make_tuple(change.fails_gate, is_current(change),
                         change.verdict == verdict::regression, size);
}

inline void rank_changes(trend_result& result) {
  std::map<change_place, decltype(severity_of({}))> worst;
  for (const trend_change& each : result.changes) {
    auto& of_group = worst[place_of(each, result)];
    of_group = (std::max)(of_group, severity_of(each));
  }
  const auto key = [&](const trend_change& each) {
    const change_place place = place_of(each, result);
    return std::make_tuple(worst[place], place, severity_of(each));
  };
  std::stable_sort(result.changes.begin(), result.changes.end(),
                   [&](const trend_change& a, const trend_change& b) { return key(a) > key(b); });
}

}  // namespace benchjudge::detail::trends
