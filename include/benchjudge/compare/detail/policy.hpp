#pragma once

#include <benchjudge/compare/options.hpp>
#include <benchjudge/core/detail/pattern.hpp>

#include <algorithm>
#include <cmath>
#include <optional>
#include <string_view>
#include <vector>

// The options as they apply to one row.
namespace benchjudge::detail {

struct row_policy {
  double threshold = 0;
  double absolute_floor = 0;
  std::optional<double> absolute_budget;
  direction better = direction::lower_is_better;

  /// The smallest difference that matters, in the metric's unit.
  [[nodiscard]] double limit(double baseline) const {
    const double raised = (std::max)(threshold * std::abs(baseline), absolute_floor);
    return absolute_budget ? (std::min)(raised, *absolute_budget) : raised;
  }

  [[nodiscard]] double relative_limit(double baseline) const {
    if (baseline == 0 || (absolute_floor == 0 && !absolute_budget)) return threshold;
    return limit(baseline) / std::abs(baseline);
  }

  [[nodiscard]] double worsening(double difference) const {
    return detail::worsening(better, difference);
  }
  [[nodiscard]] double worst_of(const interval& bounds) const {
    return better == direction::higher_is_better ? -bounds.low : bounds.high;
  }
};

inline bool covers(std::string_view pattern, std::string_view benchmark, const row& named) {
  return matches_row(pattern, benchmark, named.name, named.measured.name);
}

/// The row has its name and its metric, with any direction that was given for all.
inline row_policy policy_for(std::string_view benchmark, const row& named,
                             const compare_options& options) {
  const metric& measured = named.measured;
  row_policy policy{options.threshold, options.absolute_floor, options.absolute_budget,
                    measured.better};
  for (const rule& each : options.rules) {
    if (!covers(each.pattern, benchmark, named)) continue;
    policy.threshold = each.threshold.value_or(policy.threshold);
    policy.absolute_floor = each.absolute_floor.value_or(policy.absolute_floor);
    if (each.absolute_budget) policy.absolute_budget = each.absolute_budget;
    policy.better = each.better.value_or(policy.better);
  }
  if (measured.unit != "s") {
    policy.absolute_floor = 0;
    policy.absolute_budget.reset();
  }
  return policy;
}

/// Returns whether a slowdown is within the cap of the last acceptance that matches, and notes it.
/// One from zero has no `size`, and is within no cap.
inline bool accept_slowdown(std::vector<note>& notes, std::string_view benchmark, const row& named,
                            std::optional<double> size, const compare_options& options) {
  const acceptance* found = nullptr;
  for (const acceptance& each : options.accepted) {
    if (covers(each.pattern, benchmark, named)) found = &each;
  }
  if (found == nullptr) return false;
  const bool within_cap = size && *size <= found->cap;
  notes.push_back(value_note(within_cap ? note_code::accepted : note_code::over_cap, found->cap));
  notes.back().detail = found->reason;
  return within_cap;
}

}  // namespace benchjudge::detail
