#pragma once

#include <benchjudge/io/detail/metrics.hpp>
#include <benchjudge/io/detail/reading.hpp>
#include <benchjudge/io/detail/syntax/json_node.hpp>
#include <benchjudge/io/detail/text/timestamp.hpp>
#include <benchjudge/io/detail/text/units.hpp>

#include <string_view>

namespace benchjudge::detail {

/// Metadata comes in layers, suite then benchmark then run, and the inner one wins.
struct pyperf_metadata {
  std::string_view name;
  std::string_view unit = "second";
  double loops = 1;
  double inner_loops = 1;
  process machine;

  void add_layer(const json_node& owner) {
    const json_node layer = owner["common_metadata"] ? owner["common_metadata"] : owner["metadata"];
    if (layer["name"]) name = layer["name"].text();
    if (layer["unit"]) unit = layer["unit"].text();
    loops = layer["loops"].number().value_or(loops);
    inner_loops = layer["inner_loops"].number().value_or(inner_loops);
    if (layer["date"]) machine.time = parse_timestamp(layer["date"].text());
    set_fact(machine, "host", layer["hostname"].text());
    set_fact(machine, "cpu", layer["cpu_model_name"].text());
    set_fact(machine, "cores", layer["cpu_count"].text());
    set_fact(machine, "cpu_scaling", layer["cpu_config"].text());
    set_fact(machine, "aslr", layer["aslr"].text());
    set_fact(machine, "executable", layer["python_executable"].text());
    set_fact(machine, "compiler", layer["python_compiler"].text());
    set_fact(machine, "runtime_flags", layer["python_cflags"].text());
    set_fact(machine, "os", layer["platform"].text());
    set_fact(machine, "runtime", fact_with("Python", layer["python_version"].text()));
    set_fact(machine, "harness", fact_with("pyperf", layer["perf_version"].text()));
  }
};

inline void read_pyperf_benchmark(reading& in, const json_node& entry, pyperf_metadata outer) {
  outer.add_layer(entry);
  origin from;
  bool measured_any = false;
  entry.required("runs").each([&](const json_node& one) {
    const json_node values = one["values"] ? one["values"] : one["samples"];
    if (!values) return;  // Calibration.
    pyperf_metadata inner = outer;
    inner.add_layer(one);
    if (inner.name.empty()) in.fail(entry.at(), "the benchmark has no \"name\" in its metadata");
    if (!std::exchange(measured_any, true)) {
      from.benchmark = in.distinct_benchmark(benchmark_key(inner.name), entry.at());
    }
    const unit_scale unit = parse_unit(inner.unit);
    const metric measured = inner.unit == "integer" ? cost_metric("value") : metric_for(unit);
    from.process = in.add_process(inner.machine);
    from.batched = inner.loops * inner.inner_loops > 1;
    values.each_number([&](const double& value, const char* at) {
      from.at = at;
      in.add_sample(from, measured, unit.to_base(value));
    });
  });
  if (!measured_any) in.skip_benchmark(entry.at(), outer.name, "it has only calibration runs");
}

inline void read_pyperf(reading& in, json_reader& json) {
  const json_node root(in.input(), json);
  pyperf_metadata suite_layer;
  suite_layer.add_layer(root);
  root.required("benchmarks").each([&](const json_node& entry) {
    read_pyperf_benchmark(in, entry, suite_layer);
  });
}

}  // namespace benchjudge::detail
