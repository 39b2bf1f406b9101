#pragma once

#include <benchjudge/io/detail/syntax/json_documents.hpp>
#include <benchjudge/io/detail/text/text.hpp>

#include <array>
#include <string>
#include <string_view>

// Output that is recognised only so that the refusal can say what to do instead.
namespace benchjudge::detail {

inline constexpr const char* own_report =
    "this is a report that benchjudge wrote, which holds no samples: give the files that it was "
    "made from";

struct unread_json {
  std::string_view name;
  json_signature signature;
  std::string_view special_refusal{};

  [[nodiscard]] std::string refusal() const {
    if (!special_refusal.empty()) return std::string(special_refusal);
    return "this looks like the JSON of " + std::string(name) +
           ", which is not read: save CSV with the columns name, value and unit";
  }
};

inline constexpr std::array<unread_json, 7> unread_json_formats = {{
    {"report", {3, "verdict"}, own_report},
    {"Catch2 JSON",
     {2, "catch2-version"},
     "this is Catch2's JSON, which holds no benchmark results: run with --reporter xml"},
    {"BenchmarkDotNet", {1, "HostEnvironmentInfo"}},
    {"Bencher", {}},
    {"airspeed velocity (asv)", {1, "result_columns commit_hash"}},
    {"Julia's BenchmarkTools", {2, "BenchmarkTools", true}},
    {"Android's Jetpack Benchmark", {3, "totalRunTimeNs"}},
}};

/// Why these bytes are not text, and what to do about it; empty when they are.
inline std::string_view binary_cause(std::string_view bytes) {
  if (has_prefix(bytes, "\x1F\x8B")) {
    return "the file is compressed with gzip: unpack it, or pipe it in with `gzip -dc` and name "
           "it as -";
  }
  if (has_prefix(bytes, "PK\x03\x04")) {
    return "the file is a zip archive or a spreadsheet: unpack it, or save the sheet as CSV";
  }
  if (has_prefix(bytes, "\xFD\x37zXZ") || has_prefix(bytes, "\x28\xB5\x2F\xFD") ||
      (has_prefix(bytes, "BZh") && has_part(bytes.substr(0, 10), "1AY&SY"))) {
    return "the file is compressed with xz, zstd or bzip2: unpack it first";
  }
  if (has_prefix(bytes, "\177ELF")) {
    return "the file is a program: run it, and give the results that it writes";
  }
  if (bytes.substr(0, 512).find('\0') == std::string_view::npos) return {};
  return "the file holds zero bytes, so it is not text in UTF-8: if it is UTF-16 or UTF-32, save "
         "it as UTF-8 or with a byte order mark";
}

/// Goes by how each format of report starts. A report of one side could pass for a table.
inline bool is_own_report(std::string_view text) {
  text = trim_space(text.substr(0, 2000));
  std::string_view rest = text;
  const std::string_view first = take_line(rest);
  if (first == "{") {
    return take_words(rest, "\"schema\": 1,") &&
           (has_part(text, "\"gate_passed\": ") || has_part(text, "\"notes\": ["));
  }
  return has_prefix(first, "name,metric,unit,verdict,") ||
         has_prefix(first, "name,metric,unit,runs,samples,max,") ||
         first == "<!-- benchjudge -->" || has_part(text, "<testsuites name=\"benchjudge\"") ||
         (has_part(text, "Total Benchmarks: ") && has_part(text, " Inconclusive: ")) ||
         (has_part(text, "  baseline ") && has_part(text, "% interval")) ||
         (has_part(first, " benchmark") && has_part(first, "  runs  ") &&
          is_ascii_digit(first.front()));
}

/// The refusal for a line of such output; empty for any other line.
inline std::string_view text_refusal(std::string_view line) {
  struct signature {
    std::string_view first;
    std::string_view second;
    std::string_view refusal;
  };
  static constexpr std::array<signature, 11> signatures = {{
      {"test ", " bench: ",
       "this is the output of cargo bench (libtest), which holds no samples: use criterion.rs and "
       "give its target/criterion directory, or save CSV with the columns name, value and unit"},
      {"time:   [", "]",
       "this is criterion.rs's console output, which holds no samples: give its target/criterion "
       "directory"},
      {"sample_measured_value", "iteration_count",
       "this is criterion.rs's raw.csv, which holds totals: give its target/criterion directory"},
      {"Time (mean", "):",
       "this is hyperfine's console output, which holds no samples: run with --export-json FILE"},
      {"Name (time in ", "Min",
       "this is pytest-benchmark's console output, which is not read: run with "
       "--benchmark-json FILE"},
      {"Mode  Cnt", "Score",
       "this is JMH's console output, which is not read: run with -rf json -rff FILE"},
      {"Mean +- std dev", ":",
       "this is pyperf's console output, which holds no samples: run with -o FILE"},
      {"Time Old", "CPU New",
       "this is the table of Google Benchmark's compare.py: give the two files that it compared"},
      {"sec/op", "\xE2\x94\x82", "this is benchstat's table: give the files that it summed up"},
      {"<testsuite", "",
       "this is JUnit XML, which holds no benchmark results: give the harness's own output"},
      {"<html", "", "this is a web page: download the raw result file instead"},
  }};
  for (const signature& each : signatures) {
    if (has_part(line, each.first) && has_part(line, each.second)) return each.refusal;
  }
  if (has_prefix(line, "version https://git-lfs")) {
    return "this is a Git LFS pointer: fetch the file itself with git lfs pull";
  }
  return {};
}

}  // namespace benchjudge::detail
