#pragma once

#include <benchjudge/compare/evidence.hpp>
#include <benchjudge/core/summary.hpp>
#include <benchjudge/stats/radix_sort.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

// Reduces each run to a few figures, on a scale where larger is worse and gaps are relative.
namespace benchjudge::detail {

/// From this many runs a side, noise is measured rather than borrowed.
inline constexpr std::size_t enough_runs = 3;

/// Logarithms, unless a value is zero or negative; then shares of the row's size.
struct cost_scale {
  double sign = 1;
  std::optional<double> linear_size;

  [[nodiscard]] double cost(double value) const {
    return sign * (linear_size ? value / *linear_size : std::log(value));
  }
  [[nodiscard]] double value(double cost) const {
    return linear_size ? sign * cost * *linear_size : std::exp(sign * cost);
  }
  /// The difference in the metric's unit that a gap of cost makes.
  [[nodiscard]] double difference(double from_cost, double gap) const {
    constexpr double widest = 300;  // Keeps a hopeless interval finite.
    if (linear_size) return sign * gap * *linear_size;
    return value(from_cost) * std::expm1(sign * std::clamp(gap, -widest, widest));
  }
  [[nodiscard]] double relative(double gap) const {
    return linear_size ? sign * gap : difference(0, gap);
  }
};

struct run_figures {
  std::optional<double> fastest;
  std::optional<double> median;
  /// Without the worst sample, where that and the count are known.
  std::optional<double> mean;
  /// With it.
  std::optional<double> raw_mean;
  /// The sampling variances of the median and the mean, where the run tells them.
  double median_variance = 0;
  double mean_variance = 0;
};

inline run_figures figures_of_samples(const std::vector<double>& samples, double sign) {
  std::vector<double> ordered = samples;
  radix_sort(ordered);
  const auto count = static_cast<double>(ordered.size());
  run_figures figures;
  figures.median = quantile_of_sorted(ordered, 0.5);
  // The interquartile range is 1.349 deviations, and a median's error 1.253 times a mean's.
  const double spread = quantile_of_sorted(ordered, 0.75) - quantile_of_sorted(ordered, 0.25);
  figures.median_variance = std::pow(spread * 1.253 / 1.349, 2) / count;
  if (sign < 0) std::reverse(ordered.begin(), ordered.end());
  figures.fastest = ordered.front();
  figures.raw_mean = mean_of(ordered);
  if (ordered.size() > 2) ordered.pop_back();
  figures.mean = mean_of(ordered);
  figures.mean_variance = variance_of(ordered) / count;
  return figures;
}

inline run_figures figures_of_report(const reported_summary& given, double sign) {
  run_figures figures;
  figures.median = given.median;
  figures.mean = given.mean;
  figures.raw_mean = given.mean;
  const auto count = static_cast<double>(given.count.value_or(0));
  double squares = std::pow(given.deviation.value_or(0), 2) * (count - 1);
  const std::optional<double>& worst = sign > 0 ? given.max : given.min;
  if (given.mean && worst && count > 2) {
    const double rest = (count * *given.mean - *worst) / (count - 1);
    if (rest > 0) {
      figures.mean = rest;
      squares -= (*worst - *given.mean) * (*worst - rest);
    }
  }
  if (count > 1 && squares > 0) figures.mean_variance = squares / (count - 1) / count;
  figures.median_variance = figures.mean_variance;
  return figures;
}

inline run_figures figures_of_run(const run& each, double sign) {
  return each.samples.empty() ? figures_of_report(each.reported, sign)
                              : figures_of_samples(each.samples, sign);
}

/// One stall is noise, but a worst sample counts as far as every run of the side repeats it.
inline void restore_recurring_worst(std::vector<run_figures>& runs) {
  std::optional<double> least;
  for (const run_figures& each : runs) {
    const double share = each.mean.value_or(0) > 0 ? *each.raw_mean / *each.mean - 1 : 0;
    if (!least || std::abs(share) < std::abs(*least)) least = share;
  }
  for (run_figures& each : runs) {
    if (each.mean) *each.mean *= 1 + least.value_or(0);
  }
}

/// One figure of every run of a row, as costs.
struct figure_costs {
  figure statistic = figure::median;
  /// Each in rising order.
  std::vector<double> baseline;
  std::vector<double> candidate;
  /// The same with every stall left in, to tell how common stalls are.
  std::vector<double> raw_baseline;
  std::vector<double> raw_candidate;
  /// Oldest first.
  std::vector<double> history;
  /// What the scatter within runs, and the timer's tick, add to the variance of the sides' gap.
  double sampling_variance = 0;
  double tick_variance = 0;
};

struct row_costs {
  cost_scale scale;
  /// The typical figure first.
  std::vector<figure_costs> figures;
};

/// The largest tick that divides all the values, when at least half of them repeat; else 0.
inline double timer_tick(std::vector<double> values) {
  const std::size_t count = values.size();
  radix_sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
  if (2 * values.size() > count || count < 3) return 0;
  double tick = 0;
  for (const double value : values) {
    // Euclid's algorithm, to the precision that printed timings have.
    for (double rest = std::abs(value); rest > 1e-7 * std::abs(value);) {
      tick = std::exchange(rest, std::abs(std::remainder(tick, rest)));
    }
  }
  return tick;
}

/// Turns runs into `row_costs`, keeping the figures that every run of both sides has.
class cost_builder {
 public:
  explicit cost_builder(const contest& data) {
    costs_.scale.sign = data.policy.worsening(1);
    for (const run& each : *data.baseline.runs) baseline_.push_back(read(each));
    for (const run& each : *data.candidate.runs) candidate_.push_back(read(each));
    for (const run* each : data.history) history_.push_back(figures_of_run(*each, sign()));
    if (data.fewest_runs() >= enough_runs) {
      for (auto* side : {&baseline_, &candidate_, &history_}) restore_recurring_worst(*side);
    }
    if (!all_positive_) costs_.scale.linear_size = largest_ > 0 ? largest_ : 1;
    tick_ = timer_tick(std::move(values_));
    add(figure::median, &run_figures::median, &run_figures::median_variance);
    if (!costs_.figures.empty() && !has_many_values_) return;
    add(figure::fastest, &run_figures::fastest, &run_figures::median_variance);
    add(figure::mean, &run_figures::mean, &run_figures::mean_variance);
    if (costs_.figures.empty()) {
      // One side gives only medians, and the other only means.
      for (auto* side : {&baseline_, &candidate_}) {
        for (run_figures& each : *side) each.mean = each.mean ? each.mean : each.median;
      }
      add(figure::mean, &run_figures::mean, &run_figures::mean_variance);
    }
  }

  [[nodiscard]] row_costs take() { return std::move(costs_); }

 private:
  using figure_field = std::optional<double> run_figures::*;

  [[nodiscard]] double sign() const { return costs_.scale.sign; }

  run_figures read(const run& each) {
    const run_figures figures = figures_of_run(each, sign());
    values_.insert(values_.end(), each.samples.begin(), each.samples.end());
    has_many_values_ = has_many_values_ || (figures.mean && figures.mean != figures.median);
    for (const auto& value : {figures.fastest, figures.median, figures.mean}) {
      if (!value) continue;
      all_positive_ = all_positive_ && *value > 0;
      largest_ = (std::max)(largest_, std::abs(*value));
    }
    return figures;
  }

  /// A variance in the metric's unit, as one of costs.
  [[nodiscard]] double cost_variance(double variance, double around) const {
    return variance / std::pow(costs_.scale.linear_size.value_or(around), 2);
  }

  void add(figure statistic, figure_field field, double run_figures::*variance) {
    figure_costs added;
    added.statistic = statistic;
    const auto take_side = [&](const std::vector<run_figures>& runs, std::vector<double>& costs,
                               std::vector<double>& raw_costs) {
      std::vector<double> variances;
      for (const run_figures& each : runs) {
        if (!(each.*field)) return false;
        costs.push_back(costs_.scale.cost(*(each.*field)));
        const bool is_mean = statistic == figure::mean && each.raw_mean > 0;
        raw_costs.push_back(is_mean ? costs_.scale.cost(*each.raw_mean) : costs.back());
        variances.push_back(cost_variance(each.*variance, *(each.*field)));
      }
      std::sort(costs.begin(), costs.end());
      std::sort(raw_costs.begin(), raw_costs.end());
      added.sampling_variance += median_of(std::move(variances)) / static_cast<double>(runs.size());
      return true;
    };
    if (!take_side(baseline_, added.baseline, added.raw_baseline) ||
        !take_side(candidate_, added.candidate, added.raw_candidate))
      return;
    for (const run_figures& each : history_) {
      if (each.*field && (costs_.scale.linear_size || *(each.*field) > 0)) {
        added.history.push_back(costs_.scale.cost(*(each.*field)));
      }
    }
    // Half a tick does not average out over runs. In a mean of unequal samples it does.
    if (statistic != figure::mean) {
      const double around = costs_.scale.value(added.baseline.front());
      added.tick_variance = cost_variance(tick_ * tick_ / 4, around);
    }
    costs_.figures.push_back(std::move(added));
  }

  std::vector<run_figures> baseline_;
  std::vector<run_figures> candidate_;
  std::vector<run_figures> history_;
  std::vector<double> values_;
  double largest_ = 0;
  double tick_ = 0;
  bool all_positive_ = true;
  bool has_many_values_ = false;
  row_costs costs_;
};

}  // namespace benchjudge::detail
