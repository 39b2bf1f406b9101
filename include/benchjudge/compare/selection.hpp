#pragma once

#include <benchjudge/compare/options.hpp>
#include <benchjudge/core/detail/pattern.hpp>
#include <benchjudge/core/suite.hpp>

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace benchjudge {
namespace detail {

inline std::vector<std::string> benchmark_names(const suite& first, const suite& second = {}) {
  std::vector<std::string> names;
  for (const suite* side : {&first, &second}) {
    for (const benchmark& each : side->benchmarks()) names.push_back(each.name);
  }
  return names;
}

/// A pattern like this one that does match; empty if none is found.
inline std::string widened_pattern(std::string pattern, const std::vector<std::string>& names) {
  if (!pattern.empty() && pattern.front() == '^') pattern.erase(0, 1);
  if (!pattern.empty() && pattern.back() == '$') pattern.pop_back();
  for (std::size_t at = 0; (at = pattern.find(".*", at)) != std::string::npos;)
    pattern.erase(at, 1);
  for (const std::string& wider : {pattern, pattern + '*', '*' + pattern, '*' + pattern + '*'}) {
    if (matches_some(wider, names)) return wider;
  }
  return {};
}

/// Whether the pattern is for the benchmark, or for its row of a metric that was chosen.
inline bool concerns(std::string_view pattern, std::string_view name,
                     const compare_options& options) {
  const row_pattern parts(pattern);
  bool is_chosen = false;
  for (const std::string& each : options.metrics) {
    is_chosen = is_chosen || matches(each, parts.metric_name) || matches(parts.metric_name, each);
  }
  return matches(pattern, name) || (is_chosen && matches(parts.benchmark, name));
}

inline bool concerns_some(std::string_view pattern, const std::vector<std::string>& names,
                          const compare_options& options) {
  bool is_found = false;
  for (const std::string& name : names) is_found = is_found || concerns(pattern, name, options);
  return is_found;
}

}  // namespace detail

/// Whether the filters let this benchmark through, or any of its rows.
inline bool is_selected(std::string_view name, const compare_options& options) {
  bool is_chosen = options.filters.empty();
  for (const std::string& each : options.filters) {
    is_chosen = is_chosen || detail::concerns(each, name, options);
  }
  return is_chosen && !detail::matches_any(options.excludes, name);
}

/// An error if the filters leave none of `names`. Harnesses filter by a part of the name or by a
/// regular expression, so users bring those habits, and the message offers a pattern that works.
inline void require_selection(const std::vector<std::string>& names,
                              const compare_options& options) {
  const auto matches_one = [&](const std::string& pattern) {
    return detail::concerns_some(pattern, names, options);
  };
  if (names.empty()) return;
  if (!options.filters.empty() &&
      std::none_of(options.filters.begin(), options.filters.end(), matches_one)) {
    const std::string& pattern = options.filters.front();
    const std::string wider = detail::widened_pattern(pattern, names);
    detail::fail("the filter '" + pattern + "' matches no benchmark: " +
                 (wider.empty() ? "their names are like '" + names.front() + "'"
                                : "a pattern must match the whole name, so try '" + wider + "'"));
  }
  if (std::none_of(names.begin(), names.end(),
                   [&](const std::string& name) { return is_selected(name, options); })) {
    detail::fail(options.filters.empty() ? "every benchmark is excluded"
                                         : "every benchmark that the filters choose is excluded");
  }
}

}  // namespace benchjudge
