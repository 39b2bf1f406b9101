#pragma once

#include <benchjudge/compare/detail/paired/paired_median.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <map>
#include <optional>
#include <vector>

// Pairs that were taken in several layouts of the code. Nearly all of a layout's effect is a
// function's offset within a 64-byte line, and compilers align to 16 bytes. So in a block of four
// layouts every piece of code has had each offset once, and the block's mean is free of that luck.
namespace benchjudge::detail {

/// The mean of each complete block, where pair i was taken in `layouts[i]`. It is a mean of
/// logarithms: a median would keep the luck of the middle layouts.
inline paired_values block_means(const paired_values& pairs,
                                 const std::vector<std::size_t>& layouts) {
  struct sums {
    double baseline = 0;
    double candidate = 0;
    double count = 0;
  };
  const bool as_ratio = has_ratios(pairs);
  std::map<std::size_t, std::array<sums, layouts_in_a_block>> blocks;
  for (std::size_t i = 0; i < layouts.size(); ++i) {
    sums& own = blocks[layouts[i] / layouts_in_a_block][layouts[i] % layouts_in_a_block];
    own.baseline += as_ratio ? std::log(pairs.baseline[i]) : pairs.baseline[i];
    own.candidate += as_ratio ? std::log(pairs.candidate[i]) : pairs.candidate[i];
    ++own.count;
  }
  paired_values means;
  for (const auto& [number, block] : blocks) {
    if (std::any_of(block.begin(), block.end(), [](const sums& each) { return each.count == 0; })) {
      continue;
    }
    sums mean;
    for (const sums& each : block) {
      mean.baseline += each.baseline / each.count / layouts_in_a_block;
      mean.candidate += each.candidate / each.count / layouts_in_a_block;
    }
    means.baseline.push_back(as_ratio ? std::exp(mean.baseline) : mean.baseline);
    means.candidate.push_back(as_ratio ? std::exp(mean.candidate) : mean.candidate);
  }
  return means;
}

/// What the pairs' interval leaves of the blocks'. It must first reach the nearest block, and
/// counts for nothing if the blocks' own interval rejects it.
inline std::optional<interval> narrowed(const std::optional<interval>& of_blocks,
                                        const std::optional<interval>& of_pairs,
                                        const interval& block_range) {
  if (!of_pairs) return of_blocks;
  const interval reaching{(std::min)(of_pairs->low, block_range.high),
                          (std::max)(of_pairs->high, block_range.low)};
  if (!of_blocks) return reaching;
  const interval common{(std::max)(of_blocks->low, reaching.low),
                        (std::min)(of_blocks->high, reaching.high)};
  return common.low <= common.high ? common : *of_blocks;
}

/// The median over blocks, or over pairs where `layouts` is empty.
///
/// One disturbed pair spoils its block's mean, so on a noisy machine the blocks alone would need
/// twenty times the pairs. But the sides draw their layouts apart, which makes each pair's luck as
/// fair a coin as its noise. So the pairs are tested too, and the two share the error rate.
/// The pairs' median is the mean over layouts only if the change is the same in all of them. The
/// blocks show when it is not, and then they decide.
inline evidence median_over_layouts(const paired_values& pairs,
                                    const std::vector<std::size_t>& layouts,
                                    const row_policy& policy, double alpha, std::size_t tests) {
  if (layouts.empty()) return median_evidence(pairs, policy, alpha, tests);
  const double share = tuning::block_test_share;
  evidence found = median_evidence(pairs, policy, (1 - share) * alpha, tests);
  const paired_values blocks = block_means(pairs, layouts);
  if (blocks.size() == 0) return found;

  const evidence of_blocks = median_evidence(blocks, policy, share * alpha, tests);
  const bool as_ratio = has_ratios(pairs);
  const double scale = as_ratio ? found.baseline / of_blocks.baseline : 1;
  const auto scaled = [&](const std::optional<interval>& bounds) {
    return bounds ? std::optional(interval{scale * bounds->low, scale * bounds->high}) : bounds;
  };
  const std::vector<double> changes = sorted(changes_within(blocks));
  const auto in_unit = [&](double change) {
    return as_ratio ? found.baseline * std::expm1(change) : change;
  };
  const interval block_range{in_unit(changes.front()), in_unit(changes.back())};
  found.bounds = narrowed(scaled(of_blocks.bounds), found.bounds, block_range);
  found.joint_bounds = narrowed(scaled(of_blocks.joint_bounds), found.joint_bounds, block_range);
  const double p_value = (std::min)(
      {found.p_value.value_or(1) / (1 - share), of_blocks.p_value.value_or(1) / share, 1.0});
  set_p_value(found, p_value, tests);

  // Two blocks do not show their noise.
  if (blocks.size() > 2 && scale * of_blocks.precise.error <= found.precise.error) {
    found.difference = scale * of_blocks.difference;
    found.precise.error = scale * of_blocks.precise.error;
    found.reasoning.noise =
        of_blocks.reasoning.noise.value_or(0) * std::sqrt(1.0 * layouts_in_a_block);
  }
  for (const interval& limits : {block_range, found.bounds.value_or(block_range)}) {
    found.difference = std::clamp(found.difference, limits.low, limits.high);
  }
  found.reasoning.blocks = blocks.size();
  return found;
}

/// Empty where the pairs were taken as built.
inline std::vector<std::size_t> layouts_of(const std::vector<run_pair>& pairs) {
  std::vector<std::size_t> layouts;
  for (const run_pair& each : pairs) {
    if (each.layout) layouts.push_back(*each.layout);
  }
  return layouts;
}

/// Long pairs and controls are too few to fill blocks. So each loses the luck that the usual pair
/// of its layout shows, and is dropped if there is none.
inline void discount_layouts(std::vector<run_pair>& checks, const std::vector<run_pair>& usual) {
  const paired_values figures = figures_of_pairs(usual, typical_of_run);
  const paired_values blocks = block_means(figures, layouts_of(usual));
  if (checks.empty() || !has_ratios(figures)) return;
  const double overall = median_of(changes_within(blocks.size() > 0 ? blocks : figures));
  const std::vector<double> changes = changes_within(figures);
  std::vector<run_pair> kept;
  for (const run_pair& check : checks) {
    for (std::size_t i = 0; i < usual.size(); ++i) {
      if (usual[i].layout != check.layout) continue;
      kept.emplace_back(check).candidate_scale = std::exp(overall - changes[i]);
      break;
    }
  }
  checks = kept;
}

/// Gives the row its layouts, and what the two builds themselves showed.
inline void add_layout_figures(row_data& data, const std::vector<run_pair>& as_built) {
  const evidence& typical = data.found.front();
  data.result->layouts = layouts_in_a_block * typical.reasoning.blocks;
  const paired_values figures = figures_of_pairs(as_built, typical_of_run);
  if (as_built.empty() || !has_ratios(figures)) return;
  const std::vector<double> changes = sorted(changes_within(figures));
  const double change = std::expm1(quantile_of_sorted(changes, 0.5));
  data.result->as_built_change = change;
  if (changes.size() >= tuning::enough_runs && changes.front() * changes.back() > 0 &&
      std::abs(change) >= data.policy.relative_limit(typical.baseline) &&
      !typical.is_large(data.policy)) {
    data.result->notes.push_back(count_note(note_code::moved_code, data.result->layouts, change));
  }
}

}  // namespace benchjudge::detail
