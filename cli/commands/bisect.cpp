// `benchjudge bisect`: finds the commit that made a benchmark slower.
#include <csignal>
#include <string>
#include <vector>

#include "bisect/findings.hpp"
#include "bisect/live_trials.hpp"
#include "commands.hpp"
#include "output.hpp"
#include "process/launcher.hpp"
#include "values.hpp"

namespace benchjudge::cli {
namespace {

void require_text_or_json(const arguments& given) {
  const report_settings reports = report_settings_of(given, false);
  std::vector<report_format> formats{reports.format};
  for (const report_file& each : reports.files) formats.push_back(each.format);
  for (const report_format each : formats) {
    if (each != report_format::text && each != report_format::json) {
      throw error("bisect reports as text or json");
    }
  }
}

/// The flags that say what is measured, and how.
std::string method_of(const arguments& given) {
  std::string method;
  for (const flag& each : flags) {
    const bool counts =
        each.group == "Measuring" || each.group == "Input" || each.name == "command";
    if (!counts || each.name == "budget" || each.name == "no-profile") continue;
    for (const std::string& text : all_texts(given, std::string(each.name))) {
      method.append(each.name).append("=" + text + '\0');
    }
  }
  return method;
}

exit_status status_of(const search_result& result) {
  if (result.is_gain) return gate_passed;
  if (!result.slower.empty() || result.ends.count(verdict::failed) > 0) return gate_failed;
  const bool was_judged = !detail::has_note(result.ends.notes, note_code::not_judged);
  return result.conclusion == conclusion::no_slowdown && was_judged ? gate_passed : no_comparison;
}

}  // namespace

exit_status bisect_main(const arguments& given) try {
  if (given.files.size() != 1) throw error("bisect needs one range GOOD..BAD, such as v1.2..HEAD");
  require_text_or_json(given);
  const output reports(given);
  const run_settings measuring = run_settings_of(given);
  builder trees(given);
  const std::vector<commit> commits = find_range(trees.root(), given.files[0]);
  search_settings settings{commits.size(), compare_options_of(given)};
  if (last_value(given, "budget")) settings.budget = measuring.budget;
  settings.on_progress = [&](const search_result& so_far) {
    for (const std::string& line : progress_of({commits, so_far})) trees.say(line);
  };

  // Ctrl-C between two children is then noted too, and the search gives what it has.
  const signal_watch watch;
  sigprocmask(SIG_SETMASK, &watch.original_mask(), nullptr);
  live_trials runner(trees, commits, measuring, method_of(given));
  search_result result = find_culprit(runner, settings);
  runner.add_causes(result);
  reports.deliver(findings{commits, result});
  if (!result.can_go_on()) runner.forget();
  return status_of(result);
} catch (const interruption&) {
  throw error("interrupted before the search had begun");
}

}  // namespace benchjudge::cli
