#pragma once

#include <benchjudge/io/detail/formats/google/google_context.hpp>
#include <benchjudge/io/detail/metrics.hpp>
#include <benchjudge/io/detail/reading.hpp>
#include <benchjudge/io/detail/text/number.hpp>
#include <benchjudge/io/detail/text/text.hpp>
#include <benchjudge/io/detail/text/units.hpp>

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

// What Google Benchmark's three reporters share: the meaning of a row.
namespace benchjudge::detail {

struct google_row {
  enum class outcome { measured, failed, skipped };
  struct counter {
    std::string_view name;
    double value;
  };

  const char* at = nullptr;
  std::string_view name;
  /// Such as "mean"; empty for one repetition.
  std::string_view aggregate;
  /// False where only a suffix of the name can show an aggregate.
  bool typed = false;
  outcome result = outcome::measured;
  std::string_view message;
  /// These two tell apart registrations that share a name, where the file has them.
  std::string_view family;
  std::string_view instance;
  std::string_view repetition;
  std::optional<double> iterations;
  /// In seconds. Absent in rows of complexities and percentages.
  std::optional<double> real_time;
  std::optional<double> cpu_time;
  /// The last digit of the real time, where it was rounded for printing.
  double resolution = 0;
  std::vector<counter> counters;

  /// Keeps the counters' memory.
  void reset(const char* start) {
    std::vector<counter> spare = std::move(counters);
    *this = {};
    counters = std::move(spare);
    counters.clear();
    at = start;
  }
};

inline metric google_counter(std::string_view name) {
  if (name == "bytes_per_second") return bytes_per_second_metric();
  if (name == "items_per_second") return items_per_second_metric();
  if (name == "allocs_per_iter") return allocations_metric();
  if (name == "max_bytes_used") return cost_metric("memory", "B");
  if (name == "total_allocated_bytes" || name == "net_heap_growth") return cost_metric(name, "B");
  return counter_metric(name);
}

/// Turns the rows of one process into runs.
class google_rows {
 public:
  explicit google_rows(reading& in) : in_(&in) {}

  /// Describes the process that the rows belong to.
  void set_context(const google_context& context) {
    process& ran = in_->process_at(process_index());
    for (const auto& [fact, value] : context.machine.context) ran.context[fact] = value;
    ran.time = context.machine.time;
    dry_run_ = context.dry_run != nullptr;
    if (!dry_run_) return;
    in_->remark(context.dry_run,
                "a dry run was left out, since one cold call is no measurement: run without "
                "--benchmark_dry_run");
  }

  void add(google_row& row) {
    if (dry_run_) return;
    if (pending_mean_) {
      // A name that ends in "_mean" is an aggregate only if "_median" or "_stddev" follows.
      const std::string_view base = pending_mean_->name.substr(0, pending_mean_->name.size() - 5);
      if (is_one_of(suffix_after(base, row.name), "median stddev")) {
        pending_mean_->name = base;
        pending_mean_->aggregate = "mean";
      }
      take_pending_mean();
    }
    if (!row.typed && !find_aggregate(row) && has_suffix(row.name, "_mean")) {
      pending_mean_ = row;
    } else {
      take(row);
    }
  }

  /// Ends the process. Later rows belong to a new one.
  void finish() {
    if (pending_mean_) take_pending_mean();
    flush_aggregates();
    in_->start_name_scope();
    *this = google_rows(*in_);
  }

 private:
  struct group {
    origin from;
    std::size_t samples = 0;
    bool aggregated = false;
  };

  static std::string_view suffix_after(std::string_view base, std::string_view name) {
    if (name.size() <= base.size() || name[base.size()] != '_' || !has_prefix(name, base))
      return {};
    return name.substr(base.size() + 1);
  }

  std::size_t process_index() {
    if (!process_) {
      process_ = in_->add_process();
      set_fact(in_->process_at(*process_), "harness", "Google Benchmark");
    }
    return *process_;
  }

  void take_pending_mean() {
    take(*pending_mean_);
    pending_mean_.reset();
  }

  bool find_aggregate(google_row& row) const {
    if (!row.real_time && (has_suffix(row.name, "_BigO") || has_suffix(row.name, "_RMS"))) {
      row.aggregate = "BigO";
      return true;
    }
    if (current_ == nullptr) return false;
    const std::string_view suffix = suffix_after(name_, row.name);
    const bool known = current_->aggregated ? is_one_of(suffix, "median stddev cv min max BigO RMS")
                                            : current_->samples > 1 && suffix == "mean";
    // A statistic of the user's own gives the count of repetitions, as the mean did.
    const bool custom = current_->aggregated && !suffix.empty() && !has_part(suffix, "/") &&
                        !has_suffix(suffix, "_mean") && row.iterations == mean_iterations_;
    if (!known && !custom) return false;
    if (!known) in_->remark(row.at, excerpt(row.name) + " was taken for a statistic, and left out");
    row.aggregate = suffix;
    row.name = name_;
    return true;
  }

  /// Whether a row that bears the name of `known` belongs to another registration.
  bool is_other_registration(const google_row& row, const group& known) const {
    if (!row.family.empty()) return false;
    if (!row.aggregate.empty()) return known.aggregated && row.aggregate == "mean";
    if (!row.repetition.empty()) return row.repetition == "0";
    return &known != current_ || known.aggregated;
  }

  void select_group(const google_row& row) {
    const bool same = current_ != nullptr && row.name == name_ && row.family == family_ &&
                      row.instance == instance_;
    if (same && !is_other_registration(row, *current_)) return;
    flush_aggregates();
    std::string key(row.name);
    key.append(1, '\0').append(row.family).append(1, '\0').append(row.instance);
    const auto [found, fresh] = groups_.try_emplace(std::move(key));
    if (fresh || is_other_registration(row, found->second)) {
      benchmark_key named(row.name);
      named.prefix = program_prefix(in_->process_at(process_index()));
      found->second = {{in_->distinct_benchmark(named, row.at), process_index(), row.at}};
    }
    current_ = &found->second;
    name_ = row.name;
    family_ = row.family;
    instance_ = row.instance;
  }

  void take(const google_row& row) {
    if (row.aggregate == "BigO" || row.aggregate == "RMS") return;
    if (row.result == google_row::outcome::skipped) {
      if (row.name != skipped_) in_->skip_benchmark(row.at, row.name, row.message);
      skipped_ = row.name;
      return;
    }
    select_group(row);
    origin& from = current_->from;
    from.at = row.at;
    if (row.result == google_row::outcome::failed) {
      in_->add_failure(from, row.message.empty() ? "the benchmark reported an error" : row.message);
      ++current_->samples;
    } else if (!row.aggregate.empty()) {
      take_aggregate(row);
    } else {
      if (!row.real_time) in_->fail(row.at, "the row of " + excerpt(row.name) + " has no time");
      from.batched = row.iterations != 1.0;
      each_value(row, [&](const metric& what, double value) {
        from.resolution = &what == &time_ ? row.resolution : 0;
        run* const added = in_->add_sample(from, what, value);
        if (added != nullptr && in_->options().keep_calls)
          added->calls.push_back(row.iterations > 1.0 ? *row.iterations : 1);
      });
      from.resolution = 0;
      ++current_->samples;
    }
  }

  template <class Visit>
  void each_value(const google_row& row, Visit&& visit) {
    if (row.real_time) visit(time_, *row.real_time);
    if (row.cpu_time) visit(cpu_time_, *row.cpu_time);
    for (const google_row::counter& each : row.counters) {
      auto found = counters_.find(each.name);
      if (found == counters_.end()) {
        found = counters_.emplace(each.name, google_counter(each.name)).first;
      }
      visit(found->second, each.value);
    }
  }

  void take_aggregate(const google_row& row) {
    current_->aggregated = true;
    if (row.aggregate == "mean") mean_iterations_ = row.iterations;
    if (current_->samples > 0) return;
    // Before version 1.5, which had no "cv" either, the iterations are not the repetitions.
    if (row.typed || row.aggregate == "cv") repetitions_ = to_count(row.iterations);
    each_value(row, [&](const metric& what, double value) {
      in_->series_of(current_->from.benchmark, what, row.at);
      auto& [measured, figures] = summaries_[what.name];
      measured = what;
      if (row.aggregate == "mean") figures.mean = value;
      if (row.aggregate == "median") figures.median = value;
      if (row.aggregate == "stddev") figures.deviation = value;
      if (row.aggregate == "min") figures.min = value;
      if (row.aggregate == "max") figures.max = value;
    });
  }

  void flush_aggregates() {
    for (auto& [name, summary] : summaries_) {
      summary.second.count = repetitions_;
      if (current_->samples == 0) in_->add_summary(current_->from, summary.first, summary.second);
    }
    summaries_.clear();
    repetitions_.reset();
  }

  reading* in_;
  metric time_;
  metric cpu_time_ = cpu_time_metric();
  std::unordered_map<std::string_view, metric> counters_;
  std::optional<std::size_t> process_;
  bool dry_run_ = false;
  std::unordered_map<std::string, group> groups_;
  group* current_ = nullptr;
  std::string_view name_;
  std::string_view family_;
  std::string_view instance_;
  std::string_view skipped_;
  std::optional<google_row> pending_mean_;
  std::optional<double> mean_iterations_;
  std::optional<std::size_t> repetitions_;
  std::map<std::string, std::pair<metric, reported_summary>> summaries_;
};

}  // namespace benchjudge::detail
