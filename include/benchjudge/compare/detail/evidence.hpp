#pragma once

#include <benchjudge/compare/detail/policy.hpp>
#include <benchjudge/compare/detail/tuning.hpp>
#include <benchjudge/compare/result.hpp>
#include <benchjudge/core/suite.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

// The seam between the methods, which turn data into evidence, and `decide`, which alone gives
// verdicts.
namespace benchjudge::detail {

struct error_rates {
  /// 1 - confidence: for a row's interval, and for false alarms in the whole suite.
  double alpha = 0.05;
  /// The rows that share the suite's rate.
  std::size_t rows = 1;

  [[nodiscard]] double row_level() const { return alpha / static_cast<double>(rows); }
  /// The rate for an interval either of whose ends holds for all rows at once (Bonferroni).
  [[nodiscard]] double joint_level() const { return (std::min)(alpha, 2 * row_level()); }
};

/// What `runs_needed` works from.
struct precision {
  note_code advice = note_code::needs_runs;
  /// The runs, pairs or samples that a side has, and the fewest with which the test could settle.
  std::size_t count = 0;
  std::size_t fewest = 0;
  /// The standard error of the difference, and any further reason that a smaller one cannot show.
  double error = 0;
  double least_visible = 0;
  /// As the candidate's files name it, for the advice to measure in pairs.
  std::string harness{};
};

/// What the data says about one figure of a row. Changes are in the metric's own terms and unit.
struct evidence {
  figure statistic = figure::median;
  /// The figure on the baseline side.
  double baseline = 0;
  /// Candidate - baseline.
  double difference = 0;
  /// For `difference`, at the row's confidence; absent when the data gives no bound.
  std::optional<interval> bounds;
  /// The same at the `joint_level`. A row without it rules out no slowdown in the first line.
  std::optional<interval> joint_bounds;
  std::optional<double> p_value;
  /// After allowing for the suite's other tests.
  double adjusted_p = 1;
  /// What the interval and the p-value do not show. decide.hpp lists what each code withholds.
  std::vector<note> doubts;
  precision precise;
  detail::reasoning reasoning;

  /// Relative; absent when the baseline is zero.
  [[nodiscard]] std::optional<double> change() const {
    return baseline == 0 ? std::nullopt : std::optional(difference / std::abs(baseline));
  }
  [[nodiscard]] bool is_significant(double alpha) const {
    return adjusted_p <= alpha && bounds && (bounds->low > 0 || bounds->high < 0);
  }
  [[nodiscard]] bool is_large(const row_policy& policy) const {
    return difference != 0 && std::abs(difference) >= policy.limit(baseline);
  }
  [[nodiscard]] bool is_within(const row_policy& policy) const {
    const double reach = bounds ? (std::max)(-bounds->low, bounds->high) : 0;
    return bounds && (reach == 0 || reach < policy.limit(baseline));
  }
};

/// For one of `tests` that share the error rate equally (Bonferroni).
inline void set_p_value(evidence& found, double p_value, std::size_t tests) {
  found.p_value = p_value;
  found.adjusted_p = (std::min)(1.0, p_value * static_cast<double>(tests));
  found.reasoning.tests = tests;
}

/// One side of one row.
struct side_view {
  /// The sound runs.
  const std::vector<run>* runs = nullptr;
  /// Where their processes, and the benchmark's other metrics, are found.
  const suite* source = nullptr;
  const benchmark* entry = nullptr;
};

/// A row with sound runs on both sides, and what was learned from them.
struct row_data {
  row* result = nullptr;
  row_policy policy;
  side_view baseline;
  side_view candidate;
  /// Oldest first.
  std::vector<const run*> history;
  /// The first is the typical figure, which alone can show `unchanged`. Any can show a change.
  std::vector<evidence> found;
  /// The probability, on a percentile row.
  std::optional<double> percentile{};

  [[nodiscard]] std::size_t fewest_runs() const {
    return (std::min)(baseline.runs->size(), candidate.runs->size());
  }
};

using row_list = std::vector<row_data*>;

template <class Predicate>
row_list rows_where(const row_list& rows, Predicate wanted) {
  row_list chosen;
  for (row_data* each : rows) {
    if (wanted(*each)) chosen.push_back(each);
  }
  return chosen;
}

inline row_list without_evidence(const row_list& rows) {
  return rows_where(rows, [](const row_data& each) { return each.found.empty(); });
}

/// What the rows of one comparison share.
struct analysis {
  const compare_options& options;
  error_rates rates;
  /// About the comparison as a whole.
  std::vector<note> notes;
  /// Each side ran on one machine of its own, so no number of runs shows how much those differ.
  bool has_two_machines = false;
};

/// A method: it gives evidence to those of the rows that it can judge, and leaves the rest.
using estimator = void (*)(const row_list&, analysis&);

}  // namespace benchjudge::detail
