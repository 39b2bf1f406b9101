#pragma once

#include <benchjudge/core/run.hpp>
#include <benchjudge/core/summary.hpp>

#include <algorithm>

namespace benchjudge::detail {

inline reported_summary report_of(const summary& figures) {
  return {figures.count, figures.min, figures.max, figures.mean, figures.median, figures.deviation};
}

/// A run's figures, whether it holds samples or only what its harness reported.
inline reported_summary report_of(const run& each) {
  return each.samples.empty() ? each.reported : report_of(summary_of(each.samples, {}));
}

/// The run's median or, where its harness gave none, its mean.
inline double typical_of_run(const run& measured) {
  if (!measured.samples.empty()) return median_of(measured.samples);
  return measured.reported.median.value_or(measured.reported.mean.value_or(0));
}

/// Whether its samples are averages of several calls.
inline bool is_batched(const run& checked) {
  return checked.batched || std::any_of(checked.calls.begin(), checked.calls.end(),
                                        [](double calls) { return calls != 1; });
}

}  // namespace benchjudge::detail
