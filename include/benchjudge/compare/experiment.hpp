#pragma once

#include <benchjudge/compare/options.hpp>
#include <benchjudge/core/detail/mode.hpp>
#include <benchjudge/core/detail/option_time.hpp>
#include <benchjudge/core/suite.hpp>
#include <benchjudge/experiment/detail/balanced_order.hpp>

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace benchjudge {

struct experiment_options {
  compare_options compare;
  /// From the experiment's construction. Every subject gets one pair even if that takes longer,
  /// and three if it looks slower in pairs of processes.
  detail::option_time budget = std::chrono::seconds(60);
  /// For pairs of processes that time one call each: good news waits until slow calls that recur
  /// are ruled out, which takes about 200 pairs. Pairs of samples always wait for that.
  bool rule_out_tail = false;
  /// For the order within pairs.
  std::uint64_t seed = 0;
  /// Gives the time in seconds, in place of the steady clock.
  std::function<double()> clock;
  /// Of the code whose samples this process takes. Unoptimised code gets a note.
  std::optional<bool> optimized = BENCHJUDGE_DETAIL_OPTIMIZED;
  /// Asked whenever the pairs are judged. True ends the experiment, decided or not.
  std::function<bool(const comparison&)> is_enough{};
  /// Each four samples in a row are taken at the four offsets of a block, as in a race.
  bool samples_in_blocks = false;
};

/// One pair to measure.
struct pair_request {
  /// An index into the experiment's names.
  std::size_t subject = 0;
  /// How many pairs it has had.
  std::size_t number = 0;
  /// Random and balanced. The error rates hold only if the sides are measured in this order.
  bool candidate_first = false;
  /// Why its rows are still open, if they have been judged since its last pair.
  std::vector<note> doubts;
};

inline namespace BENCHJUDGE_MODE {

/// Takes measurements in pairs, says what to measure next and when to stop, and judges them.
/// `race` and `benchjudge run` are loops around it, and examples/experiment.cpp is another.
class experiment {
 public:
  /// Each name is a subject: whatever one measurement covers.
  BENCHJUDGE_HEAVY experiment(std::vector<std::string> names, experiment_options options);
  /// Goes on from the pairs of processes of an earlier experiment.
  BENCHJUDGE_HEAVY experiment(std::vector<std::string> names, experiment_options options,
                              suite baseline, suite candidate);

  /// The undecided subject that has had the least of its share of the time. Empty when it is time
  /// to stop.
  BENCHJUDGE_HEAVY std::optional<pair_request> next();
  /// The same for a harness that measures all the undecided subjects in one go.
  BENCHJUDGE_HEAVY std::vector<pair_request> next_round();
  /// The same for a harness that measures a few subjects more cheaply together: what `next` gives,
  /// and each other undecided subject that `may_join` accepts. All have one order of the sides.
  BENCHJUDGE_HEAVY std::vector<pair_request> next_group(
      const std::function<bool(const std::vector<pair_request>& group,
                               const pair_request& offered)>& may_join);

  /// Replaces the budget, once the cost of the pairs is known. A subject that looks like a
  /// regression goes on for as long as `for_suspects`. Both count from the construction.
  BENCHJUDGE_HEAVY void set_budget(std::chrono::duration<double> budget,
                                   std::chrono::duration<double> for_suspects);

  /// Two samples taken in this process: seconds per call, each timed over so many calls.
  BENCHJUDGE_HEAVY void add(const pair_request& asked, double baseline, double candidate,
                            std::size_t calls = 1);
  /// Another metric of that pair, per call. It gets a row if `compare.metrics` chooses it.
  BENCHJUDGE_HEAVY void add(const pair_request& asked, const metric& measured, double baseline,
                            double candidate, std::size_t calls = 1);
  /// Makes the subject's samples `failed`, as for a wrong output.
  BENCHJUDGE_HEAVY void fail(const pair_request& asked, std::string cause);
  /// What two processes measured, in any number of benchmarks; empty for a side that has none.
  /// With `pairing::none` the runs are kept beside the pairs.
  BENCHJUDGE_HEAVY void add(const pair_request& asked, const suite& baseline,
                            const suite& candidate, pairing how = pairing::adjacent);

  /// The verdicts so far, by the tests that hold however often one asks. `compare` gives the same
  /// for the two sides below, and can also call a plain change on too few pairs for these tests.
  BENCHJUDGE_HEAVY comparison result();
  [[nodiscard]] BENCHJUDGE_HEAVY suite baseline() const;
  [[nodiscard]] BENCHJUDGE_HEAVY suite candidate() const;
  /// The subjects that needed more pairs when they were last judged.
  [[nodiscard]] BENCHJUDGE_HEAVY std::size_t undecided() const;

 private:
  struct subject {
    detail::balanced_order order;
    run baseline_samples;
    run candidate_samples;
    /// Further metrics of those samples, each with a run of the baseline and one of the candidate.
    std::vector<series> others;
    std::size_t pairs = 0;
    std::size_t pairs_at_next_look = 1;
    double seconds = 0;
    /// Its claim to the next pair; the lowest wins.
    double seconds_charged = 0;
    /// Of the time, against a subject that has not been judged yet.
    double share = 1;
    bool settled = false;
    bool is_suspect = false;
    std::vector<note> doubts;
  };

  [[nodiscard]] BENCHJUDGE_HEAVY std::vector<std::size_t> choose(bool whole_round) const;
  BENCHJUDGE_HEAVY std::vector<pair_request> ask(bool whole_round);
  BENCHJUDGE_HEAVY subject& charge(const pair_request& asked);
  BENCHJUDGE_HEAVY void review(subject& reviewed, const row& judged) const;
  BENCHJUDGE_HEAVY comparison judge_pairs();
  [[nodiscard]] BENCHJUDGE_HEAVY suite with_samples(suite side, bool is_candidate) const;

  std::vector<std::string> names_;
  experiment_options options_;
  std::vector<subject> subjects_;
  suite baseline_;
  suite candidate_;
  /// By the name of a benchmark that its pairs of processes have held.
  std::map<std::string, std::size_t> subject_of_;
  /// Tells this experiment's pairs from those of the process's others.
  std::size_t number_ = 0;
  double deadline_ = 0;
  /// How much longer suspects may go on.
  double overtime_ = 0;
  double asked_at_ = 0;
  std::size_t asked_for_ = 1;
};

}  // namespace BENCHJUDGE_MODE
}  // namespace benchjudge

#ifndef BENCHJUDGE_COMPILED
#include <benchjudge/experiment/detail/pairs.hpp>
#include <benchjudge/experiment/detail/scheduling.hpp>
#endif
