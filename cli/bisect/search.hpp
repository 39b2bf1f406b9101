#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "bisect/trial.hpp"
#include "tuning.hpp"

// The search for the commit that made a benchmark slower. It knows neither git nor processes.
// 1. The ends are compared on all benchmarks. The search follows the regression that is surely the
//    largest, and first measures it until its interval lies above half of its estimate.
// 2. The middle commit is measured against the good end, so that errors do not add up, until its
//    interval lies above or below half of that slowdown. One whose interval lies between a quarter
//    and three quarters goes by its estimate, since both halves then hold a part. The bar then
//    moves to the middle of the part that is followed, so that chance does not divide the commits
//    between two culprits.
// 3. The last suspect is measured against its parent, in pairs that no step has seen. It is named
//    only if its whole interval lies above the threshold, which is kept between a quarter and a
//    half of the slowdown.
// 4. The other slower benchmarks are measured at the culprit too, since they may have other causes.
namespace benchjudge::cli {

/// What one commit showed against GOOD.
struct search_step {
  std::size_t commit = 0;
  /// Absent, with an obstacle, for a commit that was skipped.
  std::optional<row> measured{};
  std::string obstacle{};
  bool is_slow = false;
};

enum class conclusion {
  found,        ///< One commit is confirmed.
  no_slowdown,  ///< None was shown between the ends.
  unbuildable,  ///< The suspects before the last cannot be built or measured.
  gradual,      ///< The slowdown is spread over commits, and the one tried has too little of it.
  unconfirmed,  ///< Fresh pairs contradict the steps.
  budget,
  interrupted,
};

struct search_result {
  cli::conclusion conclusion = cli::conclusion::budget;
  /// The suspects are the commits after `cleared`, up to and with `slow`.
  std::size_t cleared = 0;
  std::size_t slow = 0;
  comparison ends;
  /// The regressions between the ends. The search follows the first.
  std::vector<row> slower;
  /// There were none, so the search followed an improvement. Then `slower` holds the improvements,
  /// and a commit is "slow" if it has the change.
  bool is_gain = false;
  std::vector<search_step> steps;
  /// From `cleared` to `slow`, in fresh pairs: the benchmark followed, then the others that are
  /// slower. Empty unless the slowdown was confirmed there.
  std::vector<row> confirmed;

  /// Whether more time would take the search further.
  [[nodiscard]] bool can_go_on() const {
    return conclusion == cli::conclusion::budget || conclusion == cli::conclusion::interrupted;
  }
};

struct search_settings {
  /// With both ends.
  std::size_t commits = 2;
  compare_options options{};
  /// Seconds of measuring, in all.
  double budget = tuning::bisect_budget;
  /// Called once the ends are known to differ, and after each step.
  std::function<void(const search_result&)> on_progress = [](const search_result&) {};
};

search_result find_culprit(trial_runner& runner, const search_settings& settings);

}  // namespace benchjudge::cli
