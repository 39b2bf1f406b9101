#pragma once

#include <benchjudge/compare/detail/percentiles/percentile_name.hpp>
#include <benchjudge/compare/detail/policy.hpp>
#include <benchjudge/compare/selection.hpp>
#include <benchjudge/core/detail/pattern.hpp>
#include <benchjudge/core/suite.hpp>

#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

// Warnings about options that are valid, but may not be what was meant.
namespace benchjudge::detail {

/// Writing 5 for 5% opens the gate wide. It cannot be refused, since 500% may be meant.
inline void add_large_share_notes(std::vector<note>& notes, const compare_options& options) {
  const auto check = [&](double share, std::string name) {
    if (share >= 1) notes.push_back(value_note(note_code::large_share, share, std::move(name)));
  };
  check(options.threshold, "threshold");
  check(options.assumed_noise, "assumed noise");
  check(options.output.relative, "relative tolerance of outputs");
  for (const rule& each : options.rules)
    check(each.threshold.value_or(0), "threshold of '" + each.pattern + "'");
  for (const acceptance& each : options.accepted) check(each.cap, "cap of '" + each.pattern + "'");
}

/// A misspelt pattern would otherwise switch a rule off in silence, as would one for a metric that
/// is not compared. `owners` has each row's benchmark.
inline void add_unused_pattern_notes(std::vector<note>& notes, const std::vector<row>& rows,
                                     const std::vector<std::string>& owners, const suite& baseline,
                                     const suite& candidate, const compare_options& options) {
  const std::vector<std::string> names = benchmark_names(candidate, baseline);
  const auto check = [&](const std::string& pattern) {
    if (matches_some(pattern, names)) return;
    for (std::size_t i = 0; i < owners.size(); ++i) {
      if (covers(pattern, owners[i], rows[i])) return;
    }
    notes.push_back(text_note(note_code::unused_pattern, pattern, widened_pattern(pattern, names)));
  };
  for (const std::string& pattern : options.filters) check(pattern);
  for (const std::string& pattern : options.excludes) {
    if (!concerns_some(pattern, names, options)) check(pattern);  // Its rows are gone.
  }
  for (const rule& each : options.rules) check(each.pattern);
  for (const acceptance& each : options.accepted) check(each.pattern);
  for (const std::string& pattern : options.metrics) {
    if (percentile_named(pattern)) continue;
    const auto has_it = [&](const benchmark& entry) {
      return std::any_of(entry.metrics.begin(), entry.metrics.end(),
                         [&](const series& each) { return matches(pattern, each.measured.name); });
    };
    if (std::none_of(candidate.benchmarks().begin(), candidate.benchmarks().end(), has_it)) {
      notes.push_back(text_note(note_code::unused_pattern, pattern));
    }
  }
  for (const auto& rename : options.renames) {
    if (baseline.find(rename.first) == nullptr) {
      notes.push_back(text_note(note_code::unused_pattern, rename.first));
    }
  }
}

}  // namespace benchjudge::detail
