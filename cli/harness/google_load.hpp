#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "schedule/placing.hpp"
#include "schedule/runs.hpp"

// Takes the machine's part out of a pair of Google Benchmark's runs.
namespace benchjudge::cli {

/// Empty unless the reading is of one benchmark, and has such samples.
inline std::vector<double> samples_of(const reading& taken, const char* metric_name) {
  if (taken.results.benchmarks().size() != 1) return {};
  const series* found = series_named(taken.results.benchmarks().front(), metric_name);
  return found == nullptr ? std::vector<double>{} : found->runs.front().samples;
}

/// The results of one benchmark, with other samples for one of its metrics.
inline suite with_samples(const suite& results, const char* metric_name,
                          const std::vector<double>& samples) {
  suite changed;
  for (const process& each : results.processes()) changed.add_process(each);
  const benchmark& entry = results.benchmarks().front();
  for (const series& each : entry.metrics) {
    run kept = each.runs.front();
    if (each.measured.name == metric_name) {
      kept.samples = samples;
      if (kept.calls.size() != samples.size()) kept.calls.clear();
    }
    changed.add_run(entry.name, each.measured, std::move(kept));
  }
  return changed;
}

/// Sides on one core share its noise only while both run. So each is reduced to its mean CPU time
/// a call until the first has ended. `calls` are those of a repetition.
inline void keep_shared_time(readings& taken, const both<double>& calls) {
  if (!taken[0] || !taken[1]) return;
  const both<std::vector<double>> samples{samples_of(*taken[0], "cpu_time"),
                                          samples_of(*taken[1], "cpu_time")};
  const auto seconds = [&](std::size_t side) {
    return calls[side] * std::accumulate(samples[side].begin(), samples[side].end(), 0.0);
  };
  const double shared = std::min(seconds(0), seconds(1));
  if (shared <= 0) return;
  for (const std::size_t side : {0U, 1U}) {
    double left = shared;
    double made = 0;
    for (const double each : samples[side]) {
      const double part = std::min(each * calls[side], left);
      left -= part;
      made += each > 0 ? part / each : 0;
    }
    taken[side]->results = with_samples(taken[side]->results, "cpu_time", {shared / made});
  }
}

/// How often a side's process waits just to start and end.
class starting_waits {
 public:
  /// The first is the listing's.
  void add(long waits) {
    if (seen_.empty()) listing_ = waits;
    ++seen_[waits];
  }

  /// The listing may have waited for the disk, and most runs may wait of themselves.
  [[nodiscard]] long usual() const {
    const auto commonest =
        std::max_element(seen_.begin(), seen_.end(),
                         [](const auto& a, const auto& b) { return a.second < b.second; });
    return commonest == seen_.end() ? 0 : std::min(listing_, commonest->first);
  }

 private:
  long listing_ = 0;
  std::map<long, std::size_t> seen_;
};

/// A lone thread that never gives up its core is only kept from it by other load. Its wall time
/// without that load is its CPU time, which Google Benchmark gives for each repetition.
class other_load {
 public:
  /// From both sides or from neither. `calls` are those of a repetition.
  void remove_from(readings& taken, bool was_watched, const both<double>& calls,
                   const both<starting_waits>& waits) {
    if (!taken[0] || !taken[1]) return;
    if (was_watched) is_always_awake_ = taken[0]->ran.asleep == 0 && taken[1]->ran.asleep == 0;
    if (!is_always_awake_) return;
    double most = 0;
    for (const std::size_t side : {0U, 1U}) {
      const std::optional<double> lost = share_lost(*taken[side], calls[side], waits[side].usual());
      if (!lost) return;
      if (taken[side]->ran.preemptions > 0) most = std::max(most, *lost);
    }
    if (most < least_share) return;
    for (std::optional<reading>& each : taken) {
      each->results = with_samples(each->results, "time", samples_of(*each, "cpu_time"));
    }
  }

  [[nodiscard]] bool is_always_awake() const { return is_always_awake_; }

 private:
  /// Below this the two clocks differ by their own cost, and wall time is left as it is.
  static constexpr double least_share = 0.01;

  /// Absent where anything but other load could have made wall time differ from CPU time.
  static std::optional<double> share_lost(const reading& taken, double calls, long usual_waits) {
    const execution& ran = taken.ran;
    // Starting and ending vary by one wait, but a run of one call may have made just that one.
    const bool has_waited = ran.waits > usual_waits + (calls > 1 ? 1 : 0);
    if (taken.results.benchmarks().size() != 1 || has_waited || ran.busy_cores() > several_cores) {
      return std::nullopt;
    }
    const benchmark& entry = taken.results.benchmarks().front();
    const auto seconds = [&](const char* metric_name) {
      const std::vector<double> samples = samples_of(taken, metric_name);
      return calls * std::accumulate(samples.begin(), samples.end(), 0.0);
    };
    const double busy = seconds("cpu_time");
    const double lost = seconds("time") - busy;
    const bool adds_up =
        busy > 0 && busy <= ran.cpu_seconds && lost <= ran.wall_seconds - ran.cpu_seconds;
    if (!adds_up || entry.name.find("/manual_time") != std::string::npos) return std::nullopt;
    return lost / busy;
  }

  /// In the last pair that was watched.
  bool is_always_awake_ = false;
};

}  // namespace benchjudge::cli
