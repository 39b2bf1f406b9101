#pragma once

#include <benchjudge/compare/detail/evidence.hpp>

#include <algorithm>
#include <optional>
#include <string>

namespace benchjudge::detail {

/// The one value that a side gave every time, if there is one.
inline std::optional<double> constant_value(const std::optional<side_summary>& side) {
  if (!side) return std::nullopt;
  if (side->min && side->max) return side->min == side->max ? side->min : std::nullopt;
  return side->runs.size() == 1 && side->deviation.value_or(0) == 0 ? side->mean : std::nullopt;
}

/// A count that never varies needs no statistics. One that does is judged like a time.
inline void estimate_counts(const row_list& rows, analysis& /*shared*/) {
  for (row_data* each : rows) {
    const row& counted = *each->result;
    const std::optional<double> before = constant_value(counted.baseline);
    const std::optional<double> after = constant_value(counted.candidate);
    if (!before || !after || !counted.baseline || !counted.candidate) continue;
    const bool repeats =
        (std::min)(counted.baseline->samples, counted.candidate->samples) >= tuning::enough_runs;
    if (!counted.measured.exact && (is_timed(counted.measured) || !repeats)) continue;
    evidence& found = each->found.emplace_back();
    found.baseline = *before;
    found.difference = *after - *before;
    found.joint_bounds = found.bounds = interval{found.difference, found.difference};
    found.adjusted_p = 0;
    found.reasoning.used = method::exact;
  }
}

}  // namespace benchjudge::detail
