#pragma once

#include <benchjudge/compare/result.hpp>

#include <cmath>
#include <cstddef>
#include <string>
#include <string_view>

// Every note's wording: what was seen, with its number, and what to do. notes.hpp lists the
// {blanks}. A part [in brackets] is dropped when a blank in it is empty.
namespace benchjudge::detail {

/// A note, and what its wording may say of the row that carries it.
struct placed_note {
  const note& worded;
  std::string_view unit;
  const row* carrier = nullptr;
};

struct wording {
  note_code code;
  const char* sentence;
  /// With this, rows whose notes differ only in their figures share one footnote, the sentence
  /// without its figures, and each row says this of its own.
  const char* own_figures = nullptr;
  /// Where a code has several entries, the first that fits is taken.
  bool (*fits)(const placed_note&) = nullptr;
};

/// Past this many more runs a side, a count is a guess, and measuring in pairs is the shorter way.
inline constexpr std::size_t most_runs_advised = 9;

inline bool is_paired(const placed_note& it) {
  return it.carrier != nullptr && it.carrier->reasoning.used == method::paired;
}

inline bool has_few_runs(const placed_note& it) {
  return it.carrier != nullptr && it.carrier->reasoning.used == method::few_runs;
}

/// The row looks like a finding, so its note has to say why it is none.
inline bool stands_out_only_alone(const placed_note& it) {
  const row* const shown = it.carrier;
  return shown != nullptr && shown->interval && shown->interval->low * shown->interval->high > 0 &&
         !shown->reasoning.beyond_noise && std::abs(shown->change.value_or(0)) >= shown->threshold;
}

// clang-format off
inline constexpr wording wordings[] = {  // NOLINT(modernize-avoid-c-arrays): it counts itself.
  {note_code::stall, "The slowest sample is a stall[ of {amount}]. Max, mean and ops/s include it.",
   "[stall of {amount}]", [](const placed_note& it) { return it.carrier == nullptr; }},
  {note_code::stall, "The {side}'s slowest sample is a stall[ of {amount}], and is part of its "
   "mean.", "[stall of {amount}]",
   [](const placed_note& it) { return has_note(it.carrier->notes, note_code::possible_stall); }},
  {note_code::stall, "The {side} has a stall[ of {amount}]. It decides no verdict, but max, mean "
   "and ops/s include it.[ From baseline to candidate, the raw mean changed by {raw_change}.]",
   "[stall of {amount}][, raw mean {raw_change}]"},
  {note_code::possible_stall, "Only the {side}'s mean is known, and one stall[ of up to {amount}] "
   "could be most of it, so there is no interval. Save raw samples or medians.", "",
   [](const placed_note& it) { return it.carrier != nullptr && !it.carrier->interval; }},
  {note_code::possible_stall, "Only the {side}'s mean is known, and one stall[ of up to {amount}] "
   "could explain the change. The interval allows for that. Save raw samples or medians.", ""},
  {note_code::tail, "The slow samples moved, and the row shows them[; the typical one changed by "
   "{change}]. Look for a path that some calls take.", "[typical sample {change}]"},
  {note_code::unsettled_tail, "The typical sample is no slower, but the slow ones may have raised "
   "the mean[ ({change})]. It takes more pairs to tell.", "[mean {change}]",
   [](const placed_note& it) { return it.worded.count > 0 && is_paired(it); }},
  {note_code::unsettled_tail, "The typical sample is no slower, but the slow ones may have raised "
   "the mean[ ({change})]. Add[ at least {count}] more run{s} to each side.",
   "[mean {change}][; at least {count} more run{s}]",
   [](const placed_note& it) { return it.worded.count > 0 && it.worded.count <= most_runs_advised; }},
  {note_code::unsettled_tail, "The typical figure is no slower, but some samples or runs are"
   "[ ({change} with them)], and a few more runs would not settle it. Open the row in the HTML "
   "report: slowness spread over the runs is usually the code's, and in one stretch of them the "
   "machine's.", "[{change} with the slow ones]"},
  {note_code::long_runs_differ, "Long runs[ ({change})] disagree with the short ones. Look for a "
   "cost that comes only after many calls.", "[long runs {change}]"},
  {note_code::needs_runs, "It takes more pairs to decide.", nullptr, is_paired},
  {note_code::needs_runs, "A whole process can be slow or fast by luck, which so few runs cannot "
   "show, and the interval may not hold. Run each side's program several times.", nullptr,
   has_few_runs},
  {note_code::needs_runs, "The runs differ too much for a few more to settle it. Measure in pairs.",
   nullptr, [](const placed_note& it) { return it.worded.count > most_runs_advised; }},
  {note_code::needs_runs, "The interval excludes zero, but by too little to rule out luck[ among "
   "{tests} rows]. Add[ at least {count}] more run{s} to each side.",
   "[at least {count} more run{s}]", stands_out_only_alone},
  {note_code::needs_runs, "The interval is too wide to decide. Add[ at least {count}] more run{s} "
   "to each side.", "[at least {count} more run{s}]"},
  {note_code::needs_samples, "It takes more pairs to decide.", nullptr, is_paired},
  {note_code::needs_samples, "The interval is too wide to decide. Take many more samples on each "
   "side.", nullptr, [](const placed_note& it) { return it.worded.count > most_runs_advised; }},
  {note_code::needs_samples, "The interval is too wide to decide. Add[ at least {count}] more "
   "sample{s} to each side.", "[at least {count} more sample{s}]"},
  {note_code::too_few_samples, "Too few samples for {subject}. Take[ {count} or] more on each "
   "side.", nullptr, [](const placed_note& it) { return !it.worded.subject.empty(); }},
  {note_code::too_few_samples, "Too few samples to reach significance[ (the least p is {number})]. "
   "Take[ {count} or] more on each side."},
  {note_code::near_threshold, "The change is about as large as the threshold, and more runs would "
   "hardly move it. Judge by its interval whether it matters, and set its threshold to suit."},
  {note_code::within_drift, "The whole suite drifted[ by {change}], and what that leaves of the "
   "change is too small to count. Measure in pairs, with benchjudge run, to rule drift out.",
   "[drift {change}]"},
  {note_code::timer_resolution, "The values come in steps[ of {amount}], too coarse to show a change "
   "or rule one out. Time more calls in each sample, or save more digits.", "[steps of {amount}]"},
  {note_code::too_fast, "A call[ of the {subject}] takes under a nanosecond[ ({amount})], so the "
   "work may have been optimised away. Return or keep its result, and hide constant inputs from "
   "the compiler.", "{amount}"},
  {note_code::zero_baseline, "The baseline is zero, so there is no percentage. Read the absolute "
   "change."},
  {note_code::warming_up, "The {side}'s runs start[ {share}] slower than they end. Warm up for "
   "longer.", "[starts {share} slower]"},
  {note_code::harness_error, "The {side} gave no usable result[: {quote}]."},
  {note_code::wrong_output, "The candidate's output is wrong[ (SNR {number} dB)][: {quote}]. Fix "
   "it, or loosen the tolerance."},
  {note_code::accepted, "Accepted[ up to {share}][: {quote}]."},
  {note_code::over_cap, "Beyond the[ {share}] slowdown that was accepted[: {quote}]. Fix it, or "
   "raise the cap."},
  {note_code::renamed, "Named '{subject}' in the baseline."},
  {note_code::unknown_direction, "The input does not say whether more '{subject}' is better or "
   "worse. Set the direction to get a verdict."},
  {note_code::work_differs, "The baseline's figure is for one '{subject}' and the candidate's for one "
   "'{detail}', so they cannot be compared. Give both the same unit and batch."},
  {note_code::unfit_for_same_core, "CPU time on a shared core misses part of this benchmark's cost"
   "[: {quote}]. Run it without sharing a core."},
  {note_code::batched_samples, "These samples are averages of many calls, so they have no "
   "percentile of single calls. Time each call on its own: with the recorder, a timer or "
   "single_calls; in another harness, one iteration a sample."},
  {note_code::no_raw_samples, "Only summaries are known, and a percentile needs raw samples. Save "
   "the time of each call."},
  {note_code::opposite_tail, "The tail moved differently: {subject} changed[ by {change}]. "
   "Judge it with --metric {subject}.", "[{subject} {change}]"},
  {note_code::counter_changed, "A counter changed too, which may show why: {subject}[ {from_to}].",
   "[{subject} {from_to}]"},

  {note_code::few_runs, "With under three runs a side, the noise between runs {noise_source}, and "
   "false alarms are not held to a rate."},
  {note_code::independent_samples, "The samples are assumed to be independent. Those of one "
   "process rarely are: compare several runs a side where you can."},
  {note_code::summary_only, "Only summaries are known[ for {count} of the benchmarks], so a slow "
   "tail could go unseen. Save raw samples."},
  {note_code::suite_drift, "A shift[ of {change}] common to the suite was taken for drift, and "
   "discounted. Measuring in pairs, with benchjudge run, would tell if it is real."},
  {note_code::suite_moved, "The whole suite moved[ by {change}][ {change_range}], as a different "
   "machine would also cause. Check that both sides ran alike."},
  {note_code::fixed_overhead, "Short and long benchmarks alike show a saving of about "
   "{rough_amount} per call[ {amount_range}].",
   nullptr, [](const placed_note& it) { return it.worded.value.value_or(0) < 0; }},
  {note_code::fixed_overhead, "Short and long benchmarks alike take an extra fixed time, about "
   "{rough_amount} per call[ {amount_range}]. Look for work that every call does."},
  {note_code::context_differs, "The sides differ in {subject}[: {quote}]. Measure both alike, "
   "unless that is the change under test."},
  {note_code::unoptimized_build, "The {side} was built without optimisation. Measure a release "
   "build."},
  {note_code::missing_runs, "Some of the candidate's runs[ ({count})] lack this benchmark, but "
   "have others. Check whether they stopped early.", "[missing from {count} run{s}]"},
  {note_code::measured_apart, "The runs come from separate {subject}, which can differ with no "
   "change of code, so a false alarm is likelier. Confirm it with benchjudge run."},
  {note_code::same_build, "Both sides ran the same build, so the change comes from the machine, "
   "the settings or a library that it loads. Check that the candidate was rebuilt."},
  {note_code::mixed_builds, "The {side} mixes runs of[ {count}] different builds. Delete the old "
   "runs and measure again."},
  {note_code::same_runs, "Both sides hold the very same results[ (of {count} run{s})], which can "
   "show no change. Check that each side names its own files."},
  {note_code::stale_acceptance, "The acceptance of '{subject}' no longer matches a slowdown"
   "[ ({detail})]. Remove it, unless another shard needs it.",
   nullptr, [](const placed_note& it) { return it.worded.subject.find('*') != std::string::npos; }},
  {note_code::stale_acceptance, "The acceptance of '{subject}' no longer matches a slowdown"
   "[ ({detail})]. Remove it."},
  {note_code::unused_pattern, "'{subject}' matches no benchmark here. Check its spelling, unless "
   "it is for another shard.",
   nullptr, [](const placed_note& it) { return it.worded.detail.empty(); }},
  {note_code::unused_pattern, "'{subject}' matches no benchmark here. A pattern must match the "
   "whole name, as '{detail}' would."},
  {note_code::large_share, "The {subject} is[ {share}]. If that was not meant, write it as a "
   "fraction: 0.05 is 5%."},
  {note_code::gate_undecided, "The gate failed: more benchmarks are inconclusive than[ the "
   "{share}] allowed."},
  {note_code::budget_spent, "The time budget[ of {number} s] ran out with benchmarks undecided."},
  {note_code::not_judged, "Not judged: the input does not say whether more is better or worse. Give "
   "--direction lower or --direction higher.",
   nullptr, [](const placed_note& it) { return it.worded.subject == "direction"; }},
  {note_code::not_judged, "Not judged: no benchmark got the three pairs that a verdict needs. Give a "
   "larger --budget, or none.",
   nullptr, [](const placed_note& it) { return it.worded.subject == "pairs"; }},
  {note_code::not_judged, "Not judged: the candidate lacks most of the baseline's benchmarks"
   "[ ({count})]. Check that its run finished. If they are meant to go, give --exclude or --rename.",
   nullptr, [](const placed_note& it) { return it.worded.subject == "missing"; }},
  {note_code::not_judged, "Not judged: no benchmark has the data that a verdict needs."},
  {note_code::short_runs, "To fit the budget, some benchmarks ran only briefly[ ({amount})], and a "
   "cost that comes more rarely could go unseen. Allow more time, or run fewer."},
  {note_code::interrupted, "Measuring was stopped early, so the gate cannot pass. The verdicts "
   "rest on the runs that had finished."},
  {note_code::unpinned_runs_differ, "Pinning to one core changes this benchmark, so only its "
   "unpinned runs count.[ Pinned, it changed by {change}.]", "[pinned {change}]"},
  {note_code::pairs_taken, "The sides ran in turn on one core, with some unpinned pairs as a "
   "control.[ Not pinned: {quote}.]",
   nullptr, [](const placed_note& it) { return it.worded.subject == "pinned"; }},
  {note_code::pairs_taken, "The sides ran at once on one core, and CPU times are compared.",
   nullptr, [](const placed_note& it) { return it.worded.subject == "same_core"; }},
  {note_code::pairs_taken, "The sides ran in turn, unpinned[: {quote}]."},
  {note_code::identical_executables, "The sides' executables, '{subject}' and '{detail}', are the "
   "same byte for byte. Rebuild, unless the change lies in a library or data that they load."},
  {note_code::timing_a_harness, "The command looks like a benchmark harness, which sets its own "
   "duration. Compare the results that it writes, not how long it takes."},
  {note_code::own_code_unchecked, "This system does not let benchjudge trace a process, so it could "
   "not check that each side runs its own programs, libraries and imports. Allow ptrace."},
  {note_code::moved_code, "These two builds differ[ by {change}] through where the code lies[; over "
   "{count} layouts, {row_change}].", "[as built {change}]"},
  {note_code::layout_not_ruled_out, "The sides were measured as built, so a change may come from "
   "where the code lies, and not from its source. Layout was not ruled out: benchjudge run --against does that.",
   nullptr, [](const placed_note& it) { return it.worded.detail.empty(); }},
  {note_code::layout_not_ruled_out, "The sides were measured as built, so a change may come from "
   "where the code lies, and not from its source. Layout was not ruled out because {quote}."},
  {note_code::not_profiled, "No function can be named[, since {quote}]."},
  {note_code::built_in, "The baseline's build is in {subject} and the candidate's in {detail} "
   "until benchjudge next builds this checkout."},
  {note_code::unfinished, "A run did not finish, so results may be missing[: {quote}]."},
  {note_code::unused_history, "The history was not used, since the candidate has none of its "
   "names[, such as '{subject}']. Choose one of its variants, or rename them."},
  {note_code::pooled_commits, "These figures pool the runs of[ {count}] different commits or labels. "
   "To see how they changed from one to the next, use benchjudge trend."},
  {note_code::short_history, "Too short a history to judge[: it takes {count} points]."},
  {note_code::unconfirmed, "The newest[ {count}] result{s} may be the start of a slowdown"
   "[ ({change})]. It takes three in a row to tell one from an outlier."},
  {note_code::too_recent, "A slowdown shows only once[ {count}] points have it, and fewer follow "
   "'{subject}'. Start the gate earlier."},
  {note_code::noisy_history, "Noise could hide a change of the threshold in[ {count}] benchmark{s}"
   "[, typically one under {share}]. More runs of each commit, or a quieter machine, would help."},
  {note_code::stayed_behind, "It stayed behind when most of the suite gained, around "
   "{subject}. That is no slowdown, but the gain may hide one."},
  {note_code::median_moved, "The suite's median {detail} moved[ by {change}] around {subject}, though "
   "no benchmark here proves a change there by itself. Check whether the runner changed."},
  {note_code::input, "{subject}[: {quote}].",
   nullptr, [](const placed_note& it) { return !it.worded.subject.empty(); }},
};
// clang-format on

inline wording wording_of(const placed_note& it) {
  for (const wording& each : wordings) {
    if (each.code == it.worded.code && (each.fits == nullptr || each.fits(it))) return each;
  }
  return {it.worded.code, "{detail}"};
}

}  // namespace benchjudge::detail
