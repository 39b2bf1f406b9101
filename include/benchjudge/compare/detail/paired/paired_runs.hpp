#pragma once

#include <benchjudge/compare/detail/evidence.hpp>
#include <benchjudge/core/detail/run_summary.hpp>
#include <benchjudge/core/summary.hpp>

#include <algorithm>
#include <cstddef>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

// Finds each run's partner on the other side.
namespace benchjudge::detail {

struct run_pair {
  const run* baseline = nullptr;
  const run* candidate = nullptr;
  pairing kind = pairing::none;
  bool lengthened = false;
  placement placed = placement::any;
  std::optional<std::size_t> layout{};
  bool samples_in_blocks = false;
  /// For the candidate's figures, to take out the luck of its layout.
  double candidate_scale = 1;
};

/// Element i of each side forms a pair.
struct paired_values {
  std::vector<double> baseline;
  std::vector<double> candidate;

  [[nodiscard]] std::size_t size() const { return baseline.size(); }
  [[nodiscard]] paired_values swapped() const { return {candidate, baseline}; }
};

/// Empty when any run of the side was taken without a partner.
inline std::map<std::string_view, const run*> runs_by_pair_id(const side_view& side) {
  std::map<std::string_view, const run*> found;
  for (const run& each : *side.runs) {
    const process& source = side.source->processes()[each.process_index];
    if (source.paired == pairing::none || source.pair_id.empty()) return {};
    found.emplace(source.pair_id, &each);
  }
  return found;
}

/// A run whose partner failed is left out. Empty unless most runs have a partner, since the
/// unpaired methods then make better use of the data.
inline std::vector<run_pair> match_pairs(const side_view& baseline, const side_view& candidate) {
  const auto before = runs_by_pair_id(baseline);
  const auto after = runs_by_pair_id(candidate);
  std::vector<run_pair> pairs;
  for (const auto& [id, first] : before) {
    const auto partner = after.find(id);
    if (partner == after.end()) continue;
    const process& source = baseline.source->processes()[first->process_index];
    pairs.push_back({first, partner->second, source.paired, source.lengthened, source.placed,
                     source.layout, source.samples_in_blocks});
  }
  if (2 * pairs.size() <= (std::max)(before.size(), after.size())) pairs.clear();
  return pairs;
}

/// Whether one process timed both sides, sample by sample.
inline bool is_race(const run_pair& pair) {
  return pair.kind == pairing::samples && !pair.baseline->samples.empty() &&
         pair.baseline->samples.size() == pair.candidate->samples.size();
}

inline bool are_races(const std::vector<run_pair>& pairs) {
  return !pairs.empty() && std::all_of(pairs.begin(), pairs.end(), is_race);
}

template <class Figure>
paired_values figures_of_pairs(const std::vector<run_pair>& pairs, Figure figure_of) {
  paired_values values;
  for (const run_pair& pair : pairs) {
    values.baseline.push_back(figure_of(*pair.baseline));
    values.candidate.push_back(pair.candidate_scale * figure_of(*pair.candidate));
  }
  return values;
}

}  // namespace benchjudge::detail
