#pragma once

#include <benchjudge/io/detail/formats/action_go.hpp>
#include <benchjudge/io/detail/formats/jmh.hpp>
#include <benchjudge/io/detail/metrics.hpp>
#include <benchjudge/io/detail/reading.hpp>
#include <benchjudge/io/detail/syntax/json_node.hpp>
#include <benchjudge/io/detail/text/number.hpp>
#include <benchjudge/io/detail/text/timestamp.hpp>
#include <benchjudge/io/detail/text/units.hpp>

#include <algorithm>
#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// github-action-benchmark: the custom JSON that it takes, and the history that it keeps.
namespace benchjudge::detail {

/// The word after `label` in text such as "rounds: 12".
inline std::string_view word_after(std::string_view text, std::string_view label) {
  const std::size_t found = text.find(label);
  if (found == std::string_view::npos) return {};
  text.remove_prefix(found + label.size());
  return take_word(text);
}

/// The action writes `Class.method ( {"size":"8"} )`, and keeps the threads apart and no mode.
inline benchmark_key action_jmh_key(reading& in, const json_node& bench, std::string_view mode) {
  const std::string_view name = bench.required("name").text();
  const std::size_t open = has_suffix(name, "} )") ? name.find(" ( {") : std::string_view::npos;
  source parameters(in.input().place(bench.at()),
                    open == std::string_view::npos ? "{}" : name.substr(open + 3));
  json_reader json(parameters, parameters.text().data());
  return jmh_key(name.substr(0, open), json_node(parameters, json),
                 word_after(bench["extra"].text(), "threads:"), mode);
}

/// The unit decides the direction where it can, since the action is wrong about JMH's ops/s.
inline metric action_metric(const unit_scale& unit, std::string_view tool) {
  metric measured = metric_for(unit);
  if (tool == "customBiggerIsBetter") {
    measured.better = direction::higher_is_better;
  } else if (tool == "customSmallerIsBetter") {
    measured.better = direction::lower_is_better;
  } else if (unit.base != "s" && !unit.is_rate()) {
    measured.better = tool.empty() ? direction::unknown : direction::lower_is_better;
  }
  return measured;
}

/// One value of one benchmark. It sums up samples that are not given, so it is kept as a mean.
inline void read_action_bench(reading& in, const json_node& bench, std::string_view tool,
                              std::string_view suite_name, std::size_t process_index,
                              bool has_modes = false) {
  benchmark_key key(bench.required("name").text());
  const std::string_view unit_text = bench["unit"].text();
  unit_scale unit = unit_text.empty() ? in.default_unit() : parse_unit(unit_text);
  if (tool == "jmh") {
    key = action_jmh_key(in, bench, unit.is_rate() ? "thrpt" : "avgt");
    if (!has_modes) key.suffix.clear();
  }
  key.variant = suite_name;
  double resolution = unit.to_base(last_digit_of(bench["value"].text()));
  reported_summary summary;
  summary.mean = unit.to_base(bench.number_at("value"));
  if (tool == "pytest" && unit.base == "ops/s") {
    // Back to the time that pytest-benchmark measured, so that its own files match.
    unit = {"s"};
    resolution = 0;
    summary.mean = 1 / *summary.mean;
    summary.deviation = parse_number(word_after(bench["range"].text(), "stddev:"));
    summary.count = parse_count(word_after(bench["extra"].text(), "rounds:"));
  }
  // Google Benchmark's repetitions are listed under one name.
  const bool repeats = tool == "googlecpp";
  const origin from{
      repeats ? in.benchmark(key, bench.at()) : in.distinct_benchmark(key, bench.at()),
      process_index, bench.at(), resolution, repeats};
  if (repeats) {
    in.add_sample(from, action_metric(unit, tool), *summary.mean);
  } else {
    in.add_summary(from, action_metric(unit, tool), summary);
  }
}

/// Google Benchmark's statistics are listed like benchmarks. They stand in for repetitions that are
/// not listed, and are left out otherwise. Its complexities have no value.
inline void read_action_google(reading& in, const json_node& benches, std::string_view suite_name,
                               std::size_t process_index) {
  std::vector<json_node> rows;
  std::map<std::string, std::size_t> named;
  benches.each([&](const json_node& bench) {
    const std::string_view name = bench.required("name").text();
    if (!bench["value"] && (has_suffix(name, "_BigO") || has_suffix(name, "_RMS"))) return;
    named.emplace(name, rows.size());
    rows.push_back(bench);
  });
  const auto seconds = [&](const std::string& name) -> std::optional<double> {
    const auto found = named.find(name);
    if (found == named.end()) return std::nullopt;
    const json_node& row = rows[found->second];
    return parse_unit(row["unit"].text()).to_base(row.number_at("value"));
  };
  for (const json_node& row : rows) {
    const std::string_view name = row["name"].text();
    const std::string stem(name.substr(0, name.rfind('_')));
    const std::string_view statistic = name.substr(stem.size());
    if (!is_one_of(statistic, "_mean _median _stddev _cv _min _max") ||
        named.count(stem + "_mean") == 0 || named.count(stem + "_stddev") == 0) {
      read_action_bench(in, row, "googlecpp", suite_name, process_index);
    } else if (statistic == "_mean" && named.count(stem) == 0) {
      benchmark_key key(stem);
      key.variant = suite_name;
      in.add_summary(
          {in.benchmark(key, row.at()), process_index, row.at()}, {},
          {std::nullopt, seconds(stem + "_min"), seconds(stem + "_max"), seconds(stem + "_mean"),
           seconds(stem + "_median"), seconds(stem + "_stddev")});
    }
  }
}

inline void read_action_custom(reading& in, json_reader& json) {
  const std::size_t index = in.add_process();
  json.elements([&] { read_action_bench(in, json_node(in.input(), json), {}, {}, index); });
}

inline bool repeats_a_name(const json_node& benches) {
  std::set<std::string_view> names;
  bool repeats = false;
  benches.each([&](const json_node& bench) {
    repeats = repeats || !names.insert(bench["name"].text()).second;
  });
  return repeats;
}

inline void read_action_suite(reading& in, const json_node& entries, std::string_view suite_name) {
  struct dated {
    /// When the commit was made, if the entry says, and when its job ended. Either can repeat.
    std::pair<double, double> times;
    const char* at;
  };
  std::vector<dated> order;
  entries.each([&](const json_node& entry) {
    const double date = entry["date"].number().value_or(0);
    const double ended = is_finite(date) ? date / 1000 : 0;
    order.push_back({{parse_timestamp(entry["commit"]["timestamp"].text()).value_or(ended), ended},
                     entry.at()});
  });
  std::stable_sort(order.begin(), order.end(),
                   [](const dated& a, const dated& b) { return a.times < b.times; });
  action_go_reader go(in, entries, suite_name);
  for (const dated& each : order) {
    json_reader json(in.input(), each.at);
    const json_node entry(in.input(), json);
    process ran;
    ran.label = entry["commit"]["id"].text();
    ran.link = entry["commit"]["url"].text();
    if (each.times.first > 0) ran.time = each.times.first;
    const std::size_t index = in.add_process(ran);
    const std::string_view tool = entry["tool"].text();
    in.start_name_scope();
    // Matching goes by this, since the action keeps only the last part of Catch2's names.
    if (tool == "catch2") set_fact(in.process_at(index), "short_names", "true");
    if (tool == "googlecpp") {
      read_action_google(in, entry.required("benches"), suite_name, index);
      continue;
    }
    const json_node benches = entry.required("benches");
    if (tool == "go") {
      go.read(benches, index);
      continue;
    }
    const bool has_modes = tool == "jmh" && repeats_a_name(benches);
    benches.each([&](const json_node& bench) {
      read_action_bench(in, bench, tool, suite_name, index, has_modes);
    });
  }
}

/// Each entry is a process, and they are added oldest first. Several suites are variants.
inline void read_action_history(reading& in, json_reader& json) {
  const json_node suites = json_node(in.input(), json).required("entries");
  std::size_t count = 0;
  suites.each_member([&](std::string_view, const json_node&) { ++count; });
  suites.each_member([&](std::string_view name, const json_node& entries) {
    read_action_suite(in, entries, count > 1 ? name : std::string_view());
  });
}

}  // namespace benchjudge::detail
