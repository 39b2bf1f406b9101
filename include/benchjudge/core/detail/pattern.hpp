#pragma once

#include <benchjudge/version.hpp>

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace benchjudge::detail {

/// Whole-name match in which only `*` is special, since names are full of brackets and dots.
inline bool matches(std::string_view pattern, std::string_view name) {
  std::size_t star = pattern.find('*');
  if (star == std::string_view::npos) return pattern == name;
  if (name.substr(0, star) != pattern.substr(0, star)) return false;
  name.remove_prefix(star);
  pattern.remove_prefix(star + 1);
  while ((star = pattern.find('*')) != std::string_view::npos) {
    const std::size_t found = name.find(pattern.substr(0, star));
    if (found == std::string_view::npos) return false;
    name.remove_prefix(found + star);
    pattern.remove_prefix(star + 1);
  }
  return name.size() >= pattern.size() && name.substr(name.size() - pattern.size()) == pattern;
}

inline bool matches_any(const std::vector<std::string>& patterns, std::string_view name) {
  return std::any_of(patterns.begin(), patterns.end(),
                     [&](const std::string& pattern) { return matches(pattern, name); });
}

inline bool matches_some(std::string_view pattern, const std::vector<std::string>& names) {
  return std::any_of(names.begin(), names.end(),
                     [&](const std::string& name) { return matches(pattern, name); });
}

/// A pattern such as "sort/* [allocations]", in its two parts.
struct row_pattern {
  std::string_view benchmark;
  /// Empty if it spells none.
  std::string_view metric_name;

  explicit row_pattern(std::string_view pattern) : benchmark(pattern) {
    const std::size_t open = pattern.rfind('[');
    if (open == std::string_view::npos || open == 0 || pattern[open - 1] != ' ' ||
        pattern.back() != ']') {
      return;
    }
    benchmark = {pattern.data(), open - 1};
    metric_name = {pattern.data() + open + 1, pattern.size() - open - 2};
  }
};

/// By its benchmark's name or its own. The first row's name leaves its metric out, yet a pattern
/// may spell that, so that a rule holds whichever other metrics are compared.
inline bool matches_row(std::string_view pattern, std::string_view benchmark,
                        std::string_view row_name, std::string_view metric_name) {
  const row_pattern parts(pattern);
  return matches(pattern, benchmark) || matches(pattern, row_name) ||
         (parts.metric_name == metric_name && matches(parts.benchmark, benchmark));
}

}  // namespace benchjudge::detail
