#include "schedule/runs.hpp"

#include <benchjudge/core/summary.hpp>

#include <algorithm>
#include <limits>
#include <utility>

namespace benchjudge::cli {
namespace {

/// A suite of one process, with no runs yet.
suite suite_for(const reading& taken, const pair_order& order, placement placed,
                const std::string& label) {
  process source = taken.results.processes().empty() ? process{} : taken.results.processes()[0];
  source.lengthened = order.length > short_run;
  source.placed = placed;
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

double typical_of(const series& measured) {
  const run& first = measured.runs.front();
  if (!first.failure.empty()) return 0;
  if (!first.samples.empty()) return quantile(first.samples, 0.5);
  return first.reported.median.value_or(first.reported.mean.value_or(0));
}

double most_waiting(const execution& ran, const std::optional<execution>& startup) {
  // Watching misses short waits, but those only matter when they are many.
  constexpr long waits_by_chance = 3;
  const bool waits_often = startup && ran.waits > startup->waits + waits_by_chance;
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

note note_of(note_code code, std::string subject, std::string text) {
  note made;
  made.code = code;
  made.subject = std::move(subject);
  made.detail = std::move(text);
  return made;
}

suite paired_runs(const reading& taken, const pair_order& order, placement placed,
                  const std::string& label, const primary_metrics& expected) {
  suite side = suite_for(taken, order, placed, label);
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
  suite side = suite_for(taken, order, placement::any, label);
  const execution& ran = taken.ran;
  for (const benchmark& entry : taken.results.benchmarks()) {
    const auto add = [&](const char* name, const char* unit, double value) {
      side.add_run(entry.name, cost_metric(name, unit), single_value(value));
    };
    const series* cpu = series_named(entry, "cpu_time");
    const series* wall = series_named(entry, "time");
    if (cpu == nullptr) continue;
    const double busy = typical_of(*cpu);
    const double elapsed =
        wall != nullptr ? typical_of(*wall) : busy * ran.wall_seconds / ran.cpu_seconds;
    const double waiting = elapsed > busy && busy > 0 ? elapsed / busy - 1 : 0;
    add("solo_cpu_time", "s", busy);
    add("solo_waiting", "", std::min(waiting, most_waiting(ran, startup)));
    add("solo_cores", "", ran.busy_cores());
    if (startup) add("solo_cache", "", ran.cache_share - startup->cache_share);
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
