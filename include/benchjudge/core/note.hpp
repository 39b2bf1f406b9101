#pragma once

#include <benchjudge/core/detail/mode.hpp>
#include <benchjudge/core/interval.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// One list gives the codes and their words, which reports and saved files hold, and never change.
#define BENCHJUDGE_DETAIL_NOTE_CODES(...)                      \
  enum class note_code { __VA_ARGS__ };                        \
  namespace detail {                                           \
  inline constexpr std::string_view note_words = #__VA_ARGS__; \
  }

namespace benchjudge {

/// `enum class note_code`: what a note is about, and which of its fields it fills. A "change" is
/// candidate/baseline - 1, and a "side" is the text "baseline" or "candidate". Later releases may
/// add codes.
// clang-format off
BENCHJUDGE_DETAIL_NOTE_CODES(
  // On a row.
  stall,             ///< A lone slow sample. subject: side; value: it.
  possible_stall,    ///< A side known by its mean may hide a stall. subject: side; value: its size.
  tail,              ///< The slow tail moved, and the row shows it. value: the typical change.
  unsettled_tail,    ///< The typical figure held but the tail may have grown. value: its change;
                     ///< count: more runs that would settle it, or 0 if more would not.
  long_runs_differ,  ///< Long runs disagree with the short ones. value: their change.
  needs_runs,        ///< value: smallest change this data could show; count: more runs a side;
                     ///< subject: the harness, where the files name it.
  needs_samples,     ///< The same for bare samples and pairs. count: more samples a side.
  too_few_samples,  ///< value: smallest p this data can reach; count: samples a side that would do.
                    ///< On a percentile row, subject: the percentile, and no value.
  near_threshold,   ///< The estimate is too close to the threshold for more runs to settle soon.
  within_drift,     ///< The suite's drift could account for the change. value: the drift.
  timer_resolution,     ///< The timer is too coarse to tell. value: its step, where known.
  too_fast,             ///< Under a nanosecond a call. subject: side, or empty for both.
  zero_baseline,        ///< No ratio exists, so the absolute change stands in.
  warming_up,           ///< Runs start slower than they end. subject: side; value: by what share.
  harness_error,        ///< subject: side; detail: the harness's or the reader's message.
  wrong_output,         ///< value: the SNR in dB, where finite; detail: what differs, and where.
  accepted,             ///< An intended slowdown. value: its cap; detail: the reason.
  over_cap,             ///< Slower than was accepted. value: the cap; detail: the reason.
  renamed,              ///< subject: the baseline's name.
  unknown_direction,    ///< The file does not say which way is better. subject: the metric.
  work_differs,  ///< The sides' values are for different units of work. subject, detail: those.
  unfit_for_same_core,  ///< CPU time on a shared core misses its cost. detail: why.

  // On the comparison or the suite.
  few_runs,  ///< Under three runs a side. subject: "history", "runs", "suite" or "default"; value:
             ///< the noise.
  independent_samples,  ///< Bare samples were assumed to be independent.
  summary_only,         ///< count: rows judged from summaries, whose tails are unknown.
  suite_drift,          ///< A small common shift was discounted. value: that change.
  suite_moved,  ///< Everything moved alike, as another machine would cause. value, range: change.
  fixed_overhead,   ///< The same time was added to or saved from each call. value, range: seconds.
  context_differs,  ///< subject: which fact, such as "cpu"; detail: "old value -> new value".
  unoptimized_build,  ///< subject: side.
  mixed_builds,       ///< subject: side; count: how many builds it holds.
  same_runs,          ///< The sides share results. count: the processes that are on both.
  stale_acceptance,  ///< It no longer matches a slowdown. subject: the pattern; detail: the reason.
  unused_pattern,    ///< It matched nothing. subject: the pattern; detail: one that would.
  large_share,       ///< An option is 100% or more, perhaps by mistake. subject: which; value: it.
  gate_undecided,    ///< The gate failed on the undecided share. value: the share allowed.
  budget_spent,      ///< Time ran out with rows undecided. value: the budget in seconds.
  short_runs,        ///< The budget kept the runs of a cleared row short. value: their seconds.
  not_judged,  ///< It fails the gate. subject: "direction", "samples", "pairs" or "missing"; count:
               ///< the benchmarks that are missing.
  interrupted,       ///< Measuring was stopped early, which fails the gate.
  timing_a_harness,  ///< The timed command sets its own duration.
  input,             ///< A reader's remark. subject: the file and line; detail: the remark.

  unpinned_runs_differ,   ///< On a row: only its unpinned pairs count. value: the pinned change.
  pairs_taken,            ///< subject: "pinned", "unpinned" or "same_core"; detail: what was not
                          ///< pinned, or why nothing was.
  identical_executables,  ///< subject: the baseline's; detail: the candidate's.
  unfinished,  ///< A process ended early. subject: how the names that it cost start; detail: why.
  unused_history,  ///< The history shares no name with the candidate. subject: one of its own.

  // On a row, of its percentiles and counters.
  batched_samples,  ///< Its samples are averages of batches, which have no percentile of calls.
  no_raw_samples,   ///< Only summaries are known, which have no percentile.
  opposite_tail,    ///< A percentile went against the row. subject: which; value: its change.
  counter_changed,  ///< It changed with the time. subject: the counter; detail: its unit; range:
                    ///< from the baseline's value (low) to the candidate's (high).

  // Of where the runs came from.
  missing_runs,    ///< On a row. count: the candidate's runs that have other benchmarks only.
  measured_apart,  ///< The error rate is not promised. subject: "hosts" or "builds".
  same_build,      ///< A change was seen, although both sides ran the same build.

  // Of the builds that `benchjudge run` measures.
  own_code_unchecked,  ///< Tracing was refused, so a side may have run the other's code.
  moved_code,  ///< On a row: only the builds differ. value: their change; count: the layouts.
  layout_not_ruled_out,  ///< Native code changed as built. detail: why, if layouts were tried.
  not_profiled,  ///< A regression has no causes. detail: why.
  built_in,            ///< subject: the baseline's tree; detail: the candidate's.

  // On a history.
  pooled_commits,  ///< The figures mix the runs of several commits or labels. count: how many.
  short_history,   ///< A benchmark has too few points. count: how many it needs.
  unconfirmed,     ///< The newest points are worse, but too few. count: them; value: their change.
  too_recent,      ///< Few points follow the gate's. subject: its label; count: how many must.
  noisy_history,   ///< count: benchmarks whose noise could hide a step; value: its typical size.
  stayed_behind,   ///< It did not gain when the suite did. subject: where.
  median_moved,    ///< Only the suite's median did. subject: where; value: change; detail: metric.
)
// clang-format on

/// A caveat or a finding, as data. The reports word it.
struct note {
  note_code code = note_code::input;
  std::optional<double> value;
  std::optional<interval> range;
  std::size_t count = 0;
  std::string subject;
  std::string detail;
};

namespace detail {

/// Empty for a value that is no code.
inline std::string_view note_word(note_code code) noexcept {
  std::string_view rest = note_words;
  for (int skipped = 0; skipped < static_cast<int>(code); ++skipped) {
    rest.remove_prefix((std::min)(rest.find_first_not_of(", ", rest.find(',')), rest.size()));
  }
  return rest.substr(0, rest.find(','));
}

/// A word from a later release is read as `input`.
inline note_code note_code_of(std::string_view word) noexcept {
  for (int number = 0;; ++number) {
    const auto code = static_cast<note_code>(number);
    if (note_word(code).empty()) return note_code::input;
    if (note_word(code) == word) return code;
  }
}

/// Null when there is none.
inline const note* find_note(const std::vector<note>& notes, note_code code) {
  for (const note& each : notes) {
    if (each.code == code) return &each;
  }
  return nullptr;
}

inline bool has_note(const std::vector<note>& notes, note_code code) {
  return find_note(notes, code) != nullptr;
}

inline note value_note(note_code code, std::optional<double> value, std::string subject = {}) {
  return {code, value, std::nullopt, 0, std::move(subject), {}};
}

inline note count_note(note_code code, std::size_t count, std::optional<double> value = {}) {
  return {code, value, std::nullopt, count, {}, {}};
}

inline note text_note(note_code code, std::string subject = {}, std::string text = {}) {
  return {code, std::nullopt, std::nullopt, 0, std::move(subject), std::move(text)};
}

}  // namespace detail
}  // namespace benchjudge
