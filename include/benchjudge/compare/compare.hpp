#pragma once

#include <benchjudge/compare/context_notes.hpp>
#include <benchjudge/compare/describe.hpp>
#include <benchjudge/compare/gate.hpp>
#include <benchjudge/compare/paired.hpp>
#include <benchjudge/compare/rows.hpp>
#include <benchjudge/compare/suite_shift.hpp>
#include <benchjudge/compare/weigh_few_runs.hpp>
#include <benchjudge/compare/weigh_runs.hpp>
#include <benchjudge/compare/weigh_samples.hpp>
#include <benchjudge/core/samples.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

namespace benchjudge {
namespace detail {

/// Gives each row to the method that its data supports.
inline void weigh(const std::vector<contest*>& contests, const compare_options& options) {
  const error_rates rates{1 - options.confidence, contests.size()};
  std::vector<contest*> many_runs;
  std::vector<contest*> few_runs;
  for (contest* each : contests) {
    add_mann_whitney(*each);
    const row& started = *each->result;
    const double level = started.baseline->median.value_or(started.baseline->mean.value_or(0));
    std::optional<evidence> weighed = weigh_counts(started);
    if (!weighed) {
      weighed = weigh_pairs(each->baseline, each->candidate, started.measured, rates,
                            each->policy.relative_limit(level));
    }
    if (!weighed && is_bare(each->baseline) && is_bare(each->candidate)) {
      weighed = weigh_samples(*each, rates);
    }
    if (weighed) {
      each->weighed = std::move(*weighed);
    } else {
      (each->fewest_runs() >= enough_runs ? many_runs : few_runs).push_back(each);
    }
  }
  weigh_runs(many_runs, rates);
  weigh_few_runs(few_runs, rates, options.assumed_noise);
}

/// Says once what the verdicts had to assume.
inline void add_assumption_notes(comparison& result) {
  std::vector<double> borrowed;
  bool bare = false;
  // The weakest source that any row had to use.
  const std::vector<const char*> sources{"history", "runs", "suite", "default"};
  std::size_t weakest = 0;
  std::size_t summaries = 0;
  for (const row& each : result.rows) {
    const reasoning& why = each.reasoning;
    if (why.used == method::none || why.used == method::exact) continue;
    bare = bare || why.used == method::bare_samples;
    if (each.baseline->runs.front().samples.empty() ||
        each.candidate->runs.front().samples.empty()) {
      ++summaries;
    }
    if (why.used != method::few_runs) continue;
    borrowed.push_back(why.noise.value_or(0));
    const std::size_t runs = (std::max)(each.baseline->runs.size(), each.candidate->runs.size());
    if (why.history_noise) continue;
    const std::size_t source = why.default_noise ? 3 : 2;
    weakest = (std::max)(weakest, runs >= shortest_record ? 1 : source);
  }
  if (!borrowed.empty()) {
    result.notes.push_back(value_note(note_code::few_runs, median_of(borrowed), sources[weakest]));
  }
  if (bare) result.notes.push_back(text_note(note_code::independent_samples));
  if (summaries > 0) result.notes.push_back(count_note(note_code::summary_only, summaries));
}

inline std::optional<double> geomean_change(const std::vector<row>& rows,
                                            const std::vector<match>& matched) {
  std::vector<double> logs;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const row& each = rows[i];
    const direction better = each.measured.better;
    if (!each.change || *each.change <= -1 || better == direction::unknown ||
        !matched[i].suffix.empty()) {
      continue;
    }
    logs.push_back((better == direction::higher_is_better ? -1 : 1) * std::log1p(*each.change));
  }
  if (logs.empty()) return std::nullopt;
  return std::expm1(mean_of(sorted(std::move(logs))));
}

inline suite bare_suite(std::vector<double> samples) {
  suite result;
  process origin;
  origin.bare = true;
  run only;
  only.process_index = result.add_process(origin);
  only.samples = std::move(samples);
  result.add_run("samples", {}, std::move(only));
  return result;
}

}  // namespace detail

/// Judges each benchmark of the candidate against the baseline; docs/method.md says how.
/// `history` holds earlier results of the baseline's branch, oldest first. It is an error when the
/// sides have nothing in common, or give one benchmark in incompatible units.
inline comparison compare(const suite& baseline, const suite& candidate,
                          const compare_options& options = {}, const suite& history = {}) {
  detail::validate(options);
  const std::vector<detail::match> matched =
      detail::match_suites(baseline, candidate, history, options);
  detail::require_common(matched, baseline, candidate, options);

  comparison result;
  result.threshold = options.threshold;
  result.confidence = options.confidence;
  result.baseline_label = detail::label_of(baseline);
  result.candidate_label = detail::label_of(candidate);
  result.rows.reserve(matched.size());  // The contests point into the rows.
  std::vector<detail::contest> contests;
  for (const detail::match& each : matched) {
    row& started = result.rows.emplace_back(detail::start_row(each, options));
    if (started.verdict != verdict::inconclusive || !started.baseline || !started.candidate)
      continue;
    contests.push_back({&started,
                        detail::policy_for(each.name, started.measured, options),
                        {&started.baseline->runs, &baseline, each.baseline.entry},
                        {&started.candidate->runs, &candidate, each.candidate.entry},
                        detail::history_of(each.history),
                        {}});
  }
  // Working in the order of the names keeps even the rounding independent of the input's order.
  std::vector<detail::contest*> by_name;
  by_name.reserve(contests.size());
  for (detail::contest& each : contests) by_name.push_back(&each);
  std::sort(by_name.begin(), by_name.end(),
            [](const auto* a, const auto* b) { return a->result->name < b->result->name; });

  detail::weigh(by_name, options);
  if (auto shift = detail::suite_shift_note(by_name, options.threshold, 1 - options.confidence)) {
    result.notes.push_back(std::move(*shift));
  }
  for (detail::contest& each : contests) detail::finish_row(each);
  result.geomean_change = detail::geomean_change(result.rows, matched);
  detail::add_assumption_notes(result);
  detail::add_context_notes(result.notes, baseline, candidate);
  detail::add_unused_pattern_notes(result.notes, baseline, candidate, options);
  detail::apply_gate(result, matched, options);
  for (const suite* side : {&baseline, &candidate, &history}) {
    result.notes.insert(result.notes.end(), side->notes().begin(), side->notes().end());
  }
  return result;
}

/// Compares two ranges of durations, or of numbers taken as seconds. The samples are assumed to be
/// independent. An empty range or a NaN is an error.
template <class Baseline, class Candidate,
          std::enable_if_t<detail::is_sample_range<Baseline> && detail::is_sample_range<Candidate>,
                           int> = 0>
comparison compare(const Baseline& baseline, const Candidate& candidate,
                   const compare_options& options = {}) {
  return compare(detail::bare_suite(detail::to_samples(baseline, "the baseline")),
                 detail::bare_suite(detail::to_samples(candidate, "the candidate")), options);
}

}  // namespace benchjudge
