#pragma once

#include <benchjudge/compare/detail/paired/paired_checks.hpp>
#include <benchjudge/compare/detail/paired/paired_percentile.hpp>
#include <benchjudge/compare/detail/paired/paired_same_core.hpp>
#include <benchjudge/compare/detail/paired/paired_tail.hpp>

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

// Runs that were measured in pairs. Every test here stays valid under repeated looks, so samples
// that were taken until a verdict appeared can be judged again as they stand. It needs neither
// Boost.Math nor any other method.
//
// The suite's error rate is split equally among the rows. The median has half of a row's share, the
// tail a quarter, and the means, the long pairs and the controls share the rest.
//
// Several races of one benchmark are several processes, each with a bias of its own. With as many
// as the test needs, each one's median ratio is a pair. With fewer, the interval is the hull of
// theirs, and a change counts only if every one shows it.
namespace benchjudge::detail {

inline std::size_t tail_tests(const error_rates& rates) {
  return tuning::paired_tail_parts * rates.rows;
}

/// Counted so that "up" is the worse direction.
inline std::vector<tail_count> count_worse_tails(const paired_values& pairs, direction better) {
  return count_tails(better == direction::higher_is_better ? pairs.swapped() : pairs);
}

/// The median, and any tail among the pairs themselves.
inline std::vector<evidence> paired_evidence(const paired_values& pairs,
                                             const std::vector<std::size_t>& layouts,
                                             const row_policy& policy, const error_rates& rates) {
  evidence typical = median_over_layouts(pairs, layouts, policy, rates.alpha, median_tests(rates));
  if (tail_is_suspected(count_worse_tails(pairs, policy.better),
                        policy.relative_limit(typical.baseline))) {
    typical.doubts.push_back(count_note(note_code::unsettled_tail, pairs.size()));
  }
  const auto tail = tail_evidence(typical, pairs, rates.alpha, tail_tests(rates));
  return tail ? std::vector{typical, *tail} : std::vector{typical};
}

/// One process, whose samples are the pairs. They are cheap, so a tail must be ruled out.
inline std::vector<evidence> race_evidence(const run_pair& race, const row_policy& policy,
                                           const error_rates& rates) {
  const paired_values pairs{race.baseline->samples, race.candidate->samples};
  std::vector<std::size_t> layouts(race.samples_in_blocks ? pairs.size() : 0);
  std::iota(layouts.begin(), layouts.end(), 0);
  std::vector<evidence> found = paired_evidence(pairs, layouts, policy, rates);
  evidence& typical = found.front();
  const std::size_t more =
      pairs_to_rule_out_tail(count_worse_tails(pairs, policy.better),
                             policy.relative_limit(typical.baseline), rates.alpha);
  if (more > 0) typical.doubts.push_back(count_note(note_code::needs_samples, more));
  typical.precise.advice = note_code::needs_samples;
  typical.precise.fewest = (std::max)(typical.precise.fewest, pairs.size() + more);
  return found;
}

/// Where its data lies biases all the samples of one process alike, so the process is the unit.
/// While there are too few for a test of their own, only what every one of them shows counts.
inline std::vector<evidence> races_evidence(const std::vector<run_pair>& races,
                                            const row_policy& policy, const error_rates& rates) {
  std::vector<evidence> medians;
  std::vector<evidence> tails;
  std::vector<note> doubts;
  paired_values figures;
  for (const run_pair& race : races) {
    std::vector<evidence> one = race_evidence(race, policy, rates);
    if (races.size() == 1) return one;
    if (one.size() > 1) tails.push_back(one.back());
    const evidence& typical = medians.emplace_back(one.front());
    figures.baseline.push_back(typical.baseline);
    figures.candidate.push_back(typical.baseline + typical.difference);
    doubts.insert(doubts.end(), typical.doubts.begin(), typical.doubts.end());
  }
  const std::size_t tests = median_tests(rates);
  const evidence across_races = median_evidence(figures, policy, rates.alpha, tests);
  const bool are_enough =
      races.size() >= fewest_for_median(rates.alpha / static_cast<double>(tests));
  std::vector<evidence> found{are_enough ? across_races : unanimous(medians, tests)};
  found.front().precise = across_races.precise;
  found.front().reasoning = across_races.reasoning;
  found.front().doubts = std::move(doubts);
  if (tails.size() == races.size()) found.push_back(unanimous(tails, tail_tests(rates)));
  return found;
}

/// Two processes a pair. A tail may lie among the processes, or within each: their means show that,
/// or else only the long pairs do.
inline std::vector<evidence> process_evidence(const pairs_by_kind& all, const row_policy& policy,
                                              const error_rates& rates, double long_noise) {
  const auto mean_of_run = [&](const run& each) {
    const run_figures figures = figures_of_run(each, policy.worsening(1), whole_run);
    return figures.mean ? figures.mean->value : typical_of_run(each);
  };
  const paired_values typical = figures_of_pairs(all.usual, typical_of_run);
  const paired_values means = figures_of_pairs(all.usual, mean_of_run);
  const std::vector<std::size_t> layouts = layouts_of(all.usual);
  std::vector<evidence> found = paired_evidence(typical, layouts, policy, rates);
  const bool has_means = means.baseline != typical.baseline || means.candidate != typical.candidate;
  // The means, the long pairs and the controls share one test's rate.
  const std::size_t tests =
      ((has_means ? 2U : 1U) + (all.controls.empty() ? 0U : 1U)) * tail_tests(rates);
  if (!all.controls.empty()) {
    evidence controls =
        median_evidence(figures_of_pairs(all.controls, typical_of_run), policy, rates.alpha, tests);
    if (pinning_misleads(found.front(), controls, policy, rates.alpha)) {
      controls.doubts.push_back(
          value_note(note_code::unpinned_runs_differ, found.front().change()));
      return {controls};
    }
  }
  const auto evidence_of_means = [&](const paired_values& values,
                                     const std::vector<std::size_t>& in) {
    evidence mean = median_over_layouts(values, in, policy, rates.alpha, tests);
    mean.statistic = figure::mean;
    return mean;
  };
  if (has_means) {
    evidence& mean = found.emplace_back(evidence_of_means(means, layouts));
    const interval bounds = mean.bounds.value_or(interval{});
    if ((std::max)(policy.worsening(bounds.low), policy.worsening(bounds.high)) >
        policy.limit(mean.baseline)) {
      mean.doubts.push_back(count_note(note_code::unsettled_tail,
                                       runs_needed(mean, policy, rates).count, mean.change()));
    }
  }
  if (!all.lengthened.empty()) {
    add_long_pairs(found, evidence_of_means(figures_of_pairs(all.lengthened, mean_of_run), {}),
                   policy, long_noise, rates.alpha);
  }
  return found;
}

inline void estimate_pairs(const row_list& rows, analysis& shared) {
  std::vector<pairs_by_kind> matched(rows.size());
  std::transform(rows.begin(), rows.end(), matched.begin(), [](const row_data* each) {
    return split_by_kind(match_pairs(each->baseline, each->candidate));
  });
  const double long_noise = long_run_noise(matched);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    row_data* each = rows[i];
    const std::vector<run_pair>& pairs = matched[i].usual;
    if (pairs.empty()) continue;
    if (each->percentile) {
      each->found = {paired_percentile_evidence(*each, shared.rates)};
    } else {
      each->found = are_races(pairs)
                        ? races_evidence(pairs, each->policy, shared.rates)
                        : process_evidence(matched[i], each->policy, shared.rates, long_noise);
      if (!are_races(pairs)) add_layout_figures(*each, matched[i].as_built);
    }
    evidence& typical = each->found.front();
    if (auto unfit = same_core_note(each->baseline, each->candidate, each->result->measured,
                                    each->policy.relative_limit(typical.baseline))) {
      typical.doubts.push_back(std::move(*unfit));
    }
  }
}

}  // namespace benchjudge::detail
