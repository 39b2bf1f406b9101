#pragma once

#include <benchjudge/compare/detail/paired/paired_tail.hpp>
#include <benchjudge/compare/result.hpp>

// When live measuring may stop. The tests are valid whenever it does; this rule only spends the
// time where the verdict could still change.
namespace benchjudge::detail {

/// A change counts as settled only once its whole interval is beyond the threshold.
inline bool is_settled(const row& judged) {
  const auto& range = judged.interval;
  const bool beyond = range && (range->low >= judged.threshold || range->high <= -judged.threshold);
  const bool within = range && range->low > -judged.threshold && range->high < judged.threshold;
  switch (judged.verdict) {
    case verdict::regression:
    case verdict::improvement:
      return beyond || !range;
    case verdict::inconclusive:
      return (judged.reasoning.used == method::none &&
              !has_note(judged.notes, note_code::too_few_samples)) ||
             has_note(judged.notes, note_code::unknown_direction) ||
             (within && has_note(judged.notes, note_code::unfit_for_same_core) &&
              !has_note(judged.notes, note_code::long_runs_differ));
    default:
      return true;
  }
}

/// Whether it is open for want of pairs, and not for a cause that no budget would remove.
inline bool needs_more_pairs(const row& judged) {
  return judged.verdict == verdict::inconclusive && !is_settled(judged) &&
         !has_note(judged.notes, note_code::near_threshold);
}

/// Whether it looks like a regression, which more pairs would settle.
inline bool may_yet_regress(const row& judged) {
  return needs_more_pairs(judged) &&
         worsening(judged.measured.better, judged.change.value_or(0)) >= judged.threshold;
}

/// A budget that is too small for all rows should still show the regressions, so an open row that
/// looks slower gets more of the time.
inline double share_of_time(const row& judged) {
  const double loss = worsening(judged.measured.better, judged.change.value_or(0));
  const bool looks_slower = loss >= tuning::suspect_share * judged.threshold ||
                            has_note(judged.notes, note_code::long_runs_differ);
  return judged.verdict == verdict::inconclusive && looks_slower ? tuning::slowdown_priority : 1;
}

/// Where `times` are of only a few calls each, good news also waits until a tail is ruled out.
inline bool is_settled(const row& judged, const paired_values& times, double confidence) {
  const bool good_news =
      judged.verdict == verdict::unchanged || judged.verdict == verdict::improvement;
  return is_settled(judged) &&
         (!good_news || times.size() == 0 ||
          tail_is_ruled_out(count_tails(times), judged.threshold, 1 - confidence));
}

}  // namespace benchjudge::detail
