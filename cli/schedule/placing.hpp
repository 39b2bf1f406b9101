#pragma once

#include <benchjudge/core/run.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>

#include "schedule/driver.hpp"

namespace benchjudge::cli {

/// More than a lone thread reaches, with the system's work for it and a shell around it.
inline constexpr double several_cores = 1.1;

/// Where one job's pairs run: on one core, unless that could hide something.
class placing {
 public:
  /// `is_doubted` when its unpinned runs have disagreed with the pinned ones.
  [[nodiscard]] placement next(bool is_long, bool is_doubted) const {
    if (!why_unpinned_.empty()) return placement::any;
    const bool is_due = pairs_ >= next_control_ || (is_doubted && controls_ <= pairs_ / 2);
    return !has_looked_ || is_suspected_ || (is_due && !is_long) ? placement::control
                                                                 : placement::pinned;
  }

  /// A pool that is sized by the cores may have no worker on one, and hang. So the first pinned
  /// pair gets this many seconds, far more than it needs unpinned.
  [[nodiscard]] std::optional<double> patience() const {
    return has_been_pinned_ ? std::nullopt : std::optional(5 + 20 * longest_);
  }

  /// Notes a pair that was taken as `placed`, and returns what it counts as.
  placement add(placement placed, const readings& taken) {
    ++pairs_;
    has_been_pinned_ = has_been_pinned_ || placed == placement::pinned;
    if (placed != placement::control) return placed;
    ++controls_;
    // The first pair, the fifth, the seventeenth and so on.
    if (pairs_ > next_control_) next_control_ = std::max<std::size_t>(4 * next_control_, 4);
    has_looked_ = has_looked_ || !has_failed(taken);
    const bool was_suspected = std::exchange(is_suspected_, false);
    for (const auto& side : taken) {
      if (!side || !side->ran.failure.empty()) continue;
      const execution& ran = side->ran;
      longest_ = std::max(longest_, ran.wall_seconds);
      // CPU time is proof, but other load can hide it. Threads in line for a core must be seen
      // twice.
      is_suspected_ = is_suspected_ || ran.cores > several_cores;
      if (ran.cpu_seconds > several_cores * ran.wall_seconds || (was_suspected && is_suspected_)) {
        unpin("uses several cores");
      }
    }
    return why_unpinned_.empty() ? placed : placement::any;
  }

  void unpin(const std::string& why) { why_unpinned_ = why; }
  /// Empty while it is pinned.
  [[nodiscard]] const std::string& why_unpinned() const { return why_unpinned_; }

 private:
  std::size_t pairs_ = 0;
  std::size_t controls_ = 0;
  std::size_t next_control_ = 0;
  /// Whether both sides have worked unpinned.
  bool has_looked_ = false;
  /// Whether the last control showed threads in line for several cores.
  bool is_suspected_ = false;
  bool has_been_pinned_ = false;
  double longest_ = 0;
  std::string why_unpinned_;
};

}  // namespace benchjudge::cli
