#pragma once

#include <benchjudge/compare/result.hpp>
#include <benchjudge/core/detail/finite.hpp>
#include <benchjudge/core/detail/run_summary.hpp>
#include <benchjudge/report/detail/format.hpp>
#include <benchjudge/report/detail/table_line.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

// The samples that a page carries for its plots, held to a few megabytes.
namespace benchjudge::detail {

inline std::size_t points_per_run(const std::vector<table_line>& lines) {
  constexpr std::size_t page_budget = 500000;
  std::size_t runs = 1;
  for (const table_line& line : lines) {
    for (const side_summary* side : {line.baseline, line.candidate})
      runs += side != nullptr ? side->runs.size() : 0;
  }
  return std::clamp(page_budget / runs, std::size_t{4}, std::size_t{200});
}

/// `most` samples in their order, evenly spaced, but for the run's smallest and largest, which each
/// replace their nearest neighbour so that no thinning hides a stall.
inline std::vector<double> thinned(const std::vector<double>& samples, std::size_t most) {
  if (samples.size() <= most) return samples;
  std::vector<double> kept;
  kept.reserve(most);
  for (std::size_t i = 0; i < most; ++i) kept.push_back(samples[i * samples.size() / most]);
  const auto slot_of = [&](std::vector<double>::const_iterator sample) {
    return static_cast<std::size_t>(sample - samples.begin()) * most / samples.size();
  };
  const auto smallest = std::min_element(samples.begin(), samples.end());
  const auto largest = std::max_element(samples.begin(), samples.end());
  std::size_t low_slot = slot_of(smallest);
  if (low_slot == slot_of(largest)) low_slot = low_slot == 0 ? 1 : low_slot - 1;
  kept[low_slot] = *smallest;
  kept[slot_of(largest)] = *largest;
  return kept;
}

/// A JSON number with the five digits that a plot can use, or with all those of a count.
inline std::string plotted(double value) {
  if (!is_finite(value)) return "0";
  return value == std::floor(value) ? fmt::format("{}", value) : fmt::format("{:.5g}", value);
}

/// `[figure,samples...]`. A summary's minimum and maximum stand in for its samples.
inline std::string plotted_run(const run& each, const std::optional<double>& figure,
                               std::size_t most) {
  const reported_summary given =
      figure && !each.samples.empty() ? reported_summary{} : report_of(each);
  std::string json = plotted(figure.value_or(given.median.value_or(given.mean.value_or(0))));
  for (const double point : thinned(each.samples, most)) extend(json, ",", plotted(point));
  for (const auto& extreme : {given.min, given.max}) {
    if (extreme && each.samples.empty()) extend(json, ",", plotted(*extreme));
  }
  return fmt::format("[{}]", json);
}

/// The distribution of all of a side's samples, unthinned: `[rank,value]` at ranks that count down
/// in ever smaller steps, from the best sample to the worst. Empty for too few to have a tail.
inline std::string plotted_ranks(const side_summary& side, direction better, std::size_t most) {
  constexpr std::size_t fewest_samples = 20;
  std::vector<double> pooled;
  for (const run& each : side.runs)
    pooled.insert(pooled.end(), each.samples.begin(), each.samples.end());
  if (pooled.size() < fewest_samples) return {};
  // Finer on a page with room for many points a run.
  const std::size_t steps = (std::max)(most / 25, std::size_t{3});
  std::string json;
  auto from = pooled.begin();
  for (std::size_t rank = pooled.size(); rank > 0; rank = rank * (steps - 1) / steps) {
    const auto place = pooled.end() - static_cast<std::ptrdiff_t>(rank);
    std::nth_element(from, place, pooled.end(), [better](double one, double other) {
      return better == direction::higher_is_better ? one > other : one < other;
    });
    extend(json, ",", fmt::format("[{},{}]", rank, plotted(*place)));
    from = place;
  }
  return json;
}

/// What the verdict took from one side.
struct judged_side {
  std::optional<double> figure;
  std::vector<double> by_run;
  std::vector<std::size_t> set_aside;
};

inline judged_side judged_side_of(const row& shown, bool is_baseline) {
  if (!has_change(shown)) return {};
  const compared_figures figures = figures_of(shown);
  const reasoning& why = shown.reasoning;
  return is_baseline
             ? judged_side{figures.baseline, why.baseline_figures, why.baseline_set_aside}
             : judged_side{figures.candidate, why.candidate_figures, why.candidate_set_aside};
}

/// One side of a line, as the script takes it.
inline std::string plotted_side(const table_line& line, bool is_baseline, std::size_t most) {
  const side_summary* const side = is_baseline ? line.baseline : line.candidate;
  if (side == nullptr) return {};
  const judged_side judged =
      line.judged != nullptr ? judged_side_of(*line.judged, is_baseline) : judged_side{};
  // A paired row's figures are those of its pairs, which need not be its runs.
  const bool has_figures = judged.by_run.size() == side->runs.size() && line.judged != nullptr &&
                           line.judged->reasoning.used != method::paired;
  std::string runs;
  bool any_thinned = false;
  bool any_summary = false;
  for (std::size_t i = 0; i < side->runs.size(); ++i) {
    const run& each = side->runs[i];
    extend(runs, ",",
           plotted_run(each, has_figures ? std::optional(judged.by_run[i]) : std::nullopt, most));
    any_thinned = any_thinned || each.samples.size() > most;
    any_summary = any_summary || each.samples.empty();
  }
  std::string aside;
  for (const std::size_t index : judged.set_aside) extend(aside, ",", std::to_string(index));
  const char* const later = line.judged != nullptr ? "candidate" : "samples";
  return fmt::format(R"({{"name":"{}","judged":{},"aside":[{}],"thinned":{},"summarised":{},)"
                     R"("runs":[{}],"ranks":[{}]}})",
                     is_baseline ? "baseline" : later,
                     judged.figure ? plotted(*judged.figure) : "null", aside, any_thinned,
                     any_summary, runs, plotted_ranks(*side, line.better, most));
}

}  // namespace benchjudge::detail
