#include "schedule/measurement.hpp"

#include <benchjudge/compare/compare.hpp>
#include <benchjudge/compare/detail/paired/paired_stop.hpp>
#include <benchjudge/compare/experiment.hpp>
#include <benchjudge/compare/selection.hpp>

#include <algorithm>
#include <chrono>
#include <map>
#include <utility>

#include "process/cores.hpp"
#include "profile/profiler.hpp"
#include "schedule/budget_advice.hpp"
#include "schedule/jobs.hpp"
#include "schedule/opening.hpp"
#include "schedule/progress.hpp"

namespace benchjudge::cli {
namespace {

/// Why the sides are not to take turns on one core; empty if they are.
std::string why_not_to_pin(const run_settings& settings) {
  if (!settings.pins) return "pinning was turned off";
  std::string obstacle = pinning_obstacle();
  if (settings.same_core && !obstacle.empty())
    throw error("--same-core cannot be used: " + obstacle);
  return obstacle.empty() && usable_cores().size() == 1 ? "only one core may be used" : obstacle;
}

/// The loop around the experiment: it has the harness take each pair that the experiment asks for.
class measurement {
 public:
  measurement(const run_settings& settings, const compare_options& options)
      : settings_(settings),
        options_(options),
        budget_(settings.budget),
        why_unpinned_(why_not_to_pin(settings)),
        progress_(settings.budget, settings.shows_progress),
        advice_(settings.budget),
        shell_(settings.timeout),
        sides_(settings, options, shell_),
        jobs_(plan_jobs(sides_.benchmarks(), options)),
        rules_(choose_rules()),
        trial_(start_experiment()),
        notes_(sides_.notes()) {
    go_on_from(jobs_, settings.earlier[1]);
  }

  run_outcome take() {
    progress_.show(0, jobs_, jobs_.size());
    try {
      for (auto round = next_round(); !round.empty(); round = next_round()) measure(round);
      require_baseline();
    } catch (const interruption&) {
      if (!baseline_worked_) throw;
      const auto missed = std::count_if(jobs_.begin(), jobs_.end(),
                                        [](const job& each) { return each.pairs == 0; });
      const std::string remark =
          std::to_string(missed) + " of the benchmarks had not been run yet.";
      if (missed > 0) notes_.push_back(detail::text_note(note_code::input, {}, remark));
    }
    run_outcome outcome = conclude();
    if (settings_.profiles && !was_interrupted())
      explain_regressions(outcome.result, jobs_, sides_, shell_);
    return outcome;
  }

 private:
  [[nodiscard]] double elapsed() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

  [[nodiscard]] bool takes_length() const {
    return sides_[0].takes_length() && sides_[1].takes_length();
  }

  [[nodiscard]] pair_rules choose_rules() const {
    pair_rules rules{why_unpinned_.empty() && !settings_.same_core, settings_.same_core};
    rules.has_layouts = sides_.has_layouts();
    rules.threshold = options_.threshold;
    for (const std::size_t side : {0U, 1U})
      rules.startup += sides_[side].startup().value_or(execution{}).wall_seconds;
    const double share = std::min(tuning::long_pairs_share / static_cast<double>(jobs_.size()),
                                  tuning::long_pair_share);
    if (takes_length()) rules.long_pair_cost = std::min(share * budget_, settings_.timeout / 4);
    return rules;
  }

  [[nodiscard]] experiment start_experiment() const {
    std::vector<std::string> names;
    names.reserve(jobs_.size());
    for (const job& each : jobs_) names.push_back(each.name());
    experiment_options plan;
    plan.compare = options_;
    plan.budget = std::chrono::duration<double>(std::max(budget_ - elapsed(), 0.0));
    plan.rule_out_tail = sides_[0].times_one_call();
    plan.is_enough = settings_.is_enough;
    return {names, plan, settings_.earlier[0], settings_.earlier[1]};
  }

  void fit_budget() {
    const auto has_pair = [](const job& each) { return each.pairs > 0; };
    if (!settings_.fits_budget || !std::all_of(jobs_.begin(), jobs_.end(), has_pair) ||
        std::exchange(is_budget_fitted_, true)) {
      return;
    }
    budget_ = fitted_budget(jobs_, sides_.linking_budget());
    const auto from_experiment = [&](double seconds) {
      return std::chrono::duration<double>(std::max(seconds - opening_time_, 0.0));
    };
    trial_.set_budget(from_experiment(budget_), from_experiment(tuning::longest_run_budget));
    rules_ = choose_rules();
    advice_ = budget_advice(budget_);
    progress_.set_budget(budget_);
    if (settings_.advises) progress_.announce_budget();
  }

  void require_baseline() const {
    if (!baseline_worked_) throw error("the baseline command failed: " + baseline_failure_);
  }

  std::vector<pair_request> next_round() {
    // With no row on either side there is nothing to judge, and so nothing to try again.
    if (jobs_.back().pairs > 0 && !has_rows_) require_baseline();
    if (sides_[0].takes_turns()) return trial_.next_round();
    const std::optional<pair_request> one = trial_.next();
    return one ? std::vector{*one} : std::vector<pair_request>{};
  }

  [[nodiscard]] pair_order order_for(const pair_request& asked) const {
    const job& wanted = jobs_[asked.subject];
    const bool may_repeat =
        sides_[0].takes_repetitions(wanted.name()) && sides_[1].takes_repetitions(wanted.name());
    pair_order order = wanted.planner.plan(asked, rules_, may_repeat);
    order.asked = wanted.asked;
    return order;
  }

  void measure(const std::vector<pair_request>& round) {
    // A process has one length and one layout.
    std::map<std::pair<std::optional<std::size_t>, pair_kind>, std::vector<pair_request>> groups;
    for (const pair_request& asked : round) {
      const pair_order order = order_for(asked);
      // Without layouts, a control can share a process with the usual pairs.
      const bool is_usual = order.kind == pair_kind::control && !order.layout;
      groups[{order.layout, is_usual ? pair_kind::usual : order.kind}].push_back(asked);
    }
    bool has_served_usual = false;
    for (const auto& [key, requests] : groups) {
      // Jobs that are a layout ahead wait for the others, so that a round stays one process a side.
      if (key.second != pair_kind::usual || !std::exchange(has_served_usual, true)) serve(requests);
    }
    fit_budget();
    // No budget clears a row at a threshold of zero.
    if (settings_.advises && options_.threshold > 0 && is_budget_fitted_ == settings_.fits_budget) {
      if (const auto larger = advice_.consider(elapsed(), jobs_, trial_))
        progress_.advise(*larger, jobs_.size());
    }
    progress_.show(elapsed(), jobs_, trial_.undecided());
  }

  void serve(const std::vector<pair_request>& requests) {
    std::vector<pair_order> orders;
    orders.reserve(requests.size());
    for (const pair_request& each : requests) orders.push_back(order_for(each));
    sides_.install(orders.front().layout);
    const double before = elapsed();
    std::vector<readings> taken = sides_.take(orders);
    const double seconds = (elapsed() - before) / static_cast<double>(orders.size());
    for (std::size_t i = 0; i < orders.size(); ++i) {
      pair_order& order = orders[i];
      pair_planner& planner = jobs_[requests[i].subject].planner;
      if (order.timeout && has_failed(taken[i])) unpin_if_to_blame(planner, order, taken[i]);
      planner.add(order, taken[i], seconds, rules_);
      // Once a job is unpinned, such pairs are its usual ones.
      if (order.kind == pair_kind::control && !planner.why_unpinned().empty()) {
        order.kind = pair_kind::usual;
      }
      keep(requests[i], order, taken[i]);
      if (order.at_once) take_solos_if_due(requests[i], order, taken[i]);
    }
  }

  /// A first pinned pair has failed. That is no failure if it recurs pinned, and only then.
  void unpin_if_to_blame(pair_planner& planner, pair_order& order, readings& taken) {
    const auto timed_out = [](const auto& side) { return side && side->ran.timed_out; };
    const bool hung = timed_out(taken[0]) || timed_out(taken[1]);
    if (!hung && !has_failed(sides_.take({order}).front())) return;
    order.kind = pair_kind::control;
    order.core.reset();
    order.timeout.reset();
    taken = sides_.take({order}).front();
    if (!has_failed(taken)) planner.unpin(hung ? "hangs on one core" : "fails on one core");
  }

  void keep(const pair_request& asked, const pair_order& order, const readings& taken) {
    job& measured = jobs_[asked.subject];
    ++measured.pairs;
    for (const std::size_t side : {0U, 1U}) {
      if (!taken[side]) continue;
      add_reader_notes(notes_, *taken[side]);
      for (const benchmark& each : taken[side]->results.benchmarks()) {
        measured.results[side].emplace(each.name, each.metrics.front().measured);
      }
    }
    both<suite> runs;
    for (const std::size_t side : {0U, 1U}) {
      if (!taken[side]) continue;
      runs[side] =
          paired_runs(*taken[side], order, settings_.sides[side].label, measured.expected(side));
    }
    trial_.add(asked, runs[0], runs[1], order.at_once ? pairing::same_core : pairing::adjacent);
    has_rows_ = has_rows_ || !runs[0].benchmarks().empty();
    if (!taken[0]) return;
    baseline_worked_ = baseline_worked_ || !taken[0]->results.benchmarks().empty();
    if (!taken[0]->ran.failure.empty()) baseline_failure_ = taken[0]->ran.failure;
  }

  /// A sign of unfitness for a shared core may be noise, so it is checked again, ever more rarely.
  void take_solos_if_due(const pair_request& asked, const pair_order& shared,
                         const readings& taken) {
    if (!taken[0] || !taken[1] || has_failed(taken)) return;
    const bool has_waited = most_waiting(taken[0]->ran, sides_[0].startup()) > 0 ||
                            most_waiting(taken[1]->ran, sides_[1].startup()) > 0;
    if (shared.kind == pair_kind::lengthened && has_waited) {
      // Twice, since other load can imitate waiting.
      for (int i = 0; i < 2; ++i) take_solo(asked, shared, shared.length);
    }
    const std::size_t pairs = asked.number + 1;
    const bool is_power_of_two = (pairs & (pairs - 1)) == 0;
    if (pairs == 1 ||
        (is_power_of_two && detail::has_note(asked.doubts, note_code::unfit_for_same_core))) {
      take_solo(asked, shared, tuning::short_run);
    }
  }

  void take_solo(const pair_request& asked, const pair_order& shared, double length) {
    pair_order alone{shared.asked, shared.number, shared.candidate_first, pair_kind::solo};
    alone.length = length;
    alone.layout = shared.layout;
    const readings taken = sides_.take({alone}).front();
    both<suite> runs;
    for (const std::size_t side : {0U, 1U}) {
      const std::string& label = settings_.sides[side].label;
      runs[side] =
          taken[side]->ran.failure.empty()
              ? solo_runs(*taken[side], alone, label, sides_[side].startup())
              : paired_runs(*taken[side], shared, label, jobs_[asked.subject].expected(side));
    }
    trial_.add(asked, runs[0], runs[1], pairing::none);
  }

  [[nodiscard]] note how_pairs_were_taken() const {
    if (settings_.same_core) return detail::text_note(note_code::pairs_taken, "same_core");
    if (!rules_.pins) return detail::text_note(note_code::pairs_taken, "unpinned", why_unpinned_);
    const bool any_pinned = std::any_of(jobs_.begin(), jobs_.end(), [](const job& each) {
      return each.planner.why_unpinned().empty();
    });
    return detail::text_note(note_code::pairs_taken, any_pinned ? "pinned" : "unpinned",
                             unpinned_jobs(jobs_));
  }

  run_outcome conclude() {
    run_outcome outcome{trial_.baseline(), trial_.candidate(), {}};
    if (!was_interrupted()) {
      const comparison judged = compare(outcome.baseline, outcome.candidate, options_);
      if (trial_.undecided() > 0 &&
          std::any_of(judged.rows.begin(), judged.rows.end(), detail::needs_more_pairs)) {
        notes_.push_back(detail::value_note(note_code::budget_spent, budget_));
      }
      const std::optional<note> brief = short_runs_note(jobs_, judged);
      if (brief && takes_length()) notes_.push_back(*brief);
      const bool has_change =
          judged.count(verdict::regression) + judged.count(verdict::improvement) > 0;
      if (const auto& doubt = sides_.layout_note(); doubt && has_change) notes_.push_back(*doubt);
    }
    notes_.push_back(how_pairs_were_taken());
    // Asked last, since a signal may also come after the final pair.
    if (shell_.is_interrupted()) notes_.push_back(detail::text_note(note_code::interrupted));
    for (note& each : notes_) outcome.candidate.add_note(std::move(each));
    outcome.result = compare(outcome.baseline, outcome.candidate, options_);

    // A benchmark that the filters left out is in no result, but a pattern for it is no mistake.
    std::vector<std::string> listed = sides_.benchmarks()[0];
    const std::vector<std::string> added = sides_.benchmarks()[1];
    listed.insert(listed.end(), added.begin(), added.end());
    const auto is_mistaken = [&](const note& each) {
      compare_options only;
      only.filters = {each.subject};
      return each.code == note_code::unused_pattern &&
             std::any_of(listed.begin(), listed.end(),
                         [&](const std::string& name) { return is_selected(name, only); });
    };
    std::vector<note>& notes = outcome.result.notes;
    notes.erase(std::remove_if(notes.begin(), notes.end(), is_mistaken), notes.end());
    return outcome;
  }

  const run_settings& settings_;
  const compare_options& options_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  double budget_;
  bool is_budget_fitted_ = false;
  std::string why_unpinned_;
  progress progress_;
  budget_advice advice_;
  launcher shell_;
  open_sides sides_;
  std::vector<job> jobs_;
  pair_rules rules_;
  double opening_time_ = elapsed();
  experiment trial_;
  std::vector<note> notes_;
  bool has_rows_ = false;
  bool baseline_worked_ = false;
  std::string baseline_failure_ = "none of the listed benchmarks could be run";
};

}  // namespace

run_outcome run_commands(const run_settings& settings, const compare_options& options) {
  try {
    try {
      return measurement(settings, options).take();
    } catch (const layout_failure& failed) {
      run_settings again = settings;
      again.layout_obstacle = failed.what();
      return measurement(again, options).take();
    }
  } catch (const interruption&) {
    throw error("interrupted before the first pair of runs had finished");
  }
}

}  // namespace benchjudge::cli
