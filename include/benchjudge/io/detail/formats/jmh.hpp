#pragma once

#include <benchjudge/io/detail/metrics.hpp>
#include <benchjudge/io/detail/reading.hpp>
#include <benchjudge/io/detail/syntax/json_node.hpp>
#include <benchjudge/io/detail/text/units.hpp>

#include <cstddef>
#include <map>
#include <string_view>
#include <vector>

namespace benchjudge::detail {

inline benchmark_key jmh_key(std::string_view method, const json_node& given,
                             std::string_view threads, std::string_view mode) {
  benchmark_key key(method);
  std::map<std::string_view, std::string_view> parameters;
  given.each_member(
      [&](std::string_view name, const json_node& value) { parameters[name] = value.text(); });
  for (const auto& [name, value] : parameters) {
    key.name.append("/").append(name).append("=").append(value);
  }
  if (parse_number(threads).value_or(1) != 1) key.name.append("/threads:").append(threads);
  key.suffix.append("/").append(ascii_lower(trim_space(mode)));
  return key;
}

inline benchmark_key jmh_key(const json_node& entry) {
  return jmh_key(entry.required("benchmark").text(), entry["params"], entry["threads"].text(),
                 entry["mode"].text());
}

/// The mean of one iteration of sample mode, given as pairs of a value and its count.
inline double histogram_mean(reading& in, const json_node& histogram) {
  double total = 0;
  double count = 0;
  histogram.each([&](const json_node& bucket) {
    const std::vector<double> pair = bucket.numbers();
    if (pair.size() != 2) in.fail(bucket.at(), "expected a value and its count");
    total += pair[0] * pair[1];
    count += pair[1];
  });
  return total / count;
}

/// Reads the metrics of one entry. Each fork is a process.
class jmh_entry {
 public:
  jmh_entry(reading& in, const json_node& entry)
      : in_(&in),
        benchmark_(in.distinct_benchmark(jmh_key(entry), entry.at())),
        batched_(!is_one_of(entry["mode"].text(), "ss")) {
    set_fact(machine_, "harness", fact_with("JMH", entry["jmhVersion"].text()));
    set_fact(machine_, "runtime", fact_with(entry["vmName"].text(), entry["jdkVersion"].text()));
    set_fact(machine_, "executable", entry["jvm"].text());
    if (const json_node flags = entry["jvmArgs"]; flags.is_array()) {
      flags.each(
          [&](const json_node& flag) { add_to_fact(machine_, "runtime_flags", flag.text()); });
    }
  }

  void add(const json_node& scores, const metric& measured, const unit_scale& unit) {
    std::size_t fork = 0;
    bool has_data = false;
    const json_node histograms = scores["rawDataHistogram"];
    (histograms ? histograms : scores["rawData"]).each([&](const json_node& iterations) {
      const std::size_t index = process_of(fork++);
      iterations.each([&](const json_node& one) {
        double value = 0;
        assign_bits(value, quiet_nan_bits);
        value = histograms ? histogram_mean(*in_, one) : one.number().value_or(value);
        in_->add_sample({benchmark_, index, one.at(), 0, batched_}, measured, unit.to_base(value));
        has_data = true;
      });
    });
    if (has_data) return;
    reported_summary summary;
    summary.mean = unit.to_base(scores.number_at("score"));
    in_->add_summary({benchmark_, process_of(0), scores.at()}, measured, summary);
  }

 private:
  std::size_t process_of(std::size_t fork) {
    if (fork == forks_.size()) forks_.push_back(in_->add_process(machine_));
    return forks_[fork];
  }

  reading* in_;
  std::size_t benchmark_;
  bool batched_;
  process machine_;
  std::vector<std::size_t> forks_;
};

inline void read_jmh(reading& in, json_reader& json) {
  json.elements([&] {
    const json_node entry(in.input(), json);
    jmh_entry metrics(in, entry);
    const json_node primary = entry.required("primaryMetric");
    const json_node unit_text = primary.required("scoreUnit");
    const unit_scale unit = parse_unit(unit_text.text());
    if (!unit.is_known()) in.fail(unit_text.at(), "unknown unit " + excerpt(unit_text.text()));
    metrics.add(primary, metric_for(unit), unit);
    entry["secondaryMetrics"].each_member([&](std::string_view name, const json_node& scores) {
      if (has_prefix(name, "\xC2\xB7")) name.remove_prefix(2);  // A middle dot, before JMH 1.37.
      const unit_scale own_unit = parse_unit(scores["scoreUnit"].text());
      metric measured = counter_metric(name);
      measured.unit = own_unit.base;
      if (name == "gc.alloc.rate.norm") measured = cost_metric("allocated_bytes", own_unit.base);
      if (own_unit.base == "s") measured.better = direction::lower_is_better;
      metrics.add(scores, measured, own_unit);
    });
  });
}

}  // namespace benchjudge::detail
