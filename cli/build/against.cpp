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
  const builder trees(given);
  const commit base = find_merge_base(trees.root(), revision->text());
  // First, since its build is the one more likely to fail.
  const built_tree candidate = trees.build_working_tree();
  const built_tree baseline = trees.build(base);
  trees.say(candidate.side.label == base.hash
                ? "Nothing has changed since " + base.short_hash() + ": both sides are that commit"
                : "Measuring the working tree against " + base.title());
  settings.sides = {baseline.side, candidate.side};
  return run_in_trees(settings, options);
} catch (const interruption&) {
  throw error("interrupted before the measuring had begun");
}

}  // namespace benchjudge::cli
