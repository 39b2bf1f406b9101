#include "schedule/jobs.hpp"

#include <benchjudge/compare/selection.hpp>

#include <algorithm>
#include <map>

namespace benchjudge::cli {

primary_metrics job::expected(std::size_t side) const {
  if (!results[side].empty()) return results[side];
  const std::string own = asked[side].value_or("");
  const primary_metrics& other = results[1 - side];
  if (own.empty()) return other;
  return {{own, other.empty() ? metric{} : other.begin()->second}};
}

std::vector<job> plan_jobs(const both<std::vector<std::string>>& listed,
                           const compare_options& options) {
  if (listed[0].empty()) return {job{{"", ""}}};

  std::map<std::string, std::string> baseline_by_new_name;
  for (const std::string& name : listed[0]) {
    const auto renamed = options.renames.find(name);
    const std::string& now = renamed == options.renames.end() ? name : renamed->second;
    if (is_selected(now, options)) baseline_by_new_name[now] = name;
  }
  std::vector<job> jobs;
  bool any_common = false;
  for (const std::string& name : listed[1]) {
    if (!is_selected(name, options)) continue;
    const auto partner = baseline_by_new_name.extract(name);
    any_common = any_common || partner;
    jobs.push_back({{partner ? std::optional(partner.mapped()) : std::nullopt, name}});
  }
  if (!any_common) {
    std::vector<std::string> all = listed[1];
    all.insert(all.end(), listed[0].begin(), listed[0].end());
    require_selection(all, options);
    const bool filtered = !options.filters.empty() || !options.excludes.empty();
    throw error(std::string("the two commands list no benchmark in common") +
                (filtered ? " that passes the filters" : ""));
  }
  for (const auto& removed : baseline_by_new_name) jobs.push_back({{removed.second, std::nullopt}});
  return jobs;
}

void go_on_from(std::vector<job>& jobs, const suite& earlier) {
  for (job& each : jobs) {
    for (const benchmark& entry : earlier.benchmarks()) {
      if (!each.name().empty() && entry.name != each.name()) continue;
      const process& last = earlier.processes()[entry.metrics.front().runs.back().process_index];
      for (const run& taken : entry.metrics.front().runs) {
        if (const auto layout = earlier.processes()[taken.process_index].layout) {
          each.planner.pass_over(*layout);
        }
      }
      if (last.placed == placement::any) each.planner.unpin("was not pinned before");
    }
  }
}

std::string unpinned_jobs(const std::vector<job>& jobs) {
  constexpr std::size_t most_named = tuning::unpinned_named;
  std::string named;
  std::size_t count = 0;
  for (const job& each : jobs) {
    const std::string& why = each.planner.why_unpinned();
    if (why.empty() || ++count > most_named) continue;
    named += (count > 1 ? "; " : "") +
             (each.name().empty() ? "the command" : "'" + each.name() + "'") + " " + why;
  }
  return count > most_named ? named + "; and " + std::to_string(count - most_named) + " more"
                            : named;
}

std::optional<note> short_runs_note(const std::vector<job>& jobs, const comparison& judged) {
  std::map<std::string, double> lengths;
  for (const job& each : jobs) {
    for (const auto& result : each.results[1]) lengths[result.first] = each.planner.longest_run();
  }
  double shortest = tuning::full_run;
  for (const row& each : judged.rows) {
    const auto found = lengths.find(each.name);
    const bool good_news =
        each.verdict == verdict::unchanged || each.verdict == verdict::improvement;
    if (!good_news || found == lengths.end() || !each.candidate) continue;
    const double one_call = each.measured.unit == "s" ? each.candidate->median.value_or(0) : 0;
    shortest = (std::min)(shortest, (std::max)(found->second, one_call));
  }
  if (shortest >= tuning::full_run) return std::nullopt;
  return detail::value_note(note_code::short_runs, shortest);
}

}  // namespace benchjudge::cli
