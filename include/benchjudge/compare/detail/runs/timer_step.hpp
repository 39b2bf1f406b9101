#pragma once

#include <benchjudge/compare/detail/counts.hpp>
#include <benchjudge/stats/detail/radix_sort.hpp>

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

namespace benchjudge::detail {

/// Where many of a row's values repeat, the largest step that divides them all; otherwise 0.
inline double step_of_ties(const row_data& data) {
  std::vector<double> values;
  for (const side_view* side : {&data.baseline, &data.candidate}) {
    for (const run& each : *side->runs) {
      values.insert(values.end(), each.samples.begin(), each.samples.end());
    }
  }
  const auto count = static_cast<double>(values.size());
  radix_sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
  if (count < 3 || static_cast<double>(values.size()) > (1 - tuning::tied_share) * count) return 0;
  // A coarse timer flickers between ticks. Values that never vary were only rounded in print.
  if (constant_value(data.result->baseline) && constant_value(data.result->candidate)) {
    return tuning::printed_precision * (std::max)(-values.front(), values.back());
  }
  double step = 0;
  for (const double value : values) {
    // Euclid's algorithm, to the precision that printed timings have.
    for (double rest = std::abs(value); rest > 1e-7 * std::abs(value);) {
      step = std::exchange(rest, std::abs(std::remainder(step, rest)));
    }
  }
  return step;
}

/// The finest difference that a row's values can show, in the metric's unit; 0 if they give no sign
/// of one. Trailing zeros are often left off in print, so the run with most digits tells the last.
inline double timer_step(const row_data& data) {
  double last_digit = data.baseline.runs->front().resolution;
  for (const side_view* side : {&data.baseline, &data.candidate}) {
    for (const run& each : *side->runs) last_digit = (std::min)(last_digit, each.resolution);
  }
  return (std::max)(last_digit, step_of_ties(data));
}

/// One step of a timer that is coarser than the threshold shows neither a change nor its absence.
inline void doubt_timer(evidence& found, double step, const row_policy& policy) {
  const double limit = policy.limit(found.baseline);
  if (step >= limit && std::abs(found.difference) <= step + limit) {
    found.doubts.push_back(value_note(note_code::timer_resolution, step));
  }
}

/// A harness that cuts a mean count to a whole number gives 9 or 10 for 9.99, by chance. How
/// often it gives which then shows no more than one step of a coarse timer does.
inline void doubt_truncated_counts(row_data& data) {
  const row& counted = *data.result;
  if (!counted.measured.exact || !counted.baseline || !counted.candidate) return;
  if (constant_value(counted.baseline) && constant_value(counted.candidate)) return;
  std::vector<double> values;
  for (const side_view* side : {&data.baseline, &data.candidate}) {
    for (const run& each : *side->runs) {
      if (!each.batched) return;
      values.insert(values.end(), each.samples.begin(), each.samples.end());
    }
  }
  const auto is_whole = [](double value) { return value == std::floor(value); };
  if (values.empty() || !std::all_of(values.begin(), values.end(), is_whole)) return;
  const auto [least, most] = std::minmax_element(values.begin(), values.end());
  if (*most - *least > 1) return;
  for (evidence& each : data.found) doubt_timer(each, 1, data.policy);
}

}  // namespace benchjudge::detail
