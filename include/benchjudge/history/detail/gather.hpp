#pragma once

#include <benchjudge/compare/options.hpp>
#include <benchjudge/core/detail/pattern.hpp>
#include <benchjudge/core/detail/run_summary.hpp>
#include <benchjudge/core/suite.hpp>
#include <benchjudge/history/detail/timeline.hpp>
#include <benchjudge/history/detail/tuning.hpp>
#include <benchjudge/history/result.hpp>

#include <algorithm>
#include <cstddef>
#include <map>
#include <string>
#include <utility>
#include <vector>

// From the runs of a history to one value for each benchmark, metric and point.
namespace benchjudge::detail::trends {

/// The runs of one benchmark on one metric, under its old names too.
struct run_list {
  metric measured;
  std::vector<const run*> runs;
};

/// A benchmark that runs only now and then is not retired between its runs.
inline bool is_retired(const std::vector<std::size_t>& points, std::size_t point_count) {
  std::size_t longest_gap = shortest_level;
  for (std::size_t i = 1; i < points.size(); ++i) {
    longest_gap = (std::max)(longest_gap, points[i] - points[i - 1]);
  }
  return point_count - 1 - points.back() > longest_gap;
}

/// A failed run gives no value, and gets a note if no later point has a usable run.
inline trend_series series_of(const run_list& source, const timeline& line) {
  trend_series made;
  made.measured = source.measured;
  std::vector<std::pair<std::size_t, double>> usable;
  usable.reserve(source.runs.size());
  std::map<std::size_t, const run*> failed;
  for (const run* each : source.runs) {
    const std::size_t point = line.point_of[each->process_index];
    if (each->failure.empty()) {
      usable.emplace_back(point, typical_of_run(*each));
    } else {
      failed[point] = each;
    }
  }
  if (!std::is_sorted(usable.begin(), usable.end())) std::sort(usable.begin(), usable.end());
  for (std::size_t first = 0, last = 0; first < usable.size(); first = last) {
    while (last < usable.size() && usable[last].first == usable[first].first) ++last;
    const double low = usable[(first + last - 1) / 2].second;
    made.points.push_back(usable[first].first);
    made.values.push_back(low + (usable[(first + last) / 2].second - low) / 2);
  }
  std::vector<std::size_t> tried = made.points;
  for (const auto& [point, run] : failed) {
    if (tried.empty() || point > tried.back()) tried.push_back(point);
  }
  made.retired = is_retired(tried, line.points.size());
  made.failures = tried.size() - made.points.size();
  if (made.failures > 0) {
    made.notes.push_back(
        text_note(note_code::harness_error, "newest run", failed.rbegin()->second->failure));
  }
  return made;
}

inline void add_runs(std::vector<run_list>& lists, const std::string& name, const series& added) {
  auto found = std::find_if(lists.begin(), lists.end(), [&](const run_list& each) {
    return each.measured.name == added.measured.name;
  });
  if (found == lists.end()) found = lists.insert(found, {added.measured, {}});
  if (found->measured.unit != added.measured.unit) {
    fail("the benchmarks renamed to '" + name + "' have incompatible units, '" +
         found->measured.unit + "' and '" + added.measured.unit + "'");
  }
  for (const run& each : added.runs) found->runs.push_back(&each);
}

/// Empty where the name itself selects it.
inline std::string filter_for(const std::string& name, const suite& history) {
  const benchmark* const entry = history.find(name);
  if (entry == nullptr) return {};
  const process& last = history.processes()[entry->metrics.front().runs.back().process_index];
  if (last.context.count("short_names") == 0) return entry->filter;
  return "*/" + (entry->filter.empty() ? name : entry->filter);
}

/// Every benchmark, whatever the filters, on the metrics that the options choose.
inline std::vector<trend_series> gather_series(const suite& history, const timeline& line,
                                               const compare_options& options) {
  std::vector<std::string> names;
  std::map<std::string, std::vector<run_list>> by_name;
  for (const benchmark& each : history.benchmarks()) {
    const auto renamed = options.renames.find(each.name);
    const std::string& name = renamed == options.renames.end() ? each.name : renamed->second;
    if (by_name.count(name) == 0) names.push_back(name);
    for (const series& values : each.metrics) add_runs(by_name[name], name, values);
  }
  std::vector<trend_series> gathered;
  for (const std::string& name : names) {
    bool is_first = true;
    for (const run_list& each : by_name[name]) {
      if (options.metrics.empty() ? !is_first : !matches_any(options.metrics, each.measured.name)) {
        continue;
      }
      trend_series& added = gathered.emplace_back(series_of(each, line));
      added.benchmark = name;
      added.filter = filter_for(name, history);
      added.is_primary = &each == by_name[name].data();
      added.name = is_first ? name : name + " [" + each.measured.name + ']';
      is_first = false;
    }
  }
  if (!gathered.empty()) return gathered;
  const benchmark& example = history.benchmarks().front();
  std::string cause =
      "no benchmark has the metric '" + options.metrics.front() + "': '" + example.name + "' has";
  for (const series& each : example.metrics) cause += " '" + each.measured.name + "'";
  fail(cause);
}

}  // namespace benchjudge::detail::trends
