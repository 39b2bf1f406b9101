#pragma once

#include <benchjudge/report/detail/cells.hpp>
#include <benchjudge/report/detail/wording.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// Fills the blanks of a note's wording. The result still holds users' text as it came, so each
// format makes it inert in its own way.
namespace benchjudge::detail {

inline std::string_view word_blank(std::string_view name, const note& worded) {
  const std::string_view subject = worded.subject;
  const std::string_view detail = worded.detail;
  if (name == "subject") return subject;
  if (name == "side") return subject.empty() ? "measurement" : subject;
  if (name == "detail") return detail;
  // Someone else's words, without the full stop that our sentence has too.
  if (name == "quote") return detail.substr(0, detail.find_last_not_of('.') + 1);
  if (name != "noise_source") return {};
  if (subject == "history") return "comes from the history";
  if (subject == "runs") return "comes from the side that has many";
  return subject == "suite" ? "comes from the rest of the suite" : "is only assumed";
}

inline std::string figure_blank(std::string_view name, const placed_note& placed) {
  const auto& [worded, unit, carrier] = placed;
  if (name == "count" && worded.count > 0) return std::to_string(worded.count);
  if (name == "raw_change" && carrier != nullptr && raw_change(*carrier) != 0) {
    return signed_percent(raw_change(*carrier));
  }
  if (name == "row_change" && carrier != nullptr && carrier->change) {
    return signed_percent(*carrier->change);
  }
  if (name == "change_range" && worded.range) return percent_interval(*worded.range);
  if (name == "amount_range" && worded.range) return quantity_interval(*worded.range, unit);
  if (name == "from_to" && worded.range) {
    return fmt::format("{} → {}", quantity(worded.range->low, worded.detail),
                       quantity(worded.range->high, worded.detail));
  }
  if (!worded.value || !is_finite(*worded.value)) return {};
  if (name == "amount") return quantity(*worded.value, unit, 3);
  if (name == "rough_amount") return quantity(std::abs(*worded.value), unit, 2);
  if (name == "change") return signed_percent(*worded.value);
  if (name == "share") return percent(std::abs(*worded.value));
  return name == "number" ? brief(*worded.value, 3) : "";
}

/// "run{s}" is plural unless the count is given, and is one.
inline std::string blank_text(std::string_view name, const placed_note& placed, bool with_figures) {
  if (name == "s") return with_figures && placed.worded.count == 1 ? "" : "s";
  if (name == "tests" && placed.carrier != nullptr && placed.carrier->reasoning.tests > 1)
    return std::to_string(placed.carrier->reasoning.tests);
  const std::string_view words = word_blank(name, placed.worded);
  return words.empty() && with_figures ? figure_blank(name, placed) : std::string(words);
}

/// Fills each {blank}, and drops each [part] in which a blank other than {s} stays empty.
inline std::string filled(std::string_view sentence, const placed_note& placed,
                          bool with_figures = true) {
  std::string out;
  std::size_t part_start = 0;
  bool part_is_complete = true;
  for (std::size_t at = 0; (at = sentence.find_first_of("{[]")) != std::string_view::npos;) {
    const std::size_t end = sentence[at] == '{' ? sentence.find('}', at) : at;
    const std::size_t before = out.append(sentence.data(), at).size();
    if (sentence[at] == '{') {
      const std::string_view name = sentence.substr(at + 1, end - at - 1);
      out += blank_text(name, placed, with_figures);
      part_is_complete = part_is_complete && (out.size() > before || name == "s");
    } else if (sentence[at] == '[') {
      part_start = before;
      part_is_complete = true;
    } else if (!part_is_complete) {
      out.resize(part_start);
    }
    sentence.remove_prefix(end + 1);
  }
  return out.append(sentence);
}

/// `unit` is that of the row that carries the note.
inline std::string note_text(const note& worded, std::string_view unit = "s",
                             const row* carrier = nullptr) {
  return filled(wording_of({worded, unit, carrier}).sentence, {worded, unit, carrier});
}

/// How `run` usually takes its pairs is of no interest to a reader.
inline bool is_routine(const note& each) {
  return each.code == note_code::pairs_taken && each.subject != "same_core" && each.detail.empty();
}

/// The suite's notes in words. Shards and files each bring their own copy of a note, and a reader
/// needs it once. Readers' remarks, which can be many, are only counted past `most_remarks`.
inline std::vector<std::string> suite_notes(const std::vector<note>& notes,
                                            std::size_t most_remarks = SIZE_MAX) {
  std::vector<std::string> texts;
  std::size_t remarks = 0;
  for (const note& each : notes) {
    if (is_routine(each)) continue;
    const std::string text = note_text(each);
    if (each.code == note_code::input ? ++remarks <= most_remarks
                                      : std::count(texts.begin(), texts.end(), text) == 0) {
      texts.push_back(text);
    }
  }
  if (remarks <= most_remarks) return texts;
  texts.push_back(counted(remarks - most_remarks, "more remark") + " on the input (see --all).");
  return texts;
}

}  // namespace benchjudge::detail
