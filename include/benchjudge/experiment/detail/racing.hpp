#pragma once

#include <benchjudge/compare/detail/percentiles/percentile_name.hpp>
#include <benchjudge/compare/detail/tuning.hpp>
#include <benchjudge/compare/experiment.hpp>
#include <benchjudge/compare/race.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <utility>
#include <vector>

// The part of a race that knows nothing of the callables' types.
namespace benchjudge::detail {

/// The calls in a batch: enough for the slowest side to take `batch_seconds` and the fastest to
/// span 200 steps of the clock, unless set-up or a far slower side makes rounds too long for that.
/// This is also the warm-up.
inline std::size_t shared_batch_size(std::initializer_list<race_entrant> sides,
                                     const race_setting& clock, double batch_seconds) {
  const double measurable = 200 * clock.tick;
  const double longest_round = 100 * (std::max)(batch_seconds, measurable);
  for (std::size_t calls = 1; calls < (std::size_t{1} << 28U);) {
    // The better of two tries, since a first call or a stall would leave the batch too small.
    std::vector<double> best(sides.size());
    double round = 0;
    for (int attempt = 0; attempt < 2; ++attempt) {
      const double start = clock.now();
      for (std::size_t side = 0; side < sides.size(); ++side) {
        const double seconds = sides.begin()[side].time(calls, 0).seconds;
        best[side] = attempt == 0 ? seconds : (std::min)(best[side], seconds);
      }
      const double seconds = clock.now() - start;
      round = attempt == 0 ? seconds : (std::min)(round, seconds);
    }
    const auto shortfall = [](double wanted, double got) { return got > 0 ? wanted / got : 10.0; };
    const auto [fastest, slowest] = std::minmax_element(best.begin(), best.end());
    const double growth =
        (std::min)((std::max)(shortfall(batch_seconds, *slowest), shortfall(measurable, *fastest)),
                   shortfall(longest_round, round));
    if (growth < 1.25) return calls;
    calls =
        static_cast<std::size_t>(std::ceil(static_cast<double>(calls) * (std::min)(growth, 10.0)));
    if (round <= 0 && calls > 1'000'000) break;
  }
  fail("race: the calls take no time on this clock");
}

inline std::vector<std::string> candidate_names(const race_options& options, std::size_t count) {
  std::vector<std::string> names = options.names;
  for (std::size_t i = 1; options.names.empty() && i <= count; ++i) {
    names.push_back(count > 1 ? "candidate " + std::to_string(i) : "candidate");
  }
  const auto is_repeated = [&](const std::string& name) {
    return std::count(names.begin(), names.end(), name) > 1;
  };
  if (names.size() != count || std::any_of(names.begin(), names.end(), is_repeated)) {
    fail("race: give each candidate a name of its own, and the baseline none");
  }
  return names;
}

/// A program that counts allocations gets their rows unless it chooses its metrics.
inline compare_options with_allocation_metrics(compare_options options) {
  std::vector<std::string>& metrics = options.metrics;
  if (allocations_are_counted()) {
    if (metrics.empty()) metrics = {"*"};
    return options;
  }
  for (const metric& count : {allocations_metric(), allocated_bytes_metric()}) {
    if (std::count(metrics.begin(), metrics.end(), count.name) == 0) continue;
    fail("race: the metric '" + count.name + "' needs BENCHJUDGE_COUNT_ALLOCATIONS()");
  }
  return options;
}

inline namespace BENCHJUDGE_MODE {

/// What a round measures of each side: a batch's time, its allocations if the program counts them,
/// and single calls for percentiles. Side 0 is the baseline.
class round_samples {
 public:
  round_samples(const race_options& options, std::size_t sides, std::size_t calls)
      : calls_(calls),
        times_single_calls_(calls > 1 && names_a_percentile(options.compare.metrics)),
        sides_(sides),
        random_(~options.seed) {}

  void take(std::size_t side, const race_entrant& entrant, std::uint64_t round) {
    side_sample& taken = sides_[side];
    // Each side has its own order, so that no offset of one always meets the same of another.
    if (round % layouts_in_a_block == 0) taken.offsets = block_order(random_);
    const std::size_t offset = taken.offsets[round % layouts_in_a_block];
    taken.batch = entrant.time(calls_, offset);
    if (!times_single_calls_) return;
    // Their number varies, so that a slow call with a fixed period cannot keep to the batches.
    const std::size_t most = (std::min)(2 * calls_, tuning::most_single_calls);
    taken.single_calls.resize(1 + random_source(round).below(most));
    for (double& seconds : taken.single_calls) seconds = entrant.time(1, offset).seconds;
  }

  void add_to(experiment& trial, const pair_request& asked) const {
    const side_sample& before = sides_[0];
    const side_sample& after = sides_[asked.subject + 1];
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
  struct side_sample {
    std::array<std::size_t, layouts_in_a_block> offsets{};
    batch_time batch;
    std::vector<double> single_calls;
  };

  std::size_t calls_;
  bool times_single_calls_;
  bool is_counted_ = allocations_are_counted();
  std::vector<side_sample> sides_;
  random_source random_;
};

BENCHJUDGE_HEAVY comparison run_race(const race_options& options, const race_setting& setting,
                                     std::initializer_list<race_entrant> entrants) {
  require_amount(options.batch.count(), "batch length of a race");
  const race_entrant* const sides = entrants.begin();
  const std::vector<std::string> names = candidate_names(options, entrants.size() - 1);
  experiment trial(names, {with_allocation_metrics(options.compare),
                           options.budget,
                           true,
                           options.seed,
                           setting.now,
                           setting.optimized,
                           {},
                           /*samples_in_blocks=*/true});
  round_samples samples(options, entrants.size(),
                        shared_batch_size(entrants, setting, options.batch.count()));
  // The candidates of a round share one sample of the baseline, so the order is drawn for all.
  balanced_order order(entrants.size(), options.seed);
  for (auto round = trial.next_round(); !round.empty(); round = trial.next_round()) {
    order.start_round();
    for (std::size_t place = 0; place < entrants.size(); ++place) {
      const std::size_t side = order[place];
      bool is_wanted = side == 0;
      for (const pair_request& each : round) is_wanted = is_wanted || each.subject + 1 == side;
      if (is_wanted) samples.take(side, sides[side], round.front().number);
    }
    for (const pair_request& each : round) {
      samples.add_to(trial, each);
      // A predicate cannot be saved, so the run keeps the finding.
      const output_check& output = sides[each.subject + 1].output;
      if (!output) trial.fail(each, "its output was wrong: " + output.cause);
    }
  }
  comparison result = trial.result();
  for (row& each : result.rows) {
    const auto name = std::find(names.begin(), names.end(), each.name);
    if (each.verdict != verdict::failed || name == names.end()) continue;
    if (auto wrong = output_note(sides[name - names.begin() + 1].output)) {
      each.notes.clear();
      each.notes.push_back(std::move(*wrong));
    }
  }
  if (options.record != nullptr) {
    options.record->baseline.merge(trial.baseline());
    options.record->candidate.merge(trial.candidate());
  }
  return result;
}

}  // namespace BENCHJUDGE_MODE
}  // namespace benchjudge::detail
