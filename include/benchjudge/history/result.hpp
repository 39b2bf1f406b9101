#pragma once

#include <benchjudge/compare/result.hpp>
#include <benchjudge/core/interval.hpp>
#include <benchjudge/core/metric.hpp>
#include <benchjudge/core/note.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

// What `trend` returns: plain data. Every "point" is an index into `trend_result::points`.
namespace benchjudge {

/// One place in a history: all the runs that share a label.
struct trend_point {
  /// The runs' label. Without one, the name of their file, or a number such as "#12".
  std::string label;
  /// The commit hash in the label; empty when the labels are not commits.
  std::string commit;
  /// Of its first run, in seconds since 1970.
  std::optional<double> time;
  /// An http or https address of the commit, or empty.
  std::string link;
};

/// The history of one benchmark on one metric.
struct trend_series {
  /// Unique within a result. A secondary metric's ends in " [metric]".
  std::string name;
  /// The name without that ending, which patterns are matched against.
  std::string benchmark;
  metric measured;
  /// Where it has a value, ascending. The next three are parallel to it, in the metric's unit.
  std::vector<std::size_t> points;
  /// The median of the point's runs.
  std::vector<double> values;
  /// The values without the noise from job to job that the whole suite shared.
  std::vector<double> adjusted;
  /// The level of the values as they were measured.
  std::vector<double> levels;
  /// It is no longer measured, so none of its changes still stands.
  bool retired = false;
  /// About the relative size of a step that its noise would hide half the time, in its last level.
  /// Absent when it is too short, or has a value of zero or less.
  std::optional<double> smallest_visible;
  std::vector<note> notes;
  /// At how many points it has failed since its last value.
  std::size_t failures = 0;
  bool fails_gate = false;
  /// What `bisect` must be given for it: a pattern, if not `benchmark`, and whether its metric.
  std::string filter{};
  bool is_primary = true;
};

/// When something moved, and by how much.
struct trend_shift {
  /// `regression` or `improvement`; `inconclusive` when the metric's direction is unknown.
  benchjudge::verdict verdict = benchjudge::verdict::inconclusive;
  /// The first point at the new level; for a creep, the point halfway.
  std::size_t point = 0;
  /// The points at which a step may lie, or over which a creep built up. The point before
  /// `earliest` exists, and is at the old level.
  std::size_t earliest = 0;
  std::size_t latest = 0;
  /// A creep: no one point accounts for it.
  bool gradual = false;
  /// New level / old level - 1, in the metric's own terms; absent when the old level is zero.
  std::optional<double> change;
  std::optional<benchjudge::interval> interval;
  /// The point at which the old level was back.
  std::optional<std::size_t> undone_at;
};

/// A change of one benchmark, of at least its threshold.
struct trend_change : trend_shift {
  /// An index into `trend_result::series`.
  std::size_t series = 0;
  /// The two levels as they were measured, in the metric's unit.
  double before = 0;
  double after = 0;
  /// The change without the runner's noise. Unless it is part of a change of the suite, that is
  /// taken out too.
  std::optional<double> adjusted_change;
  std::optional<benchjudge::interval> adjusted_interval;
  /// An index into `trend_result::suite_changes`, if this is part of one.
  std::optional<std::size_t> suite_change;
  /// The point of an earlier change that this one undid.
  std::optional<std::size_t> undoes;
  /// It was not undone, and the benchmark is still measured.
  bool stands = true;
  bool fails_gate = false;
  std::vector<note> notes;
};

/// Most of the suite moved at once, as a new runner would cause. The size is the median one's.
struct suite_change : trend_shift {
  metric measured;
  /// How many benchmarks moved, and how many were measured on both sides of it, filters aside.
  std::size_t moved = 0;
  std::size_t total = 0;
};

struct trend_result {
  /// Oldest first.
  std::vector<trend_point> points;
  std::vector<trend_series> series;
  /// Those of one point are together. Both the groups and their changes come worst first: what
  /// fails the gate, slowdowns that stand, what else stands, and the rest, each by size.
  std::vector<trend_change> changes;
  std::vector<suite_change> suite_changes;
  std::vector<note> notes;
  double threshold = 0;
  double confidence = 0;
  /// The point that `trend_options::since` named.
  std::optional<std::size_t> since;
  /// Always true without `since`.
  bool gate_passed = true;
};

namespace detail {

/// One failure may be the runner's.
inline bool keeps_failing(const trend_series& shown) {
  return shown.failures > 1 && !shown.retired;
}

/// It stands, and is more than the end of an earlier slowdown.
inline bool is_current(const trend_change& change) {
  return change.stands && (!change.undoes || change.verdict == verdict::regression);
}

/// What the changes of one group share: their point, and whether they are creeps.
using change_place = std::pair<std::size_t, bool>;

inline change_place place_of(const trend_change& change, const trend_result& result) {
  const trend_shift* shift = &change;
  if (change.suite_change) shift = &result.suite_changes[*change.suite_change];
  return {shift->point, shift->gradual};
}

}  // namespace detail
}  // namespace benchjudge
