#pragma once

#include <benchjudge/core/detail/commit_hash.hpp>
#include <benchjudge/report/detail/quoting.hpp>
#include <benchjudge/report/detail/ranking.hpp>

#include <algorithm>
#include <cmath>
#include <string>
#include <string_view>
#include <vector>

// The one thing to do after reading a report.
namespace benchjudge::detail {

/// Both are empty where there is nothing to do, or no command would do it.
struct next_step {
  std::string words;
  /// To be typed, so a format neither wraps it nor sets it as prose.
  std::string command;
};

inline constexpr const char* build_arguments = "--build 'BUILD' --command 'COMMAND'";

/// What `benchjudge run` needs to measure the same programs again.
inline std::string run_arguments(const programs& ran) {
  const auto is = [&](std::string_view name) { return ran.harness.rfind(name, 0) == 0; };
  // These two name their runtime.
  const bool is_named =
      !is("JMH") && !is("pyperf") && !ran.baseline.empty() && !ran.candidate.empty();
  if (is_named && ran.baseline == ran.candidate) {
    return fmt::format("--against main --build 'BUILD' --command {}", shell_word(ran.candidate));
  }
  if (is_named) {
    return fmt::format("--baseline {} --candidate {}", shell_word(ran.baseline),
                       shell_word(ran.candidate));
  }
  if (is("Google Benchmark") || is("Catch2"))
    return "--baseline OLD_PROGRAM --candidate NEW_PROGRAM";
  if (is("go")) return "--baseline ./OLD.test --candidate ./NEW.test";
  if (is("pytest")) return "--baseline 'cd OLD && pytest' --candidate 'cd NEW && pytest'";
  return "--baseline 'OLD_COMMAND > {output}' --candidate 'NEW_COMMAND > {output}'";
}

inline bool is_from_unpaired_runs(const row& shown) {
  const method used = shown.reasoning.used;
  return used == method::runs || used == method::few_runs || used == method::many_runs;
}

inline next_step step_after_pairs(const comparison& result, const row* regressed) {
  const note* const layout = find_note(result.notes, note_code::layout_not_ruled_out);
  if (layout != nullptr && layout->detail.empty()) {
    return {"Rule out layout, by letting benchjudge build both sides:",
            fmt::format("benchjudge run --against main {}", build_arguments)};
  }
  if (regressed != nullptr) {
    const std::string base = hash_in(result.baseline_label);
    // Uncommitted edits alone leave no commit to find.
    if (!base.empty() && base == hash_in(result.candidate_label)) return {};
    return {"If the change spans several commits, find the one:",
            fmt::format("benchjudge bisect {}..HEAD --filter {} {}",
                        base.empty() ? "GOOD" : base.substr(0, 10),
                        shell_word(benchmark_name(*regressed)), build_arguments)};
  }
  const note* const spent = find_note(result.notes, note_code::budget_spent);
  if (spent == nullptr) return {};
  // Four times the pairs halve an interval.
  return {
      "To decide more, run the same command with:",
      fmt::format("--budget {:.0f}s", std::ceil(4 * (std::max)(spent->value.value_or(0), 1.0)))};
}

inline next_step next_step_of(const comparison& result) {
  if (result.count(verdict::failed) > 0 || has_note(result.notes, note_code::not_judged)) return {};
  const std::vector<const row*> rows = ranked_rows(result);
  const row* const regressed =
      !rows.empty() && rows[0]->verdict == verdict::regression && !is_accepted(*rows[0]) ? rows[0]
                                                                                         : nullptr;
  if (has_note(result.notes, note_code::pairs_taken)) return step_after_pairs(result, regressed);
  const std::string in_pairs = "benchjudge run " + run_arguments(result.ran);
  if (regressed != nullptr) {
    if (!is_from_unpaired_runs(*regressed)) return {};
    return {"Confirm it, by measuring both sides in turn:", in_pairs};
  }
  const bool can_be_settled = std::any_of(rows.begin(), rows.end(), [](const row* each) {
    return each->verdict == verdict::inconclusive && is_from_unpaired_runs(*each) &&
           !has_note(each->notes, note_code::near_threshold) &&
           !has_note(each->notes, note_code::timer_resolution) &&
           !has_note(each->notes, note_code::unknown_direction);
  });
  if (!can_be_settled) return {};
  return {"Settle it, by measuring both sides in turn:", in_pairs};
}

}  // namespace benchjudge::detail
