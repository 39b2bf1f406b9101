#pragma once

// With --same-core each side is also run alone, and these metrics of those runs are saved beside
// the pairs.
namespace benchjudge::detail {

/// CPU seconds per call.
inline constexpr const char* solo_cpu_time = "solo_cpu_time";
/// Time spent waiting, over CPU time.
inline constexpr const char* solo_waiting = "solo_waiting";
/// The cores that the process kept busy.
inline constexpr const char* solo_cores = "solo_cores";
/// The memory that the benchmark adds to its process, over the size of the largest cache.
inline constexpr const char* solo_cache = "solo_cache";
/// Present only if the harness runs the benchmark on several threads.
inline constexpr const char* solo_threaded = "solo_threaded";
/// Present only if the benchmark sets its own times, of which CPU time says nothing.
inline constexpr const char* solo_own_time = "solo_own_time";

}  // namespace benchjudge::detail
