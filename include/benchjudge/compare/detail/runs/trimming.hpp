#pragma once

#include <benchjudge/compare/detail/runs/figure_test.hpp>
#include <benchjudge/stats/detail/block_bootstrap.hpp>
#include <benchjudge/stats/detail/robust.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <utility>
#include <vector>

// Noise mostly slows, so a side's level is the mean of its faster runs.
namespace benchjudge::detail {

struct trimmed_change {
  double level = 0;
  double change = 0;
  double variance = 0;
  double degrees = 0;
  double kept_share = 1;
};

/// The sides are in rising order. Both keep the same share, or slow runs would weigh more on the
/// smaller one. Of `costs`, only what adds to the error is used.
inline trimmed_change trim_sides(const std::vector<double>& before,
                                 const std::vector<double>& after, std::size_t tenths,
                                 const figure_costs& costs) {
  const std::size_t fewest = (std::min)(before.size(), after.size());
  const std::size_t kept = (std::max)(tuning::enough_runs, (fewest * tenths + 9) / 10);
  const double share = static_cast<double>(kept) / static_cast<double>(fewest);
  const double g = std::round(share * static_cast<double>(before.size()));
  const double h = std::round(share * static_cast<double>(after.size()));
  const mean_estimate from = trimmed_mean(before, g);
  const mean_estimate to = trimmed_mean(after, h);
  const double bias = tuning::trimming_bias * (1 - share) * costs.uneven_scatter;
  const double variance = from.variance + to.variance + bias * bias + costs.step_variance;
  // The sides are taken as equally noisy, as those of unchanged code are.
  const double degrees = welch_satterthwaite({1 / g, g - 1}, {1 / h, h - 1}).degrees;
  return {from.mean, to.mean - from.mean, (std::max)(variance, least_variance), degrees, share};
}

/// Slow runs that came in a stretch are fewer pieces of evidence than their number.
inline void allow_for_stretches(trimmed_change& trimmed, const figure_costs& costs) {
  const auto of_side = [&](const side_costs& side) {
    const auto kept = static_cast<std::size_t>(std::round(trimmed.kept_share * side.count()));
    std::vector<double> capped = side.by_run;
    for (double& cost : capped) cost = (std::min)(cost, side.rising[kept - 1]) / trimmed.kept_share;
    return block_bootstrap(std::move(capped));
  };
  const variance_estimate in_blocks =
      welch_satterthwaite(of_side(costs.baseline), of_side(costs.candidate));
  if (in_blocks.variance <= trimmed.variance) return;
  trimmed.variance = in_blocks.variance;
  trimmed.degrees = (std::min)(trimmed.degrees, in_blocks.degrees);
}

/// Trims each test by the share that gives the *other* benchmarks their narrowest intervals, since
/// its own narrowest is partly chance. It takes its own only for a gain too large to be chance, as
/// when it has two speeds and the others have one. Intervals under half the threshold count alike.
inline std::vector<trimmed_change> trim_peers(const peer_group& peers, double alpha,
                                              critical_values& critical) {
  const auto trim = [&](std::size_t i, std::size_t tenths) {
    return trim_sides(peers[i]->baseline.rising, peers[i]->candidate.rising, tenths, *peers[i]);
  };
  using by_tenths = std::array<double, 11>;
  std::vector<by_tenths> log_widths(peers.size());
  by_tenths totals{};
  for (std::size_t i = 0; i < peers.size(); ++i) {
    for (std::size_t tenths = tuning::least_kept_tenths; tenths <= 10; ++tenths) {
      const trimmed_change tried = trim(i, tenths);
      // The log of a variance from few runs is too low, by this much on average.
      const double bias = digamma(tried.degrees / 2) - std::log(tried.degrees / 2);
      const double width =
          critical(alpha, tried.degrees) * std::sqrt(tried.variance / std::exp(bias));
      log_widths[i][tenths] = std::log((std::max)(width, peers[i]->limit_from(tried.level) / 2));
      totals[tenths] += log_widths[i][tenths];
    }
  }
  std::vector<trimmed_change> trimmed;
  for (std::size_t i = 0; i < peers.size(); ++i) {
    const by_tenths& own = log_widths[i];
    std::size_t for_others = tuning::usual_kept_tenths;
    std::size_t for_itself = for_others;
    for (std::size_t tenths = 10; tenths >= tuning::least_kept_tenths; --tenths) {
      if (totals[tenths] - own[tenths] < totals[for_others] - own[for_others] - 1e-9) {
        for_others = tenths;
      }
      if (own[tenths] < own[for_itself] - 1e-9) for_itself = tenths;
    }
    const bool gains = own[for_others] - own[for_itself] > std::log(tuning::own_trimming_gain);
    trimmed.push_back(trim(i, gains ? for_itself : for_others));
    if (peers[i]->fewest_runs() >= tuning::many_runs)
      allow_for_stretches(trimmed.back(), *peers[i]);
  }
  return trimmed;
}

}  // namespace benchjudge::detail
