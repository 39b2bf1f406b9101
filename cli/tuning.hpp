#pragma once

#include <cstddef>

// Every chosen number of the command, with its reason. Times are in seconds.
namespace benchjudge::cli::tuning {

// Defaults of flags

/// Without `--budget`, a run's lies between these.
inline constexpr double run_budget = 60;
inline constexpr double longest_run_budget = 600;
/// It allows each benchmark the pairs that decide it on a quiet machine, and the time in which a
/// short one is decided on a machine with two speeds.
inline constexpr double budgeted_pairs = 30;
inline constexpr double budgeted_time = 4;
inline constexpr double bisect_budget = 600;
inline constexpr double process_timeout = 600;
inline constexpr double cache_bytes = 5e9;

// The length of a run

/// Many short pairs beat a few long ones: the closer in time the sides are, the more noise they
/// share.
inline constexpr double short_run = 0.01;
/// Google Benchmark's own default.
inline constexpr double full_run = 0.5;
/// The fewest repetitions whose median passes over an interrupted one.
inline constexpr int repetitions = 3;
/// Starting a process costs more than three of these, so shorter ones would save nothing.
inline constexpr double shortest_repetition = 1e-3;
/// Or 1 / threshold, if that is more. With fewer, a cold first call weighs as much as the
/// threshold.
inline constexpr double calls_in_a_repetition = 20;
/// Catch2 repeats a fast call for a thousand ticks of its clock. With the pauses that we make in
/// its study of the clock, that takes about this long.
inline constexpr double shortest_catch2_sample = 1e-3;

// Long pairs

/// No row is cleared sooner, and by then the cost of a pair is known.
inline constexpr std::size_t pairs_before_a_long_one = 3;
/// Of the budget, for the first long pair of every benchmark.
inline constexpr double long_pairs_share = 0.2;
/// Of the budget, for one long pair. It leaves room for the dozen that would show a change.
inline constexpr double long_pair_share = 0.05;
/// A long pair that is under this many times a short one is not worth taking.
inline constexpr double least_lengthening = 3;

// Layouts

/// Of the two builds themselves, for a row in which they differ. Their median passes over two that
/// were disturbed.
inline constexpr std::size_t most_as_built_pairs = 5;
/// Linking is too slow unless this many layouts fit in `linking_share` of the budget. It is the
/// fewest that can show a regression in a suite of a few dozen benchmarks.
inline constexpr double fewest_layouts = 16;
inline constexpr double linking_share = 0.5;
/// The linked layouts that are kept for the other benchmarks.
inline constexpr double layout_bytes = 1e9;

// Pinning

/// More than a lone thread reaches, with the system's work for it and a shell around it.
inline constexpr double several_cores = 1.1;
/// The controls are the first pair, the fifth, the seventeenth and so on.
inline constexpr std::size_t control_spacing = 4;
/// A pool that is sized by the cores may have no worker on one, and hang. So a first pinned run is
/// stopped after `hang_time` and `hang_factor` times what it took unpinned.
inline constexpr double hang_time = 5;
inline constexpr double hang_factor = 20;
/// The pinned runs in which a benchmark must be slower, before its threads count as workers. One
/// would not do, since the machine may have been slow just then.
inline constexpr std::size_t pinned_tries = 4;

// Watching a process

/// Between two counts of its threads: several to the shortest run that is watched.
inline constexpr double count_interval = 500e-6;
/// Counts grow rarer as a process ages, down to one in this time.
inline constexpr double longest_count_interval = 0.02;
/// Each time we wake on a shared core, the kernel chooses again. The sides then take shorter turns
/// than its tick would give them, and share more of the noise.
inline constexpr double same_core_turn = 500e-6;
/// Starting and ending a process vary by this many waits.
inline constexpr long waits_by_chance = 3;
/// The CPU time that each side gets at once, while both wait out their harness's start.
inline constexpr double starting_slice = 0.03;
/// A writer that the system cannot stop would fill its pipe.
inline constexpr double drain_interval = 0.1;
/// A job that a timed command leaves running counts towards its time. After this long it is taken
/// for a helper that would never end, and the run fails.
inline constexpr double background_time = 1;
/// For a command to clean up, between SIGTERM and SIGKILL.
inline constexpr double time_to_clean_up = 0.5;

// Profiles

inline constexpr std::size_t profiled_rows = 3;
/// Pairs of runs: two blocks of layouts, unless they take over `profile_time`. Fewer than three
/// show too little of their noise.
inline constexpr std::size_t profile_pairs = 8;
inline constexpr std::size_t fewest_profile_pairs = 3;
inline constexpr double profile_time = 4;
/// Eight such runs give the thousands of samples that show a stage growing by 5% of the whole.
inline constexpr double profile_run = 0.1;
/// On average. Taking a stack costs up to a third of this.
inline constexpr double sampling_interval = 300e-6;
inline constexpr std::size_t deepest_stack = 128;
/// A benchmark that pauses its timer in every call would otherwise stop for us for minutes.
inline constexpr std::size_t most_timer_readings = 10000;
/// Longer ones lose their template arguments, and then their parameters.
inline constexpr std::size_t longest_function_name = 70;

// Output

/// Output is kept for the cause of a failure, until writing it would weigh on the timing.
inline constexpr std::size_t most_output_bytes = 65536;
/// Of each stream, in the message of a failure.
inline constexpr std::size_t failure_bytes = 2000;
inline constexpr std::size_t build_log_lines = 20;
inline constexpr std::size_t suspects_shown = 20;
inline constexpr std::size_t unpinned_named = 3;

// Advice on the budget, as shares of it

/// Sooner, the first pairs would mislead. It waits for three pairs a benchmark, up to the second.
inline constexpr double earliest_advice = 0.1;
inline constexpr double latest_first_advice = 0.25;
/// Later advice would save little.
inline constexpr double latest_advice = 0.75;
/// For long pairs and bad luck.
inline constexpr double advice_margin = 1.5;

// Bisect

/// Of the budget, for a trial of many benchmarks, some of which may never be decided.
inline constexpr double suite_budget_share = 0.1;
/// A commit is slow when it has this share of the slowdown, which is as far from none as from all.
inline constexpr double slow_share = 0.5;
/// Of a large slowdown in many steps every step passes the threshold, and none is the culprit.
inline constexpr double least_culprit_share = 0.25;
/// Around a gradual slowdown, commits this close to an end's level count as at it.
inline constexpr double end_margin = 0.125;

}  // namespace benchjudge::cli::tuning
