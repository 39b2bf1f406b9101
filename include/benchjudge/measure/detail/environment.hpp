#pragma once

#include <benchjudge/version.hpp>

#include <chrono>
#include <cstdlib>
#include <optional>
#include <string>

namespace benchjudge::detail {

/// Empty when the variable is not set.
inline std::string environment_value(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

/// How long `benchjudge run` wants a benchmark to be measured. Absent outside it.
inline std::optional<std::chrono::microseconds> asked_length() {
  const char* value = std::getenv("BENCHJUDGE_MICROSECONDS");
  if (value == nullptr) return std::nullopt;
  return std::chrono::microseconds(std::strtoll(value, nullptr, 10));
}

}  // namespace benchjudge::detail
