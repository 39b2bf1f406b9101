#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "schedule/program.hpp"

// Takes the results of a pair of Google Benchmark's processes apart, by benchmark.
namespace benchjudge::cli {

/// The calls of a repetition of its first benchmark. Zero where they are unknown.
inline double calls_of(const reading& taken) {
  if (taken.results.benchmarks().empty()) return 0;
  const run& first = taken.results.benchmarks().front().metrics.front().runs.front();
  return first.calls.empty() ? 0 : first.calls.front();
}

inline both<double> calls_of(const readings& taken) {
  return {taken[0] ? calls_of(*taken[0]) : 0, taken[1] ? calls_of(*taken[1]) : 0};
}

/// What one order asked for; absent on a side that did not measure it.
inline readings part_for(const pair_order& order, const readings& whole) {
  readings part;
  for (const std::size_t side : {0U, 1U}) {
    const std::optional<reading>& all = whole[side];
    if (!all) continue;
    for (const benchmark& entry : all->results.benchmarks()) {
      if (entry.name != order.asked[side]) continue;
      suite& results = part[side].emplace(reading{all->ran, {}}).results;
      for (const process& each : all->results.processes()) results.add_process(each);
      for (const series& each : entry.metrics) {
        for (const run& kept : each.runs) results.add_run(entry.name, each.measured, kept);
      }
    }
  }
  return part;
}

/// The candidate's failure, where the baseline worked, with the benchmarks that the process held.
inline std::optional<reading> failure_of_company(const readings& whole,
                                                 const std::vector<std::string>& names) {
  std::optional<reading> failed = whole[1];
  if (!failed || has_failed({whole[0], std::nullopt})) return std::nullopt;
  std::string company;
  for (const std::string& each : names) company += (company.empty() ? "'" : ", '") + each + "'";
  failed->ran.failure.insert(0, "in one process for " + company + ": ");
  return failed;
}

}  // namespace benchjudge::cli
