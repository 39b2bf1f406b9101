#pragma once

#include <benchjudge/compare/detail/outlook.hpp>
#include <benchjudge/compare/detail/policy.hpp>
#include <benchjudge/core/summary.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// Applies the user's policy to finished verdicts. `names` holds each row's benchmark.
namespace benchjudge::detail {

/// Returns whether the row is a slowdown that was accepted.
inline bool apply_acceptance(row& judged, const std::string& name, const compare_options& options) {
  std::optional<double> size;
  if (judged.change) size = judged.reasoning.worst_change;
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

/// A race has one run a side, whose samples are the pairs.
inline bool lacks_pairs(const row& judged) {
  return judged.reasoning.used == method::paired && judged.candidate && !judged.absolute_interval &&
         (std::max)(judged.candidate->runs.size(), judged.reasoning.candidate_figures.size()) <
             tuning::enough_runs;
}

/// Why passing would mean nothing, if it would. Rows that were tested and stay open are no reason.
inline std::optional<note> not_judged_note(const comparison& result,
                                           const std::vector<std::string>& names) {
  std::set<std::string_view> expected;
  std::set<std::string_view> present;
  std::vector<const row*> compared;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const row& each = result.rows[i];
    if (each.verdict != verdict::added) expected.insert(names[i]);
    if (each.verdict == verdict::added || each.verdict == verdict::removed) continue;
    present.insert(names[i]);
    compared.push_back(&each);
  }
  if (2 * present.size() < expected.size()) {
    return note{note_code::not_judged, {}, {}, expected.size() - present.size(), "missing", {}};
  }
  const auto all = [&](auto lacks) {
    return !compared.empty() && std::all_of(compared.begin(), compared.end(), [&](const row* each) {
      return each->verdict != verdict::failed && lacks(*each);
    });
  };
  const auto lacks_direction = [](const row& each) {
    // A value that has not moved is `unchanged` whichever way is better.
    return each.measured.better == direction::unknown && each.verdict != verdict::unchanged;
  };
  const auto lacks_data = [&](const row& each) {
    return lacks_direction(each) || lacks_pairs(each) || each.reasoning.used == method::none;
  };
  if (!all(lacks_data)) return std::nullopt;
  if (all(lacks_direction)) return text_note(note_code::not_judged, "direction");
  const bool is_paired = std::any_of(compared.begin(), compared.end(),
                                     [](const row* each) { return lacks_pairs(*each); });
  return text_note(note_code::not_judged, is_paired ? "pairs" : "samples");
}

inline void finish_comparison(comparison& result, const std::vector<std::string>& names,
                              const compare_options& options) {
  result.threshold = options.threshold;
  result.confidence = options.confidence;
  result.geomean_change = geomean_change(result.rows, names);
  result.ruled_out = ruled_out_in(result);
  result.looks_slower = leans_slower(result);
  const bool is_interrupted = has_note(result.notes, note_code::interrupted);
  const std::optional<note> unjudged = not_judged_note(result, names);
  if (unjudged && !is_interrupted) result.notes.push_back(*unjudged);
  result.gate_passed = !unjudged && !is_interrupted;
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
