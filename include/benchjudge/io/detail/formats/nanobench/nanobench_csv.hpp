#pragma once

#include <benchjudge/io/detail/formats/harness_csv.hpp>
#include <benchjudge/io/detail/formats/nanobench/nanobench_names.hpp>
#include <benchjudge/io/detail/reading.hpp>
#include <benchjudge/io/detail/text/typed_number.hpp>

#include <cstddef>
#include <string>
#include <string_view>

// nanobench's CSV. "unit" names the thing done, and "elapsed" is the seconds for a batch of them.
namespace benchjudge::detail {

inline bool is_nanobench_csv_header(std::string_view line) {
  if (line.size() < 24 || line.size() > 200) return false;
  const std::string lower = ascii_lower(line);
  return has_part(lower, "elapsed") && has_part(lower, "batch") && has_part(lower, "name") &&
         has_part(lower, "error %");
}

inline void add_nanobench_row(reading& in, const harness_csv& csv, decimal_mark& mark,
                              std::size_t process_index) {
  const char* const at = csv.line.data();
  const auto number = [&](std::string_view title) {
    return mark.plain_value_of(in, csv.cell(title), at);
  };
  const benchmark_key key = nanobench_key(csv.cell("title"), csv.cell("name"));
  const origin from{in.distinct_benchmark(key, at), process_index, at};
  const double batch = number("batch");
  in.add_summary(from, per_unit({}, csv.cell("unit")), median_only(number("elapsed") / batch));
  for (const nanobench_counter& counter : nanobench_counters) {
    if (counter.in_csv.empty() || csv.cell(counter.in_csv).empty()) continue;
    const double count = number(counter.in_csv);
    if (count != 0)
      in.add_summary(from, per_unit(counter.measured(), csv.cell("unit")),
                     median_only(count / batch));
  }
}

/// Each header starts a process.
inline void read_nanobench_csv(reading& in) {
  decimal_mark mark;
  for (harness_csv csv(in, is_nanobench_csv_header); csv.next();) {
    if (csv.kind != harness_csv::line_kind::row) continue;
    for (const std::string_view title : {"elapsed", "error %", "total"}) {
      if (const auto parts = split_typed_number(csv.cell(title)))
        mark.observe(*parts, csv.line.data());
    }
  }
  mark.decide(in, false);
  std::size_t index = 0;
  for (harness_csv csv(in, is_nanobench_csv_header); csv.next();) {
    if (csv.kind == harness_csv::line_kind::header) index = start_nanobench_process(in);
    if (csv.kind == harness_csv::line_kind::row) add_nanobench_row(in, csv, mark, index);
  }
}

}  // namespace benchjudge::detail
