#pragma once

#include <benchjudge/io/detail/formats/nanobench/nanobench_names.hpp>
#include <benchjudge/io/detail/reading.hpp>
#include <benchjudge/io/detail/syntax/json_node.hpp>

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <vector>

namespace benchjudge::detail {

/// Figures are per unit of work, as nanobench prints them: per iteration, divided by the batch.
inline void read_nanobench_4(reading& in, const json_node& result, origin from) {
  const double batch = result["batch"].number().value_or(1);
  const metric time = per_unit({}, result["unit"].text());
  std::vector<json_node> epochs;
  result["measurements"].each([&](const json_node& epoch) { epochs.push_back(epoch); });
  if (epochs.empty()) {
    in.add_summary(from, time, median_only(result.number_at("median(elapsed)") / batch));
  }
  for (const json_node& epoch : epochs) {
    from.at = epoch.at();
    if (run* const added = in.add_sample(from, time, epoch.number_at("elapsed") / batch)) {
      const double calls = epoch["iterations"].number().value_or(1) * batch;
      added->calls.push_back(is_finite(calls) && calls > 0 ? calls : 1);
    }
  }
  for (const nanobench_counter& counter : nanobench_counters) {
    const auto is_zero = [&](const json_node& one) {
      return one[counter.in_json].number().value_or(0) == 0;
    };
    if (std::all_of(epochs.begin(), epochs.end(), is_zero)) continue;
    const metric measured = per_unit(counter.measured(), time.per);
    for (const json_node& epoch : epochs) {
      from.at = epoch.at();
      in.add_sample(from, measured, epoch.number_at(counter.in_json) / batch);
    }
  }
}

inline void read_nanobench(reading& in, json_reader& json) {
  const json_node root(in.input(), json);
  const std::size_t index = start_nanobench_process(in);
  const bool version_3 = !root["results"];
  const std::string_view common_title = root["title"].text();
  root.required(version_3 ? "benchmarks" : "results").each([&](const json_node& result) {
    const json_node size = result["complexityN"];
    const benchmark_key key = nanobench_key(
        version_3 ? common_title : result["title"].text(), result.required("name").text(),
        size.number().value_or(-1) >= 0 ? size.text() : std::string_view());
    const origin from{in.distinct_benchmark(key, result.at()), index, result.at()};
    if (!version_3) return read_nanobench_4(in, result, from);
    result.required("results").each([&](const json_node& epoch) {
      in.add_sample({from.benchmark, index, epoch.at(), 0, true}, per_unit({}, root["unit"].text()),
                    epoch.number_at("sec_per_unit"));
    });
  });
}

}  // namespace benchjudge::detail
