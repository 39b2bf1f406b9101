#pragma once

#include <benchjudge/core/error.hpp>
#include <benchjudge/measure/detail/machine.hpp>

#include <cstdio>
#include <mutex>
#include <set>
#include <string>
#include <string_view>

// The environment variables through which `benchjudge run --harness benchjudge` drives a program.
namespace benchjudge::detail {

struct driver_request {
  /// The exact name of the one benchmark wanted; empty for all.
  std::string filter = environment_value("BENCHJUDGE_FILTER");
  /// Where to save, in place of the program's own choice.
  std::string output = environment_value("BENCHJUDGE_OUTPUT");
  /// Only the names are wanted.
  bool listing = environment_value("BENCHJUDGE_LIST") == "1";

  [[nodiscard]] bool wants(std::string_view name) const {
    return !listing && (filter.empty() || filter == name);
  }
};

/// Prints the name once, however many recorders and threads meet it.
inline void list_benchmark(std::string_view name) {
  if (name.find_first_of("\r\n") != std::string_view::npos) {
    fail("a benchmark cannot be listed, because its name holds a line break");
  }
  static std::mutex guard;
  static std::set<std::string> printed;
  const std::lock_guard lock(guard);
  if (!printed.emplace(name).second) return;
  const std::string line = "benchjudge-benchmark: " + std::string(name) + '\n';
  static_cast<void>(std::fwrite(line.data(), 1, line.size(), stdout));
  static_cast<void>(std::fflush(stdout));
}

}  // namespace benchjudge::detail
