#pragma once

#include <benchjudge/core/suite.hpp>

#include <algorithm>
#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

// Warnings about where, and from what build, the runs came.
namespace benchjudge::detail {

/// Counted for each benchmark, since shards and separate programs rightly have builds of their own.
inline std::size_t most_builds_of_a_benchmark(const suite& side) {
  std::size_t most = 0;
  for (const benchmark& entry : side.benchmarks()) {
    std::set<std::string_view> builds;
    for (const run& each : entry.metrics.front().runs) {
      const process& origin = side.processes()[each.process_index];
      if (!origin.build.empty()) builds.insert(origin.build);
    }
    most = (std::max)(most, builds.size());
  }
  return most;
}

inline void add_build_notes(std::vector<note>& notes, const suite& side, const std::string& name) {
  if (std::any_of(side.processes().begin(), side.processes().end(),
                  [](const process& each) { return !each.optimized.value_or(true); })) {
    notes.push_back(text_note(note_code::unoptimized_build, name));
  }
  if (const std::size_t builds = most_builds_of_a_benchmark(side); builds > 1) {
    notes.push_back(count_note(note_code::mixed_builds, builds));
    notes.back().subject = name;
  }
}

inline std::string joined(const std::set<std::string>& texts) {
  std::string all;
  for (const std::string& each : texts) all += (all.empty() ? "" : ", ") + each;
  return all;
}

inline std::map<std::string, std::set<std::string>> facts_of(const suite& side) {
  std::map<std::string, std::set<std::string>> facts;
  for (const process& each : side.processes()) {
    for (const auto& [name, value] : each.context) facts[name].insert(value);
  }
  return facts;
}

inline bool same_results(const run& a, const run& b) {
  return a.samples == b.samples && a.reported.mean == b.reported.mean &&
         a.reported.median == b.reported.median;
}

/// An id alone is not enough, since one process may have measured both sides.
inline std::size_t count_shared_processes(const suite& baseline, const suite& candidate) {
  std::set<std::string_view> alike;
  std::set<std::string_view> unlike;
  for (const benchmark& after : candidate.benchmarks()) {
    const benchmark* before = baseline.find(after.name);
    if (before == nullptr) continue;
    std::map<std::string_view, const run*> by_id;
    for (const run& each : before->metrics.front().runs) {
      by_id.emplace(baseline.processes()[each.process_index].id, &each);
    }
    for (const run& each : after.metrics.front().runs) {
      const auto found = by_id.find(candidate.processes()[each.process_index].id);
      if (found == by_id.end() || found->first.empty()) continue;
      // Two files of counts are the same whenever nothing has changed.
      const bool are_counts = !is_timed(after.metrics.front().measured);
      if (are_counts && baseline.processes()[found->second->process_index].file !=
                            candidate.processes()[each.process_index].file) {
        continue;
      }
      (same_results(*found->second, each) ? alike : unlike).insert(found->first);
    }
  }
  for (const std::string_view id : unlike) alike.erase(id);
  return alike.size();
}

inline void add_context_notes(std::vector<note>& notes, const suite& baseline,
                              const suite& candidate) {
  if (const std::size_t shared = count_shared_processes(baseline, candidate); shared > 0) {
    notes.push_back(count_note(note_code::same_runs, shared));
  }
  const auto after = facts_of(candidate);
  for (const auto& [name, before] : facts_of(baseline)) {
    const auto found = after.find(name);
    // Identical CI runners have a new host name for every job, and two checkouts two paths.
    if (name == "host" || name == "executable" || found == after.end() || found->second == before)
      continue;
    notes.push_back(text_note(note_code::context_differs, name,
                              joined(before) + " -> " + joined(found->second)));
  }
  add_build_notes(notes, baseline, "baseline");
  add_build_notes(notes, candidate, "candidate");
}

/// Empty unless all the processes that give this fact agree on it.
inline std::string sole_fact(const suite& side, const char* name) {
  const std::set<std::string> values = facts_of(side)[name];
  return values.size() == 1 ? *values.begin() : "";
}

inline std::string label_of(const suite& side) {
  std::set<std::string> labels;
  for (const process& each : side.processes()) {
    if (!each.label.empty()) labels.insert(each.label);
  }
  return joined(labels);
}

}  // namespace benchjudge::detail
