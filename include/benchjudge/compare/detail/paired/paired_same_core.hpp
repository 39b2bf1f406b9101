#pragma once

#include <benchjudge/compare/detail/evidence.hpp>
#include <benchjudge/compare/detail/paired/paired_runs.hpp>
#include <benchjudge/core/detail/solo_metrics.hpp>
#include <benchjudge/core/summary.hpp>

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// CPU time on a shared core cannot see waiting, threads or a working set that the partner evicts.
// The runs that each side made alone tell whether a benchmark has any of those.
//
// - solo_waiting: wall time exceeds CPU time by the threshold, and it was seen asleep for that long
//   or gave up the CPU often.
// - solo_cores, solo_threaded: it has work for several cores, or its name ends in /threads:N.
// - solo_own_time: its name holds /manual_time.
// - solo_cpu_time: every shared run is much slower than the run alone.
// - solo_cache: it adds more memory than half of the largest cache.
namespace benchjudge::detail {

/// Sorted; empty when the side was never run alone at that length.
inline std::vector<double> solo_figures(const side_view& side, std::string_view name,
                                        bool lengthened = false) {
  std::vector<double> figures;
  if (side.entry == nullptr) return figures;
  for (const series& each : side.entry->metrics) {
    if (each.measured.name != name) continue;
    for (const run& alone : each.runs) {
      if (side.source->processes()[alone.process_index].lengthened != lengthened) continue;
      if (alone.failure.empty()) figures.push_back(typical_of_run(alone));
    }
  }
  return sorted(figures);
}

/// Other load on the machine imitates waiting, hides threads and slows some runs, so each sign is
/// read from the runs that load can have touched least.
inline std::string same_core_blind_spot(const side_view& side, const metric& measured,
                                        double threshold) {
  const std::vector<double> cores = solo_figures(side, solo_cores);
  if (cores.empty()) return {};
  if (!solo_figures(side, solo_own_time).empty()) return "times itself";
  if (cores.back() > 1.1 || !solo_figures(side, solo_threaded).empty()) {
    return "uses several threads";
  }
  const std::vector<double> cache = solo_figures(side, solo_cache);
  if (!cache.empty() && cache.front() > 0.5)
    return "has a working set too large to share the cache";
  for (const bool lengthened : {false, true}) {
    const std::vector<double> waiting = solo_figures(side, solo_waiting, lengthened);
    if (!waiting.empty() && waiting.front() > threshold) return "spends time waiting";
  }
  const std::vector<double> alone = solo_figures(side, solo_cpu_time);
  if (alone.empty() || measured.unit != "s") return {};
  const double slowed = tuning::slowed_by_placement * quantile_of_sorted(alone, 0.5);
  const bool always_slower =
      std::all_of(side.runs->begin(), side.runs->end(),
                  [&](const run& shared) { return typical_of_run(shared) > slowed; });
  return always_slower ? "is slower on a shared core than alone, as with a cache-sized working set"
                       : "";
}

inline std::optional<note> same_core_note(const side_view& baseline, const side_view& candidate,
                                          const metric& measured, double threshold) {
  for (const side_view* side : {&candidate, &baseline}) {
    const std::string why = same_core_blind_spot(*side, measured, threshold);
    if (why.empty()) continue;
    return text_note(note_code::unfit_for_same_core, {},
                     (side == &candidate ? "the candidate " : "the baseline ") + why);
  }
  return std::nullopt;
}

}  // namespace benchjudge::detail
