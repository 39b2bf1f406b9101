#pragma once

#include <benchjudge/compare/experiment.hpp>
#include <benchjudge/compare/options.hpp>
#include <benchjudge/compare/result.hpp>

#include <cstddef>
#include <functional>
#include <string>
#include <utility>

// What a search asks to have measured. Commits are positions, from 0 for GOOD to the last for BAD.
namespace benchjudge::cli {

/// Trials of different purposes never share a pair.
enum class purpose { ends, step, confirmation, other_benchmarks };

/// One paired experiment between two commits.
struct trial {
  cli::purpose purpose = cli::purpose::ends;
  std::size_t baseline = 0;
  std::size_t candidate = 0;
  compare_options options;
  /// The measuring may stop once this holds, before the experiment is settled.
  std::function<bool(const comparison&)> is_enough{};
};

/// By the tests that stopped the measuring. `compare` also uses some that allow only one look.
inline comparison judge_pairs(const trial& wanted, suite baseline, suite candidate) {
  experiment_options options;
  options.compare = wanted.options;
  return experiment({}, options, std::move(baseline), std::move(candidate)).result();
}

struct trial_outcome {
  /// Of all the pairs that the trial has had.
  comparison judged;
  /// Why the candidate cannot be measured; empty when it can.
  std::string obstacle{};
  /// Spent measuring in this call.
  double seconds = 0;
  bool interrupted = false;
};

/// Takes the measurements: live, or from recordings.
class trial_runner {
 public:
  trial_runner() = default;
  trial_runner(const trial_runner&) = delete;
  trial_runner& operator=(const trial_runner&) = delete;
  virtual ~trial_runner() = default;

  /// What the trial has had so far, in this search or one that was cut short. It measures nothing.
  virtual trial_outcome recall(const trial& wanted) = 0;
  /// Adds pairs until the trial is settled, has enough, or has taken `seconds`.
  virtual trial_outcome measure(const trial& wanted, double seconds) = 0;
};

}  // namespace benchjudge::cli
