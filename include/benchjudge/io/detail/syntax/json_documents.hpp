#pragma once

#include <benchjudge/io/detail/limits.hpp>
#include <benchjudge/io/detail/syntax/json_reader.hpp>
#include <benchjudge/io/detail/text/number.hpp>
#include <benchjudge/io/detail/text/source.hpp>
#include <benchjudge/io/detail/text/text.hpp>

#include <cstddef>
#include <string_view>

// Finds JSON documents among log lines and tells their format, without failing on the log.
namespace benchjudge::detail {

/// Keys that identify a format at this depth, where the document itself is depth 1.
struct json_signature {
  std::size_t depth = 0;
  std::string_view keys;
  bool in_array = false;

  [[nodiscard]] bool is(std::string_view key, std::size_t at_depth, bool array) const noexcept {
    return depth == at_depth && in_array == array && is_one_of(key, keys);
  }
};

/// For keys that several formats share, which count only if no signature follows. "context",
/// "benchmarks" and "results" are not formats, but what later keys are read by.
inline std::string_view format_suggested_by(std::string_view key, std::size_t depth, bool in_array,
                                            std::string_view so_far) {
  const auto is = [&](std::string_view choices) { return is_one_of(key, choices); };
  if (in_array) return depth == 2 && is("value") ? "action-custom" : so_far;
  if (depth == 1 && key == "Action") return "go-json";
  if (depth == 1 && is("context") && so_far.empty()) return "context";
  if (depth == 1 && is("benchmarks"))
    return so_far == "context" ? "google-benchmark" : "benchmarks";
  if (depth == 1 && is("results")) return "results";
  if (depth != 3) return so_far;
  if (so_far == "results" && is("command mean")) return "hyperfine";
  if (so_far == "benchmarks" && is("runs")) return "pyperf";
  if (so_far == "benchmarks" && is("stats")) return "pytest-benchmark";
  if (so_far == "benchmarks" && is("error_message skip_message")) return "google-benchmark";
  return so_far.empty() && is("value") ? "Bencher" : so_far;
}

struct json_document {
  /// Empty for JSON that holds no results, or text that only looked like JSON.
  std::string_view format;
  /// Where the search for the next document goes on, when this one is not read.
  const char* end = nullptr;
  /// The text ended inside it.
  bool cut_short = false;
};

/// Looks at the keys of the document at `start` until `format_of_key` knows one.
inline json_document identify_json(source& input, const char* start,
                                   std::string_view (*format_of_key)(std::string_view, std::size_t,
                                                                     bool)) {
  const char* const end = end_of(input.text());
  const bool in_array = *start == '[';
  std::string_view suggested;
  std::string_view last_string;
  std::size_t depth = 0;
  const auto best = [&] {
    return is_one_of(suggested, "context benchmarks results") ? "" : suggested;
  };
  for (const char* next = start; next != end;) {
    const char* const token = next++;
    if (*token == '"') {
      bool escaped = false;
      next = find_string_end(next, end, escaped);
      last_string = text_between(token + 1, next);
      if (next != end && *next != '\n') ++next;
    } else if (*token == ':') {
      const std::string_view format = format_of_key(last_string, depth, in_array);
      if (!format.empty()) return {format, next};
      suggested = format_suggested_by(last_string, depth, in_array, suggested);
      last_string = {};
    } else if (*token == '{' || *token == '[') {
      if (++depth > max_nesting) json_reader(input, start).skip();
    } else if (*token == '}' || *token == ']') {
      if (--depth == 0) return {best(), next};
    } else if (*token == '\n' && next != end && is_ascii_letter(*next) && depth == 1) {
      return {best(), token};  // A log line opened a bracket and never closed it.
    }
  }
  return {best(), end, true};
}

/// Whether `text` starts with an object, or an array of objects or arrays.
inline bool starts_json(std::string_view text) noexcept {
  if (text.empty() || (text.front() != '{' && text.front() != '[')) return false;
  std::size_t inner = 1;
  while (inner < text.size() && is_ascii_space(text[inner])) ++inner;
  if (inner == text.size()) return true;
  return text.front() == '{' ? text[inner] == '"' : text[inner] == '{' || text[inner] == '[';
}

/// The first document that starts the text or one of its lines; null when there is none.
inline const char* find_json(std::string_view rest) {
  while (!rest.empty()) {
    while (!rest.empty() && is_ascii_space(rest.front())) rest.remove_prefix(1);
    if (has_prefix(rest, "window.BENCHMARK_DATA")) {
      take_until(rest, '=');
      continue;
    }
    if (starts_json(rest)) return rest.data();
    take_until(rest, '\n');
  }
  return nullptr;
}

}  // namespace benchjudge::detail
