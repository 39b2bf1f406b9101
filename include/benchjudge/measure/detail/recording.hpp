#pragma once

#include <benchjudge/core/detail/outputs.hpp>
#include <benchjudge/core/detail/samples.hpp>
#include <benchjudge/core/suite.hpp>
#include <benchjudge/core/summary.hpp>
#include <benchjudge/measure/batching.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace benchjudge::detail {

/// How many values of a list each file has been given. The recorder numbers its files.
class written_counts {
 public:
  [[nodiscard]] std::size_t to(std::size_t file) const {
    return file < counts_.size() ? counts_[file] : 0;
  }

  void set(std::size_t file, std::size_t count) {
    if (counts_.size() <= file) counts_.resize(file + 1);
    counts_[file] = count;
  }

 private:
  std::vector<std::size_t> counts_;
};

/// The values of one of a benchmark's counters.
struct counter_values {
  metric measured;
  std::vector<double> values;
  written_counts written{};
};

/// What a recorder holds of one benchmark.
struct recording {
  std::string name;
  /// Per call. Dividing them into seconds would double the cost of recording, so that waits.
  std::vector<double> nanoseconds;
  /// The calls in each sample. Samples beyond its end are of one call.
  std::vector<double> calls;
  /// Saved only if there is one for each sample.
  std::vector<double> cpu_seconds;
  double items_per_call = 0;
  double bytes_per_call = 0;
  std::vector<counter_values> counters;
  std::optional<saved_output> output;
  /// Of the samples.
  written_counts written;
  /// The recording that was asked for after this one last time: loops repeat their order.
  std::size_t successor = 0;

  /// Pushing a temporary would go through `emplace_back`, which GCC leaves as a call.
  void add(double sample_nanoseconds) {
    if (nanoseconds.size() == nanoseconds.capacity()) return grow_by(sample_nanoseconds);
    nanoseconds.push_back(sample_nanoseconds);
  }

  /// The values of that counter, which starts with none.
  std::vector<double>& values_of(const metric& counter) {
    for (counter_values& each : counters) {
      if (each.measured.name != counter.name) continue;
      if (each.measured.better != counter.better) {
        fail("'" + name + "' already has a counter '" + counter.name + "' of another direction");
      }
      return each.values;
    }
    counters.push_back({counter, {}});
    return counters.back().values;
  }

  /// Adds more samples of the same benchmark, with their output if this has none.
  void extend(const recording& more) {
    if (!more.nanoseconds.empty()) {
      if (!nanoseconds.empty() &&
          (items_per_call != more.items_per_call || bytes_per_call != more.bytes_per_call)) {
        fail("'" + name + "' was already recorded with other items or bytes per call");
      }
      items_per_call = more.items_per_call;
      bytes_per_call = more.bytes_per_call;
    }
    if (!more.calls.empty()) calls.resize(nanoseconds.size(), 1);
    calls.insert(calls.end(), more.calls.begin(), more.calls.end());
    nanoseconds.insert(nanoseconds.end(), more.nanoseconds.begin(), more.nanoseconds.end());
    cpu_seconds.insert(cpu_seconds.end(), more.cpu_seconds.begin(), more.cpu_seconds.end());
    for (const counter_values& each : more.counters) {
      std::vector<double>& values = values_of(each.measured);
      values.insert(values.end(), each.values.begin(), each.values.end());
    }
    if (!output) output = more.output;
  }

  [[nodiscard]] std::vector<double> seconds() const {
    std::vector<double> converted = nanoseconds;
    for (double& value : converted) value /= 1e9;
    return converted;
  }

  /// There must be a sample.
  [[nodiscard]] summary summarize() const {
    const std::vector<double> times = seconds();
    require_samples(times, name.c_str());
    return summary_of(times, calls_from(0));
  }

  /// From sample `first` on; empty when every sample is of one call.
  [[nodiscard]] std::vector<double> calls_from(std::size_t first) const {
    std::vector<double> tail(calls.empty() ? 0 : nanoseconds.size() - first);
    for (std::size_t i = 0; i < tail.size(); ++i) {
      tail[i] = first + i < calls.size() ? calls[first + i] : 1;
    }
    return tail;
  }

  void mark_written(std::size_t file) {
    written.set(file, nanoseconds.size());
    for (counter_values& each : counters) each.written.set(file, each.values.size());
  }

  /// Adds what that file has not been given, as a run of the suite's first process.
  void add_to(suite& results, std::size_t file) const {
    // An output without samples is saved too, as a failed run: the timing was forgotten.
    if (nanoseconds.size() > written.to(file) || (nanoseconds.empty() && output)) {
      add_times_to(results, written.to(file));
    }
    for (const counter_values& each : counters) {
      const std::size_t first = each.written.to(file);
      if (each.values.size() > first) add_run_to(results, each.measured, each.values, first, {});
    }
  }

 private:
  /// A timer may run inside a call whose allocations are being counted.
  void grow_by(double sample_nanoseconds) {
    const uncounted ours;
    nanoseconds.push_back(sample_nanoseconds);
  }

  void add_times_to(suite& results, std::size_t first) const {
    const std::vector<double> times = seconds();
    const std::vector<double> counts = calls_from(first);
    add_run_to(results, {}, times, first, counts, output ? &*output : nullptr);
    if (!nanoseconds.empty() && cpu_seconds.size() == nanoseconds.size())
      add_run_to(results, {"cpu_time"}, cpu_seconds, first, counts);
    const auto add_rate = [&](const char* rate, const char* unit, double per_call) {
      if (per_call <= 0) return;
      std::vector<double> rates = times;
      for (double& value : rates) {
        if (value <= 0) return;
        value = per_call / value;
      }
      add_run_to(results, {rate, unit, direction::higher_is_better}, rates, first, counts);
    };
    add_rate("items_per_second", "ops/s", items_per_call);
    add_rate("bytes_per_second", "B/s", bytes_per_call);
  }

  /// Of the `values` from `first` on.
  void add_run_to(suite& results, const metric& measured, const std::vector<double>& values,
                  std::size_t first, const std::vector<double>& counts,
                  const saved_output* computed = nullptr) const {
    run added{{values.data() + first, values.data() + values.size()}, counts, {}, 0, {}, {}};
    if (computed != nullptr) added.output.emplace(*computed);
    results.add_run(name, measured, std::move(added));
  }
};

/// Fails where the name would be taken for one of the figures that come from the clock.
inline metric user_counter(std::string_view name, direction better) {
  if (name.empty()) fail("a counter needs a name");
  for (const char* timed : {"time", "cpu_time", "items_per_second", "bytes_per_second"}) {
    if (name == timed) fail("a counter cannot be named '" + std::string(name) + "'");
  }
  for (const metric& known : {allocations_metric(), allocated_bytes_metric()}) {
    if (name == known.name && better != direction::higher_is_better) return known;
  }
  return {std::string(name), "", better};
}

inline recording recording_of(batched_samples taken, const measure_options& options) {
  recording made;
  made.calls.resize(taken.seconds.size(), taken.calls_per_sample);
  made.nanoseconds = std::move(taken.seconds);
  for (double& value : made.nanoseconds) value *= 1e9;
  made.cpu_seconds = std::move(taken.cpu_seconds);
  if (!taken.allocations.empty()) {
    made.values_of(allocations_metric()) = std::move(taken.allocations);
    made.values_of(allocated_bytes_metric()) = std::move(taken.allocated_bytes);
  }
  made.items_per_call = options.items_per_call;
  made.bytes_per_call = options.bytes_per_call;
  return made;
}

}  // namespace benchjudge::detail
