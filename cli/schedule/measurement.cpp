#include "schedule/measurement.hpp"

#include <benchjudge/compare/compare.hpp>
#include <benchjudge/compare/experiment.hpp>
#include <benchjudge/compare/selection.hpp>

#include <algorithm>
#include <chrono>
#include <utility>

#include "process/cores.hpp"
#include "schedule/budget_advice.hpp"
#include "schedule/company.hpp"
#include "schedule/driver.hpp"
#include "schedule/executables.hpp"
#include "schedule/jobs.hpp"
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

/// A pair that the experiment asked for, and how it is to be taken.
struct errand {
  pair_request asked;
  pair_order order;
  placement placed = placement::any;
};

/// The loop around the experiment: it has the harness take each pair that the experiment asks for.
class measurement {
 public:
  measurement(const run_settings& settings, const compare_options& options)
      : settings_(settings),
        options_(options),
        why_unpinned_(why_not_to_pin(settings)),
        progress_(settings.budget, settings.shows_progress),
        advice_(settings.budget),
        shell_(settings.timeout),
        harness_(settings.open(settings, shell_, options)),
        jobs_(plan_jobs(*harness_, options)),
        long_pairs_(allow_long_pairs(*harness_, jobs_.size(), settings)),
        trial_(start_experiment()) {
    keep_unpinned(jobs_, settings.earlier[1]);
    if (const auto same = identical_executables_note(settings.sides)) notes_.push_back(*same);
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
      if (missed > 0) notes_.push_back(note_of(note_code::input, {}, remark));
    }
    return conclude();
  }

 private:
  [[nodiscard]] double elapsed() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

  [[nodiscard]] experiment start_experiment() const {
    std::vector<std::string> names;
    names.reserve(jobs_.size());
    for (const job& each : jobs_) names.push_back(each.name());
    experiment_options plan;
    plan.compare = options_;
    plan.budget = std::chrono::duration<double>(std::max(settings_.budget - elapsed(), 0.0));
    plan.rule_out_tail = harness_->times_one_call();
    plan.is_enough = settings_.is_enough;
    return {names, plan, settings_.earlier[0], settings_.earlier[1]};
  }

  void require_baseline() const {
    if (!baseline_worked_) throw error("the baseline command failed: " + baseline_failure_);
  }

  std::vector<pair_request> next_round() {
    // With no row on either side there is nothing to judge, and so nothing to try again.
    if (jobs_.back().pairs > 0 && !has_rows_) require_baseline();
    if (harness_->takes_rounds()) return trial_.next_round();
    std::vector<pair_request> group = trial_.next_group(
        [&](const std::vector<pair_request>& so_far, const pair_request& offered) {
          return may_join(jobs_, *harness_, so_far, offered);
        });
    note_company(jobs_, group);
    return group;
  }

  [[nodiscard]] bool pins_in_turn() const { return why_unpinned_.empty() && !settings_.same_core; }

  errand plan(const pair_request& asked) {
    job& wanted = jobs_[asked.subject];
    wanted.lengths.request(has_doubt(asked, note_code::needs_runs),
                           has_doubt(asked, note_code::long_runs_differ));
    const bool is_long = wanted.lengths.next_is_long();
    errand made{asked,
                {wanted.asked,
                 asked.number,
                 asked.candidate_first,
                 {},
                 wanted.lengths.next_length(),
                 settings_.same_core}};
    if (pins_in_turn()) {
      made.placed = wanted.places.next(is_long, has_doubt(asked, note_code::unpinned_runs_differ));
    }
    if (made.placed == placement::pinned) made.order.patience = wanted.places.patience();
    if (made.placed == placement::pinned || settings_.same_core) {
      // Asked each time, since a container's cores can be taken away.
      const std::vector<int> cores = usable_cores();
      made.order.core = cores[(asked.subject + asked.number) % cores.size()];
    }
    made.order.is_watched = made.placed == placement::control || is_long;
    return made;
  }

  /// A harness that takes a whole round gives all of it one length.
  void measure(const std::vector<pair_request>& round) {
    both<std::vector<errand>> by_length;
    for (const pair_request& asked : round) {
      errand next = plan(asked);
      by_length[next.order.length > short_run ? 1 : 0].push_back(std::move(next));
    }
    for (std::vector<errand>& errands : by_length) {
      if (!errands.empty()) carry_out(errands);
    }
    // No budget clears a row at a threshold of zero.
    if (settings_.advises && options_.threshold > 0) {
      if (const auto larger = advice_.consider(elapsed(), jobs_, trial_))
        progress_.advise(*larger, jobs_.size());
    }
    progress_.show(elapsed(), jobs_, trial_.undecided());
  }

  void carry_out(std::vector<errand>& errands) {
    std::vector<pair_order> orders;
    orders.reserve(errands.size());
    for (const errand& each : errands) orders.push_back(each.order);
    const double before = elapsed();
    std::vector<readings> taken = harness_->take(orders);
    const double seconds = (elapsed() - before) / static_cast<double>(errands.size());
    for (std::size_t i = 0; i < errands.size(); ++i) {
      errand& done = errands[i];
      job& measured = jobs_[done.asked.subject];
      if (done.order.patience && has_failed(taken[i])) unpin_if_to_blame(done, taken[i]);
      measured.lengths.add(seconds, long_pairs_);
      done.placed = measured.places.add(done.placed, taken[i]);
      keep(done, taken[i]);
      if (settings_.same_core) probe_if_due(done.asked, done.order, taken[i]);
    }
  }

  /// A first pinned pair has failed. That is no failure if it recurs pinned, and only then.
  void unpin_if_to_blame(errand& done, readings& taken) {
    const auto timed_out = [](const auto& side) { return side && side->ran.timed_out; };
    const bool hung = timed_out(taken[0]) || timed_out(taken[1]);
    if (!hung && !has_failed(harness_->take({done.order}).front())) return;
    done.order.core.reset();
    done.order.patience.reset();
    taken = harness_->take({done.order}).front();
    done.placed = placement::control;
    if (has_failed(taken)) return;
    done.placed = placement::any;
    jobs_[done.asked.subject].places.unpin(hung ? "hangs on one core" : "fails on one core");
  }

  void keep(const errand& done, const readings& taken) {
    const auto& [asked, order, placed] = done;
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
      runs[side] = paired_runs(*taken[side], order, placed, settings_.sides[side].label,
                               measured.expected(side));
    }
    trial_.add(asked, runs[0], runs[1], order.at_once ? pairing::same_core : pairing::adjacent);
    has_rows_ = has_rows_ || !runs[0].benchmarks().empty();
    if (!taken[0]) return;
    baseline_worked_ = baseline_worked_ || !taken[0]->results.benchmarks().empty();
    if (!taken[0]->ran.failure.empty()) baseline_failure_ = taken[0]->ran.failure;
  }

  /// A sign of unfitness for a shared core may be noise, so it is checked again, ever more rarely.
  void probe_if_due(const pair_request& asked, pair_order order, const readings& taken) {
    if (!taken[0] || !taken[1] || has_failed(taken)) return;
    job& probed = jobs_[asked.subject];
    if (order.length > short_run && has_waited(taken) &&
        !std::exchange(probed.probed_at_length, true)) {
      // Twice, since other load can imitate waiting.
      for (int i = 0; i < 2; ++i) probe_alone(asked, order);
    }
    order.length = short_run;
    const bool is_power_of_two = (probed.pairs & (probed.pairs - 1)) == 0;
    if (probed.pairs == 1 ||
        (is_power_of_two && has_doubt(asked, note_code::unfit_for_same_core))) {
      probe_alone(asked, order);
    }
  }

  [[nodiscard]] bool has_waited(const readings& taken) const {
    const both<std::optional<execution>> startup = harness_->startup();
    return most_waiting(taken[0]->ran, startup[0]) > 0 ||
           most_waiting(taken[1]->ran, startup[1]) > 0;
  }

  void probe_alone(const pair_request& asked, const pair_order& shared) {
    pair_order alone = shared;
    alone.at_once = false;
    alone.is_watched = true;
    alone.core.reset();
    const readings taken = harness_->take({alone}).front();
    both<suite> runs;
    for (const std::size_t side : {0U, 1U}) {
      const std::string& label = settings_.sides[side].label;
      runs[side] = taken[side]->ran.failure.empty()
                       ? solo_runs(*taken[side], alone, label, harness_->startup()[side])
                       : paired_runs(*taken[side], shared, placement::any, label,
                                     jobs_[asked.subject].expected(side));
    }
    trial_.add(asked, runs[0], runs[1], pairing::none);
  }

  [[nodiscard]] note how_pairs_were_taken() const {
    if (settings_.same_core) return note_of(note_code::pairs_taken, "same_core");
    if (!pins_in_turn()) return note_of(note_code::pairs_taken, "unpinned", why_unpinned_);
    const bool any_pinned = std::any_of(jobs_.begin(), jobs_.end(), [](const job& each) {
      return each.places.why_unpinned().empty();
    });
    return note_of(note_code::pairs_taken, any_pinned ? "pinned" : "unpinned",
                   unpinned_jobs(jobs_));
  }

  run_outcome conclude() {
    run_outcome outcome{trial_.baseline(), trial_.candidate(), {}};
    if (!was_interrupted()) {
      const comparison judged = compare(outcome.baseline, outcome.candidate, options_);
      if (trial_.undecided() > 0 && judged.count(verdict::inconclusive) > 0) {
        notes_.emplace_back(note_of(note_code::budget_spent)).value = settings_.budget;
      }
      const std::optional<note> brief = short_runs_note(jobs_, judged);
      if (brief && harness_->takes_length()) notes_.push_back(*brief);
    }
    notes_.push_back(how_pairs_were_taken());
    // Asked last, since a signal may also come after the final pair.
    if (shell_.is_interrupted()) notes_.push_back(note_of(note_code::interrupted));
    for (note& each : notes_) outcome.candidate.add_note(std::move(each));
    outcome.result = compare(outcome.baseline, outcome.candidate, options_);

    // A benchmark that the filters left out is in no result, but a pattern for it is no mistake.
    const std::vector<std::string> listed = listed_benchmarks(*harness_);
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
  std::string why_unpinned_;
  progress progress_;
  budget_advice advice_;
  launcher shell_;
  std::unique_ptr<driver> harness_;
  std::vector<job> jobs_;
  long_pair_allowance long_pairs_;
  experiment trial_;
  std::vector<note> notes_;
  bool has_rows_ = false;
  bool baseline_worked_ = false;
  std::string baseline_failure_ = "none of the listed benchmarks could be run";
};

}  // namespace

run_outcome run_commands(const run_settings& settings, const compare_options& options) {
  try {
    return measurement(settings, options).take();
  } catch (const interruption&) {
    throw error("interrupted before the first pair of runs had finished");
  }
}

}  // namespace benchjudge::cli
