#pragma once

#include <benchjudge/compare/experiment.hpp>

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "schedule/jobs.hpp"

// Which jobs share their processes. Starting one costs more than timing a quick benchmark.
namespace benchjudge::cli {

inline bool has_doubt(const pair_request& asked, note_code code) {
  return std::any_of(asked.doubts.begin(), asked.doubts.end(),
                     [&](const note& each) { return each.code == code; });
}

/// Whether its next pair is short and pinned, like some before it.
inline bool is_routine(const job& wanted, const pair_request& asked) {
  return wanted.asked[0] && wanted.asked[1] && !wanted.lengths.owes_long() &&
         !has_doubt(asked, note_code::long_runs_differ) && !wanted.places.patience() &&
         wanted.places.next(false, has_doubt(asked, note_code::unpinned_runs_differ)) ==
             placement::pinned;
}

/// A benchmark can leave the heap or a cache changed for the next. So any two share no more than a
/// quarter of their pairs, too few to carry a median.
inline bool may_join(const std::vector<job>& jobs, const driver& harness,
                     const std::vector<pair_request>& group, const pair_request& offered) {
  const job& joining = jobs[offered.subject];
  if (!is_routine(joining, offered) || !is_routine(jobs[group[0].subject], group[0])) return false;
  std::vector<std::string> names;
  for (const pair_request& each : group) {
    const auto found = joining.shared.find(each.subject);
    const std::size_t shared = found == joining.shared.end() ? 0 : found->second;
    if (4 * (shared + 1) > std::min(each.number, offered.number) + 1) return false;
    names.push_back(jobs[each.subject].name());
  }
  names.push_back(joining.name());
  return harness.has_room_for(names);
}

inline void note_company(std::vector<job>& jobs, const std::vector<pair_request>& group) {
  for (const pair_request& one : group) {
    for (const pair_request& other : group) {
      if (&one != &other) ++jobs[one.subject].shared[other.subject];
    }
  }
}

}  // namespace benchjudge::cli
