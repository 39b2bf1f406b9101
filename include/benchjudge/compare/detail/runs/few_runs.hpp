#pragma once

#include <benchjudge/compare/detail/notes/side_notes.hpp>
#include <benchjudge/compare/detail/runs/borrowed_noise.hpp>
#include <benchjudge/compare/detail/runs/drift.hpp>
#include <benchjudge/compare/detail/runs/run_evidence.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

// One or two runs on a side: the noise between runs comes from the history, else the suite, else
// the options.
//
// To be blamed, a change must also exceed the furthest that a recent result of the history strayed
// and came back, or without a history reach the assumed noise. A gross change is not hidden by one
// outlier in the history. Nor is it by the suite's spread, if the suite moved one way or its
// samples are steady.
namespace benchjudge::detail {

/// The default noise is an assumption rather than an estimate, and adds no uncertainty of its own.
inline constexpr double assumed_degrees = 1e4;

/// Without past results, a change under the assumed one is never blamed on the code.
inline void test_with_borrowed_noise(figure_test& tested, const std::optional<past_noise>& record,
                                     double assumed) {
  reasoning& why = tested.reasoning;
  if (!record && !why.suite_noise) why.default_noise = default_noise(assumed);
  tested.degrees = why.default_noise ? assumed_degrees : tuning::heavy_tail_degrees;
  if (record) tested.degrees = record->degrees;
  why.noise = (std::max)({why.history_noise, why.own_noise, why.suite_noise, why.default_noise});
  tested.error = std::sqrt(std::pow(why.noise.value_or(0), 2) * tested.per_run() +
                           tested.baseline.sampling_variance / tested.baseline.count() +
                           tested.candidate.sampling_variance / tested.candidate.count() +
                           tested.step_variance + least_variance);
  const double rest = (std::max)(tested.beyond_drift() - tested.excursion, 0.0);
  tested.p_value = two_sided_p(rest / tested.error, tested.degrees);
  if (record || tested.beyond_drift() >= assumed) tested.row_p = tested.p_value;
}

/// A suite's spread may be that of other real changes, and one excursion a reverted commit. Neither
/// hides a gross change, which need only stand clear of what the bulk of the suite's `changes` did.
inline void test_if_gross(figure_test& tested, const std::optional<past_noise>& record,
                          const std::vector<double>& changes, double assumed) {
  if (std::abs(tested.change) <= gross_change(assumed)) return;
  figure_test alone = tested;
  if (record) alone.excursion = record->repeated_excursion;
  if (alone.reasoning.suite_noise) {
    alone.reasoning.suite_noise.reset();
    alone.drift = quantile_of_sorted(
        changes, tested.change > 0 ? 1 - tuning::gross_share : tuning::gross_share);
  }
  test_with_borrowed_noise(alone, record, assumed);
  if (alone.row_p < tested.row_p) tested = std::move(alone);
}

inline void test_few_peers(const peer_group& peers, const analysis& shared,
                           critical_values& critical) {
  const double assumed = std::log1p(shared.options.assumed_noise);
  std::vector<std::optional<past_noise>> records;
  std::vector<double> excursions;
  for (figure_test* each : peers) {
    each->level = mean_of(each->baseline.rising);
    each->change = mean_of(each->candidate.rising) - each->level;
    each->reasoning.used = method::few_runs;
    each->reasoning.own_noise = own_noise(*each);
    const auto& record = records.emplace_back(past_noise_of(*each, gross_change(assumed)));
    if (!record) continue;
    excursions.push_back(record->excursion);
    if (each->history.size() >= tuning::least_past_results) {
      each->reasoning.history_noise = record->noise;
    }
  }
  estimate_drift(peers, shared, critical);
  const std::optional<double> of_suite = suite_noise(peers, assumed);
  const std::vector<double> changes =
      across(peers, [](const figure_test& each) { return each.change; });
  const bool may_be_real = spread_may_be_real(peers, assumed);
  const double usual_excursion =
      excursions.size() < tuning::enough_benchmarks
          ? 0
          : quantile_of_sorted(sorted(excursions), tuning::usual_excursion_quantile);
  for (std::size_t i = 0; i < peers.size(); ++i) {
    figure_test& each = *peers[i];
    const auto& record = records[i];
    each.excursion = record ? (std::max)(record->excursion, usual_excursion) : 0;
    each.reasoning.suite_noise = of_suite;
    test_with_borrowed_noise(each, record, assumed);
    if (each.row_p > shared.rates.row_level() && (record || may_be_real)) {
      test_if_gross(each, record, changes, assumed);
    }
    const double plain =
        each.excursion + critical(shared.rates.row_level(), each.degrees) * each.error;
    each.least_visible = std::abs(each.drift_within()) + (std::max)(plain, record ? 0 : assumed);
    each.reasoning.least_visible_change = std::abs(each.scale.relative(each.least_visible));
  }
}

/// A run can be slow for half its length, so the median counts only as far as the fastest samples
/// moved too. They show no change on their own, and the mean counts only where it shows a tail.
inline void require_agreement(row_tests& tests) {
  figure_test& typical = tests.front();
  for (std::size_t i = 1; i < tests.size(); ++i) {
    figure_test& other = tests[i];
    if (other.statistic == figure::fastest) {
      typical.row_p =
          other.change * typical.change > 0 ? (std::max)(typical.row_p, other.row_p) : 1;
      other.row_p = 1;
    } else if (std::abs(other.change - typical.change) < other.least_visible) {
      other.row_p = 1;
    }
  }
}

/// The most that one stall can have added to the mean of a side that is known only by summaries.
inline stall hidden_stall(const side_view& side, double largest_in_suite) {
  stall most;
  for (const run& each : *side.runs) {
    const reported_summary& given = each.reported;
    // With samples, or a count and a maximum, the worst sample was already left out.
    if (!each.samples.empty() || !given.mean || (given.max && given.count)) continue;
    const double rounds =
        (std::max)(static_cast<double>(given.count.value_or(tuning::fewest_rounds)), 2.0);
    double excess = given.max.value_or(largest_in_suite) - *given.mean;
    if (given.deviation && given.count) {
      excess = (std::min)(*given.mean * rounds, *given.deviation * std::sqrt(rounds));
    }
    if (excess / (rounds - 1) > most.added_to_mean) {
      most = {*given.mean + excess, excess / (rounds - 1)};
    }
  }
  return most;
}

/// Doubts a change of means that one stall on the slower side could explain.
inline void doubt_hidden_stall(const figure_test& typical, double largest_in_suite, double alpha) {
  const row_data& data = *typical.owner;
  evidence& found = typical.owner->found.front();
  if (found.statistic != figure::mean || data.result->measured.unit != "s") return;
  const bool is_slower = found.difference > 0;
  const stall hidden = hidden_stall(is_slower ? data.candidate : data.baseline, largest_in_suite);
  const double fast = found.baseline + (std::min)(found.difference, 0.0);
  const double left =
      found.is_significant(alpha) ? tuning::left_beside_stall * typical.least_visible : 0;
  if (hidden.added_to_mean <= 0 || !found.is_large(data.policy) || !found.bounds ||
      std::abs(found.difference) - hidden.added_to_mean >= fast * std::expm1(left)) {
    return;
  }
  found.p_value.reset();
  // The interval takes in the mean without the stall. If that could be nothing, there is none.
  const double remaining = 1 - hidden.added_to_mean / (fast + std::abs(found.difference));
  for (std::optional<interval>* bounds : {&found.bounds, &found.joint_bounds}) {
    if (remaining <= 0) bounds->reset();
    if (!*bounds) continue;
    double& end = is_slower ? (*bounds)->low : (*bounds)->high;
    end = (found.baseline + end) * (is_slower ? remaining : 1 / remaining) - found.baseline;
  }
  found.doubts.push_back(
      value_note(note_code::possible_stall, hidden.size, is_slower ? "candidate" : "baseline"));
}

inline double largest_stall(const std::vector<row_tests>& rows) {
  double largest = 0;
  for (const row_tests& tests : rows) {
    const row_data* each = tests.front().owner;
    if (each->result->measured.unit != "s") continue;
    for (const auto* side : {&each->result->baseline, &each->result->candidate}) {
      if (*side) largest = (std::max)(largest, find_stall(**side).value_or(stall{}).size);
    }
  }
  return largest;
}

/// Names the weakest source of noise that any row had to use.
inline note few_runs_note(const std::vector<row_tests>& rows) {
  constexpr std::array<const char*, 4> sources{"history", "runs", "suite", "default"};
  std::size_t weakest = 0;
  std::vector<double> noises;
  for (const row_tests& tests : rows) {
    const figure_test& typical = tests.front();
    const reasoning& why = typical.reasoning;
    const std::size_t most =
        (std::max)(typical.baseline.rising.size(), typical.candidate.rising.size());
    std::size_t source = why.default_noise ? 3 : 2;
    if (most >= tuning::least_past_results) source = 1;
    if (!why.history_noise) weakest = (std::max)(weakest, source);
    noises.push_back(why.noise.value_or(0));
  }
  return value_note(note_code::few_runs, median_of(noises), sources[weakest]);
}

inline void estimate_few_runs(std::vector<row_tests> all, analysis& shared,
                              critical_values& critical) {
  if (all.empty()) return;
  for (const auto& [key, peers] : peer_groups(all)) test_few_peers(peers, shared, critical);
  std::for_each(all.begin(), all.end(), require_agreement);
  correct_for_suite(all, shared.rates, tuning::most_found_share);
  const double stall_size = largest_stall(all);
  for (const row_tests& tests : all) {
    row_data& data = *tests.front().owner;
    data.found = evidence_of_row(tests, shared.rates, critical);
    // With so few runs, nothing tells a maximum from a stall.
    if (data.percentile && share_beyond(*data.percentile) <= 0) {
      evidence& found = data.found.front();
      found.bounds = found.joint_bounds = std::nullopt;
      found.p_value.reset();
    }
    doubt_hidden_stall(tests.front(), stall_size, shared.rates.alpha);
  }
  shared.notes.push_back(few_runs_note(all));
}

}  // namespace benchjudge::detail
