#pragma once

#include <benchjudge/io/detail/metrics.hpp>
#include <benchjudge/io/detail/reading.hpp>
#include <benchjudge/io/detail/syntax/json_node.hpp>
#include <benchjudge/io/detail/text/timestamp.hpp>
#include <benchjudge/io/detail/text/units.hpp>

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

// hyperfine starts a process for each value, so each value is a run.
namespace benchjudge::detail {

inline benchmark_key hyperfine_key(const json_node& result) {
  benchmark_key key((result["name"] ? result["name"] : result.required("command")).text());
  key.is_alternative = true;
  const auto add_setting = [&](std::string_view name, const json_node& value) {
    key.suffix.append(" ").append(name).append("=");
    key.suffix.append((value.is_object() ? value["value"] : value).text());
  };
  if (result["parameter"]) add_setting("parameter", result["parameter"]);
  result["parameters"].each_member(add_setting);
  result["environment"].each_member(add_setting);
  return key;
}

/// A command that fails looks fast, so its time must not be used.
inline void check_exit_code(reading& in, origin from, const json_node& code) {
  from.at = code.at();
  if (code && code.number() == 0.0) return;
  in.add_failure(from, code ? "the command ended with exit status " + std::string(code.text())
                            : "the command was killed");
}

inline metric hyperfine_metric(std::string_view key, const unit_scale& unit) {
  if (key == "time_wall_clock") return {};
  if (key == "memory_peak_resident") return cost_metric("memory", unit.base);
  if (has_prefix(key, "time_")) return cost_metric(std::string(key.substr(5)) + "_time", unit.base);
  metric counter = counter_metric(key);
  counter.unit = unit.base;
  return counter;
}

inline void read_hyperfine_2(reading& in, const json_node& result, origin from,
                             const process& machine) {
  result["measurements"].each([&](const json_node& measurement) {
    from.process = in.add_process(machine);
    const auto add = [&](std::string_view key, const json_node& figure) {
      const unit_scale unit = parse_unit(figure["unit"].text());
      from.at = figure.at();
      in.add_sample(from, hyperfine_metric(key, unit), unit.to_base(figure.number_at("value")));
    };
    const json_node time = measurement.required("time_wall_clock");
    if (parse_unit(time["unit"].text()).base != "s") in.fail(time.at(), "expected a unit of time");
    add("time_wall_clock", time);
    measurement.each_member([&](std::string_view key, const json_node& figure) {
      if (figure.is_object() && figure.at() != time.at()) add(key, figure);
    });
    const json_node code = measurement["exit_code"];
    if (code.at() != measurement.at()) check_exit_code(in, from, code);
  });
}

inline void read_hyperfine_1(reading& in, const json_node& result, origin from,
                             const process& machine) {
  const std::vector<double> memory = result["memory_usage_byte"].numbers();
  std::vector<json_node> codes;
  result["exit_codes"].each([&](const json_node& code) {
    if (codes.size() < max_processes) codes.push_back(code);
  });
  std::size_t count = 0;
  result["times"].each_number([&](const double& seconds, const char* at) {
    from.process = in.add_process(machine);
    const origin one{from.benchmark, from.process, at};
    in.add_sample(one, {}, seconds);
    if (count < memory.size()) in.add_sample(one, cost_metric("memory", "B"), memory[count]);
    if (count < codes.size()) check_exit_code(in, one, codes[count]);
    ++count;
  });
  reported_summary cpu;
  if (count > 0) {
    cpu.count = count;
  } else {
    from.process = in.add_process(machine);
    in.add_summary(from, {}, summary_in(result, "count"));
    for (const json_node& code : codes) check_exit_code(in, from, code);
  }
  if (!result["user"] || !result["system"]) return;
  cpu.mean = result.number_at("user") + result.number_at("system");
  in.add_summary(from, cpu_time_metric(), cpu);
}

inline void read_hyperfine(reading& in, json_reader& json) {
  const json_node root(in.input(), json);
  if (root["schema_version"].number().value_or(1) > 2) {
    in.fail(root["schema_version"].at(), "hyperfine's schema is newer than 2, the last one known");
  }
  process machine;
  const json_node metadata = root["metadata"];
  machine.time = parse_timestamp(metadata["start_time"].text());
  set_fact(machine, "os", metadata["platform"]["os"].text());
  set_fact(machine, "arch", metadata["platform"]["architecture"].text());
  set_fact(machine, "harness", fact_with("hyperfine", metadata["hyperfine_version"].text()));
  root.required("results").each([&](const json_node& result) {
    const origin from{in.distinct_benchmark(hyperfine_key(result), result.at()), 0, result.at()};
    set_fact(machine, "executable", result["command"].text());
    if (result["measurements"]) {
      read_hyperfine_2(in, result, from, machine);
    } else {
      read_hyperfine_1(in, result, from, machine);
    }
  });
}

}  // namespace benchjudge::detail
