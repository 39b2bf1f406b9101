#pragma once

#include <benchjudge/compare/decide.hpp>
#include <benchjudge/compare/row_costs.hpp>
#include <benchjudge/compare/side_notes.hpp>
#include <benchjudge/stats/distributions.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <map>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

// What the two methods for unpaired runs share: a gap of cost between the sides, the suite's
// drift, and the way from tested gaps to evidence. docs/method.md gives the reasons.
namespace benchjudge::detail {

/// With fewer benchmarks than this, what most of them do says little about the machine.
inline constexpr std::size_t enough_benchmarks = 8;
/// Keeps a test defined when every run gave the very same figure.
inline constexpr double least_variance = 1e-24;

/// Student's t quantiles are slow to compute, and a suite needs only a few.
class critical_values {
 public:
  /// For a two-sided test. The degrees of freedom are rounded down to a quarter.
  double operator()(double alpha, double degrees) {
    const auto [entry, is_new] = known_.try_emplace({alpha, rounded(degrees)}, 0);
    if (is_new) entry->second = -t_quantile(alpha / 2, rounded(degrees));
    return entry->second;
  }

  static double rounded(double degrees) { return std::floor(4 * degrees + 1e-6) / 4; }

 private:
  std::map<std::pair<double, double>, double> known_;
};

inline double two_sided_p(double t, double degrees) {
  return 2 * t_cdf(-std::abs(t), critical_values::rounded(degrees));
}

/// The test of one figure of one row.
struct gap {
  const contest* owner = nullptr;
  const cost_scale* scale = nullptr;
  const figure_costs* costs = nullptr;
  /// How many figures of the row are tested.
  std::size_t siblings = 1;
  double baseline = 0;
  /// Candidate - baseline; positive is worse.
  double size = 0;
  double error = 0;
  double degrees = 1;
  /// The part of `size` that the suite's drift could have caused, with the same sign.
  double drift = 0;
  /// The gap is under the threshold once a drift that is itself under it is taken off.
  bool is_drift = false;
  double p_value = 1;
  /// After allowing for the row's other figures, and then for the other rows.
  double row_p = 1;
  double adjusted_p = 1;
  /// The least gap that this data could have shown, and the runs a side that would show this one.
  double least_visible = 0;
  double runs_to_show = 0;
  detail::reasoning reasoning;

  [[nodiscard]] double beyond_drift() const { return std::abs(size) - std::abs(drift); }

  [[nodiscard]] bool matters(double some_gap) const {
    const double difference = std::abs(scale->difference(baseline, some_gap));
    return difference > 0 && difference >= owner->policy.limit(scale->value(baseline));
  }

  /// The row's threshold as a gap.
  [[nodiscard]] double limit() const {
    const double amount = owner->policy.limit(scale->value(baseline));
    return scale->linear_size ? amount / *scale->linear_size
                              : std::log1p(amount / scale->value(baseline));
  }
};

/// The gaps of a set of rows.
class gap_table {
 public:
  struct entry {
    contest* data = nullptr;
    row_costs costs;
    std::vector<gap> gaps;
  };

  explicit gap_table(const std::vector<contest*>& contests) {
    rows_.reserve(contests.size());  // The gaps point into the entries.
    for (contest* each : contests) {
      entry& added = rows_.emplace_back(entry{each, cost_builder(*each).take(), {}});
      added.gaps.resize(added.costs.figures.size());
      // A row that is not on the log scale has no noise in common with any other.
      const std::size_t apart = added.costs.scale.linear_size ? rows_.size() : 0;
      for (std::size_t i = 0; i < added.gaps.size(); ++i) {
        gap& next = added.gaps[i];
        next.owner = each;
        next.scale = &added.costs.scale;
        next.costs = &added.costs.figures[i];
        next.siblings = added.gaps.size();
        families_[{each->result->measured.name, next.costs->statistic, apart}].push_back(&next);
      }
    }
  }

  gap_table(const gap_table&) = delete;
  gap_table& operator=(const gap_table&) = delete;

  [[nodiscard]] std::vector<entry>& rows() { return rows_; }

  /// Calls `visit` with each set of gaps that can inform one another: one figure of one metric.
  template <class Visit>
  void for_each_family(Visit visit) {
    for (auto& each : families_) visit(each.second);
  }

 private:
  std::vector<entry> rows_;
  std::map<std::tuple<std::string, figure, std::size_t>, std::vector<gap*>> families_;
};

/// The suite's median gap is taken for drift, but never more than a row's threshold of it.
inline void discount_drift(const std::vector<gap*>& family) {
  if (family.size() < enough_benchmarks) return;
  std::vector<double> sizes;
  sizes.reserve(family.size());
  for (const gap* each : family) sizes.push_back(each->size);
  const double common = median_of(std::move(sizes));
  for (gap* each : family) {
    if (common * each->size <= 0) continue;
    const double most = (std::min)(each->limit(), std::abs(each->size));
    each->drift = std::clamp(common, -most, most);
    each->is_drift = !each->matters(common) && each->matters(each->size) &&
                     !each->matters(each->size - each->drift);
  }
}

inline finding finding_of(const gap& tested, const error_rates& rates, critical_values& critical) {
  const cost_scale& scale = *tested.scale;
  const double half_width = critical(rates.alpha, tested.degrees) * tested.error;
  const double low = scale.difference(tested.baseline, tested.size - scale.sign * half_width);
  const double high = scale.difference(tested.baseline, tested.size + scale.sign * half_width);
  finding found;
  found.statistic = tested.costs->statistic;
  found.baseline = scale.value(tested.baseline);
  found.difference = scale.difference(tested.baseline, tested.size);
  found.bounds = interval{low, high};
  found.p_value = tested.p_value;
  found.beyond_noise = tested.adjusted_p < rates.alpha && !tested.is_drift;
  found.reasoning = tested.reasoning;
  for (const double cost : tested.costs->baseline) {
    found.reasoning.baseline_figures.push_back(scale.value(cost));
  }
  for (const double cost : tested.costs->candidate) {
    found.reasoning.candidate_figures.push_back(scale.value(cost));
  }
  found.reasoning.degrees_of_freedom = tested.degrees;
  found.reasoning.drift = scale.relative(tested.drift);
  found.reasoning.tests = rates.rows;
  found.reasoning.adjusted_p_value = tested.adjusted_p;
  return found;
}

/// What would settle a row, supposing that its estimate stays where it is.
inline note settling_note(const gap& typical, const error_rates& rates) {
  const auto runs = static_cast<double>(typical.owner->fewest_runs());
  const double limit = typical.limit();
  const bool is_large = typical.matters(typical.size);
  const double room = is_large ? typical.beyond_drift() : limit - std::abs(typical.size);
  if (!is_large && room < limit / 5 && 2 * typical.error < limit) {
    return text_note(note_code::near_threshold);
  }
  const double level =
      rates.alpha / static_cast<double>(is_large ? rates.rows * typical.siblings : 1);
  const double z = -normal_quantile(level / 2);
  const double target = (std::max)({room, limit / 4, 1e-9});
  // The usual sample size, with Guenther's allowance for an estimated variance.
  double needed = runs * std::pow(z * typical.error / target, 2) + z * z / 4;
  if (is_large) needed = (std::max)(needed, typical.runs_to_show);
  if (typical.reasoning.default_noise) needed = 0;  // The first need is to measure the noise.
  needed = std::clamp(std::ceil(needed), (std::max)(runs + 1, double{enough_runs}), runs + 1e6);
  const double visible =
      (std::max)({typical.least_visible, limit, is_large ? std::abs(typical.size) : 0});
  return count_note(note_code::needs_runs, static_cast<std::size_t>(needed - runs),
                    std::abs(typical.scale->relative(visible)));
}

/// Whether the runs that were trimmed away are too many or too slow to be passed over: half of the
/// candidate's are worse than all of the baseline's, or two are worse by a stall's factor.
inline bool trimmed_runs_tell(const gap& typical) {
  const std::vector<double>& after = typical.costs->candidate;
  const double worst_before = typical.costs->baseline.back();
  return after.size() >= enough_runs &&
         (after[after.size() / 2] - worst_before >= typical.limit() ||
          after[after.size() - 2] - worst_before >= std::log(stall_factor));
}

inline evidence evidence_of(const gap_table::entry& tested, const error_rates& rates,
                            critical_values& critical) {
  const std::vector<gap>& gaps = tested.gaps;
  const gap& typical = gaps.front();
  const row_policy& policy = typical.owner->policy;
  evidence weighed;
  weighed.findings.push_back(finding_of(typical, rates, critical));
  const bool typical_held = lies_within_threshold(weighed.findings.front(), policy);
  const auto leaves_room_for = [&](const gap& other) {
    const double reach = critical(rates.alpha, typical.degrees) * typical.error;
    return (other.size > 0 ? typical.size : -typical.size) + reach >= typical.limit();
  };
  for (std::size_t i = 1; i < gaps.size(); ++i) {
    const gap& other = gaps[i];
    const bool is_mean = other.costs->statistic == figure::mean;
    // The fastest samples only stand in for a median that is too noisy to speak for itself.
    if (!other.matters(other.size) || (!is_mean && !leaves_room_for(other))) continue;
    weighed.findings.push_back(finding_of(other, rates, critical));
    if (is_mean && other.size > 0) {
      weighed.blocks_unchanged = true;
      const double change = other.scale->relative(other.size);
      if (typical_held) weighed.notes.push_back(value_note(note_code::unsettled_tail, change));
    }
  }
  if (typical_held && !weighed.blocks_unchanged && trimmed_runs_tell(typical)) {
    const double whole = mean_of(typical.costs->candidate) - mean_of(typical.costs->baseline);
    weighed.blocks_unchanged = true;
    weighed.notes.push_back(value_note(note_code::unsettled_tail, typical.scale->relative(whole)));
  }
  if (!typical_held && !typical.is_drift) weighed.notes.push_back(settling_note(typical, rates));
  if (typical.is_drift ||
      (typical.matters(typical.size) && 2 * std::abs(typical.drift) > std::abs(typical.size))) {
    weighed.notes.push_back(
        value_note(note_code::within_drift, typical.scale->relative(typical.drift)));
  }
  const double tick = 2 * std::sqrt(typical.costs->tick_variance);
  if (tested.costs.never_varies || (tick > 0 && tick >= typical.limit())) {
    // Times of zero throughout say that the timer saw nothing.
    if (weighed.findings.front().baseline == 0) weighed.blocks_unchanged = true;
    weighed.notes.push_back(text_note(note_code::timer_resolution));
  }
  return weighed;
}

}  // namespace benchjudge::detail
