#pragma once

#include <benchjudge/compare/detail/runs_needed.hpp>

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

// The only place where a verdict is given or withheld.
namespace benchjudge::detail {

struct doubt_rule {
  /// `good_news` is `unchanged` and `improvement`, by any figure. The rest concern one figure.
  enum { nothing, change, unchanged, good_news, everything } withholds;
  /// When the row shows the doubt as a note.
  enum { if_decisive, if_open, always } shown;
};

inline doubt_rule rule_for(note_code doubt) {
  switch (doubt) {
    case note_code::unsettled_tail:
      return {doubt_rule::good_news, doubt_rule::if_decisive};
    case note_code::long_runs_differ:
      return {doubt_rule::good_news, doubt_rule::always};
    case note_code::needs_samples:
      return {doubt_rule::unchanged, doubt_rule::if_decisive};
    case note_code::unfit_for_same_core:
      return {doubt_rule::unchanged, doubt_rule::always};
    case note_code::unknown_direction:
      return {doubt_rule::change, doubt_rule::if_decisive};
    case note_code::within_drift:
    case note_code::possible_stall:
      return {doubt_rule::change, doubt_rule::if_open};
    case note_code::timer_resolution:
    case note_code::too_few_samples:
      return {doubt_rule::everything, doubt_rule::if_open};
    default:
      return {doubt_rule::nothing, doubt_rule::always};
  }
}

inline bool withholds(const note& doubt, verdict claimed, bool same_figure,
                      const row_policy& policy) {
  const auto kind = rule_for(doubt.code).withholds;
  if (kind == doubt_rule::good_news) {
    // Its value is what the change may really be, and a clear gain leaves `improvement` standing.
    const double gain = -policy.worsening(doubt.value.value_or(0));
    return claimed == verdict::unchanged ||
           (claimed == verdict::improvement && gain <= tuning::clear_gain_share * policy.threshold);
  }
  const auto opposed = claimed == verdict::unchanged ? doubt_rule::unchanged : doubt_rule::change;
  return same_figure && (kind == opposed || kind == doubt_rule::everything);
}

/// Adds the doubts that apply whichever method was used.
inline void add_plain_doubts(std::vector<evidence>& found, const row& target,
                             const row_policy& policy, const error_rates& rates) {
  for (evidence& each : found) {
    if (policy.better == direction::unknown) {
      each.doubts.push_back(text_note(note_code::unknown_direction, target.measured.name));
    }
    if (each.statistic == figure::mean && &each != found.data() && each.is_large(policy) &&
        policy.worsening(each.difference) > 0) {
      each.doubts.push_back(count_note(note_code::unsettled_tail,
                                       runs_needed(each, policy, rates).count, each.change()));
    }
  }
}

struct ruling {
  benchjudge::verdict verdict = benchjudge::verdict::inconclusive;
  const evidence* shown = nullptr;
  /// The doubts without which there would have been a verdict.
  std::vector<note> decisive;
};

/// What one figure would have the verdict be, were there no doubts.
inline verdict claim_by(const evidence& found, bool is_typical, const row_policy& policy,
                        double alpha) {
  if (found.is_large(policy) && found.is_significant(alpha)) {
    return policy.worsening(found.difference) > 0 ? verdict::regression : verdict::improvement;
  }
  return is_typical && found.is_within(policy) ? verdict::unchanged : verdict::inconclusive;
}

/// A regression in any figure outranks an improvement in another, and both outrank `unchanged`.
/// The row shows the first figure that moved, unless the tail moved much further.
inline ruling rule_on(const std::vector<evidence>& found, const row_policy& policy, double alpha) {
  const auto claim_of = [&](const evidence& each) {
    return claim_by(each, &each == found.data(), policy, alpha);
  };
  verdict claimed = verdict::inconclusive;
  for (const evidence& each : found) claimed = (std::min)(claimed, claim_of(each));
  ruling made{verdict::inconclusive, found.data(), {}};
  for (const evidence& each : found) {
    if (claimed == verdict::inconclusive || claim_of(each) != claimed) continue;
    const std::size_t earlier = made.decisive.size();
    for (const evidence& other : found) {
      for (note doubt : other.doubts) {
        if (withholds(doubt, claimed, &other == &each, policy))
          made.decisive.push_back(std::move(doubt));
      }
    }
    if (made.decisive.size() > earlier) continue;
    const bool outweighs = each.statistic != figure::fastest &&
                           std::abs(each.change().value_or(0)) >
                               tuning::tail_lead * std::abs(made.shown->change().value_or(0));
    if (made.verdict != claimed || outweighs) made.shown = &each;
    made.verdict = claimed;
  }
  return made;
}

/// Says why an open row is open: by the doubts in its way, or else by the data that it lacks.
inline void add_reasons(row& target, const ruling& made, const evidence& typical,
                        const note& advice) {
  const bool is_open = made.verdict == verdict::inconclusive;
  bool lacks_data = is_open && made.decisive.empty();
  const auto add = [&](note each) {
    if (!has_note(target.notes, each.code)) target.notes.push_back(std::move(each));
  };
  if (is_open) std::for_each(made.decisive.begin(), made.decisive.end(), add);
  for (const note& doubt : typical.doubts) {
    const auto shown = rule_for(doubt.code).shown;
    if (shown == doubt_rule::always || (shown == doubt_rule::if_open && is_open)) add(doubt);
    if (shown == doubt_rule::if_open) lacks_data = false;
  }
  if (lacks_data) add(advice);
}

inline void show_evidence(row& target, const evidence& shown, const evidence& typical) {
  target.statistic = shown.statistic;
  target.absolute_change = shown.difference;
  target.absolute_interval = shown.bounds;
  target.change = shown.change();
  target.p_value = shown.p_value;
  target.reasoning = shown.reasoning;
  if (shown.p_value) target.reasoning.adjusted_p_value = shown.adjusted_p;
  const double size = std::abs(shown.baseline);
  if (size == 0) {
    if (shown.difference != 0) target.notes.push_back(text_note(note_code::zero_baseline));
    return;
  }
  if (shown.bounds) target.interval = interval{shown.bounds->low / size, shown.bounds->high / size};
  if (&shown != &typical && shown.statistic != figure::fastest && typical.baseline != 0 &&
      tuning::tail_lead * typical.change().value_or(0) / target.change.value_or(1) < 1) {
    target.notes.push_back(value_note(note_code::tail, typical.change()));
  }
}

/// The typical figure's joint bound, moved as far as the doubts say that the change may really be.
/// Doubts that withhold `unchanged` and name no size leave no bound.
inline std::optional<double> largest_slowdown(const row& shown, const std::vector<evidence>& found,
                                              const row_policy& policy) {
  const evidence& typical = found.front();
  if (!typical.joint_bounds || policy.better == direction::unknown) return std::nullopt;
  if (typical.baseline == 0) {
    return shown.verdict == verdict::unchanged && policy.worst_of(*typical.joint_bounds) <= 0
               ? std::optional(0.0)
               : std::nullopt;
  }
  double passed_over = 0;
  for (const evidence& each : found) {
    for (const note& doubt : each.doubts) {
      if (!withholds(doubt, verdict::unchanged, &each == &typical, policy)) continue;
      if (rule_for(doubt.code).withholds != doubt_rule::good_news || !doubt.value) return {};
      passed_over =
          (std::max)(passed_over, policy.worsening(*doubt.value - typical.change().value_or(0)));
    }
  }
  double worst = policy.worst_of(*typical.joint_bounds) / std::abs(typical.baseline) + passed_over;
  if (shown.interval) worst = (std::max)(worst, policy.worst_of(*shown.interval));
  if (policy.better == direction::lower_is_better) return worst;
  return worst < 1 ? std::optional(worst / (1 - worst)) : std::nullopt;
}

/// Writes the verdict into the row, with the figures behind it. No evidence leaves it open.
inline void decide(row& target, std::vector<evidence> found, const row_policy& policy,
                   const error_rates& rates) {
  if (found.empty()) return;
  add_plain_doubts(found, target, policy, rates);
  const ruling made = rule_on(found, policy, rates.alpha);
  target.verdict = made.verdict;
  target.threshold = policy.relative_limit(made.shown->baseline);
  show_evidence(target, *made.shown, found.front());
  add_reasons(target, made, found.front(), runs_needed(found.front(), policy, rates));
  target.largest_slowdown = largest_slowdown(target, found, policy);
  reasoning& why = target.reasoning;
  if (const std::optional<interval>& joint = made.shown->joint_bounds) {
    why.stands_out =
        -policy.worst_of({-joint->high, -joint->low}) > policy.limit(made.shown->baseline);
  }
  why.beyond_noise = made.shown->is_significant(rates.alpha);
  for (const evidence& each : found) {
    if (!each.is_significant(rates.alpha)) continue;
    why.worst_change = (std::max)(why.worst_change, policy.worsening(each.change().value_or(0)));
  }
}

/// Rules on a row that is on one side only, or failed. Returns whether it is one.
inline bool decide_untimed(row& target, bool in_baseline, bool in_candidate) {
  const bool failed = std::any_of(target.notes.begin(), target.notes.end(), [](const note& each) {
    return each.code == note_code::wrong_output ||
           (each.code == note_code::harness_error && each.subject == "candidate");
  });
  if (!in_baseline) target.verdict = verdict::added;
  if (!in_candidate) target.verdict = verdict::removed;
  if (failed) target.verdict = verdict::failed;
  return target.verdict != verdict::inconclusive;
}

}  // namespace benchjudge::detail
