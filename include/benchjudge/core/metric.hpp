#pragma once

#include <benchjudge/version.hpp>

#include <string>

namespace benchjudge {

enum class direction { lower_is_better, higher_is_better, unknown };

/// What a benchmark's numbers measure. The default is seconds per call.
struct metric {
  /// The same in every format: "time", "cpu_time", "throughput", "bytes_per_second" and so on.
  std::string name = "time";
  /// Unscaled: "s" for every time, "ops/s", "B/s", "B"; empty for a plain number.
  std::string unit = "s";
  direction better = direction::lower_is_better;
  /// A count that repeats exactly, so that a difference needs no statistics.
  bool exact = false;
  /// What one value is for, such as "op" or "byte", where the harness says. It is not saved.
  std::string per{};
};

namespace detail {

/// A difference signed so that positive is worse. An unknown direction is read as a cost.
inline double worsening(direction better, double difference) {
  return better == direction::higher_is_better ? -difference : difference;
}

/// Seconds: about what a turn of an empty loop takes.
inline constexpr double empty_call = 1e-9;

/// A time or a rate.
inline bool is_timed(const metric& measured) {
  const std::string& unit = measured.unit;
  return unit == "s" || (unit.size() > 1 && unit.compare(unit.size() - 2, 2, "/s") == 0);
}

inline metric allocations_metric() { return {"allocations", "", direction::lower_is_better, true}; }

inline metric allocated_bytes_metric() {
  return {"allocated_bytes", "B", direction::lower_is_better, true};
}

}  // namespace detail
}  // namespace benchjudge
