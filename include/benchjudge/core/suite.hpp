#pragma once

#include <benchjudge/core/detail/finite.hpp>
#include <benchjudge/core/detail/name_index.hpp>
#include <benchjudge/core/error.hpp>
#include <benchjudge/core/metric.hpp>
#include <benchjudge/core/note.hpp>
#include <benchjudge/core/run.hpp>

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace benchjudge {

/// All runs of one benchmark on one metric.
struct series {
  metric measured;
  std::vector<run> runs;
};

struct benchmark {
  std::string name;
  /// Never empty. The first is the primary metric.
  std::vector<series> metrics;
  /// The pattern that selects it in its harness, where reading added to its name. It is not saved.
  std::string filter{};
};

namespace detail {

/// Why no verdict can rest on this run; empty when one can.
inline std::string flaw_of(const run& checked, const metric& measured) {
  const bool is_time = measured.unit == "s";
  const auto is_bad = [&](const double& value) {
    return !is_finite(value) || (is_time && value < 0);
  };
  for (std::size_t i = 0; i < checked.samples.size(); ++i) {
    if (is_bad(checked.samples[i])) {
      return "sample " + std::to_string(i + 1) + " is negative or not a finite number";
    }
  }
  if (!checked.samples.empty()) return {};
  const reported_summary& given = checked.reported;
  if (!given.mean && !given.median) return "the run has no samples, mean or median";
  for (const auto& figure : {given.min, given.max, given.mean, given.median, given.deviation}) {
    if (figure && is_bad(*figure)) return "a summary figure is negative or not a finite number";
  }
  return {};
}

}  // namespace detail

/// One side of a comparison: benchmarks in the order first seen, and the processes that ran them.
/// Every run in it either has a `failure` or holds finite numbers.
class suite {
 public:
  /// Returns the index to put in `run::process_index`.
  std::size_t add_process(process added = {}) {
    processes_.push_back(std::move(added));
    return processes_.size() - 1;
  }

  /// A run with a negative time, a NaN or no data is kept, marked as failed.
  void add_run(std::string_view name, const metric& measured, run added) {
    if (added.process_index >= processes_.size()) {
      detail::fail("a run of '" + std::string(name) + "' names no process: call add_process first");
    }
    if (!added.calls.empty() && added.calls.size() != added.samples.size()) {
      detail::fail("a run of '" + std::string(name) + "' needs one call count for each sample");
    }
    if (added.failure.empty()) added.failure = detail::flaw_of(added, measured);
    series_for(name, measured).runs.push_back(std::move(added));
  }

  /// Of a benchmark that has a run.
  void set_filter(std::string_view name, std::string filter) {
    benchmarks_.at(index_.find(name)->second).filter = std::move(filter);
  }

  void add_note(note added) { notes_.push_back(std::move(added)); }

  /// Adds the other suite's processes as further runs.
  void merge(suite other) {
    const std::size_t offset = processes_.size();
    if (offset == 0 && notes_.empty()) {
      *this = std::move(other);
      return;
    }
    for (process& each : other.processes_) processes_.push_back(std::move(each));
    for (note& each : other.notes_) notes_.push_back(std::move(each));
    for (benchmark& each : other.benchmarks_) {
      for (series& values : each.metrics) {
        std::vector<run>& runs = series_for(each.name, values.measured).runs;
        for (run& moved : values.runs) {
          moved.process_index += offset;
          runs.push_back(std::move(moved));
        }
      }
    }
  }

  [[nodiscard]] const std::vector<benchmark>& benchmarks() const noexcept { return benchmarks_; }
  [[nodiscard]] const std::vector<process>& processes() const noexcept { return processes_; }
  [[nodiscard]] const std::vector<note>& notes() const noexcept { return notes_; }

  /// Null when there is no such benchmark.
  [[nodiscard]] const benchmark* find(std::string_view name) const {
    const auto found = index_.find(name);
    return found == index_.end() ? nullptr : &benchmarks_[found->second];
  }

 private:
  series& series_for(std::string_view name, const metric& measured) {
    const std::size_t index = detail::number_of(name, index_);
    if (index == benchmarks_.size()) benchmarks_.push_back({std::string(name), {}});
    std::vector<series>& metrics = benchmarks_[index].metrics;
    for (series& existing : metrics) {
      if (existing.measured.name != measured.name) continue;
      if (existing.measured.unit != measured.unit) {
        detail::fail("the runs of '" + std::string(name) + "' give " + measured.name +
                     " in incompatible units, '" + existing.measured.unit + "' and '" +
                     measured.unit + "'");
      }
      return existing;
    }
    metrics.push_back({measured, {}});
    return metrics.back();
  }

  std::vector<benchmark> benchmarks_;
  detail::name_index index_;
  std::vector<process> processes_;
  std::vector<note> notes_;
};

struct sides {
  suite baseline;
  suite candidate;
};

}  // namespace benchjudge
