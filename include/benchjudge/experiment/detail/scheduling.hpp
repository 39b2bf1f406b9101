#pragma once

#include <benchjudge/compare/detail/paired/paired_stop.hpp>
#include <benchjudge/compare/experiment.hpp>

#include <algorithm>
#include <utility>

// The part of an experiment that chooses what to measure next, and when to stop.
namespace benchjudge {
inline namespace BENCHJUDGE_MODE {

BENCHJUDGE_HEAVY std::vector<std::size_t> experiment::choose(bool whole_round) const {
  // Bounds the memory that a generous budget, or a clock that stopped, could take.
  constexpr std::size_t most_pairs = 1'000'000;
  std::vector<std::size_t> chosen;
  // Fewer pairs of processes give no verdict, so a spent budget would let a plain slowdown pass.
  std::vector<std::size_t> owed;
  bool round_fits = true;
  double left = deadline_ - options_.clock();
  const double left_for_suspects = left + overtime_;
  for (std::size_t i = 0; i < subjects_.size(); ++i) {
    const subject& each = subjects_[i];
    if (each.settled || each.pairs >= most_pairs) continue;
    if (each.pairs == 0 && !whole_round) return {i};
    const bool looks_slower = each.share > 1 && each.baseline_samples.samples.empty();
    const double seconds =
        each.seconds / static_cast<double>((std::max)(each.pairs, std::size_t{1}));
    const bool is_owed = each.pairs == 0 ||
                         (looks_slower && each.pairs < detail::tuning::enough_runs) ||
                         (each.is_suspect && overtime_ > 0 && seconds < left_for_suspects);
    if (whole_round) {
      if (is_owed) owed.push_back(i);
      round_fits = round_fits && seconds < left;
      left -= seconds;
      chosen.push_back(i);
    } else if ((is_owed || seconds < left) &&
               (chosen.empty() || each.seconds_charged < subjects_[chosen[0]].seconds_charged)) {
      chosen.assign(1, i);
    }
  }
  return round_fits ? chosen : owed;
}

BENCHJUDGE_HEAVY std::vector<pair_request> experiment::ask(bool whole_round) {
  std::vector<std::size_t> chosen = choose(whole_round);
  bool looks = chosen.empty();
  for (const std::size_t i : chosen)
    looks = looks || subjects_[i].pairs >= subjects_[i].pairs_at_next_look;
  if (looks) {
    result();
    chosen = choose(whole_round);
  }
  std::vector<pair_request> requests(chosen.size());
  for (std::size_t i = 0; i < chosen.size(); ++i) {
    subject& each = subjects_[chosen[i]];
    each.order.start_round();
    requests[i] = {chosen[i], each.pairs, each.order[0] == 1, std::exchange(each.doubts, {})};
  }
  asked_at_ = options_.clock();
  asked_for_ = (std::max)(chosen.size(), std::size_t{1});
  return requests;
}

BENCHJUDGE_HEAVY std::optional<pair_request> experiment::next() {
  std::vector<pair_request> one = ask(false);
  return one.empty() ? std::nullopt : std::optional(std::move(one[0]));
}

BENCHJUDGE_HEAVY std::vector<pair_request> experiment::next_round() { return ask(true); }

BENCHJUDGE_HEAVY std::vector<pair_request> experiment::next_group(
    const std::function<bool(const std::vector<pair_request>&, const pair_request&)>& may_join) {
  std::vector<pair_request> group = ask(false);
  for (std::size_t step = 1; !group.empty() && step < subjects_.size(); ++step) {
    const std::size_t index = (group[0].subject + step) % subjects_.size();
    subject& other = subjects_[index];
    if (other.settled) continue;
    pair_request offered{index, other.pairs, group[0].candidate_first, other.doubts};
    if (!may_join(group, offered)) continue;
    other.doubts.clear();
    group.push_back(std::move(offered));
    asked_for_ = group.size();
  }
  return group;
}

BENCHJUDGE_HEAVY void experiment::set_budget(std::chrono::duration<double> budget,
                                             std::chrono::duration<double> for_suspects) {
  detail::require_amount(budget.count(), "budget");
  deadline_ += (budget - std::exchange(options_.budget, budget)).count();
  overtime_ = (for_suspects - budget).count();
}

BENCHJUDGE_HEAVY experiment::subject& experiment::charge(const pair_request& asked) {
  if (asked.subject >= subjects_.size()) detail::fail("the request is not this experiment's");
  subject& measured = subjects_[asked.subject];
  const double now = options_.clock();
  const double seconds = (now - asked_at_) / static_cast<double>(asked_for_);
  if (asked_for_ == 1) asked_at_ = now;
  measured.seconds += seconds;
  measured.seconds_charged += seconds / measured.share;
  return measured;
}

BENCHJUDGE_HEAVY std::size_t experiment::undecided() const {
  return static_cast<std::size_t>(std::count_if(subjects_.begin(), subjects_.end(),
                                                [](const subject& each) { return !each.settled; }));
}

BENCHJUDGE_HEAVY void experiment::review(subject& reviewed, const row& judged) const {
  const bool by_process = reviewed.baseline_samples.samples.empty() && options_.rule_out_tail;
  detail::paired_values calls{
      by_process ? judged.reasoning.baseline_figures : reviewed.baseline_samples.samples,
      by_process ? judged.reasoning.candidate_figures : reviewed.candidate_samples.samples};
  // Slow calls are no concern of a count, and a percentile has judged them.
  if (judged.measured.exact || judged.statistic == figure::percentile) calls.baseline.clear();
  // A baseline that failed at its first start is tried until most of its runs could have worked.
  const bool is_retried = judged.verdict == verdict::inconclusive && reviewed.pairs < 3;
  if (!is_retried && detail::is_settled(judged, calls, options_.compare.confidence)) return;
  const double of_other_rows = reviewed.settled ? 0 : reviewed.share;
  reviewed.share = (std::max)(of_other_rows, detail::share_of_time(judged));
  reviewed.settled = false;
  reviewed.is_suspect = reviewed.is_suspect || detail::may_yet_regress(judged);
  for (note each : judged.notes) reviewed.doubts.push_back(std::move(each));
}

BENCHJUDGE_HEAVY comparison experiment::result() {
  for (subject& each : subjects_) {
    each.settled = each.pairs > 0;
    each.is_suspect = false;
    each.doubts.clear();
    // Looks come further and further apart, so that they cost little beside the pairs.
    const std::size_t step = each.baseline_samples.samples.empty() ? 16 : 4;
    each.pairs_at_next_look = each.pairs + (std::max)(each.pairs / step, std::size_t{1});
  }
  comparison judged = judge_pairs();
  if (options_.is_enough && options_.is_enough(judged)) {
    for (subject& each : subjects_) each.settled = true;
  }
  if (undecided() > 0 && choose(true).empty() &&
      std::any_of(judged.rows.begin(), judged.rows.end(), detail::needs_more_pairs)) {
    judged.notes.push_back(detail::value_note(note_code::budget_spent, options_.budget.count()));
  }
  return judged;
}

}  // namespace BENCHJUDGE_MODE
}  // namespace benchjudge
