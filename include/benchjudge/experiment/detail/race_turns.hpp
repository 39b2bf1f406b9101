#pragma once

#include <benchjudge/compare/detail/percentiles/percentile_name.hpp>
#include <benchjudge/compare/detail/tuning.hpp>
#include <benchjudge/compare/experiment.hpp>
#include <benchjudge/compare/race.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

// What a race measures of a side in each round, and hands to its experiment. Side 0 is the
// baseline.
namespace benchjudge::detail {
inline namespace BENCHJUDGE_MODE {

/// A batch's time, its allocations if the program counts them, and single calls for percentiles.
class race_turns {
 public:
  race_turns(const race_options& options, std::size_t sides, std::size_t calls)
      : calls_(calls),
        times_single_calls_(calls > 1 && names_a_percentile(options.compare.metrics)),
        turns_(sides) {}

  void take(std::size_t side, const race_entrant& entrant, std::uint64_t round) {
    turn& taken = turns_[side];
    taken.batch = entrant.time(calls_);
    if (!times_single_calls_) return;
    // Their number varies, so that a slow call with a fixed period cannot keep to the batches.
    const std::size_t most = (std::min)(2 * calls_, tuning::most_single_calls);
    taken.single_calls.resize(1 + random_source(round).below(most));
    for (double& seconds : taken.single_calls) seconds = entrant.time(1).seconds;
  }

  void add_to(experiment& trial, const pair_request& asked) const {
    const turn& before = turns_[0];
    const turn& after = turns_[asked.subject + 1];
    const double calls = to_number(calls_);
    trial.add(asked, before.batch.seconds / calls, after.batch.seconds / calls, calls_);
    if (is_counted_) {
      trial.add(asked, allocations_metric(), before.batch.allocations / calls,
                after.batch.allocations / calls, calls_);
      trial.add(asked, allocated_bytes_metric(), before.batch.allocated_bytes / calls,
                after.batch.allocated_bytes / calls, calls_);
    }
    const metric alone{single_call_time};
    for (std::size_t i = 0; i < before.single_calls.size(); ++i) {
      trial.add(asked, alone, before.single_calls[i], after.single_calls[i]);
    }
  }

 private:
  struct turn {
    batch_time batch;
    std::vector<double> single_calls;
  };

  std::size_t calls_;
  bool times_single_calls_;
  bool is_counted_ = allocations_are_counted();
  std::vector<turn> turns_;
};

}  // namespace BENCHJUDGE_MODE
}  // namespace benchjudge::detail
