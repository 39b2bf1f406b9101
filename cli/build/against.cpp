#include "build/against.hpp"

#include <benchjudge/core/error.hpp>

#include "build/builder.hpp"
#include "process/launcher.hpp"
#include "values.hpp"

namespace benchjudge::cli {

bool wants_against(const arguments& given) {
  return last_value(given, "against") || last_value(given, "command") ||
         last_value(given, "build") || last_value(given, "overlay");
}

run_outcome run_against(const arguments& given, run_settings settings,
                        const compare_options& options) try {
  const std::optional<value> revision = last_value(given, "against");
  if (!revision) throw error("--command, --build and --overlay need --against REVISION");
  if (last_value(given, "baseline") || last_value(given, "candidate")) {
    throw error(
        "--against runs one --command on both sides, in place of --baseline and --candidate");
  }
  builder trees(given);
  const commit base = find_merge_base(trees.root(), revision->text());
  // First, since its build is the one more likely to fail.
  const side_command candidate = trees.build_working_tree();
  const side_command baseline = trees.build(0, base);
  trees.say(candidate.label == base.hash
                ? "Nothing has changed since " + base.short_hash() + ": both sides are that commit"
                : "Measuring the working tree against " + base.title());
  settings.sides = {baseline, candidate};
  run_outcome outcome = run_in_trees(settings, options);
  // For a debugger. It is not saved, since it soon ceases to hold.
  if (!outcome.result.gate_passed || last_value(given, "explain")) {
    outcome.result.notes.push_back(
        detail::text_note(note_code::built_in, baseline.directory, candidate.directory));
  }
  return outcome;
} catch (const interruption&) {
  throw error("interrupted before the measuring had begun");
}

}  // namespace benchjudge::cli
