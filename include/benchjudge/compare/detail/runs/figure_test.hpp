#pragma once

#include <benchjudge/compare/detail/runs/row_costs.hpp>
#include <benchjudge/stats/corrections.hpp>
#include <benchjudge/stats/detail/t_test.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <iterator>
#include <map>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

// What the methods for unpaired runs test: the change in the cost of one figure of one row.
namespace benchjudge::detail {

/// Keeps a test defined when every run gave the very same figure.
inline constexpr double least_variance = 1e-24;

struct figure_test : figure_costs {
  row_data* owner = nullptr;
  /// It is of the mean of all runs, so that none is set aside as disturbed.
  bool of_all_runs = false;
  /// How many figures of the row are tested.
  double siblings = 1;
  /// The baseline's cost, and the candidate's less that: positive is worse.
  double level = 0;
  double change = 0;
  double error = 0;
  double degrees = 1;
  /// How far the machine itself may have moved between the sides.
  double drift = 0;
  /// The suite's whole common change, and the largest excursion of one run in past results.
  double common = 0;
  double excursion = 0;
  /// The suite's common change is too small to matter, so it cannot make a row's matter either.
  bool drift_is_small = true;
  double p_value = 1;
  /// After allowing for the row's other figures and other tests, and then for the other rows.
  double row_p = 1;
  double adjusted_p = 1;
  /// The least change that this data could have shown, and the runs a side that would show this.
  double least_visible = 0;
  std::size_t runs_to_show = 0;
  detail::reasoning reasoning;

  /// The part of the change that drift could have caused.
  [[nodiscard]] double drift_within() const {
    return std::clamp(drift, (std::min)(change, 0.0), (std::max)(change, 0.0));
  }
  [[nodiscard]] double beyond_drift() const { return std::abs(change - drift_within()); }

  /// A change of cost in the metric's unit.
  [[nodiscard]] double in_unit(double some_change) const {
    return scale.slope(scale.value(level)) * scale.relative(some_change);
  }
  [[nodiscard]] bool matters(double some_change) const {
    const double baseline_value = scale.value(level);
    const double difference = std::abs(scale.slope(baseline_value) * scale.relative(some_change));
    return difference > 0 && difference >= owner->policy.limit(baseline_value);
  }
  /// Whether the change would be under the threshold without a small drift.
  [[nodiscard]] bool needs_drift_to_matter() const {
    return drift_is_small && matters(change) && !matters(change - drift_within());
  }

  /// The row's threshold as a change of cost, were its baseline to cost `from`.
  [[nodiscard]] double limit_from(double from) const {
    const double value = scale.value(from);
    const double share = owner->policy.limit(value) / scale.slope(value);
    return scale.linear_size ? share : std::log1p(share);
  }
  [[nodiscard]] double limit() const { return limit_from(level); }
};

/// The tests of one row, the typical figure first.
using row_tests = std::vector<figure_test>;
/// Tests that can inform one another: those of one figure of one metric, across the suite.
using peer_group = std::vector<figure_test*>;

inline std::vector<row_tests> tests_of(const row_list& rows) {
  std::vector<row_tests> all;
  for (row_data* each : rows) {
    std::vector<figure_costs> figures = costs_of_row(*each);
    row_tests& tests = all.emplace_back(figures.size());
    for (std::size_t i = 0; i < tests.size(); ++i) {
      static_cast<figure_costs&>(tests[i]) = std::move(figures[i]);
      tests[i].owner = each;
      tests[i].siblings = static_cast<double>(tests.size());
    }
  }
  return all;
}

/// Takes out the rows that have too few runs to measure their own noise, and returns them.
inline std::vector<row_tests> take_few_runs(std::vector<row_tests>& rows) {
  const auto few = std::stable_partition(rows.begin(), rows.end(), [](const row_tests& each) {
    return each.front().fewest_runs() >= tuning::enough_runs;
  });
  std::vector<row_tests> taken(std::make_move_iterator(few), std::make_move_iterator(rows.end()));
  rows.erase(few, rows.end());
  return taken;
}

inline auto peer_groups(std::vector<row_tests>& rows) {
  std::map<std::tuple<std::string, figure, bool, std::size_t>, peer_group> groups;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (figure_test& each : rows[i]) {
      // A row that is not on the log scale has no noise in common with any other.
      const std::size_t apart = each.scale.linear_size ? i + 1 : 0;
      groups[{each.owner->result->measured.name, each.statistic, each.of_all_runs, apart}]
          .push_back(&each);
    }
  }
  return groups;
}

/// One number of each test, in rising order.
template <class Number>
std::vector<double> across(const peer_group& peers, Number number_of) {
  std::vector<double> numbers(peers.size());
  for (std::size_t i = 0; i < peers.size(); ++i) numbers[i] = number_of(*peers[i]);
  return sorted(std::move(numbers));
}

/// Benjamini and Hochberg's rule, on each row's least p-value among the figures that moved enough.
/// With nothing changed, its chance of any alarm is alpha. Where more than `most_share` of the rows
/// are significant, it is Bonferroni's rule.
inline void correct_for_suite(std::vector<row_tests>& rows, const error_rates& rates,
                              double most_share = 1) {
  std::vector<double> least(rates.rows, 1);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (const figure_test& each : rows[i]) {
      if (each.matters(each.change) && !each.needs_drift_to_matter()) {
        least[i] = (std::min)(least[i], each.row_p);
      }
    }
  }
  double found = 0;
  for (const double adjusted : benjamini_hochberg(least)) found += adjusted < rates.alpha ? 1 : 0;
  const auto count = static_cast<double>(rates.rows);
  const double factor = found > 0 && found <= most_share * count ? count / found : count;
  for (row_tests& tests : rows) {
    for (figure_test& each : tests) each.adjusted_p = (std::min)(1.0, each.row_p * factor);
  }
}

}  // namespace benchjudge::detail
