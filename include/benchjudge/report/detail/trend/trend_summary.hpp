#pragma once

#include <benchjudge/history/result.hpp>
#include <benchjudge/report/detail/headline.hpp>
#include <benchjudge/report/detail/notes.hpp>
#include <benchjudge/report/detail/trend/change_lines.hpp>

#include <algorithm>
#include <cstddef>
#include <map>
#include <string>
#include <vector>

// What every report of a history says above and below its changes.
namespace benchjudge::detail {

template <class Wanted>
std::vector<const change_line*> lines_where(const std::vector<change_group>& groups,
                                            Wanted wanted) {
  std::vector<const change_line*> found;
  for (const change_group& group : groups) {
    for (const change_line& each : group.lines) {
      if (wanted(each.worst())) found.push_back(&each);
    }
  }
  return found;
}

inline std::vector<const change_line*> standing(const std::vector<change_group>& groups,
                                                verdict kind) {
  return lines_where(
      groups, [&](const trend_change& each) { return is_current(each) && each.verdict == kind; });
}

/// "2 slowdowns still stand (worst: sort, +20.1% slower at 3f2a9c1)."
inline std::string standing_clause(const trend_result& result,
                                   const std::vector<const change_line*>& lines, const char* noun) {
  const change_line& first = *lines.front();
  const bool is_bad = first.shift().verdict == verdict::regression;
  return fmt::format("{} still {} ({}{}, {} {} {}).", counted(lines.size(), noun),
                     lines.size() == 1 ? "stands" : "stand",
                     lines.size() > 1 && is_bad ? "worst: " : "",
                     first.is_suite_wide() ? "the whole suite" : first.name(), first.change(),
                     first.shift().gradual ? "in a creep around" : "at",
                     short_label(result.points[first.shift().point]));
}

inline headline slowdown_headline(const trend_result& result,
                                  const std::vector<const change_line*>& lines) {
  bool all_speed = true;
  bool all_accepted = true;
  for (const change_line* each : lines) {
    all_speed = all_speed && is_speed(each->series().measured);
    all_accepted = all_accepted && has_note(each->worst().notes, note_code::accepted);
  }
  return {fmt::format("{}{}", all_speed ? "Slower" : "Worse", all_accepted ? ", as accepted" : ""),
          standing_clause(result, lines, all_speed ? "slowdown" : "regression"),
          verdict::regression};
}

/// Without an answer if no benchmark keeps failing.
inline headline failure_headline(const trend_result& result) {
  const auto& all = result.series;
  const auto first = std::find_if(all.begin(), all.end(), keeps_failing);
  if (first == all.end()) return {};
  const auto others = static_cast<std::size_t>(std::count_if(first + 1, all.end(), keeps_failing));
  return {"Failed",
          fmt::format("{} has given no usable result in its last {}{}.", first->name,
                      counted(first->failures, "point"),
                      others > 0 ? fmt::format(", and {} more keep failing", others) : ""),
          verdict::failed};
}

inline headline gate_headline(const trend_result& result, const std::vector<change_group>& groups,
                              std::size_t since) {
  const std::string label = short_label(result.points[since]);
  const auto slower = lines_where(groups, [](const trend_change& each) {
    return each.fails_gate && each.verdict == verdict::regression;
  });
  if (!slower.empty()) {
    headline line = slowdown_headline(result, slower);
    line.detail = fmt::format("since {}, {}", label, line.detail);
    return line;
  }
  if (headline line = failure_headline(result); !line.answer.empty()) return line;
  const auto failing =
      lines_where(groups, [](const trend_change& each) { return each.fails_gate; });
  if (!failing.empty()) {
    return {"The gate failed",
            fmt::format("since {}, {}", label, standing_clause(result, failing, "change")),
            verdict::failed};
  }
  const auto let_pass = lines_where(groups, [&](const trend_change& each) {
    return each.stands && each.verdict == verdict::regression && each.point > since;
  });
  if (!let_pass.empty()) {
    return {"The gate passed",
            fmt::format("since {}, {}", label,
                        standing_clause(result, let_pass, "tolerated slowdown"))};
  }
  if (has_note(result.notes, note_code::too_recent)) {
    return {"Cannot tell", fmt::format("too few points follow {}.", label)};
  }
  return {"No slowdown found", fmt::format("none since {} still stands.", label),
          verdict::unchanged};
}

inline headline headline_of(const trend_result& result, const std::vector<change_group>& groups) {
  if (result.since) return gate_headline(result, groups, *result.since);
  if (const auto lines = standing(groups, verdict::regression); !lines.empty()) {
    return slowdown_headline(result, lines);
  }
  if (headline line = failure_headline(result); !line.answer.empty()) return line;
  if (const auto lines = standing(groups, verdict::inconclusive); !lines.empty()) {
    return {"Changed", standing_clause(result, lines, "change")};
  }
  if (const auto lines = standing(groups, verdict::improvement); !lines.empty()) {
    return {"No slowdown stands", fmt::format("{}.", counted(lines.size(), "improvement")),
            verdict::improvement};
  }
  if (!groups.empty()) {
    return {"No slowdown stands", "each change was undone, or is no longer measured.",
            verdict::unchanged};
  }
  return {"No change found",
          fmt::format("no step or creep of {} or more stands out from the noise.",
                      percent(result.threshold)),
          verdict::unchanged};
}

/// The size of the history, and how many changes of each kind it has.
inline std::string totals_line(const trend_result& result,
                               const std::vector<change_group>& groups) {
  if (result.points.empty()) return {};
  const auto named = [](const trend_point& point) {
    return short_label(point) + if_any(" ({})", date_of(point));
  };
  const auto some = [](std::size_t count) { return count > 0 ? std::to_string(count) : ""; };
  const auto past = lines_where(groups, [](const trend_change& each) { return !is_current(each); });
  return fmt::format(
      "{} over {}, from {} to {}. Threshold: {}.{}{}{}{}",
      counted(result.series.size(), "benchmark"),
      counted(result.points.size(), result.points.back().commit.empty() ? "point" : "commit"),
      named(result.points.front()), named(result.points.back()), percent(result.threshold),
      if_any(" Slowdowns that stand: {}.", some(standing(groups, verdict::regression).size())),
      if_any(" Improvements: {}.", some(standing(groups, verdict::improvement).size())),
      if_any(" Other changes: {}.", some(standing(groups, verdict::inconclusive).size())),
      if_any(" In the past: {}.", some(past.size())));
}

/// Those of the benchmarks, up to `most` of each kind, and then those of the whole.
inline std::vector<std::string> notes_of(const trend_result& result, std::size_t most) {
  std::map<note_code, std::vector<std::string>> by_code;
  for (const trend_series& shown : result.series) {
    for (const note& each : shown.notes) {
      by_code[each.code].push_back(
          fmt::format("{}: {}", shown.name, note_text(each, shown.measured.unit)));
    }
  }
  std::vector<std::string> texts;
  for (auto& [code, of_kind] : by_code) {
    if (of_kind.size() > most) {
      of_kind[most - 1] +=
          fmt::format(" Likewise for {}.", counted(of_kind.size() - most, "more benchmark"));
      of_kind.resize(most);
    }
    texts.insert(texts.end(), of_kind.begin(), of_kind.end());
  }
  for (const std::string& each : suite_notes(result.notes, most)) texts.push_back(each);
  return texts;
}

/// A new runner gives every benchmark the same note.
inline constexpr std::size_t notes_of_a_kind = 3;

}  // namespace benchjudge::detail
