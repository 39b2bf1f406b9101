#pragma once

#include <sched.h>

#include <benchjudge/core/error.hpp>

#include <cerrno>
#include <cstddef>
#include <cstring>
#include <string>
#include <vector>

namespace benchjudge::cli {

/// The cores that this process may use. None where the system does not say.
inline std::vector<int> usable_cores() {
  std::vector<int> cores;
#ifdef __linux__
  cpu_set_t allowed;
  CPU_ZERO(&allowed);
  sched_getaffinity(0, sizeof allowed, &allowed);
  for (std::size_t core = 0; core < CPU_SETSIZE; ++core) {
    if (CPU_ISSET(core, &allowed)) cores.push_back(static_cast<int>(core));
  }
#endif
  return cores;
}

/// Children inherit the cores of their parent, which is pinned for as long as this lives.
class core_pin {
 public:
#ifdef __linux__
  explicit core_pin(int core) {
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(static_cast<std::size_t>(core), &one);
    if (sched_getaffinity(0, sizeof before_, &before_) != 0 ||
        sched_setaffinity(0, sizeof one, &one) != 0) {
      throw error("cannot pin to core " + std::to_string(core) + ": " + std::strerror(errno));
    }
  }
  ~core_pin() { sched_setaffinity(0, sizeof before_, &before_); }
  core_pin(const core_pin&) = delete;
  core_pin& operator=(const core_pin&) = delete;

 private:
  cpu_set_t before_{};
#else
  explicit core_pin(int /*core*/) {}
#endif
};

/// Why commands cannot be pinned here; empty if they can.
inline std::string pinning_obstacle() {
  const std::vector<int> cores = usable_cores();
  if (cores.empty()) return "this system cannot pin a process to a core, as Linux can";
  try {
    const core_pin trial(cores.front());
    return {};
  } catch (const error& refused) {
    return refused.what();
  }
}

}  // namespace benchjudge::cli
