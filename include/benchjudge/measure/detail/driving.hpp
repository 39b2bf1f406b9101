#pragma once

#include <benchjudge/core/detail/name_index.hpp>
#include <benchjudge/io/save.hpp>
#include <benchjudge/measure/detail/driver.hpp>

#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <mutex>
#include <string>
#include <string_view>

namespace benchjudge::detail {

/// What all of a process's recorders have told `run`.
struct driver_state {
  std::mutex guard;
  name_index listed;
  std::size_t values_handed_over = 0;
  bool has_saved = false;
};

/// Never destroyed, since a global recorder may outlive it.
inline driver_state& shared_driver_state() {
  static auto* const state = new driver_state;
  return *state;
}

inline void list_once(const std::string& line) {
  driver_state& state = shared_driver_state();
  const std::lock_guard lock(state.guard);
  const std::size_t known = state.listed.size();
  if (number_of(line, state.listed) < known) return;
  // The program may be in the middle of a line of its own.
  const std::string text = '\n' + line + '\n';
  static_cast<void>(std::fwrite(text.data(), 1, text.size(), stdout));
  static_cast<void>(std::fflush(stdout));
}

inline std::size_t values_in(const suite& results) {
  std::size_t count = 0;
  for (const benchmark& entry : results.benchmarks()) {
    for (const series& values : entry.metrics) {
      for (const run& each : values.runs) count += each.samples.size() + (each.output ? 1 : 0);
    }
  }
  return count;
}

inline void save_if_largest(const suite& results, const std::string& path) {
  driver_state& state = shared_driver_state();
  const std::lock_guard lock(state.guard);
  const std::size_t values = values_in(results);
  if (state.has_saved || values <= state.values_handed_over) return;
  save(results, path);
  state.values_handed_over = values;
}

inline namespace BENCHJUDGE_MODE {

BENCHJUDGE_HEAVY void list_benchmark(std::string_view name) {
  if (name.find_first_of("\r\n") != std::string_view::npos) {
    fail("a benchmark cannot be listed, because its name holds a line break");
  }
  list_once("benchjudge-benchmark: " + std::string(name));
}

BENCHJUDGE_HEAVY void list_free_length() { list_once("benchjudge-free-length"); }

BENCHJUDGE_HEAVY void hand_over(const suite& results, const std::string& path) noexcept {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
  try {
    save_if_largest(results, path);
  } catch (const std::exception& failure) {
    static_cast<void>(std::fprintf(stderr, "benchjudge: %s\n", failure.what()));
    std::_Exit(EXIT_FAILURE);
  }
#else
  save_if_largest(results, path);
#endif
}

BENCHJUDGE_HEAVY void end_hand_over(const std::string& path) {
  driver_state& state = shared_driver_state();
  const std::lock_guard lock(state.guard);
  if (!state.has_saved && state.values_handed_over > 0)
    static_cast<void>(std::remove(path.c_str()));
  state.has_saved = true;
}

}  // namespace BENCHJUDGE_MODE
}  // namespace benchjudge::detail
