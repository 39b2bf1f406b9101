#pragma once

#include <benchjudge/io/detail/formats/action.hpp>
#include <benchjudge/io/detail/formats/catch2/catch2_console.hpp>
#include <benchjudge/io/detail/formats/catch2/catch2_xml.hpp>
#include <benchjudge/io/detail/formats/criterion.hpp>
#include <benchjudge/io/detail/formats/go/go.hpp>
#include <benchjudge/io/detail/formats/google/google_console.hpp>
#include <benchjudge/io/detail/formats/google/google_csv.hpp>
#include <benchjudge/io/detail/formats/google/google_json.hpp>
#include <benchjudge/io/detail/formats/hyperfine.hpp>
#include <benchjudge/io/detail/formats/jmh.hpp>
#include <benchjudge/io/detail/formats/nanobench/nanobench_csv.hpp>
#include <benchjudge/io/detail/formats/nanobench/nanobench_json.hpp>
#include <benchjudge/io/detail/formats/nanobench/nanobench_table.hpp>
#include <benchjudge/io/detail/formats/native/native.hpp>
#include <benchjudge/io/detail/formats/nvbench.hpp>
#include <benchjudge/io/detail/formats/pyperf.hpp>
#include <benchjudge/io/detail/formats/pytest.hpp>
#include <benchjudge/io/detail/formats/table/bot_table.hpp>
#include <benchjudge/io/detail/formats/table/list.hpp>
#include <benchjudge/io/detail/formats/table/table.hpp>
#include <benchjudge/io/detail/reading.hpp>
#include <benchjudge/io/detail/syntax/json_documents.hpp>

#include <array>
#include <string>
#include <string_view>

namespace benchjudge::detail {

/// A format reads either each JSON document or the whole text.
struct file_format {
  using json_reading = void (*)(reading&, json_reader&);
  using text_reading = void (*)(reading&);
  using line_test = bool (*)(std::string_view);

  constexpr file_format(std::string_view called, json_reading read, json_signature first = {},
                        json_signature second = {})
      : name(called), read_json(read), signatures{first, second} {}
  constexpr file_format(std::string_view called, text_reading read, line_test owns = nullptr)
      : name(called), read_text(read), matches_line(owns) {}

  std::string_view name;
  json_reading read_json = nullptr;
  std::array<json_signature, 2> signatures{};
  text_reading read_text = nullptr;
  /// Whether one line is enough to tell.
  line_test matches_line = nullptr;
};

/// Detection, `load_options::format` and the fuzzer all go by this table.
inline const auto& file_formats() {
  using row = file_format;
  static constexpr std::array formats = {
      row("benchjudge", read_native, {1, "benchjudge"}),
      row("google-benchmark", read_google_json, {2, "num_cpus mhz_per_cpu library_build_type"},
          {3, "real_time run_name run_type"}),
      row("pytest-benchmark", read_pytest, {1, "machine_info commit_info"}, {3, "fullname"}),
      row("hyperfine", read_hyperfine, {1, "primary_metric"}, {3, "exit_codes times"}),
      row("jmh", read_jmh, {2, "primaryMetric jmhVersion", true}),
      row("pyperf", read_pyperf),
      row("nanobench", read_nanobench,
          {3, "median(elapsed) complexityN medianAbsolutePercentError(elapsed)"},
          {5, "sec_per_unit"}),
      row("nvbench", read_nvbench, {3, "nvbench"}, {5, "is_skipped"}),
      row("criterion", read_criterion, {1, "iters sampling_mode full_id"}, {2, "point_estimate"}),
      row("action-custom", read_action_custom),
      row("action-history", read_action_history, {1, "lastUpdate"}, {4, "benches"}),
      row("catch2", read_catch2, is_catch2_line),
      row("catch2-console", read_catch2_console, is_catch2_console_header),
      row("google-benchmark-console", read_google_console, is_google_console_line),
      row("google-benchmark-csv", read_google_csv, is_google_csv_header),
      row("nanobench-table", read_nanobench_table, is_nanobench_header),
      row("nanobench-csv", read_nanobench_csv, is_nanobench_csv_header),
      row("go", read_go, is_go_line),
      row("bot-table", read_bot_table, is_bot_header),
      row("list", read_list),
      row("table", read_table),
  };
  return formats;
}

inline const file_format* find_file_format(std::string_view name) {
  for (const file_format& each : file_formats()) {
    if (each.name == name) return &each;
  }
  return nullptr;
}

/// Null when the format is to be detected.
inline const file_format* forced_format(const load_options& options) {
  const file_format* const found = find_file_format(options.format);
  if (found != nullptr || options.format.empty()) return found;
  std::string names;
  for (const file_format& each : file_formats()) names.append(", ").append(each.name);
  fail("unknown input format " + excerpt(options.format) + ": choose from" + names.substr(1));
}

}  // namespace benchjudge::detail
