#pragma once

#include <benchjudge/io/detail/text/text.hpp>
#include <benchjudge/io/detail/text/units.hpp>

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// Units as titles spell them: "time (ms)", "time_ms", "timeMs", "ns/op", "ops per second", "req_s".
namespace benchjudge::detail {

inline constexpr std::string_view word_gaps = " \t_-.,()[]";

/// The length of the gap between words that starts `text`, such as a full-width bracket; or 0.
inline std::size_t word_gap_length(std::string_view text) {
  if (has_prefix(text, "\xEF\xBC\x88") || has_prefix(text, "\xEF\xBC\x89")) return 3;
  return word_gaps.find(text.front()) == std::string_view::npos ? 0 : 1;
}

/// A slash is a word, and so is each part of "opsPerSec". "MiB" and "kOps" are one word each.
inline std::vector<std::string_view> title_words(std::string_view title) {
  std::vector<std::string_view> words;
  const auto is_lower = [&](std::size_t i) { return title[i] >= 'a' && title[i] <= 'z'; };
  for (std::size_t start = 0, end = 1; start < title.size(); start = end++) {
    if (const std::size_t gap = word_gap_length(title.substr(start)); gap > 0) {
      end = start + gap;
      continue;
    }
    for (; end < title.size() && title[start] != '/' && title[end] != '/'; ++end) {
      const bool starts_word = end > start + 1 && is_lower(end - 1) &&
                               ascii_lower(title[end]) != title[end] && end + 1 < title.size() &&
                               is_lower(end + 1);
      if (starts_word || word_gap_length(title.substr(end)) > 0) break;
    }
    words.push_back(title.substr(start, end - start));
  }
  return words;
}

inline bool is_counted_per_second(std::string_view word) {
  return counted_unit(word).base == "B" || (counted_unit(word).base == "ops" && word != "call") ||
         is_one_of(
             word,
             "req reqs requests msg msgs messages tok tokens tx txn rows queries frames events");
}

/// The unit that one to three words spell; empty if they spell none.
inline std::string unit_of_words(const std::string_view* words, std::size_t count) {
  std::string above(words[0]);
  const std::string_view below = words[count - 1];
  if (count == 1) {
    if (is_one_of(above, "ops kops mops gops")) return above + "/s";
    // As a word of a title these mean the minimum, or are just letters.
    const bool is_unit =
        !is_one_of(above, "min b byte h day days hr hour hours") && parse_unit(above).is_known();
    return is_unit ? above : "";
  }
  const bool slashed = count == 3 && words[1] == "/";
  const bool per = slashed || (count == 3 && is_one_of(words[1], "per"));
  const std::string base = parse_unit(above).base;
  if (count == 3 && !per) return {};
  if (base == "s") return (per || names_a_call(below)) && !is_one_of(above, "min h") ? above : "";
  if (base == "B" && names_a_call(below)) return above;
  const bool rate = per ? parse_unit(below).base == "s" &&
                              !is_one_of(above, "t time latency duration elapsed runtime")
                        : is_one_of(below, "s sec second") && is_counted_per_second(above);
  if (!rate) return {};
  const bool keeps_noun = slashed || base == "B" || counted_unit(above).base == "ops";
  return (keeps_noun ? above : "ops") + "/" + std::string(below);
}

struct title_with_unit {
  std::string_view text;
  /// Without the unit; empty if that was all.
  std::string_view name;
  std::string unit;
};

/// The unit ends the title, unless it is a ratio, which may also start it.
inline title_with_unit split_title(std::string_view title) {
  title = trim_space(title);
  if (has_suffix(title, ":")) title.remove_suffix(1);
  if (title.size() > 1 && title.front() == '#') title = trim_space(title.substr(1));
  const auto named = [&](std::string_view name, std::string unit) {
    if (has_suffix(name, "\xEF\xBC\x88")) name.remove_suffix(3);
    name = name.substr(0, name.find_last_not_of(" _-.,([") + 1);
    name.remove_prefix((std::min)(name.find_first_not_of(word_gaps), name.size()));
    if (has_suffix(name, " in") || has_suffix(name, "_in")) name.remove_suffix(3);
    return title_with_unit{title, name, std::move(unit)};
  };
  const std::vector<std::string_view> words = title_words(title);
  if (words.size() == 2 && is_one_of(words[0], "per /") && parse_unit(words[1]).base == "s") {
    return {title, {}, std::string("ops/").append(words[1])};
  }
  for (std::size_t count = (std::min)(words.size(), std::size_t{3}); count > 0; --count) {
    const std::size_t first = words.size() - count;
    const std::string_view before = text_between(title.data(), words[first].data());
    std::string unit = unit_of_words(&words[first], count);
    const bool bracketed = has_suffix(before, "(") || has_suffix(before, "[");
    if (bracketed && count == 1 && parse_unit(words[first]).is_known()) unit = words[first];
    // "widgets_s" may be widgets a second, or the seconds that they took.
    const bool unclear = count == 1 && !bracketed && is_one_of(unit, "s") &&
                         has_suffix(before, "s_") && !has_suffix(before, "ss_");
    if (unit.empty() || unclear) continue;
    // What is counted tells "reads/s" from "writes/s".
    const bool names_its_own = parse_unit(unit).is_rate() && count > 1 && !bracketed &&
                               !is_counted_per_second(words[first]);
    return named(names_its_own ? title : before, std::move(unit));
  }
  if (std::string unit = words.size() > 3 ? unit_of_words(words.data(), 3) : ""; !unit.empty()) {
    return named(text_between(words[3].data(), end_of(title)), std::move(unit));
  }
  return {title, title, {}};
}

}  // namespace benchjudge::detail
