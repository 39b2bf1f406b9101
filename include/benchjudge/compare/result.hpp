#pragma once

#include <benchjudge/compare/cause.hpp>
#include <benchjudge/core/interval.hpp>
#include <benchjudge/core/metric.hpp>
#include <benchjudge/core/note.hpp>
#include <benchjudge/core/run.hpp>

#include <algorithm>
#include <cstddef>
#include <iosfwd>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

// What `compare`, `race` and `describe` return: plain data, which every report shows alike.
namespace benchjudge {

enum class verdict {
  regression,    ///< Worse beyond noise, by at least the threshold.
  improvement,   ///< Better beyond noise, by at least the threshold.
  unchanged,     ///< The whole interval is within the threshold, and the tail has not grown.
  inconclusive,  ///< Neither; a note says what would settle it.
  added,
  removed,
  failed,  ///< The candidate reported an error, or its output was wrong.
};

/// The figure that a row's change and interval belong to.
enum class figure {
  median,
  mean,
  fastest,     ///< The best samples, which noise disturbs least.
  tail,        ///< The slow samples.
  percentile,  ///< The one that the row's metric names, such as "p99" or "max".
};

/// One side of one benchmark. The figures are raw: they pool all sound runs, stalls included.
struct side_summary {
  /// The sound runs.
  std::vector<run> runs;
  /// Absent, like the figures below, where the input does not give it.
  std::optional<std::size_t> samples;
  std::optional<double> min;
  std::optional<double> max;
  std::optional<double> mean;
  std::optional<double> median;
  std::optional<double> deviation;
  std::optional<double> ops_per_second;
};

namespace detail {

enum class method {
  none,
  runs,          ///< Three runs a side or more: a t test on the runs' figures.
  few_runs,      ///< One or two: the noise is borrowed.
  bare_samples,  ///< Mann-Whitney and the bootstrap.
  paired,        ///< A confidence sequence on paired ratios.
  exact,         ///< Counts, compared directly.
  mean_count,    ///< Counts that differ from call to call.
  many_runs,     ///< Mann-Whitney and a block bootstrap, with no run set aside.
};

/// How a verdict was reached, for `explain`. Noise is a relative standard deviation of one run.
struct reasoning {
  method used = method::none;
  /// The row's figure in each run or pair, and the indices of the runs that trimming left out.
  std::vector<double> baseline_figures;
  std::vector<double> candidate_figures;
  std::vector<std::size_t> baseline_set_aside;
  std::vector<std::size_t> candidate_set_aside;
  std::optional<double> noise;
  /// What `noise` was made from.
  std::optional<double> own_noise;
  std::optional<double> suite_noise;
  std::optional<double> history_noise;
  std::optional<double> default_noise;
  std::optional<double> degrees_of_freedom;
  /// The complete blocks of layouts that the figures were reduced to.
  std::size_t blocks = 0;
  /// The share of each side's runs that was kept, fastest first.
  double kept_share = 1;
  /// That every run of the slower side was merely unlucky, judging by the suite's slow periods.
  std::optional<double> chance_of_bad_luck;
  /// With borrowed noise, the least change that could have been blamed on the code.
  std::optional<double> least_visible_change;
  /// The suite's common change, discounted before testing.
  double drift = 0;
  /// Tests that share the error rate, and the p-value after allowing for them.
  std::size_t tests = 1;
  std::optional<double> adjusted_p_value;
  bool beyond_noise = false;
  /// Even the interval that allows for all rows lies wholly past the threshold, on the worse side.
  bool stands_out = false;
  /// The largest relative change for the worse among all the figures that regressed.
  double worst_change = 0;
};

/// What measured the sides, as far as their files say. Empty where they do not, or name several.
struct programs {
  std::string harness;
  std::string baseline;
  std::string candidate;
};

}  // namespace detail

/// One benchmark on one metric.
struct row {
  /// Unique within a comparison. A secondary metric's row ends in " [metric]".
  std::string name;
  metric measured;
  benchjudge::verdict verdict = benchjudge::verdict::inconclusive;
  figure statistic = figure::median;
  /// Candidate/baseline - 1 in the metric's own terms; absent when the baseline is zero.
  std::optional<double> change;
  std::optional<benchjudge::interval> interval;
  /// Candidate - baseline, in the metric's unit.
  std::optional<double> absolute_change;
  std::optional<benchjudge::interval> absolute_interval;
  /// Two-sided, before the suite-wide correction.
  std::optional<double> p_value;
  /// Mann-Whitney over run medians, or over bare samples.
  std::optional<double> mann_whitney_p;
  std::optional<double> cliffs_delta;
  /// The relative threshold in force here, after any absolute floor or budget.
  double threshold = 0;
  bool fails_gate = false;
  std::optional<side_summary> baseline;
  std::optional<side_summary> candidate;
  std::vector<note> notes;
  /// Not part of the stable interface.
  detail::reasoning reasoning;
  /// The largest growth in cost (time, or 1 / throughput) that the data leaves possible. All rows'
  /// bounds hold together, at the comparison's confidence. Absent where the data gives none.
  std::optional<double> largest_slowdown{};
  /// How many layouts of each side the change is a mean over; 0 if they were measured as built.
  std::size_t layouts = 0;
  /// Beside those: the change between the two builds themselves, from a few pairs.
  std::optional<double> as_built_change{};
  /// Of a regression that was profiled, the largest change first. No causes beside some stacks
  /// means that the change is spread out.
  std::vector<cause> causes{};
  std::vector<stack_time> stacks{};
};

struct comparison {
  /// In the candidate's order, then the removed benchmarks.
  std::vector<row> rows;
  std::vector<note> notes;
  /// Geometric mean of the change in cost (time, or 1 / throughput) over common benchmarks.
  std::optional<double> geomean_change;
  double threshold = 0;
  double confidence = 0;
  /// The sides' labels or commits; empty when they have none.
  std::string baseline_label;
  std::string candidate_label;
  /// False too when nothing could be judged, which the note `not_judged` then explains.
  bool gate_passed = true;
  struct bound {
    double change = 0;
    std::size_t rows = 0;
  };
  /// So many rows have a `largest_slowdown` of at most this change. Absent if none is under 100%.
  std::optional<bound> ruled_out{};
  /// The undecided rows lean towards a slowdown, though that is not proven.
  bool looks_slower = false;
  /// Not part of the stable interface.
  detail::programs ran{};

  [[nodiscard]] std::size_t count(verdict wanted) const {
    return static_cast<std::size_t>(std::count_if(
        rows.begin(), rows.end(), [&](const row& each) { return each.verdict == wanted; }));
  }

  /// The share of the compared rows that are `inconclusive`.
  [[nodiscard]] double undecided_share() const {
    const std::size_t compared = rows.size() - count(verdict::added) - count(verdict::removed);
    if (compared == 0) return 0;
    return static_cast<double>(count(verdict::inconclusive)) / static_cast<double>(compared);
  }
};

/// One side on its own.
struct overview {
  struct entry {
    std::string name;
    metric measured;
    side_summary figures;
    std::vector<note> notes;
    /// On the row of a benchmark's first metric, where it has them: medians over all its runs.
    std::optional<double> bytes_per_second{};
    std::optional<double> items_per_second{};
    std::optional<double> allocations{};
  };
  std::vector<entry> entries;
  std::vector<note> notes;
};

namespace detail {

/// Turns pages of errors into one. Any real `operator<<` is a better match, and a test framework
/// that asks whether a result can be printed is still told "no", as it would not of a
/// static_assert.
struct needs_text_hpp {
  template <class T,
            class = std::enable_if_t<std::is_same_v<T, comparison> || std::is_same_v<T, overview> ||
                                     std::is_same_v<T, verdict>>>
  needs_text_hpp(const T&) = delete;  // To print this, #include <benchjudge/report/text.hpp>.
};

}  // namespace detail

std::ostream& operator<<(std::ostream&, detail::needs_text_hpp);

}  // namespace benchjudge
