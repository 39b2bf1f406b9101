#pragma once

#include <benchjudge/core/detail/text/printable.hpp>
#include <benchjudge/report/detail/notes.hpp>
#include <benchjudge/report/detail/ranking.hpp>
#include <benchjudge/report/detail/totals.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

// The opening of every report: one short sentence that answers "did this slow anything down?", and
// then what the data could not show.
namespace benchjudge::detail {

struct headline {
  /// Our own words alone, such as "Slower".
  std::string answer;
  /// The rest of the sentence. It may hold names.
  std::string detail;
  /// Whose colour the answer takes.
  verdict tone = verdict::inconclusive;
  /// The row that the sentence or its caveat names.
  const row* named = nullptr;
  /// Between the answer and the detail.
  const char* mark = ":";
  /// Further sentences, or none.
  std::string caveat{};

  [[nodiscard]] std::string sentence() const { return answer + mark + ' ' + detail; }
};

/// The table has it whole, so here a runaway name can be cut.
inline std::string name_in_sentence(const row& shown) {
  constexpr std::size_t most_columns = 100;
  const std::string_view name = benchmark_name(shown);
  const std::string whole = printable(name);
  const std::string start(fitting_start(whole, most_columns));
  return start.size() < whole.size() ? start + "..." : std::string(name);
}

/// "takes 20% longer", or "has 60% less throughput".
inline std::string change_in_words(const row& shown) {
  const metric& measured = shown.measured;
  const double size = std::abs(shown.change.value_or(0));
  const bool grew = shown.absolute_change.value_or(0) > 0;
  // Nearly all must not be rounded to all.
  const std::string amount =
      shown.change ? percent(size, size > 0.95 && size < 1 ? 3 : 2)
                   : quantity(std::abs(shown.absolute_change.value_or(0)), measured.unit, 2);
  const char* const part = shown.statistic == figure::tail ? " in its slow tail" : "";
  if (measured.unit != "s") {
    return fmt::format("has {} {} {}{}", amount, grew ? "more" : "less", measured.name, part);
  }
  return fmt::format("takes {} {}{}{}", amount, grew ? "longer" : "less time",
                     if_any(" in {}", measured.name == "time" ? "" : measured.name), part);
}

/// `rows` are ranked, here and below.
inline const row& first_of(const std::vector<const row*>& rows, verdict kind) {
  return **std::find_if(rows.begin(), rows.end(),
                        [&](const row* each) { return each->verdict == kind; });
}

/// ", and 2 more benchmarks regressed"
inline std::string others_clause(const comparison& result, verdict kind, const char* verb) {
  const std::size_t others = result.count(kind) - 1;
  if (others == 0) return {};
  return fmt::format(", and {} {}", counted(others, fmt::format("more {}", row_noun(result))),
                     verb);
}

inline headline change_headline(const comparison& result, const row& first) {
  const bool worse = first.verdict == verdict::regression;
  std::string answer = is_speed(first.measured) ? "Faster" : "Better";
  if (worse) answer = is_speed(first.measured) ? "Slower" : "Worse";
  // Accepted rows rank last, so then all are.
  if (is_accepted(first)) answer += ", as accepted";
  return {answer,
          fmt::format("{} {}{}.", name_in_sentence(first), change_in_words(first),
                      others_clause(result, first.verdict, worse ? "regressed" : "improved")),
          first.verdict, &first};
}

inline std::string failure_clause(const comparison& result, const row& first) {
  return fmt::format(
      "{} gave {}{}", name_in_sentence(first),
      has_note(first.notes, note_code::wrong_output) ? "a wrong output" : "no usable result",
      others_clause(result, verdict::failed, "failed"));
}

/// "one run a side", of a row that has one or two.
inline std::string few_runs_phrase(const row& shown) {
  const std::size_t before = shown.baseline ? shown.baseline->runs.size() : 0;
  const std::size_t after = shown.candidate ? shown.candidate->runs.size() : 0;
  const char* const runs = (std::min)(before, after) == 1 ? "one run" : "two runs";
  if (before == after) return fmt::format("{} a side", runs);
  return fmt::format("{} of the {}", runs, before < after ? "baseline" : "candidate");
}

inline bool lacks_runs(const row* shown) {
  return shown->verdict == verdict::inconclusive && shown->reasoning.used == method::few_runs;
}

/// "one run a side shows only changes over 43%", where that is why most open rows are open.
inline std::string few_runs_clause(const comparison& result, const std::vector<const row*>& rows) {
  std::vector<double> visible;
  for (const row* each : rows) {
    if (lacks_runs(each)) visible.push_back(each->reasoning.least_visible_change.value_or(0));
  }
  if (2 * visible.size() <= result.count(verdict::inconclusive)) return {};
  std::sort(visible.begin(), visible.end());
  const double typical = visible[visible.size() / 2];
  if (typical <= result.threshold) return {};
  const std::string runs = few_runs_phrase(**std::find_if(rows.begin(), rows.end(), lacks_runs));
  return fmt::format("{} {} only changes over {}", runs, runs.front() == 'o' ? "shows" : "show",
                     percent(typical, 2));
}

/// The open row that is nearest to a proven slowdown; null if none looks like one.
inline const row* prime_suspect(const std::vector<const row*>& rows) {
  const auto found = std::find_if(rows.begin(), rows.end(), [](const row* each) {
    return is_suspect(*each) && !has_note(each->notes, note_code::possible_stall) &&
           !has_note(each->notes, note_code::timer_resolution);
  });
  return found == rows.end() ? nullptr : *found;
}

/// Nothing was shown to be slower, but it may be. Empty if no row looks so.
inline headline doubt_headline(const std::vector<const row*>& rows) {
  headline line{"Nothing was shown to be slower", {}, verdict::inconclusive, nullptr, ","};
  double worst = 0;
  if ((line.named = prime_suspect(rows)) != nullptr) {
    worst = cost_change(*line.named);
    line.detail = fmt::format("but it may be that {} {}.", name_in_sentence(*line.named),
                              change_in_words(*line.named));
  }
  for (const row* each : rows) {
    const note* const tail = find_note(each->notes, note_code::unsettled_tail);
    const double loss = tail != nullptr ? cost_change(tail->value.value_or(0), each->measured) : 0;
    if (loss <= (std::max)(worst, each->threshold)) continue;
    worst = loss;
    line.named = each;
    line.detail =
        fmt::format("but some samples or runs of {} look slower.", name_in_sentence(*each));
  }
  return line;
}

inline std::string undecided_clause(const comparison& result) {
  const std::size_t open = result.count(verdict::inconclusive);
  if (open > 1 && open == compared_count(result))
    return fmt::format("none of the {} {}s could be decided", open, row_noun(result));
  return part_of(result, open) + " could not be decided";
}

inline headline open_headline(const comparison& result, const std::vector<const row*>& rows) {
  if (const row* const suspect = prime_suspect(rows); suspect != nullptr && result.looks_slower) {
    return {is_speed(suspect->measured) ? "Looks slower" : "Looks worse",
            fmt::format("{} {}, but {} cannot prove it.", name_in_sentence(*suspect),
                        change_in_words(*suspect),
                        lacks_runs(suspect) ? few_runs_phrase(*suspect) : "these runs"),
            verdict::inconclusive, suspect};
  }
  headline line = doubt_headline(rows);
  // With so few runs, noise alone makes a suspect of some row.
  if (const std::string limit = few_runs_clause(result, rows); !limit.empty()) {
    line.named = nullptr;
    line.detail = fmt::format("but {}.", limit);
  }
  if (line.named != nullptr) return line;
  if (result.count(verdict::improvement) > 0)
    return change_headline(result, first_of(rows, verdict::improvement));
  if (line.detail.empty()) line.detail = fmt::format("but {}.", undecided_clause(result));
  return line;
}

/// The note's first sentence is the cause, and the rest is the cure.
inline headline unjudged_headline(const note& cause, const std::vector<const row*>& rows) {
  const std::string text = note_text(cause);
  const std::size_t start = text.find(": ") + 2;
  const std::size_t end = text.find('.') + 1;
  headline line{"Not judged", text.substr(start, end - start), verdict::failed};
  if (end < text.size()) line.caveat = text.substr(end + 1);
  // Otherwise the rows know it.
  for (const row* each : rows) {
    if (!line.caveat.empty() || each->verdict != verdict::inconclusive) continue;
    for (const note& remark : each->notes)
      extend(line.caveat, " ", note_text(remark, each->measured.unit, each));
  }
  return line;
}

inline headline main_finding(const comparison& result, const std::vector<const row*>& rows) {
  if (result.count(verdict::regression) > 0)
    return change_headline(result, first_of(rows, verdict::regression));
  if (result.count(verdict::failed) > 0) {
    const row& first = first_of(rows, verdict::failed);
    return {"Failed", failure_clause(result, first) + '.', verdict::failed, &first};
  }
  if (has_note(result.notes, note_code::interrupted))
    return {"Not judged", "measuring was interrupted.", verdict::failed};
  if (const note* const cause = find_note(result.notes, note_code::not_judged)) {
    return unjudged_headline(*cause, rows);
  }
  if (compared_count(result) == 0) return {"Not judged", "no benchmark is on both sides."};
  if (result.count(verdict::inconclusive) > 0) return open_headline(result, rows);
  if (result.count(verdict::improvement) > 0)
    return change_headline(result, first_of(rows, verdict::improvement));
  return {"No slowdown",
          fmt::format("{} {} unchanged.", part_of(result, compared_count(result)),
                      compared_count(result) == 1 ? "is" : "are"),
          verdict::unchanged};
}

inline std::string capitalized(std::string text) {
  if (text.front() >= 'a' && text.front() <= 'z')
    text.front() = static_cast<char>(text.front() - 'a' + 'A');
  return text;
}

/// How many rows stay open, unless the first sentence said so, and what they could hide.
inline std::string undecided_sentences(const comparison& result, const headline& line) {
  const std::string count = undecided_clause(result);
  std::string text = line.detail.find(count) == std::string::npos ? capitalized(count) + '.' : "";
  const std::size_t all = compared_count(result);
  const auto [change, rows] = result.ruled_out.value_or(comparison::bound{});
  if (result.count(verdict::regression) > 0 || 2 * rows < all) return text;
  std::string subject = all == 1 ? "It cannot" : "None can";
  if (rows < all) subject = fmt::format("Only {} can", all - rows);
  extend(text, " ", fmt::format("{} be more than {} slower.", subject, percent(change)));
  return text;
}

/// Bots give a change in ops/s, which is then the figure that alarmed the reader.
inline void explain_stall(headline& line, const std::vector<const row*>& rows) {
  const row* worst = nullptr;
  for (const row* each : rows) {
    if (is_suspect(*each) && (worst == nullptr || cost_change(*each) > cost_change(*worst)))
      worst = each;
  }
  if (worst == nullptr || !has_note(worst->notes, note_code::possible_stall)) return;
  const bool has_rate = worst->measured.unit == "s" && worst->change;
  extend(line.caveat, " ",
         fmt::format("The worst row ({}{}) looks like one stall.", change_phrase(*worst),
                     has_rate ? ", ops/s " + signed_percent(1 / (1 + *worst->change) - 1) : ""));
  if (line.named == nullptr) line.named = worst;
}

inline void add_caveats(headline& line, const comparison& result,
                        const std::vector<const row*>& rows) {
  const auto add = [&](const std::string& sentence) { extend(line.caveat, " ", sentence); };
  if (line.tone == verdict::regression && result.count(verdict::failed) > 0)
    add(fmt::format("Also, {}.", failure_clause(result, first_of(rows, verdict::failed))));
  if (result.count(verdict::inconclusive) == 0) return;
  const std::string limit = few_runs_clause(result, rows);
  if (limit.empty()) {
    add(undecided_sentences(result, line));
  } else if (line.tone != verdict::inconclusive) {
    add(capitalized(limit) + '.');
  }
  if (line.tone != verdict::regression) explain_stall(line, rows);
  const auto has_repetitions = [](const row* each) {
    return lacks_runs(each) && each->candidate &&
           each->candidate->samples.value_or(0) > each->candidate->runs.size();
  };
  if (std::any_of(rows.begin(), rows.end(), has_repetitions))
    add("The repetitions in one process count as one run, since the next process can differ.");
}

inline headline headline_of(const comparison& result) {
  const std::vector<const row*> rows = ranked_rows(result);
  headline line = main_finding(result, rows);
  if (line.tone == verdict::failed && line.named == nullptr) return line;
  add_caveats(line, result, rows);
  if (!result.gate_passed && (line.named == nullptr || !line.named->fails_gate)) {
    extend(line.caveat, " ", "The gate failed.");
    line.tone = verdict::failed;
  }
  return line;
}

/// The suite's notes, but for one that the headline has given.
inline std::vector<note> notes_beside(const headline& line, const comparison& result) {
  std::vector<note> notes;
  for (const note& each : result.notes) {
    if (each.code != note_code::not_judged || line.named != nullptr) notes.push_back(each);
  }
  return notes;
}

}  // namespace benchjudge::detail
