#pragma once

#include <benchjudge/report/detail/ranking.hpp>

#include <cstddef>
#include <string>

// The first line of every report, which answers "did this slow anything down?".
namespace benchjudge::detail {

/// From this share of undecided rows on, the headline is about them, and not "No slowdown".
inline constexpr double inconclusive_headline_share = 0.25;

struct headline {
  /// Our own words alone, such as "Slower".
  std::string answer;
  /// The rest of the sentence. It may hold a metric's name.
  std::string detail;
  /// Whose colour the answer takes.
  verdict tone = verdict::inconclusive;

  [[nodiscard]] std::string sentence() const { return answer + ": " + detail; }
};

inline std::size_t compared_count(const comparison& result) {
  return result.rows.size() - result.count(verdict::added) - result.count(verdict::removed);
}

/// "2 of 48 benchmarks", "all 48 benchmarks" or "the benchmark". They are "compared" ones beside
/// any on one side only, and "rows" where a benchmark has several.
inline std::string part_of(const comparison& result, std::size_t part) {
  const std::size_t all = compared_count(result);
  const std::string noun =
      std::string(all < result.rows.size() ? "compared " : "") +
      (benchmark_count(result.rows) < result.rows.size() ? "row" : "benchmark");
  if (part < all) return fmt::format("{} of {} {}s", part, all, noun);
  if (all == 1) return "the " + noun;
  return all == 2 ? fmt::format("both {}s", noun) : fmt::format("all {} {}s", all, noun);
}

inline std::string part_that_is(const comparison& result, verdict kind) {
  const std::size_t count = result.count(kind);
  return fmt::format("{} {} {}", part_of(result, count), count == 1 ? "is" : "are",
                     to_string(kind));
}

inline headline change_headline(const comparison& result, verdict changed) {
  const row* first = nullptr;
  bool all_speed = true;
  bool all_accepted = true;
  for (const row& each : result.rows) {
    if (each.verdict != changed) continue;
    if (first == nullptr || rank_of(each) < rank_of(*first)) first = &each;
    all_speed = all_speed && is_speed(each.measured);
    all_accepted = all_accepted && is_accepted(each);
  }
  const bool worse = changed == verdict::regression;
  const char* answer = all_speed ? "Faster" : "Better";
  if (worse) answer = all_speed ? "Slower" : "Worse";
  if (all_accepted) answer = all_speed ? "Slower, as accepted" : "Worse, as accepted";
  const std::size_t count = result.count(changed);
  const char* extreme = worse ? "worst: " : "best: ";
  return {answer,
          fmt::format("{} {} ({}{})", part_of(result, count), worse ? "regressed" : "improved",
                      count > 1 ? extreme : "", first != nullptr ? change_phrase(*first) : ""),
          changed};
}

/// The undecided row that looks worst, if any looks slower by its threshold.
inline const row* worst_suspect(const comparison& result) {
  const row* worst = nullptr;
  for (const row& each : result.rows) {
    if (is_suspect(each) && (worst == nullptr || cost_change(each) > cost_change(*worst)))
      worst = &each;
  }
  return worst;
}

/// Bots give a change in ops/s, which is then the figure that alarmed the reader.
inline std::string stall_clause(const row* worst) {
  if (worst == nullptr || !has_note(worst->notes, note_code::possible_stall)) return {};
  const bool has_rate = worst->measured.unit == "s" && worst->change;
  return fmt::format("the worst ({}{}) looks like one stall", change_phrase(*worst),
                     has_rate ? ", ops/s " + signed_percent(1 / (1 + *worst->change) - 1) : "");
}

inline std::string ruled_out_clause(const comparison& result) {
  if (!result.ruled_out || result.count(verdict::inconclusive) == 0) return {};
  const std::size_t all = compared_count(result);
  const auto [change, rows] = *result.ruled_out;
  const std::string clause = fmt::format("a slowdown over {} is ruled out", percent(change));
  if (rows < all) return fmt::format("{} in {} of the {}", clause, rows, all);
  return clause + (all == 1 ? "" : " in all");
}

/// "7 are inconclusive", where the sentence has already said what is counted.
inline std::string undecided_count(const comparison& result) {
  const std::size_t count = result.count(verdict::inconclusive);
  if (count == compared_count(result)) return "all are inconclusive";
  return fmt::format("{} {} inconclusive", count, count == 1 ? "is" : "are");
}

/// Nothing was shown to be slower, but some rows are undecided.
inline headline open_headline(const comparison& result) {
  const row* const worst = worst_suspect(result);
  const std::string undecided = part_that_is(result, verdict::inconclusive);
  if (result.looks_slower) {
    const char* extreme = result.count(verdict::inconclusive) > 1 ? "worst: " : "";
    const std::string size =
        worst != nullptr ? fmt::format(" ({}{})", extreme, change_phrase(*worst)) : "";
    return {"Looks slower, but unproven",
            undecided + size + if_any("; {}", ruled_out_clause(result))};
  }
  // A bound on a minority of the rows must not open the report as if it were the answer.
  if (!result.ruled_out || 2 * result.ruled_out->rows < compared_count(result)) {
    return {"Cannot tell", fmt::format("no slowdown was shown, but {}{}{}", undecided,
                                       if_any("; {}", ruled_out_clause(result)),
                                       if_any("; {}", stall_clause(worst)))};
  }
  const bool holds_for_all = result.ruled_out->rows == compared_count(result);
  return {
      fmt::format("No slowdown over {}{}", percent(result.ruled_out->change),
                  if_any(" in {}", holds_for_all ? "" : part_of(result, result.ruled_out->rows))),
      fmt::format("nothing was shown to be slower, but {} at the threshold of {}{}",
                  holds_for_all ? undecided : undecided_count(result), percent(result.threshold),
                  if_any("; {}", stall_clause(worst)))};
}

inline headline main_finding(const comparison& result) {
  if (compared_count(result) == 0) return {"Cannot tell", "no benchmark is on both sides"};
  if (result.count(verdict::regression) > 0) return change_headline(result, verdict::regression);
  if (const std::size_t count = result.count(verdict::failed); count > 0) {
    return {"Failed", fmt::format("{} gave an error or a wrong output", part_of(result, count)),
            verdict::failed};
  }
  if (has_note(result.notes, note_code::interrupted))
    return {"Cannot tell", "measuring was interrupted"};
  if (result.looks_slower || result.undecided_share() >= inconclusive_headline_share)
    return open_headline(result);
  if (result.count(verdict::improvement) > 0) return change_headline(result, verdict::improvement);
  return {result.count(verdict::inconclusive) == 0 ? "No slowdown" : "No slowdown found",
          part_that_is(result, verdict::unchanged), verdict::unchanged};
}

/// Empty for none, for `if_any`.
inline std::string any_of_kind(const comparison& result, verdict kind) {
  return result.count(kind) > 0 ? std::to_string(result.count(kind)) : "";
}

inline headline headline_of(const comparison& result) {
  headline line = main_finding(result);
  const auto add_count = [&](verdict kind, const char* word) {
    if (line.tone != kind && result.count(kind) > 0)
      line.detail += fmt::format("; {} {}", result.count(kind), word);
  };
  const bool is_open = line.tone == verdict::inconclusive;
  add_count(verdict::failed, "failed");
  if (is_open) add_count(verdict::improvement, "improved");
  add_count(verdict::inconclusive, "inconclusive");
  add_count(verdict::removed, "removed");
  line.detail += (is_open ? "" : if_any("; {}", ruled_out_clause(result))) + '.';
  bool cause_is_named = false;
  for (const row& each : result.rows) {
    const bool is_bad = each.verdict == verdict::regression || each.verdict == verdict::failed;
    cause_is_named = cause_is_named || (each.fails_gate && is_bad);
  }
  if (!result.gate_passed && !cause_is_named) {
    line.detail += " The gate failed.";
    line.tone = verdict::failed;
  }
  return line;
}

/// "Total Benchmarks: 149. Improved: 5. Worsened: 5. ...", as pull-request bots write it.
inline std::string totals_line(const comparison& result) {
  const std::size_t benchmarks = benchmark_count(result.rows);
  return fmt::format(
      "Total Benchmarks: {}{}. Improved: {}. Worsened: {}. Unchanged: {}. Inconclusive: {}.{}{}{}",
      benchmarks,
      benchmarks < result.rows.size() ? fmt::format(", in {} rows", result.rows.size()) : "",
      result.count(verdict::improvement), result.count(verdict::regression),
      result.count(verdict::unchanged), result.count(verdict::inconclusive),
      if_any(" Failed: {}.", any_of_kind(result, verdict::failed)),
      if_any(" Added: {}.", any_of_kind(result, verdict::added)),
      if_any(" Removed: {}.", any_of_kind(result, verdict::removed)));
}

/// What was compared, by what measure, and the suite's mean change. It holds users' labels.
inline std::string setting_line(const comparison& result) {
  bool all_time = true;
  for (const row& each : result.rows) all_time = all_time && each.measured.unit == "s";
  std::string line = if_any("Baseline: {}. ", result.baseline_label) +
                     if_any("Candidate: {}. ", result.candidate_label) +
                     fmt::format("Threshold: {}.", percent(result.threshold));
  if (!result.geomean_change || compared_count(result) <= 1) return line;
  return fmt::format("{} Geometric mean: {} {}.", line, all_time ? "time" : "cost",
                     signed_percent(*result.geomean_change));
}

}  // namespace benchjudge::detail
