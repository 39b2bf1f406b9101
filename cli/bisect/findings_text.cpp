#include <benchjudge/core/detail/text/printable.hpp>
#include <benchjudge/report/detail/notes.hpp>
#include <benchjudge/report/detail/text/text_causes.hpp>
#include <benchjudge/report/text.hpp>

#include <fmt/format.h>

#include <algorithm>

#include "bisect/findings.hpp"
#include "bisect/slowdown.hpp"

namespace benchjudge::cli {
namespace {

using sentences = std::vector<std::string>;

const char* change_noun(const search_result& result) {
  return result.is_gain ? "improvement" : "slowdown";
}

std::string change_text(const row& judged) {
  if (has_timed_out(judged)) return "past the time-out";
  if (!judged.change) return judged.verdict == verdict::regression ? "up from zero" : "no change";
  std::string change = fmt::format("{:+.1f}%", 100 * *judged.change);
  if (!judged.interval) return change;
  return fmt::format("{} [{:+.1f}%, {:+.1f}%]", change, 100 * judged.interval->low,
                     100 * judged.interval->high);
}

std::string row_text(const row& judged) {
  return fmt::format("  {}: {} {}", judged.name, judged.measured.name, change_text(judged));
}

std::string remaining_text(const search_result& result) {
  const std::size_t count = result.slow - result.cleared;
  return count == 1 ? "1 commit remains" : fmt::format("{} commits remain", count);
}

void add_ends(sentences& text, const findings& found) {
  text.push_back(
      fmt::format("From {} to {}, the ends of the range:", found.commits.front().short_hash(),
                  found.commits.back().short_hash()));
  for (const row& each : found.result.slower) text.push_back(row_text(each));
}

void add_confirmed(sentences& text, const findings& found) {
  const search_result& result = found.result;
  text.push_back(fmt::format(
      "From {}{} to {}, in fresh pairs:", result.slow == result.cleared + 1 ? "its parent " : "",
      found.commits[result.cleared].short_hash(), found.commits[result.slow].short_hash()));
  for (const row& each : result.confirmed) {
    const bool is_alike =
        &each == result.confirmed.data() || each.verdict == result.confirmed.front().verdict;
    text.push_back(row_text(each) + (is_alike ? "" : ", " + to_string(each.verdict)));
    for (const std::string& line :
         detail::text_causes(detail::terminal({}), each, result.ends.notes))
      text.push_back("    " + line);
  }
}

void add_suspects(sentences& text, const findings& found) {
  const search_result& result = found.result;
  text.push_back(fmt::format("{}, {}..{}:", remaining_text(result),
                             found.commits[result.cleared].short_hash(),
                             found.commits[result.slow].short_hash()));
  const std::size_t last_shown = std::min(result.slow, result.cleared + tuning::suspects_shown);
  for (std::size_t i = result.cleared + 1; i <= last_shown; ++i) {
    text.push_back("  " + found.commits[i].title());
    for (const search_step& step : result.steps) {
      if (step.commit != i) continue;
      text.push_back(step.measured ? "    " + change_text(*step.measured) + " so far"
                                   : "    skipped: " + step.obstacle);
    }
  }
  if (last_shown < result.slow)
    text.push_back(fmt::format("  and {} more", result.slow - last_shown));
}

sentences advice_for(const findings& found) {
  const search_result& result = found.result;
  switch (result.conclusion) {
    case conclusion::budget:
    case conclusion::interrupted:
      return {"The same command goes on from here, with a new budget."};
    case conclusion::unbuildable:
      return {"A --build that copes with the skipped commits, or an --overlay, would narrow this."};
    case conclusion::unconfirmed:
      return {"The benchmark may be unsteady, or builds of the same code may differ in speed."};
    case conclusion::no_slowdown:
      if (result.ends.count(verdict::inconclusive) == 0) return {};
      return {"The ends get a tenth of --budget. Raise it, or --filter the benchmark in question."};
    case conclusion::gradual:
      return {"Bisect a part of this range, with a lower --threshold, to name one of its steps."};
    case conclusion::found:
      break;
  }
  sentences advice;
  for (const note& each : result.ends.notes) {
    if (each.code == note_code::layout_not_ruled_out || each.code == note_code::not_profiled)
      advice.push_back(detail::note_text(each));
  }
  const commit& culprit = found.commits[result.slow];
  if (culprit.is_merge) {
    advice.push_back(fmt::format("It is a merge. To search its branch, bisect {0}^1..{0}^2.",
                                 culprit.short_hash()));
  }
  if (slowdown(result.slower.front()).exceeds(result.confirmed.front())) {
    advice.push_back(
        fmt::format("It has only a part of the {}. Bisect the commits on either side too.",
                    change_noun(result)));
  }
  const auto is_elsewhere = [](const row& each) { return each.verdict == verdict::unchanged; };
  if (std::any_of(result.confirmed.begin() + 1, result.confirmed.end(), is_elsewhere)) {
    advice.emplace_back(
        "A benchmark that it left unchanged has another cause: give it as --filter.");
  }
  return advice;
}

}  // namespace

std::string headline_of(const findings& found) {
  const search_result& result = found.result;
  switch (result.conclusion) {
    case conclusion::found:
      return (result.is_gain ? "Faster since " : "Slower since ") +
             found.commits[result.slow].title();
    case conclusion::no_slowdown:
      return "No commit is named: no slowdown was shown between the ends of the range.";
    case conclusion::unbuildable:
      return fmt::format(
          "No commit is named: the {} lies among commits that cannot be built or run.",
          change_noun(result));
    case conclusion::gradual:
      return fmt::format("No commit is named: the {} is gradual.", change_noun(result));
    case conclusion::unconfirmed:
      return "No commit is named: fresh pairs did not confirm the one that the steps led to.";
    case conclusion::budget:
      return "No commit is named: the budget is spent.";
    case conclusion::interrupted:
      break;
  }
  return "No commit is named: the search was interrupted.";
}

std::vector<std::string> progress_of(const findings& found) {
  const search_result& result = found.result;
  if (result.steps.empty()) {
    sentences text;
    add_ends(text, found);
    text.push_back(
        fmt::format("Following {}. {}", result.slower.front().name, remaining_text(result)));
    return text;
  }
  const search_step& step = result.steps.back();
  const std::string name = found.commits[step.commit].short_hash();
  if (!step.measured) return {fmt::format("{} is skipped: {}", name, step.obstacle)};
  return {fmt::format("{} is {}: {}. {}", name, step.is_slow != result.is_gain ? "slow" : "fast",
                      change_text(*step.measured), remaining_text(result))};
}

std::string findings_text(const findings& found, const report_options& options) {
  const search_result& result = found.result;
  std::vector<sentences> parts(5);
  parts[0] = {headline_of(found)};
  if (!result.confirmed.empty()) add_confirmed(parts[1], found);
  if (!result.slower.empty()) add_ends(parts[2], found);
  if (!result.slower.empty() && result.conclusion != conclusion::found)
    add_suspects(parts[3], found);
  parts[4] = advice_for(found);

  std::string text;
  for (const sentences& part : parts) {
    if (!text.empty() && !part.empty()) text += '\n';
    for (const std::string& line : part) text += detail::printable_line(line) + '\n';
  }
  // Without a slowdown to follow, the ends' own report is all that there is to tell.
  if (result.slower.empty() && !result.ends.rows.empty())
    text += '\n' + to_text(result.ends, options);
  return text;
}

}  // namespace benchjudge::cli
