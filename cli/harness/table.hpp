#pragma once

#include <initializer_list>

#include "harness/harness.hpp"

namespace benchjudge::cli {

/// Times the commands themselves, or reads what they write to `{output}`.
harness_pair open_command(const both<side_command>& sides, const launcher& shell);
/// The same, but it refuses to time a command that turns out to be a harness.
harness_pair open_unknown_command(const both<side_command>& sides, const launcher& shell);
harness_pair open_google_benchmark(const both<side_command>& sides, const launcher& shell);
harness_pair open_catch2(const both<side_command>& sides, const launcher& shell);
harness_pair open_pytest(const both<side_command>& sides, const launcher& shell);
harness_pair open_go(const both<side_command>& sides, const launcher& shell);
harness_pair open_recorder(const both<side_command>& sides, const launcher& shell);

struct harness_entry {
  /// For `--harness`.
  const char* name;
  harness_opener open;
  /// Words of which one stands in each of its programs, separated by spaces.
  const char* marks = "";
};

/// A program that holds the marks of several is taken for the first.
inline const std::initializer_list<harness_entry> harnesses{
    {"google-benchmark", open_google_benchmark, "benchmark_list_tests libbenchmark.so"},
    {"catch2", open_catch2, "--benchmark-samples libCatch2"},
    {"pytest", open_pytest},
    {"go", open_go, "test.benchtime"},
    {"benchjudge", open_recorder, "BENCHJUDGE_LIST"},
    {"command", open_command},
};

inline std::optional<harness_entry> harness_named(std::string_view name) {
  for (const harness_entry& each : harnesses) {
    if (each.name == name) return each;
  }
  return std::nullopt;
}

}  // namespace benchjudge::cli
