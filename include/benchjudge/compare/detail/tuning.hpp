#pragma once

#include <benchjudge/version.hpp>

#include <cstddef>

// Every number that was chosen rather than derived: what it is, why, and after "For:" a scenario
// that goes wrong without it. tests/accuracy/ablation.py makes them variables, and switches each
// part of the method off through one of them.
#ifndef BENCHJUDGE_DETAIL_TUNED
#define BENCHJUDGE_DETAIL_TUNED inline constexpr
#endif

namespace benchjudge::detail::tuning {

// Verdicts and advice.

/// How many times further than the median the mean must move for the row to show it as a tail.
/// For: 5% of calls ten times slower, beside a median that also moved a little.
BENCHJUDGE_DETAIL_TUNED double tail_lead = 2;
/// The share of the threshold that a doubted figure must gain for `improvement` to stand.
/// For: work that is only put off, which short runs show as a gain and long ones as none.
BENCHJUDGE_DETAIL_TUNED double clear_gain_share = 0.5;
/// Within this share of the threshold, no number of runs is advised. For: a true change of 4.9%.
BENCHJUDGE_DETAIL_TUNED double near_threshold_share = 0.2;
/// The first line's bound is the least that covers this share of the rows, so that the noisiest few
/// do not set it. For: 149 rows of which one hides a stall.
BENCHJUDGE_DETAIL_TUNED double bounded_share = 0.9;
/// The first line gives no bound above this, which would tell a reviewer nothing. For: three runs a
/// side on a machine with two speeds.
BENCHJUDGE_DETAIL_TUNED double largest_useful_bound = 1;
/// A suite looks slower when its undecided slower rows outnumber its faster ones by this share of
/// all. For: one run a side, with every row 20 to 170% slower, against five rows each way in 149.
BENCHJUDGE_DETAIL_TUNED double leaning_share = 0.5;
/// In a small suite with one run a side, a row looks slower from the threshold and this many times
/// the largest gain of another. For: five unchanged rows that scatter by 10% each way.
BENCHJUDGE_DETAIL_TUNED double luck_margin = 2;

// The figures of a run.

/// Each run's fastest sample is tested too, since noise disturbs it least. For: a machine that is
/// slow for parts of most runs.
BENCHJUDGE_DETAIL_TUNED bool tests_fastest = true;
/// Each run's mean is tested too, since the median does not show a tail. For: a tenth of each run's
/// samples six times slower.
BENCHJUDGE_DETAIL_TUNED bool tests_mean = true;
/// The worst sample counts as far as it recurs in this share of a side's runs, and in two at least.
/// For: one slow call in every run, against one stall in one run.
BENCHJUDGE_DETAIL_TUNED double recurring_share = 0.5;
/// Harnesses print three digits at the least. For: values that never vary, which show no noise.
BENCHJUDGE_DETAIL_TUNED double printed_precision = 0.01;
/// Values come from a coarse timer when this share of them repeats. For: 3 or 4 ticks a sample.
BENCHJUDGE_DETAIL_TUNED double tied_share = 0.5;
/// A sample this many times its run's median is too slow to be jitter, and is a lone stall if it is
/// at least one part in so many of all such delay. For: one round of 470 ms among rounds of 3 ms.
BENCHJUDGE_DETAIL_TUNED double stall_factor = 3;
/// The rounds assumed where a harness gives no count: pytest-benchmark's minimum. For: a bot's
/// table of means, in which one stall looks like a slowdown.
BENCHJUDGE_DETAIL_TUNED std::size_t fewest_rounds = 5;
/// A run whose start is slower by this share gets a note about warming up. For: tight runs, whose
/// starts differ by chance.
BENCHJUDGE_DETAIL_TUNED double warm_up_excess = 0.1;

// Three runs a side or more.

/// From this many runs a side, their own variance is used. For: two runs that agree by chance.
BENCHJUDGE_DETAIL_TUNED std::size_t enough_runs = 3;
/// The fewest benchmarks from which drift and shared noise are estimated. For: three of five
/// benchmarks really slower.
BENCHJUDGE_DETAIL_TUNED std::size_t enough_benchmarks = 8;
/// The tenths of its runs that a side keeps: the textbook's 20% trimming, unless the suite does
/// better with another share, down to the least. For: one disturbed run in five; a machine that
/// spends half its time at a slower speed.
BENCHJUDGE_DETAIL_TUNED std::size_t usual_kept_tenths = 8;
BENCHJUDGE_DETAIL_TUNED std::size_t least_kept_tenths = 4;
/// A benchmark is trimmed by a share of its own where that narrows its interval this many times.
/// For: one benchmark with two speeds, as JVM forks have, in a quiet suite.
BENCHJUDGE_DETAIL_TUNED double own_trimming_gain = 3;
/// Trimming lowers a mean by about 1.7 deviations times the share dropped, and twice that joins the
/// error where the sides scatter unequally. For: runs of 3 samples against runs of 10.
BENCHJUDGE_DETAIL_TUNED double trimming_bias = 3.4;
/// A variance is pooled with those of at most this many benchmarks, evenly spaced by variance,
/// which keeps the cost linear. For: three runs a side, whose own noise has four degrees of
/// freedom.
BENCHJUDGE_DETAIL_TUNED std::size_t noise_peers = 16;
/// The history is cut into at least this many stretches, so that their median passes over an old
/// step. For: three runs that happen to agree, of a benchmark that is known to be noisy.
BENCHJUDGE_DETAIL_TUNED std::size_t history_stretches = 3;
/// The suite's common change is treated as drift of the machine. For: two blocks of runs, minutes
/// apart.
BENCHJUDGE_DETAIL_TUNED bool allows_for_drift = true;
/// A note blames drift for a change when it is this share of it. For: 3% of a change of 5%.
BENCHJUDGE_DETAIL_TUNED double explaining_drift_share = 0.5;
/// Standard errors of a difference that count as ordinary scatter. The rest is tested against how
/// often the suite's runs are slow by that much. For: all three runs of a side on a machine's
/// slower speed.
BENCHJUDGE_DETAIL_TUNED double ordinary_errors = 2;
BENCHJUDGE_DETAIL_TUNED bool tests_luck = true;
/// A look-alike splits at least this share as far and as clearly, and they get this share of the
/// error rate. For: benchmarks with two speeds of their own, as JVM forks have.
BENCHJUDGE_DETAIL_TUNED double look_alike_share = 0.5;
/// Beyond this many look-alikes, an evenly spaced sample of them is used, which keeps the cost
/// linear. For: 10,000 benchmarks.
BENCHJUDGE_DETAIL_TUNED std::size_t most_look_alikes = 256;
/// Slow samples and slow runs that the typical figure passes over are a doubt. For: a slow call in
/// three runs of ten; two runs of ten that are twice as slow.
BENCHJUDGE_DETAIL_TUNED bool doubts_tails = true;
/// From this many runs, scattered slow runs can be told from one slow stretch. For: 40 of 100
/// timings 2.8 times as long, scattered or in a row; 4 of 10 could be either.
BENCHJUDGE_DETAIL_TUNED std::size_t many_runs = 20;

// One or two runs a side.

/// The fewest past results from which noise is estimated. For: a history of three, which happen to
/// agree.
BENCHJUDGE_DETAIL_TUNED std::size_t least_past_results = 5;
/// Only this many recent results give excursions. The next run exceeds the largest of 20 once in 21
/// times, and older ones would hide changes for ever. For: a commit that was reverted months ago.
BENCHJUDGE_DETAIL_TUNED std::size_t recent_results = 20;
/// One benchmark's history misses the rare excursions, so each is raised to this quantile of the
/// suite's. For: a two-speed machine whose slow speed a benchmark has not met yet.
BENCHJUDGE_DETAIL_TUNED double usual_excursion_quantile = 0.9;
/// The heaviest tails that Student's t has with a finite variance, since benchmarks differ widely
/// in their noise. For: a suite of mostly steady benchmarks and a few jumpy ones.
BENCHJUDGE_DETAIL_TUNED double heavy_tail_degrees = 3;
/// A change of this many times the assumed noise is gross: 2.9 times as slow, by default, which is
/// beyond a machine's usual second speed. For: a tenfold slowdown among many lesser ones, or a
/// fivefold one after a single tenfold outlier in the history.
BENCHJUDGE_DETAIL_TUNED double gross_factor = 4;
/// The suite's spread is that of real changes when this share of them is gross, or when that share
/// went one way while most benchmarks are known to have under `quiet_share` of the assumed noise.
/// For: a change that slows every benchmark, each by another factor.
BENCHJUDGE_DETAIL_TUNED double gross_share = 0.25;
BENCHJUDGE_DETAIL_TUNED double one_way_share = 0.75;
BENCHJUDGE_DETAIL_TUNED double quiet_share = 0.5;
/// A machine seems steady when this share of rows have samples that scatter less than the
/// threshold. For: a cloud machine on which one benchmark is twenty times slower in every fifth
/// process.
BENCHJUDGE_DETAIL_TUNED double steady_share = 0.9;
/// Benjamini-Hochberg applies while at most this share of the suite is significant, and Bonferroni
/// beyond it, since so many could be one slow process. For: 100 of 1,000 rows doubled, against a
/// whole suite that jumps 1.8 to 3 times.
BENCHJUDGE_DETAIL_TUNED double most_found_share = 0.25;
/// The share of the least detectable change that must remain after subtracting the worst stall that
/// a mean could hide. For: a steady row of a bot's table made twice as slow.
BENCHJUDGE_DETAIL_TUNED double left_beside_stall = 0.5;

// Pairs and bare samples. A test has one part in so many of a row's error rate.

/// The median has half, since most changes show there, and each test of a tail a quarter.
/// For: 48 benchmarks in a minute, which leaves about 14 pairs for each.
BENCHJUDGE_DETAIL_TUNED std::size_t paired_median_parts = 2;
BENCHJUDGE_DETAIL_TUNED std::size_t paired_tail_parts = 4;
/// Slow calls are sought at sizes that double from the smallest, as shares of a call's own length.
/// For: most calls a tenth slower; one call in fifty ten times slower.
BENCHJUDGE_DETAIL_TUNED int tail_sizes = 8;
BENCHJUDGE_DETAIL_TUNED double smallest_tail = 1.0 / 16;
/// Ruling out a rarer tail would take more than this one's 200 pairs. For: a race of equal code.
BENCHJUDGE_DETAIL_TUNED double rarest_tail = 0.02;
/// Sharing or pinning changes a benchmark when all such runs are this many times slower than the
/// others. For: a working set that the partner evicts; one threaded benchmark in a whole suite's
/// run.
BENCHJUDGE_DETAIL_TUNED double slowed_by_placement = 1.25;
/// The error of a median of pairs, in errors of their mean: 1.25 for a median, and 1.3 times that
/// for an interval that holds at every look. For: advice on the pairs that a noisy row still needs.
BENCHJUDGE_DETAIL_TUNED double paired_median_error = 1.63;
/// Of the median's error rate, for the test over blocks of layouts. The test over their pairs has
/// the rest. For: a row that no layout affects, which is then cleared by two blocks.
BENCHJUDGE_DETAIL_TUNED double block_test_share = 0.25;
/// How many times more of the time a row gets when it looks slower. For: 48 rows, four of them
/// slower, and a third of the time that all would need.
BENCHJUDGE_DETAIL_TUNED double slowdown_priority = 8;
/// It looks slower from this share of the threshold. For: a slowdown of 7% that first shows as 4%.
BENCHJUDGE_DETAIL_TUNED double suspect_share = 0.5;
/// The median of bare samples must pass two tests, which leaves this part over for the mean.
/// For: two lists from one skewed distribution.
BENCHJUDGE_DETAIL_TUNED std::size_t bare_tail_parts = 5;

// Percentiles and counts. "Beyond" is how many samples lie beyond the percentile.

/// Runs are joined until they reach the percentile. For: hyperfine's runs, of one sample each.
BENCHJUDGE_DETAIL_TUNED double least_beyond = 1;
BENCHJUDGE_DETAIL_TUNED std::size_t least_for_maximum = 5;
/// With under four, not even the largest sample bounds the percentile at 95%. For: p99 of 200.
BENCHJUDGE_DETAIL_TUNED double side_beyond = 5;
/// The paired test needs most groups to show a change. For: 2% of calls slower, which a group of
/// 100 would miss four times in ten.
BENCHJUDGE_DETAIL_TUNED double paired_beyond = 3;
/// A race's maximum is that of so many calls. For: a spike in one call of 500, against one stall.
BENCHJUDGE_DETAIL_TUNED std::size_t stretch_for_maximum = 1000;
/// A round of a race times no more calls one by one. For: calls of 5 ns, whose batches would else
/// get a hundredth of the budget.
BENCHJUDGE_DETAIL_TUNED std::size_t most_single_calls = 64;
/// With fewer beyond, a percentile grows with the length of the run, so longer runs are cut short.
/// For: the maximum of faster code, which takes more samples in its time.
BENCHJUDGE_DETAIL_TUNED double stable_beyond = 10;
/// A tail that moved this much further than the median gets a note even if no percentile was asked
/// for; with few runs it takes `stall_factor`. For: heavy tails, whose p99 strays by a fifth from
/// run to run.
BENCHJUDGE_DETAIL_TUNED double plain_tail_factor = 1.5;
/// It must also be that far beyond calls of the other side that are this many times rarer.
/// For: a machine that interrupts about 1% of calls, so that p99 falls on either side of them.
BENCHJUDGE_DETAIL_TUNED std::size_t rarer_tail = 4;
/// The fewest samples that show how a count varies. For: three repetitions that happen to agree.
BENCHJUDGE_DETAIL_TUNED std::size_t least_counts = 10;

// Notes on the whole suite.

/// The fewest benchmarks to which a fixed overhead is fitted. For: one short benchmark's
/// regression.
BENCHJUDGE_DETAIL_TUNED std::size_t fewest_for_overhead = 4;
/// A common shift is named from this share of the threshold, and an overhead at this share of the
/// error rate. For: quiet suites, which would else get a note about a shift of 0.1%.
BENCHJUDGE_DETAIL_TUNED double notable_share = 0.2;
/// Most benchmarks must have moved by this share of a common shift. For: half the suite slower.
BENCHJUDGE_DETAIL_TUNED double taking_part_share = 0.25;

}  // namespace benchjudge::detail::tuning
