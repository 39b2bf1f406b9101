#pragma once

#include <benchjudge/compare/detail/outlook.hpp>
#include <benchjudge/compare/detail/policy.hpp>
#include <benchjudge/core/summary.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

// Applies the user's policy to finished verdicts. `names` holds each row's benchmark.
namespace benchjudge::detail {

/// Returns whether the row is a slowdown that was accepted.
inline bool apply_acceptance(row& judged, const std::string& name, const compare_options& options) {
  const auto size = judged.change ? std::optional(judged.reasoning.worst_change) : std::nullopt;
  return judged.verdict == verdict::regression &&
         accept_slowdown(judged.notes, name, judged, size, options);
}

/// An acceptance is stale once every benchmark that it covers is shown not to be slower.
inline void add_stale_notes(comparison& result, const std::vector<std::string>& names,
                            const compare_options& options) {
  const bool filtered = !options.filters.empty() || !options.excludes.empty();
  for (const acceptance& each : options.accepted) {
    // A wildcard may cover benchmarks that the filters kept from being run.
    if (filtered && each.pattern.find('*') != std::string::npos) continue;
    std::size_t covered = 0;
    std::size_t cleared = 0;
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (!covers(each.pattern, names[i], result.rows[i])) continue;
      const verdict given = result.rows[i].verdict;
      ++covered;
      if (given == verdict::unchanged || given == verdict::improvement) ++cleared;
    }
    if (covered > 0 && cleared == covered) {
      result.notes.push_back(text_note(note_code::stale_acceptance, each.pattern, each.reason));
    }
  }
}

/// Over each benchmark's first row, in which a gain of throughput is a loss of cost.
inline std::optional<double> geomean_change(const std::vector<row>& rows,
                                            const std::vector<std::string>& names) {
  std::vector<double> logs;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const direction better = rows[i].measured.better;
    const double change = rows[i].change.value_or(-1);
    if (change <= -1 || better == direction::unknown || rows[i].name != names[i]) continue;
    logs.push_back(worsening(better, std::log1p(change)));
  }
  if (logs.empty()) return std::nullopt;
  return std::expm1(mean_of(sorted(std::move(logs))));
}

inline void finish_comparison(comparison& result, const std::vector<std::string>& names,
                              const compare_options& options) {
  result.threshold = options.threshold;
  result.confidence = options.confidence;
  result.geomean_change = geomean_change(result.rows, names);
  result.ruled_out = ruled_out_in(result);
  result.looks_slower = leans_slower(result);
  result.gate_passed = !has_note(result.notes, note_code::interrupted);  // Unmeasured cannot pass.
  for (std::size_t i = 0; i < names.size(); ++i) {
    row& judged = result.rows[i];
    const bool accepted = apply_acceptance(judged, names[i], options);
    judged.fails_gate = !accepted && std::find(options.fail_on.begin(), options.fail_on.end(),
                                               judged.verdict) != options.fail_on.end();
    if (judged.fails_gate) result.gate_passed = false;
  }
  add_stale_notes(result, names, options);
  if (options.max_undecided && result.undecided_share() > *options.max_undecided) {
    result.gate_passed = false;
    result.notes.push_back(value_note(note_code::gate_undecided, options.max_undecided));
  }
}

}  // namespace benchjudge::detail
