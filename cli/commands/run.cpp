// `benchjudge run`: measures two commands and judges them.
#include <benchjudge/io/save.hpp>

#include <exception>
#include <filesystem>
#include <optional>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "build/against.hpp"
#include "commands.hpp"
#include "output.hpp"
#include "profile/folded_stacks.hpp"
#include "schedule/measurement.hpp"
#include "values.hpp"

namespace benchjudge::cli {
namespace {

/// Where `--save` keeps the baseline and the candidate, and then their stacks; empty without it.
std::vector<std::string> prepare_saving(const arguments& given) {
  const std::optional<value> folder = last_value(given, "save");
  if (!folder) return {};
  std::error_code problem;
  std::filesystem::create_directories(folder->text(), problem);
  if (problem) throw error("the directory cannot be made: " + problem.message(), folder->text());
  return {folder->text() + "/baseline.json", folder->text() + "/candidate.json",
          folder->text() + "/baseline.folded", folder->text() + "/candidate.folded"};
}

void save_outcome(const run_outcome& outcome, const std::vector<std::string>& paths) {
  save(outcome.baseline, paths[0]);
  save(outcome.candidate, paths[1]);
  for (const std::size_t side : {0U, 1U}) {
    const std::string stacks = folded_stacks(outcome.result, side);
    std::error_code ignored;
    // An earlier call's would pass for this one's.
    if (stacks.empty()) std::filesystem::remove(paths[2 + side], ignored);
    if (!stacks.empty()) write_text(paths[2 + side], stacks);
  }
}

both<side_command> typed_sides(const arguments& given) {
  both<side_command> sides;
  for (const std::size_t side : {0U, 1U}) {
    const std::optional<value> typed = last_value(given, side_names[side]);
    if (!typed) {
      throw error(
          "run needs --baseline 'COMMAND' and --candidate 'COMMAND', or --against REVISION and "
          "--command 'COMMAND'");
    }
    sides[side].command = typed->text();
  }
  return sides;
}

}  // namespace

run_settings run_settings_of(const arguments& given) {
  run_settings settings;
  if (const auto set = last_value(given, "harness")) {
    const std::optional<harness_entry> named = harness_named(set->text());
    std::string names;
    for (const harness_entry& each : harnesses) detail::extend(names, ", ", each.name);
    if (!named) set->refuse("one of " + names);
    settings.open = named->open;
  }
  settings.same_core = is_set(given, "same-core");
  settings.as_built = is_set(given, "as-built");
  settings.profiles = !is_set(given, "no-profile");
  settings.pins = !is_set(given, "no-pin");
  if (settings.same_core && !settings.pins) throw error("give --same-core or --no-pin, not both");
  if (const auto set = last_value(given, "budget")) settings.budget = set->seconds();
  settings.linking_budget = settings.budget;
  if (const auto set = last_value(given, "timeout")) settings.timeout = set->seconds();
  if (settings.timeout == 0) throw error("the time-out must be more than zero");
  settings.shows_progress = is_terminal(stderr) && !is_set(given, "quiet");
  return settings;
}

exit_status run_main(const arguments& given) {
  const compare_options options = compare_options_of(given);
  run_settings settings = run_settings_of(given);
  if (!wants_against(given)) settings.sides = typed_sides(given);
  settings.advises = !is_set(given, "quiet");
  settings.fits_budget = !last_value(given, "budget");
  if (settings.fits_budget) settings.linking_budget = tuning::longest_run_budget;
  const std::vector<std::string> saved = prepare_saving(given);
  const output reports(given, {}, saved);
  run_outcome outcome = wants_against(given) ? run_against(given, settings, options)
                                             : run_commands(settings, options);
  std::exception_ptr unsaved;
  try {
    if (!saved.empty()) save_outcome(outcome, saved);
  } catch (const error&) {
    // The verdict took long to get, and is still good.
    unsaved = std::current_exception();
  }
  const exit_status status = reports.deliver_verdicts(std::move(outcome.result));
  if (unsaved) std::rethrow_exception(unsaved);
  return status;
}

}  // namespace benchjudge::cli
