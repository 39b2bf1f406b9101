#pragma once

#include <benchjudge/compare/detail/runs/drift.hpp>
#include <benchjudge/compare/detail/runs/luck.hpp>
#include <benchjudge/compare/detail/runs/many_runs.hpp>
#include <benchjudge/compare/detail/runs/run_evidence.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

// Three runs a side or more. A change must pass two tests: it is larger than the scatter of the
// runs, and it is unlikely that every run of the slower side met a slow period of the machine.
// "Noise" is the variance of one run.
namespace benchjudge::detail {

/// Returns the noise, raised by that of stretches of the history, trimmed alike.
inline double pool_with_history(figure_test& tested, double own) {
  const std::vector<double>& history = tested.history;
  const auto length = static_cast<std::ptrdiff_t>(
      (std::min)(tested.fewest_runs(), history.size() / tuning::history_stretches));
  const auto runs = static_cast<double>(length);
  const auto fewest = static_cast<double>(tuning::enough_runs);
  if (runs < fewest) return own;
  const double kept = (std::max)(fewest, std::round(tested.reasoning.kept_share * runs));
  std::vector<double> noises;
  for (auto end = history.end(); end - history.begin() >= length; end -= length) {
    noises.push_back(runs * trimmed_mean(sorted({end - length, end}), kept).variance);
  }
  const double past = median_of(noises) * (kept - 1) / chi_squared_quantile(0.5, kept - 1);
  if (past > 0) tested.reasoning.history_noise = std::sqrt(past);
  // A median is about half as efficient as a mean, and a quieter past says little about today.
  const double degrees =
      (kept - 1) * static_cast<double>(noises.size()) / 2 * (std::min)(1.0, past / own);
  const double pooled = (tested.degrees * own + degrees * past) / (tested.degrees + degrees);
  tested.degrees += std::floor(degrees);
  return (std::max)(own, pooled);
}

/// Averages t tests over the guesses "as noisy as benchmark j, so pool the two". Each is weighted
/// by how well the noises v and w fit, [4vw / (v + w)^2]^(degrees / 2), which is their F
/// likelihood; "like no other" has weight 1. So a variance is pooled with similar ones. `suite` is
/// every benchmark's noise, this one's included, in rising order.
inline void test_scatter(figure_test& tested, double own, const std::vector<double>& suite) {
  struct guess {
    double weight;
    double error;
    double degrees;
  };
  std::vector<guess> guesses{{1, std::sqrt(own * tested.per_run()), tested.degrees}};
  const std::size_t others = suite.size() - 1;
  const std::size_t taken = (std::min)(others, tuning::noise_peers);
  const auto own_rank =
      static_cast<std::size_t>(std::lower_bound(suite.begin(), suite.end(), own) - suite.begin());
  for (std::size_t i = 0; i < taken; ++i) {
    const std::size_t rank = (2 * i + 1) * others / (2 * taken);
    const double peer = suite[rank < own_rank ? rank : rank + 1];
    const double fit = std::pow(4 * own * peer / std::pow(own + peer, 2), tested.degrees / 2);
    guesses.push_back({fit * static_cast<double>(others) / static_cast<double>(taken),
                       std::sqrt((own + peer) / 2 * tested.per_run()), 2 * tested.degrees});
  }
  const auto average = [&](auto number_of) {
    double sum = 0;
    double weights = 0;
    for (const guess& each : guesses) {
      sum += each.weight * number_of(each);
      weights += each.weight;
    }
    return sum / weights;
  };
  const auto p_of = [&](const guess& each) {
    return two_sided_p(tested.beyond_drift() / each.error, each.degrees);
  };
  tested.error = average([](const guess& each) { return each.error; });
  tested.degrees = average([](const guess& each) { return each.degrees; });
  tested.p_value = p_of({1, tested.error, tested.degrees});
  // The average of the tests is costly, and is larger only far out in the tail.
  if (tested.beyond_drift() > tested.error) {
    tested.p_value = (std::max)(tested.p_value, average(p_of));
  }
  tested.row_p = (std::min)(1.0, tested.p_value * tested.siblings);
  tested.reasoning.noise = tested.error / std::sqrt(tested.per_run());
  if (others > 0) tested.reasoning.suite_noise = std::sqrt(quantile_of_sorted(suite, 0.5));
}

/// `periods` are the slower side's. Finds the chance that all its runs were delayed by the distance
/// between the sides' fastest runs, less drift and ordinary scatter. A delay moves all of a run's
/// figures, so unlike the test of scatter this one is not multiplied by their number.
inline void test_luck(figure_test& tested, const slow_periods& periods, const look_alikes& others,
                      const error_rates& rates) {
  const side_costs& slower = tested.change > 0 ? tested.candidate : tested.baseline;
  const side_costs& faster = tested.change > 0 ? tested.baseline : tested.candidate;
  const double delay = slower.rising.front() - faster.rising.front() -
                       std::abs(tested.drift_within()) - tuning::ordinary_errors * tested.error;
  const delay_tally seen = periods.count(delay, faster.rising);
  double chance = seen.chance_of_all(slower.count());
  if (tested.matters(tested.change)) {
    // Ranks hold for noise of any shape, so with enough runs they rule out luck too.
    chance = (std::min)(chance, rank_p_value(tested));
    const double alike = periods.is_common(delay) ? 0 : others.expected(tested);
    chance =
        std::clamp(alike / tuning::look_alike_share / static_cast<double>(rates.rows), chance, 1.0);
    if (const double share = seen.delayed / seen.runs; share > 0 && share < 1) {
      tested.runs_to_show =
          static_cast<std::size_t>(std::ceil(std::log(rates.row_level() / 2) / std::log(share)));
    }
  }
  tested.reasoning.chance_of_bad_luck = chance;
  tested.row_p = (std::max)(tested.row_p, chance);
}

/// Where stalls are common, tails grow by chance, and they shrink as often. So growth counts only
/// beyond what all but `alpha` of the suite's tails shrank by.
inline void discount_chance_tails(const peer_group& peers, double alpha) {
  if (peers.size() < tuning::enough_benchmarks) return;
  const double by_chance = -quantile_of_sorted(
      across(peers, [](const figure_test& each) { return each.tail_growth; }), alpha);
  for (figure_test* each : peers) {
    if (each->tail_growth <= by_chance) each->tail_growth = 0;
  }
}

inline void test_peers(const peer_group& peers, const analysis& shared, critical_values& critical) {
  const error_rates& rates = shared.rates;
  const std::vector<trimmed_change> trimmed = trim_peers(peers, rates.alpha, critical);
  std::vector<double> noises;
  for (std::size_t i = 0; i < peers.size(); ++i) {
    figure_test& each = *peers[i];
    const double own = trimmed[i].variance / each.per_run();
    each.level = trimmed[i].level;
    each.change = trimmed[i].change;
    each.degrees = trimmed[i].degrees;
    each.reasoning.used = method::runs;
    each.reasoning.own_noise = std::sqrt(own);
    each.reasoning.kept_share = trimmed[i].kept_share;
    noises.push_back(pool_with_history(each, own));
  }
  estimate_drift(peers, shared, critical);
  discount_chance_tails(peers, rates.alpha);
  const std::vector<double> suite = sorted(noises);
  const slow_periods of_baseline(peers, false);
  const slow_periods of_candidate(peers, true);
  const look_alikes others(peers);
  for (std::size_t i = 0; i < peers.size(); ++i) {
    figure_test& each = *peers[i];
    test_scatter(each, noises[i], suite);
    if (!tuning::tests_luck) continue;
    test_luck(each, each.change > 0 ? of_candidate : of_baseline, others, rates);
  }
}

inline void test_several_runs(std::vector<row_tests>& all, const analysis& shared,
                              critical_values& critical) {
  std::for_each(all.begin(), all.end(), add_test_of_all_runs);
  for (const auto& [key, peers] : peer_groups(all)) {
    (peers.front()->of_all_runs ? test_all_runs : test_peers)(peers, shared, critical);
  }
  correct_for_suite(all, shared.rates);
}

}  // namespace benchjudge::detail
