#pragma once

#include <benchjudge/compare/compare.hpp>
#include <benchjudge/compare/race.hpp>
#include <benchjudge/core/detail/random.hpp>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <string>
#include <vector>

#include "catch.hpp"

namespace live {

namespace bj = benchjudge;

/// Moves only when told to, and by a nanosecond at each reading.
struct fake_clock {
  using duration = std::chrono::duration<double>;
  using time_point = std::chrono::time_point<fake_clock>;
  static inline double seconds = 0;
  static time_point now() { return time_point(duration(seconds += 1e-9)); }
};

/// A factor within 1 ± `spread`.
inline double jitter(bj::detail::random_source& random, double spread) {
  return 1 + spread * (2 * random.uniform() - 1);
}

/// A callable that takes about `seconds` on the fake clock.
inline auto costing(double seconds, bj::detail::random_source& random, double spread = 0.01) {
  return [seconds, &random, spread] { fake_clock::seconds += seconds * jitter(random, spread); };
}

inline const bj::note* note_in(const std::vector<bj::note>& notes, bj::note_code code) {
  const auto found = std::find_if(notes.begin(), notes.end(),
                                  [&](const bj::note& each) { return each.code == code; });
  return found == notes.end() ? nullptr : &*found;
}

/// Two sides, built up pair by pair.
struct paired_sides : bj::race_record {
  /// Of the pairs added from now on.
  bool lengthened = false;
  bj::placement placed = bj::placement::any;
  std::optional<std::size_t> layout;

  void add(bj::pairing kind, std::vector<double> before, std::vector<double> after,
           const std::string& name = "work", const bj::metric& measured = {}) {
    bj::process tag;
    tag.paired = kind;
    tag.lengthened = lengthened;
    tag.placed = placed;
    tag.layout = layout;
    tag.pair_id = std::to_string(baseline.processes().size());
    bj::run taken;
    taken.process_index = baseline.add_process(tag);
    taken.samples = std::move(before);
    baseline.add_run(name, measured, taken);
    taken.process_index = candidate.add_process(tag);
    taken.samples = std::move(after);
    candidate.add_run(name, measured, taken);
  }

  [[nodiscard]] bj::row judged(const bj::compare_options& options = {}) const {
    return bj::compare(baseline, candidate, options).rows.front();
  }
};

}  // namespace live
