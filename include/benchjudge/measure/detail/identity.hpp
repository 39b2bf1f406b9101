#pragma once

#include <benchjudge/core/detail/random.hpp>

#include <array>
#include <chrono>
#include <cinttypes>
#include <cstdint>
#include <cstdio>
#include <string>

#ifdef _WIN32
#include <process.h>
#else
#include <unistd.h>
#endif

namespace benchjudge::detail {

inline std::string hex_digits(std::uint64_t value) {
  std::array<char, 17> digits{};
  static_cast<void>(std::snprintf(digits.data(), digits.size(), "%016" PRIx64, value));
  return digits.data();
}

/// The same on every call in one process, and different in any other, a forked child included.
inline std::string process_identity() {
  static const std::uint64_t nonce = [] {
    const auto wall = std::chrono::system_clock::now().time_since_epoch().count();
    const auto uptime = std::chrono::steady_clock::now().time_since_epoch().count();
    return random_source(static_cast<std::uint64_t>(wall)).next() ^
           static_cast<std::uint64_t>(uptime);
  }();
#ifdef _WIN32
  const auto pid = static_cast<std::uint64_t>(_getpid());
#else
  const auto pid = static_cast<std::uint64_t>(getpid());
#endif
  return hex_digits(random_source(nonce + pid).next());
}

}  // namespace benchjudge::detail
