#pragma once

#include <benchjudge/io/detail/metrics.hpp>
#include <benchjudge/io/detail/reading.hpp>

#include <array>
#include <string_view>

// What nanobench's table, CSV and JSON share, so that any two of them can be compared.
namespace benchjudge::detail {

inline std::size_t start_nanobench_process(reading& in) {
  process ran;
  set_fact(ran, "harness", "nanobench");
  in.start_name_scope();
  return in.add_process(ran);
}

inline benchmark_key nanobench_key(std::string_view title, std::string_view name,
                                   std::string_view size = {}) {
  benchmark_key key;
  if (!title.empty() && title != "benchmark") key.name.append(title).append("/");
  key.name += name;
  if (!size.empty()) key.name.append("/").append(size);
  return key;
}

/// Its figures are divided by the batch, so they are those of one `unit` of work.
inline metric per_unit(metric measured, std::string_view unit) {
  measured.per = unit;
  return measured;
}

/// A counter of the processor, as each output calls it. One that the machine lacks is zero.
struct nanobench_counter {
  std::string_view in_json;
  std::string_view in_csv;
  std::string_view in_table;

  [[nodiscard]] metric measured() const { return cost_metric(counter_metric(in_json).name); }
};

inline constexpr std::array<nanobench_counter, 6> nanobench_counters = {{
    {"instructions", "instructions", "ins"},
    {"cpucycles", "", "cyc"},
    {"branchinstructions", "branches", "bra"},
    {"branchmisses", "branch misses", ""},
    {"pagefaults", "", ""},
    {"contextswitches", "", ""},
}};

inline reported_summary median_only(double value) {
  reported_summary summary;
  summary.median = value;
  return summary;
}

}  // namespace benchjudge::detail
