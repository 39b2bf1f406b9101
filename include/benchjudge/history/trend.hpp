#pragma once

#include <benchjudge/compare/options.hpp>
#include <benchjudge/core/detail/mode.hpp>
#include <benchjudge/core/suite.hpp>
#include <benchjudge/history/result.hpp>

#include <optional>
#include <string>

namespace benchjudge {

struct trend_options {
  /// Its thresholds, confidence, filters, renames, metrics, directions, acceptances and `fail_on`.
  compare_options compare;
  /// A point's label, or the start of its commit's hash. The gate fails for a slowdown after that
  /// point which still stands, and for a benchmark that keeps failing. Without it there is no gate.
  std::optional<std::string> since;
};

inline namespace BENCHJUDGE_MODE {

/// Finds where each benchmark of a history changed; docs/trend.md says how. Runs that share a label
/// are one point, and points are ordered by their processes' times, or else as given. It is an
/// error when no benchmark has enough points, or `since` names none.
BENCHJUDGE_HEAVY trend_result trend(const suite& history, const trend_options& options = {});

}  // namespace BENCHJUDGE_MODE

}  // namespace benchjudge

#ifndef BENCHJUDGE_COMPILED
#include <benchjudge/history/detail/trending.hpp>
#endif
