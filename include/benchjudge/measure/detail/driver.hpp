#pragma once

#include <benchjudge/core/detail/mode.hpp>
#include <benchjudge/core/detail/name_index.hpp>
#include <benchjudge/core/error.hpp>
#include <benchjudge/measure/detail/machine.hpp>

#include <atomic>
#include <cstddef>
#include <cstdio>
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
  std::string line = "benchjudge-benchmark: ";
  line.append(name).append("\n");
  static std::atomic<bool> busy{false};  // <mutex> is slow to compile.
  static name_index printed;
  while (busy.exchange(true)) {
  }
  const std::size_t known = printed.size();
  if (number_of(name, printed) == known) {
    static_cast<void>(std::fwrite(line.data(), 1, line.size(), stdout));
    static_cast<void>(std::fflush(stdout));
  }
  busy = false;
}

}  // namespace benchjudge::detail
