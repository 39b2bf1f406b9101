#pragma once

#include <benchjudge/core/error.hpp>

#include <cstddef>
#include <new>
#include <string>

// Input past these is refused. Within them, time and memory grow in step with its size.
namespace benchjudge::detail {

inline constexpr std::size_t max_file_bytes = std::size_t{1} << 30U;
inline constexpr std::size_t max_nesting = 100;
inline constexpr std::size_t max_name_bytes = 8192;
inline constexpr std::size_t max_metrics = 500;
inline constexpr std::size_t max_columns = 100'000;
inline constexpr std::size_t max_files = 100'000;
inline constexpr std::size_t max_benchmarks = 1'000'000;
inline constexpr std::size_t max_processes = 1'000'000;
inline constexpr std::size_t max_runs = 5'000'000;

/// Calls `work`, and turns running out of memory into an error that names the file.
template <class Work>
auto within_memory([[maybe_unused]] const std::string& path, Work&& work) {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
  try {
    return work();
  } catch (const std::bad_alloc&) {
    fail("there is not enough memory for this file", path);
  }
#else
  return work();
#endif
}

}  // namespace benchjudge::detail
