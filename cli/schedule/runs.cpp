#include "schedule/runs.hpp"

#include <benchjudge/compare/detail/paired/paired_runs.hpp>
#include <benchjudge/io/detail/formats/google/google_names.hpp>

#include <algorithm>
#include <limits>
#include <utility>

namespace benchjudge::cli {
namespace {

/// A suite of one process, with no runs yet.
suite suite_for(const reading& taken, const pair_order& order, const std::string& label) {
  process source = taken.results.processes().empty() ? process{} : taken.results.processes()[0];
  source.lengthened = order.length > tuning::short_run;
  source.placed = order.placed();
  source.layout = order.layout;
  if (order.layout) source.build.clear();  // Each layout is another file, but of one build.
  if (!label.empty()) source.label = label;
  suite side;
  side.add_process(std::move(source));
  return side;
}

void copy_runs(suite& side, const std::string& name, const metric& measured,
               std::vector<run> runs) {
  for (run& each : runs) {
    each.process_index = 0;
    // A reader ends a failure with its place, which here is a scratch file.
    const std::size_t place = each.failure.rfind("/benchjudge-");
    if (place != std::string::npos)
      each.failure = each.failure.substr(0, each.failure.rfind(" (", place));
    side.add_run(name, measured, std::move(each));
  }
}

std::vector<run> cpu_runs(const benchmark& entry) {
  const std::vector<run>& primary = entry.metrics.front().runs;
  const auto has_failed = [](const run& each) { return !each.failure.empty(); };
  if (std::any_of(primary.begin(), primary.end(), has_failed)) return primary;
  const series* cpu = series_named(entry, "cpu_time");
  if (cpu == nullptr) {
    throw error("--same-core compares CPU time, which the results of '" + entry.name +
                "' do not hold: record a metric named cpu_time, or leave the flag out");
  }
  std::vector<run> runs = cpu->runs;
  if (!runs.back().output) runs.back().output = primary.back().output;
  return runs;
}

}  // namespace

const series* series_named(const benchmark& entry, const std::string& name) {
  const auto found = std::find_if(entry.metrics.begin(), entry.metrics.end(),
                                  [&](const series& each) { return each.measured.name == name; });
  return found == entry.metrics.end() ? nullptr : &*found;
}

double most_waiting(const execution& ran, const std::optional<execution>& startup) {
  // Watching misses short waits, but those only matter when they are many.
  const bool waits_often = startup && ran.waits > startup->waits + tuning::waits_by_chance;
  return waits_often || ran.asleep >= 1 ? std::numeric_limits<double>::infinity()
                                        : ran.asleep / (1 - ran.asleep);
}

metric cost_metric(const char* name, const char* unit) {
  return {name, unit, direction::lower_is_better, false};
}

run single_value(double value) {
  run single;
  single.samples = {value};
  return single;
}

suite paired_runs(const reading& taken, const pair_order& order, const std::string& label,
                  const primary_metrics& expected) {
  suite side = suite_for(taken, order, label);
  if (!taken.ran.failure.empty()) {
    run failed;
    failed.failure = taken.ran.failure;
    for (const auto& [name, primary] : expected) {
      side.add_run(name, order.at_once ? cost_metric("cpu_time") : primary, failed);
    }
  }
  for (const benchmark& entry : taken.results.benchmarks()) {
    if (order.at_once) {
      copy_runs(side, entry.name, cost_metric("cpu_time"), cpu_runs(entry));
      continue;
    }
    for (const series& each : entry.metrics) copy_runs(side, entry.name, each.measured, each.runs);
  }
  return side;
}

suite solo_runs(const reading& taken, const pair_order& order, const std::string& label,
                const std::optional<execution>& startup) {
  suite side = suite_for(taken, order, label);
  const execution& ran = taken.ran;
  for (const benchmark& entry : taken.results.benchmarks()) {
    const auto add = [&](const char* name, const char* unit, double value) {
      side.add_run(entry.name, cost_metric(name, unit), single_value(value));
    };
    const series* cpu = series_named(entry, "cpu_time");
    const series* wall = series_named(entry, "time");
    if (cpu == nullptr) continue;
    const double busy = detail::typical_of_run(cpu->runs.front());
    const double elapsed = wall != nullptr ? detail::typical_of_run(wall->runs.front())
                                           : busy * ran.wall_seconds / ran.cpu_seconds;
    const double waiting = elapsed > busy && busy > 0 ? elapsed / busy - 1 : 0;
    add(detail::solo_cpu_time, "s", busy);
    add(detail::solo_waiting, "", std::min(waiting, most_waiting(ran, startup)));
    add(detail::solo_cores, "", ran.busy_cores());
    if (const char* implied = detail::solo_metric_in_name(entry.name)) add(implied, "", 1);
    if (startup) add(detail::solo_cache, "", ran.cache_share - startup->cache_share);
  }
  return side;
}

void add_reader_notes(std::vector<note>& notes, const reading& taken) {
  for (note each : taken.results.notes()) {
    if (each.code == note_code::input) each.subject.clear();  // It names a scratch file.
    const bool is_known = std::any_of(notes.begin(), notes.end(), [&](const note& old) {
      return old.code == each.code && old.detail == each.detail;
    });
    if (!is_known) notes.push_back(std::move(each));
  }
}

}  // namespace benchjudge::cli
