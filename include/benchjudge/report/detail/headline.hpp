#pragma once

#include <benchjudge/report/detail/ranking.hpp>

#include <cstddef>
#include <string>

// The first line of every report, which answers "did this slow anything down?".
namespace benchjudge::detail {

/// From this share of undecided rows on, finding no slowdown says too little to sound like a pass.
inline constexpr double blind_share = 0.25;

struct headline {
  /// Our own words alone, such as "Slower".
  std::string answer;
  /// The rest of the sentence. It may hold a metric's name.
  std::string detail;
  /// Whose colour the answer takes.
  verdict tone = verdict::inconclusive;

  [[nodiscard]] std::string sentence() const { return compose("{}: {}", answer, detail); }
};

inline std::size_t compared_count(const comparison& result) {
  return result.rows.size() - result.count(verdict::added) - result.count(verdict::removed);
}

/// "2 of 48 benchmarks", "all 48 benchmarks" or "the benchmark". They are "compared" ones beside
/// any on one side only, and "rows" where a benchmark has several.
inline std::string part_of(const comparison& result, std::size_t part) {
  const std::size_t all = compared_count(result);
  const char* shape = all == 2 ? "both {2}{3}s" : "all {1} {2}{3}s";
  if (all == 1) shape = "the {2}{3}";
  return compose(part < all ? "{} of {} {}{}s" : shape, whole(part), whole(all),
                 all < result.rows.size() ? "compared " : "",
                 benchmark_count(result.rows) < result.rows.size() ? "row" : "benchmark");
}

inline std::string part_that_is(const comparison& result, verdict kind) {
  const std::size_t count = result.count(kind);
  return compose(count == 1 ? "{} is {}" : "{} are {}", part_of(result, count), to_string(kind));
}

inline headline change_headline(const comparison& result, verdict changed) {
  const row* first = nullptr;
  bool all_speed = true;
  bool all_accepted = true;
  for (const row& each : result.rows) {
    if (each.verdict != changed) continue;
    if (first == nullptr || rank_of(each) < rank_of(*first)) first = &each;
    const std::string& unit = each.measured.unit;
    all_speed = all_speed && (unit == "s" || unit.find("/s") != std::string::npos);
    all_accepted = all_accepted && is_accepted(each);
  }
  const bool worse = changed == verdict::regression;
  const char* answer = all_speed ? "Faster" : "Better";
  if (worse) answer = all_speed ? "Slower" : "Worse";
  if (all_accepted) answer = all_speed ? "Slower, as accepted" : "Worse, as accepted";
  return {answer,
          compose(worse ? "{} regressed ([worst{}]{})" : "{} improved ([best{}]{})",
                  part_of(result, result.count(changed)), result.count(changed) > 1 ? ": " : "",
                  first != nullptr ? change_phrase(*first) : ""),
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
  return compose("the worst ({}[, ops/s {}]) looks like one stall", change_phrase(*worst),
                 worst->measured.unit == "s" && worst->change
                     ? signed_percent(1 / (1 + *worst->change) - 1)
                     : "");
}

inline std::string ruled_out_clause(const comparison& result) {
  if (!result.ruled_out || result.count(verdict::inconclusive) == 0) return {};
  const std::size_t all = compared_count(result);
  const char* shape =
      all == 1 ? "a slowdown over {} is ruled out" : "a slowdown over {} is ruled out in all";
  if (result.ruled_out->rows < all) shape = "a slowdown over {} is ruled out in {} of the {}";
  return compose(shape, percent(result.ruled_out->change), whole(result.ruled_out->rows),
                 whole(all));
}

/// "7 are inconclusive", where the sentence has already said what is counted.
inline std::string undecided_count(const comparison& result) {
  const std::size_t count = result.count(verdict::inconclusive);
  if (count == compared_count(result)) return "all are inconclusive";
  return compose(count == 1 ? "{} is inconclusive" : "{} are inconclusive", whole(count));
}

/// Nothing was shown to be slower, but some rows are undecided.
inline headline open_headline(const comparison& result) {
  const row* const worst = worst_suspect(result);
  const std::string undecided = part_that_is(result, verdict::inconclusive);
  if (result.looks_slower) {
    const bool has_several = result.count(verdict::inconclusive) > 1;
    return {"Looks slower, but unproven",
            compose(has_several ? "{}[ (worst: {})][; {}]" : "{}[ ({})][; {}]", undecided,
                    worst != nullptr ? change_phrase(*worst) : "", ruled_out_clause(result))};
  }
  // A bound on a minority of the rows must not open the report as if it were the answer.
  if (!result.ruled_out || 2 * result.ruled_out->rows < compared_count(result)) {
    return {"Cannot tell", compose("no slowdown was shown, but {}[; {}][; {}]", undecided,
                                   ruled_out_clause(result), stall_clause(worst))};
  }
  const bool holds_for_all = result.ruled_out->rows == compared_count(result);
  return {compose("No slowdown over {}[ in {}]", percent(result.ruled_out->change),
                  holds_for_all ? "" : part_of(result, result.ruled_out->rows)),
          compose("nothing was shown to be slower, but {} at the threshold of {}[; {}]",
                  holds_for_all ? undecided : undecided_count(result), percent(result.threshold),
                  stall_clause(worst))};
}

inline headline main_finding(const comparison& result) {
  if (compared_count(result) == 0) return {"Cannot tell", "no benchmark is on both sides"};
  if (result.count(verdict::regression) > 0) return change_headline(result, verdict::regression);
  if (const std::size_t count = result.count(verdict::failed); count > 0) {
    return {"Failed", compose("{} gave an error or a wrong output", part_of(result, count)),
            verdict::failed};
  }
  if (has_note(result.notes, note_code::interrupted))
    return {"Cannot tell", "measuring was interrupted"};
  if (result.looks_slower || result.undecided_share() >= blind_share) return open_headline(result);
  if (result.count(verdict::improvement) > 0) return change_headline(result, verdict::improvement);
  return {result.count(verdict::inconclusive) == 0 ? "No slowdown" : "No slowdown found",
          part_that_is(result, verdict::unchanged), verdict::unchanged};
}

/// Empty for none, so that its part of a shape is dropped.
inline std::string any_of_kind(const comparison& result, verdict kind) {
  return result.count(kind) > 0 ? whole(result.count(kind)) : "";
}

inline headline headline_of(const comparison& result) {
  headline line = main_finding(result);
  const auto other = [&](verdict each) {
    return line.tone == each ? "" : any_of_kind(result, each);
  };
  line.detail = compose("{}[; {} failed][; {} improved][; {} inconclusive][; {} removed][; {}].",
                        line.detail, other(verdict::failed),
                        line.tone == verdict::inconclusive ? other(verdict::improvement) : "",
                        other(verdict::inconclusive), other(verdict::removed),
                        line.tone == verdict::inconclusive ? "" : ruled_out_clause(result));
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
  const auto count = [&](verdict kind) { return whole(result.count(kind)); };
  return compose(
      "Total Benchmarks: {}[, in {} rows]. Improved: {}. Worsened: {}. Unchanged: {}. "
      "Inconclusive: {}."
      "[ Failed: {}.][ Added: {}.][ Removed: {}.]",
      whole(benchmarks), benchmarks < result.rows.size() ? whole(result.rows.size()) : "",
      count(verdict::improvement), count(verdict::regression), count(verdict::unchanged),
      count(verdict::inconclusive), any_of_kind(result, verdict::failed),
      any_of_kind(result, verdict::added), any_of_kind(result, verdict::removed));
}

/// What was compared, by what measure, and the suite's mean change. It holds users' labels.
inline std::string setting_line(const comparison& result) {
  bool all_time = true;
  for (const row& each : result.rows) all_time = all_time && each.measured.unit == "s";
  const bool has_mean = result.geomean_change && compared_count(result) > 1;
  return compose("[Baseline: {}. ][Candidate: {}. ]Threshold: {}.[ Geometric mean: {} {}.]",
                 result.baseline_label, result.candidate_label, percent(result.threshold),
                 all_time ? "time" : "cost",
                 has_mean ? signed_percent(*result.geomean_change) : "");
}

}  // namespace benchjudge::detail
