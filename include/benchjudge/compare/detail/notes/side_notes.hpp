#pragma once

#include <benchjudge/compare/detail/tuning.hpp>
#include <benchjudge/compare/result.hpp>
#include <benchjudge/core/suite.hpp>
#include <benchjudge/core/summary.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

// What is odd about one side's timings. These notes withhold no verdict.
namespace benchjudge::detail {

struct stall {
  double size = 0;
  /// The most that it can have added to the mean of its side.
  double added_to_mean = 0;
};

/// The slowest sample, if it is lone: at least a third of all the time lost to slow samples.
inline std::optional<stall> find_stall(const side_summary& side) {
  stall worst;
  double worst_excess = 0;
  double all_excess = 0;
  const auto consider = [&](double sample, double typical) {
    if (sample < tuning::stall_factor * typical || typical <= 0) return;
    all_excess += sample - typical;
    if (sample - typical <= worst_excess) return;
    worst_excess = sample - typical;
    worst.size = sample;
  };
  for (const run& each : side.runs) {
    if (each.samples.empty()) {
      const reported_summary& given = each.reported;
      if (given.max) consider(*given.max, given.median.value_or(given.mean.value_or(0)));
    } else if (side.max.value_or(0) >= tuning::stall_factor * side.min.value_or(0)) {
      const double median = median_of(each.samples);
      for (const double sample : each.samples) consider(sample, median);
    }
  }
  if (worst_excess <= 0 || tuning::stall_factor * worst_excess < all_excess) return std::nullopt;
  const std::size_t count = side.samples.value_or(tuning::fewest_rounds * side.runs.size());
  worst.added_to_mean = worst_excess / static_cast<double>((std::max)(count, std::size_t{1}));
  return worst;
}

/// How much slower the first quarter of a run is than its last half, in three runs out of four.
inline double warm_up_excess(const std::vector<run>& runs) {
  std::vector<double> excesses;
  for (const run& each : runs) {
    const auto quarter = static_cast<std::ptrdiff_t>(each.samples.size() / 4);
    if (quarter < 2) return 0;
    const auto begin = each.samples.begin();
    const double start = quantile_of_sorted(sorted({begin, begin + quarter}), 0.25);
    const double end = median_of({each.samples.end() - 2 * quarter, each.samples.end()});
    excesses.push_back(end > 0 ? start / end - 1 : 0);
  }
  return sorted(std::move(excesses))[(runs.size() - 1) / 4];
}

/// Only what could move a figure by `threshold` is worth a note.
inline void add_side_notes(std::vector<note>& notes, const side_summary& side,
                           const metric& measured, const std::string& side_name, double threshold,
                           bool is_paired = false) {
  if (measured.unit != "s") return;
  if (const auto found = find_stall(side);
      found && found->added_to_mean >= threshold * side.mean.value_or(0)) {
    notes.push_back(value_note(note_code::stall, found->size, side_name));
  }
  const double excess = is_paired ? 0 : warm_up_excess(side.runs);  // A pair warms up together.
  if (excess >= (std::max)(threshold, tuning::warm_up_excess)) {
    notes.push_back(value_note(note_code::warming_up, excess, side_name));
  }
}

/// The time of a call, if it is of a few cycles at most: about what an empty loop takes.
inline std::optional<double> suspiciously_fast(const side_summary& side, const metric& measured) {
  const double typical = side.median.value_or(side.mean.value_or(0));
  if (measured.unit != "s" || typical <= 0 || typical >= empty_call) return std::nullopt;
  return typical;
}

inline void add_timing_notes(row& judged, double threshold) {
  if (!judged.baseline || !judged.candidate) return;
  const auto note_side = [&](const side_summary& side, const char* name, double slower_by) {
    // With no count of rounds, a large maximum matters only where that side looks slow.
    if (!side.samples && slower_by < judged.threshold) return;
    add_side_notes(judged.notes, side, judged.measured, name, threshold,
                   judged.reasoning.used == method::paired);
  };
  note_side(*judged.baseline, "baseline", -judged.change.value_or(0));
  note_side(*judged.candidate, "candidate", judged.change.value_or(0));
  const std::optional<double> before = suspiciously_fast(*judged.baseline, judged.measured);
  const std::optional<double> after = suspiciously_fast(*judged.candidate, judged.measured);
  if (!before && !after) return;
  const char* side = after ? "candidate" : "baseline";
  judged.notes.push_back(
      value_note(note_code::too_fast, after ? after : before, before && after ? "" : side));
}

inline void add_failure_note(std::vector<note>& notes, const series& values,
                             const std::string& side_name) {
  const std::string* first = nullptr;
  for (const run& each : values.runs) {
    // The least in text order, so that the order of the files changes nothing.
    if (!each.failure.empty() && (first == nullptr || each.failure < *first)) first = &each.failure;
  }
  if (first != nullptr) notes.push_back(text_note(note_code::harness_error, side_name, *first));
}

}  // namespace benchjudge::detail
