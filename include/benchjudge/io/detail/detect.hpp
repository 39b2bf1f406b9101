#pragma once

#include <benchjudge/io/detail/crashes.hpp>
#include <benchjudge/io/detail/file_formats.hpp>
#include <benchjudge/io/detail/json_input.hpp>
#include <benchjudge/io/detail/reading.hpp>
#include <benchjudge/io/detail/refusals.hpp>
#include <benchjudge/io/detail/text/clean.hpp>

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

// Tells an input's format by its content, and hands it to that format's reader.
namespace benchjudge::detail {

/// JSON of some other kind, which must not pass for a table.
inline bool is_mostly_json(std::string_view text) {
  std::size_t json_bytes = 0;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view line = take_line(rest);
    if (has_part(line, "\":") || has_prefix(trim_space(line), "[[")) json_bytes += line.size();
  }
  return json_bytes * 3 > text.size();
}

/// Null when the text is in no format that is read.
inline const file_format* detect_text_format(reading& in, bool required) {
  std::string_view refusal;
  std::size_t lines = 0;
  for (std::string_view rest = in.text(); !rest.empty();) {
    const std::string_view line = take_line(rest);
    if (line.size() < 8 || parse_number(line)) continue;
    for (const file_format& each : file_formats()) {
      if (each.matches_line != nullptr && each.matches_line(line)) return &each;
    }
    if (refusal.empty() && ++lines < 10'000) refusal = text_refusal(line);
  }
  if (!refusal.empty() && required) in.fail(nullptr, std::string(refusal));
  if (!refusal.empty()) return nullptr;
  const std::string_view text = trim_space(in.text());
  if (is_mostly_json(text) || (starts_json(text) && (text.back() == '}' || text.back() == ']')))
    return nullptr;
  if (text.front() == '[' && !has_part(text, "]")) json_reader(in.input(), text.data()).skip();
  if (is_list(text)) return find_file_format("list");
  return is_table(in.text()) ? find_file_format("table") : nullptr;
}

/// Stands for the format of a log that only reports a crash.
inline constexpr std::string_view crash_log = "log";

inline constexpr const char* unknown_format =
    "no benchmark results were found: the content is not a list of numbers, a table of names and "
    "values such as 'parse,12 ms', or the output of a harness whose format is read";

/// Adds a file's results to `side`, and returns its format's name. A file in no format that is read
/// is an error if it is `required`, and otherwise gives an empty name.
inline std::string_view read_source(const std::string& file, std::string bytes,
                                    const load_options& options, draft& side,
                                    bool required = true) {
  const file_format* format = forced_format(options);
  std::string text = clean_text(std::move(bytes), file);
  source input(file, text);
  if (trim_space(input.text()).empty()) input.fail(nullptr, "the file is empty");
  if (format == nullptr && is_own_report(input.text())) input.fail(nullptr, own_report);
  reading in(input, options, side);
  std::string_view name;
  if (format == nullptr || format->read_json != nullptr) name = json_input(in, format).read();
  const bool is_text = name.empty() || name == "go-json";
  if (name == "go-json") {
    text = unwrap_go_events(input);
    input = source(file, text);
    format = find_file_format("go");
  } else if (format == nullptr && name.empty() && !in.is_unfinished()) {
    format = detect_text_format(in, required);
  }
  if (format != nullptr) name = format->name;
  if (format != nullptr && format->read_text != nullptr) {
    // Catch2's reader finds the documents for itself.
    if (format->read_text == read_catch2 || in.begin_document(in.text())) format->read_text(in);
  }
  if (is_text) record_crash(in, in.text());
  if (in.is_unfinished()) return name.empty() ? crash_log : name;
  if (name.empty() && required) in.fail(nullptr, unknown_format);
  if (name.empty() || in.found_results()) return name;
  const std::string cause =
      "the file, read as " + std::string(name) + ", has no benchmarks: " +
      (in.last_remark().empty() ? "check the harness's filter and output" : in.last_remark());
  if (!in.has_omissions()) in.fail(nullptr, cause);
  side.no_benchmarks = error(cause, input.name());
  return name;
}

}  // namespace benchjudge::detail
