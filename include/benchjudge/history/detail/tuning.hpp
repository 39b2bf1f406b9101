#pragma once

#include <benchjudge/version.hpp>

#include <cstddef>

// Every tuned number of `trend`, with the case that needs it. trending.hpp has the method.
namespace benchjudge::detail::trends {

/// The fewest points that make a level. Two slow jobs in a row are common on a shared runner.
inline constexpr std::size_t shortest_level = 3;

/// The part of 1 - confidence that one series may spend on false steps. A suite has many series,
/// so it is well under one.
inline constexpr double error_share = 0.2;

/// Ranks of fewer points than this cannot show a step, so no shorter window is scanned.
inline constexpr std::size_t shortest_window = 16;

/// A window holds only part of a step's evidence, so it proposes one this far below the critical z.
inline constexpr double proposal_slack = 1;

/// Values are clipped to this many median absolute deviations, which is two standard deviations
/// of normal noise. One job that ran a hundred times slower would otherwise set a level.
inline constexpr double clip_deviations = 3;

/// The medians that set those bounds come from this many values of a stretch over twice as long.
/// Exact ones take a third of all the time.
inline constexpr std::size_t rough_sample = 127;

/// The long-run variance takes blocks of this many times the root of the length. With shorter ones
/// a runner's slow hour passes for two steps.
inline constexpr double block_factor = 2;

/// The correlation of neighbours counts up to this. A creep in quiet values brings it so near to
/// one that its variance would have no bound.
inline constexpr double most_correlation = 0.9;

/// A jump is large when it is `large_jump_factor` times this quantile of the differences between
/// neighbours. A runner with two speeds switches often enough to set the quantile.
inline constexpr double usual_jump_quantile = 0.9;
inline constexpr double large_jump_factor = 3;

/// A slope replaces a step only if it fits better by this many variances. With less, noise beside
/// a true step turns it into a creep, and its commit is lost.
inline constexpr double ramp_margin = 10;

/// A slope chooses two places where a step chooses one, so its squared z must be this many times
/// the critical z's square. Otherwise drift passes for a creep.
inline constexpr double ramp_z_factor = 2;

/// The fewest benchmarks for an estimate of the runner's noise: each one's estimate is then a
/// median of three others, which one benchmark's own outlier cannot move.
inline constexpr std::size_t fewest_for_suite = 4;

/// A change is the suite's when this share of the benchmarks take part. Below that, a commit that
/// slows half of them would be put down to the runner.
inline constexpr double suite_share = 0.6;

/// A benchmark's change is its own when it exceeds the suite's by this many median absolute
/// deviations, three standard ones. A new runner does not slow every benchmark alike.
inline constexpr double outlying_deviations = 4.5;

/// The z that a benchmark needs to join a step of the suite, whose place is already known.
inline constexpr double joining_z = 3;

}  // namespace benchjudge::detail::trends
