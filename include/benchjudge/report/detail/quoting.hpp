#pragma once

#include <benchjudge/core/detail/text/printable.hpp>
#include <benchjudge/report/detail/format.hpp>

#include <algorithm>
#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <vector>

// Benchmarks' names as a shell or a harness's filter must be given them.
namespace benchjudge::detail {

/// One word of a POSIX shell.
inline std::string shell_quoted(std::string_view word) {
  std::string quoted = "'";
  for (const char each : word) each == '\'' ? quoted += "'\\''" : quoted += each;
  return quoted + '\'';
}

/// The same, but left bare where the shell would leave it alone.
inline std::string shell_word(std::string_view word) {
  const bool is_plain =
      !word.empty() && word.find_first_not_of(
                           "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./:") ==
                           std::string_view::npos;
  return is_plain ? std::string(word) : shell_quoted(word);
}

/// Matches `text` in POSIX extended, ECMAScript and RE2 syntax alike. What cannot be printed is
/// matched by a wildcard.
inline std::string literal_regex(std::string_view text) {
  std::string regex;
  while (!text.empty()) {
    const leading_character next = first_character(text);
    if (next.code == '\n' || next.code == '\r') {
      regex += "[[:space:]]";
    } else if (!next.valid || is_invisible(next.code)) {
      regex += ".+";
    } else if (text.front() == ']' || text.front() == '}') {
      regex.append("[").append(1, text.front()).append("]");
    } else {
      if (std::string_view(R"(.[\()*+?{|^$)").find(text.front()) != std::string_view::npos)
        regex += '\\';
      regex += text.substr(0, next.bytes);
    }
    text.remove_prefix(next.bytes);
  }
  return regex;
}

/// Go matches each level of a name apart, and knows nothing of the package or of "-GOMAXPROCS".
inline std::string go_name_pattern(std::string_view name) {
  if (name.rfind("Benchmark", 0) != 0 && name.find(".Benchmark") != std::string_view::npos) {
    name.remove_prefix(name.find(".Benchmark") + 1);
  }
  std::string processors;
  const std::size_t dash = name.find_last_not_of("0123456789");
  if (dash != std::string_view::npos && dash + 1 < name.size() && name[dash] == '-') {
    processors = '(' + std::string(name.substr(dash)) + ")?";
    name = name.substr(0, dash);
  }
  std::string pattern = name.rfind("Benchmark", 0) == 0 ? "^" : "^Benchmark";
  for (const char each : literal_regex(name)) each == '/' ? pattern += "$/^" : pattern += each;
  return pattern + processors + '$';
}

/// Each different `pattern_of(name)`, joined by '|'.
template <class Pattern>
std::string alternatives(const std::vector<std::string>& names, Pattern pattern_of) {
  std::set<std::string> seen;
  std::string list;
  for (const std::string& name : names) {
    const std::string pattern = pattern_of(name);
    if (seen.insert(pattern).second) extend(list, "|", pattern);
  }
  return list;
}

/// The value of `--benchmark_filter` that selects these names. Empty for none.
inline std::string google_pattern(const std::vector<std::string>& names) {
  return if_any("^({})$", alternatives(names, literal_regex));
}

/// The value of `-bench` that selects these names. Empty for none.
inline std::string go_pattern(std::vector<std::string> names) {
  // Go takes the first alternative that fits, and does not time "a" if that is the one for "a/b".
  std::stable_sort(names.begin(), names.end(),
                   [](const std::string& one, const std::string& other) {
                     return std::count(one.begin(), one.end(), '/') <
                            std::count(other.begin(), other.end(), '/');
                   });
  return alternatives(names, go_name_pattern);
}

}  // namespace benchjudge::detail
