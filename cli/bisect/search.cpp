#include "bisect/search.hpp"

#include <algorithm>
#include <iterator>
#include <set>
#include <utility>

#include "bisect/slowdown.hpp"

namespace benchjudge::cli {
namespace {

bool all_are_decided(const comparison& judged) { return judged.count(verdict::inconclusive) == 0; }

bool any_may_be_slower(const comparison& judged) {
  return std::any_of(judged.rows.begin(), judged.rows.end(), may_be_slower);
}

/// Why a trial that has results says nothing of the benchmark; empty when it does.
std::string obstacle_in(const trial_outcome& outcome, const row* part) {
  if (!outcome.obstacle.empty() || outcome.judged.rows.empty()) return outcome.obstacle;
  if (part == nullptr || part->verdict == verdict::removed) return "it lacks the benchmark";
  return part->verdict == verdict::failed && !has_timed_out(*part) ? "the benchmark fails" : "";
}

class bisection {
 public:
  bisection(trial_runner& runner, const search_settings& settings)
      : runner_(runner), settings_(settings), seconds_left_(settings.budget) {
    result_.slow = settings.commits - 1;
  }

  search_result run() && {
    if (compare_ends()) {
      const slowdown target(result_.slower.front());
      if (narrow(target)) confirm(target);
    }
    if (result_.is_gain) {
      for (row& each : result_.slower) each = reversed(std::move(each));
    }
    return std::move(result_);
  }

 private:
  [[nodiscard]] bool may_measure() const {
    return seconds_left_ > 0 && result_.conclusion != conclusion::interrupted;
  }

  trial_outcome measure(const trial& wanted, double budget_share = 1) {
    trial_outcome outcome =
        runner_.measure(wanted, std::min(budget_share * settings_.budget, seconds_left_));
    seconds_left_ -= outcome.seconds;
    if (outcome.interrupted) result_.conclusion = conclusion::interrupted;
    return outcome;
  }

  /// Returns whether there is a slowdown to follow, whose size is known well enough.
  bool compare_ends() {
    trial suite{purpose::ends, 0, result_.slow, settings_.options};
    suite.is_enough = [](const comparison& judged) {
      return !regressions_of(judged).empty() && all_are_decided(judged);
    };
    if (regressions_of(runner_.recall(suite).judged).empty())
      measure(suite, tuning::suite_budget_share);
    suite.is_enough = [](const comparison& judged) {
      return !regressions_of(judged).empty() || !any_may_be_slower(judged);
    };
    for (;;) {
      result_.ends = runner_.recall(suite).judged;
      std::vector<row>& slower = result_.slower = regressions_of(result_.ends);
      result_.is_gain = slower.empty() && !any_may_be_slower(result_.ends) &&
                        result_.ends.count(verdict::improvement) > 0 &&
                        result_.ends.count(verdict::failed) == 0;
      if (result_.is_gain) {
        comparison turned = result_.ends;
        for (row& each : turned.rows) each = reversed(std::move(each));
        slower = regressions_of(turned);
      }
      if (result_.conclusion == conclusion::interrupted) return false;
      if (!slower.empty() && is_clear(slower.front())) return true;
      if (slower.empty() && !any_may_be_slower(result_.ends)) break;
      if (!may_measure()) return false;
      measure(slower.empty() ? suite : sizing_trial(slowdown(slower.front())));
    }
    result_.conclusion = conclusion::no_slowdown;
    result_.cleared = result_.slow;
    return false;
  }

  /// More pairs of the ends, for one benchmark.
  [[nodiscard]] trial sizing_trial(const slowdown& target) const {
    return {purpose::ends, 0, result_.slow,
            target.options_for(tuning::slow_share, settings_.options),
            [name = target.whole().name](const comparison& judged) {
              const row* part = row_named(judged, name);
              return part != nullptr && is_clear(*part);
            }};
  }

  /// The middle of the longest stretch of untried commits. Broken ones come in runs, and this
  /// leaves a run sooner than trying their neighbours would.
  [[nodiscard]] std::optional<std::size_t> next_commit() const {
    std::optional<std::size_t> next;
    std::size_t longest = 1;
    std::size_t start = result_.cleared;
    for (std::size_t end = start + 1; end <= result_.slow; ++end) {
      if (end < result_.slow && skipped_.count(end) == 0) continue;
      if (end - start > longest) {
        longest = end - start;
        next = start + longest / 2;
      }
      start = end;
    }
    return next;
  }

  /// Measures until the change lies above or below `share` of the slowdown. Absent if the time ends
  /// first.
  std::optional<search_step> decide(const slowdown& target, trial wanted, double share) {
    const auto is_slow = [&](const row* part, bool is_final) -> std::optional<bool> {
      const interval_position placed =
          part != nullptr ? target.place(*part, share, is_final) : interval_position::undecided;
      if (placed == interval_position::undecided) return std::nullopt;
      if (placed != interval_position::near_it) return placed == interval_position::above;
      // A step may then go by its estimate, since each half holds a part of the slowdown. Blame
      // needs proof.
      if (target.share_of(*part) < share) return false;
      return wanted.purpose == purpose::step ? std::optional(true) : std::nullopt;
    };
    wanted.options = target.options_for(share, settings_.options);
    wanted.is_enough = [&](const comparison& judged) {
      return is_slow(row_named(judged, target.whole().name), false).has_value();
    };

    trial_outcome outcome = runner_.recall(wanted);
    for (bool is_final = false;; is_final = may_measure()) {
      const row* part = row_named(outcome.judged, target.whole().name);
      if (std::string obstacle = obstacle_in(outcome, part); !obstacle.empty()) {
        return search_step{wanted.candidate, std::nullopt, std::move(obstacle)};
      }
      if (const std::optional<bool> side = is_slow(part, is_final)) {
        return search_step{wanted.candidate, *part, {}, *side};
      }
      if (!may_measure()) return std::nullopt;
      outcome = measure(wanted);
    }
  }

  /// Returns whether every commit that could be tried has been placed. Each is measured against
  /// GOOD, so that the steps' errors do not add up.
  bool narrow(const slowdown& target) {
    settings_.on_progress(result_);
    double bar = tuning::slow_share;
    while (const std::optional<std::size_t> commit = next_commit()) {
      std::optional<search_step> step = decide(target, {purpose::step, 0, *commit, {}}, bar);
      if (!step) return false;
      if (step->measured) {
        // Between two culprits many commits lie at the bar, and chance must not part them.
        if (bar == tuning::slow_share &&
            target.place(*step->measured, bar, false) == interval_position::near_it) {
          bar = (bar + (step->is_slow ? 0 : 1)) / 2;
        }
        (step->is_slow ? result_.slow : result_.cleared) = *commit;
      } else {
        skipped_.insert(*commit);
      }
      result_.steps.push_back(std::move(*step));
      settings_.on_progress(result_);
    }
    return true;
  }

  void confirm(const slowdown& target) {
    const double share =
        std::clamp(target.threshold_share(), tuning::least_culprit_share, tuning::slow_share);
    const std::optional<search_step> step =
        decide(target, {purpose::confirmation, result_.cleared, result_.slow, {}}, share);
    if (!step || result_.conclusion == conclusion::interrupted) return;
    if (!step->is_slow || !step->measured) return widen(target);
    result_.confirmed = {result_.is_gain ? reversed(*step->measured) : *step->measured};
    confirm_others();
    const bool is_alone = result_.slow == result_.cleared + 1;
    result_.conclusion = is_alone ? conclusion::found : conclusion::unbuildable;
  }

  /// Benchmarks that are slower at BAD need not all have the same cause.
  void confirm_others() {
    std::set<std::string> names;
    trial wanted{purpose::other_benchmarks, result_.cleared, result_.slow, settings_.options,
                 all_are_decided};
    wanted.options.filters.clear();
    for (auto each = result_.slower.begin() + 1; each != result_.slower.end(); ++each) {
      names.insert(each->name);
      wanted.options.filters.push_back(benchmark_of(*each));
    }
    if (names.empty() || !may_measure()) return;
    const std::vector<row> rows = measure(wanted, tuning::suite_budget_share).judged.rows;
    std::copy_if(rows.begin(), rows.end(), std::back_inserter(result_.confirmed),
                 [&](const row& each) { return names.count(each.name) > 0; });
  }

  /// After a failed confirmation, only the commits that were at an end's level stay ruled out.
  void widen(const slowdown& target) {
    std::size_t cleared = 0;
    std::size_t slow = settings_.commits - 1;
    for (const search_step& each : result_.steps) {
      if (!each.measured) continue;
      const double share = target.share_of(*each.measured);
      if (share < tuning::end_margin) cleared = each.commit;
      if (share > 1 - tuning::end_margin) slow = each.commit;
    }
    const bool has_slope = cleared != result_.cleared || slow != result_.slow;
    result_.conclusion = has_slope ? conclusion::gradual : conclusion::unconfirmed;
    result_.cleared = has_slope ? cleared : 0;
    result_.slow = has_slope ? slow : settings_.commits - 1;
  }

  trial_runner& runner_;
  const search_settings& settings_;
  double seconds_left_;
  std::set<std::size_t> skipped_;
  search_result result_;
};

}  // namespace

search_result find_culprit(trial_runner& runner, const search_settings& settings) {
  return bisection(runner, settings).run();
}

}  // namespace benchjudge::cli
