#include <benchjudge/report/detail/printable.hpp>

#include <fmt/format.h>

#include <array>
#include <iomanip>
#include <sstream>

#include "bisect/findings.hpp"

namespace benchjudge::cli {
namespace {

/// In the order of `conclusion`. They never change.
constexpr std::array<const char*, 7> conclusion_words{
    "found", "no_slowdown", "unbuildable", "gradual", "unconfirmed", "budget", "interrupted"};

/// Printable text holds nothing that JSON escapes, but for quotes and backslashes.
std::string json_string(const std::string& text) {
  std::ostringstream out;
  out << std::quoted(detail::printable_line(text));
  return out.str();
}

template <class Items, class Spell>
std::string json_array(const Items& items, Spell spell) {
  std::string text;
  for (const auto& each : items) text += (text.empty() ? "\n    " : ",\n    ") + spell(each);
  return "[" + text + "]";
}

std::string change_fields(const row& judged) {
  const std::optional<interval>& bounds = judged.interval;
  return fmt::format(R"("name": {}, "change": {}, "interval": {})", json_string(judged.name),
                     judged.change ? fmt::to_string(*judged.change) : "null",
                     bounds ? fmt::format("[{}, {}]", bounds->low, bounds->high) : "null");
}

std::string row_json(const row& judged) {
  return fmt::format(R"({{{}, "verdict": "{}"}})", change_fields(judged),
                     to_string(judged.verdict));
}

std::string culprit_json(const findings& found) {
  const search_result& result = found.result;
  if (result.conclusion != conclusion::found) return "null";
  const commit& culprit = found.commits[result.slow];
  return fmt::format(R"({{"commit": "{}", "subject": {}, "parent": "{}", {}}})", culprit.hash,
                     json_string(culprit.subject), found.commits[result.cleared].hash,
                     change_fields(result.confirmed.front()));
}

}  // namespace

std::string findings_json(const findings& found) {
  const search_result& result = found.result;
  std::vector<std::string> suspects;
  for (std::size_t i = result.cleared + 1; i <= result.slow; ++i) {
    suspects.push_back(found.commits[i].hash);
  }
  const auto step_json = [&](const search_step& step) {
    const std::string& hash = found.commits[step.commit].hash;
    return step.measured ? fmt::format(R"({{"commit": "{}", "slow": {}, {}}})", hash, step.is_slow,
                                       change_fields(*step.measured))
                         : fmt::format(R"({{"commit": "{}", "skipped": {}}})", hash,
                                       json_string(step.obstacle));
  };
  return fmt::format(R"({{
  "schema": 1,
  "conclusion": "{}",
  "summary": {},
  "good": "{}",
  "bad": "{}",
  "culprit": {},
  "range": {},
  "ends": {},
  "steps": {},
  "confirmed": {}
}}
)",
                     conclusion_words.at(static_cast<std::size_t>(result.conclusion)),
                     json_string(headline_of(found)), found.commits.front().hash,
                     found.commits.back().hash, culprit_json(found),
                     json_array(suspects, json_string), json_array(result.ends.rows, row_json),
                     json_array(result.steps, step_json), json_array(result.confirmed, row_json));
}

}  // namespace benchjudge::cli
