#include "bisect/slowdown.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>
#include <utility>

#include "process/launcher.hpp"

namespace benchjudge::cli {
namespace {

/// A rate may fall to nothing.
double log_ratio(double change) { return std::log(std::max(1 + change, 1e-9)); }

/// The log ratio that a regression has at least; infinite for a cost that was zero.
double least_size(const row& regressed) {
  if (!regressed.change) return std::numeric_limits<double>::infinity();
  const interval bounds =
      regressed.interval.value_or(interval{*regressed.change, *regressed.change});
  return std::min(std::abs(log_ratio(bounds.low)), std::abs(log_ratio(bounds.high)));
}

}  // namespace

slowdown::slowdown(row whole) : whole_(std::move(whole)) {}

double slowdown::share_of(double change) const {
  return whole_.change ? log_ratio(change) / log_ratio(*whole_.change) : 0;
}

double slowdown::share_of(const row& part) const {
  if (has_timed_out(part) || has_timed_out(whole_)) return has_timed_out(part) ? 1 : 0;
  if (part.change && whole_.change) return share_of(*part.change);
  return part.verdict == verdict::regression ? 1 : 0;
}

double slowdown::threshold_share() const {
  return share_of(std::copysign(whole_.threshold, whole_.change.value_or(0)));
}

bool slowdown::exceeds(const row& part) const {
  if (!part.interval || !whole_.change) return false;
  return std::max(std::abs(log_ratio(part.interval->low)),
                  std::abs(log_ratio(part.interval->high))) < least_size(whole_);
}

compare_options slowdown::options_for(double share, compare_options users) const {
  users.filters = {benchmark_of(whole_)};
  users.better = whole_.measured.better;
  if (!whole_.change) return users;
  users.threshold = std::abs(std::expm1(share * log_ratio(*whole_.change)));
  users.absolute_floor = 0;
  users.absolute_budget.reset();
  users.rules.clear();
  return users;
}

interval_position slowdown::place(const row& part, double share, bool is_final) const {
  if (has_timed_out(part)) return interval_position::above;
  if (has_timed_out(whole_)) return interval_position::below;
  const bool regressed = part.verdict == verdict::regression;
  const bool cleared = part.verdict == verdict::unchanged || part.verdict == verdict::improvement;
  if (cleared && is_final) return interval_position::below;
  if (!part.interval || !whole_.change)
    return regressed ? interval_position::above : interval_position::undecided;

  const auto [least, most] =
      std::minmax({share_of(part.interval->low), share_of(part.interval->high)});
  if (regressed && least > share) return interval_position::above;
  // An unmoved median says nothing of a slowdown that lies in the tail.
  if (part.statistic != whole_.statistic) return interval_position::undecided;
  if (most < share) return interval_position::below;
  const bool is_near = least > share / 2 && most < (share + 1) / 2;
  return is_near ? interval_position::near_it : interval_position::undecided;
}

bool has_timed_out(const row& judged) {
  return std::any_of(judged.notes.begin(), judged.notes.end(), [](const note& each) {
    return each.code == note_code::harness_error && each.subject == "candidate" &&
           each.detail.rfind(time_out_words, 0) == 0;
  });
}

row reversed(row judged) {
  direction& better = judged.measured.better;
  better = better == direction::higher_is_better ? direction::lower_is_better
                                                 : direction::higher_is_better;
  if (judged.verdict == verdict::regression) {
    judged.verdict = verdict::improvement;
  } else if (judged.verdict == verdict::improvement) {
    judged.verdict = verdict::regression;
  }
  return judged;
}

bool is_clear(const row& regressed) {
  if (has_timed_out(regressed)) return true;
  return regressed.verdict == verdict::regression &&
         2 * least_size(regressed) > std::abs(log_ratio(regressed.change.value_or(0)));
}

std::vector<row> regressions_of(const comparison& judged) {
  std::vector<row> slower;
  std::copy_if(
      judged.rows.begin(), judged.rows.end(), std::back_inserter(slower),
      [](const row& each) { return each.verdict == verdict::regression || has_timed_out(each); });
  std::stable_sort(slower.begin(), slower.end(), [](const row& a, const row& b) {
    return std::pair(is_clear(a), least_size(a)) > std::pair(is_clear(b), least_size(b));
  });
  return slower;
}

bool may_be_slower(const row& judged) {
  const direction better = judged.measured.better;
  const bool is_cost = better == direction::lower_is_better;
  if (!is_cost && better != direction::higher_is_better) return false;
  if (judged.verdict != verdict::inconclusive || !judged.change) return false;
  return !judged.interval || (is_cost ? *judged.change : -*judged.change) >= judged.threshold;
}

const row* row_named(const comparison& judged, const std::string& name) {
  const auto found = std::find_if(judged.rows.begin(), judged.rows.end(),
                                  [&](const row& each) { return each.name == name; });
  return found == judged.rows.end() ? nullptr : &*found;
}

std::string benchmark_of(const row& judged) {
  return judged.name.substr(0, judged.name.rfind(" [" + judged.measured.name + "]"));
}

}  // namespace benchjudge::cli
