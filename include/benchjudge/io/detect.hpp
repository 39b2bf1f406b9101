#pragma once

#include <benchjudge/io/clean.hpp>
#include <benchjudge/io/formats/action.hpp>
#include <benchjudge/io/formats/bot_table.hpp>
#include <benchjudge/io/formats/catch2.hpp>
#include <benchjudge/io/formats/criterion.hpp>
#include <benchjudge/io/formats/go.hpp>
#include <benchjudge/io/formats/google_console.hpp>
#include <benchjudge/io/formats/google_csv.hpp>
#include <benchjudge/io/formats/google_json.hpp>
#include <benchjudge/io/formats/hyperfine.hpp>
#include <benchjudge/io/formats/jmh.hpp>
#include <benchjudge/io/formats/list.hpp>
#include <benchjudge/io/formats/nanobench.hpp>
#include <benchjudge/io/formats/native.hpp>
#include <benchjudge/io/formats/pyperf.hpp>
#include <benchjudge/io/formats/pytest.hpp>
#include <benchjudge/io/formats/table.hpp>
#include <benchjudge/io/json_documents.hpp>
#include <benchjudge/io/reading.hpp>
#include <benchjudge/io/refusals.hpp>

#include <array>
#include <string>
#include <string_view>

// Tells an input's format by its content, and hands it to that format's reader.
namespace benchjudge::detail {

/// A format reads either each JSON document or the whole text.
struct file_format {
  std::string_view name;
  void (*read_json)(reading&, json_reader&) = nullptr;
  void (*read_text)(reading&) = nullptr;
  /// Whether one line is enough to tell.
  bool (*owns_line)(std::string_view) = nullptr;
};

inline const std::array<file_format, 17>& file_formats() {
  static constexpr std::array<file_format, 17> formats = {{
      {"benchjudge", read_native},
      {"google-benchmark", read_google_json},
      {"pytest-benchmark", read_pytest},
      {"hyperfine", read_hyperfine},
      {"jmh", read_jmh},
      {"pyperf", read_pyperf},
      {"nanobench", read_nanobench},
      {"criterion", read_criterion},
      {"action-custom", read_action_custom},
      {"action-history", read_action_history},
      {"catch2", nullptr, read_catch2, is_catch2_line},
      {"google-benchmark-console", nullptr, read_google_console, is_google_console_line},
      {"google-benchmark-csv", nullptr, read_google_csv, is_google_csv_header},
      {"go", nullptr, read_go, is_go_line},
      {"bot-table", nullptr, read_bot_table, is_bot_header},
      {"list", nullptr, read_list},
      {"table", nullptr, read_table},
  }};
  return formats;
}

inline const file_format* find_file_format(std::string_view name) {
  for (const file_format& each : file_formats()) {
    if (each.name == name) return &each;
  }
  return nullptr;
}

/// Null when the format is to be detected.
inline const file_format* forced_format(const load_options& options) {
  const file_format* const found = find_file_format(options.format);
  if (found != nullptr || options.format.empty()) return found;
  std::string names;
  for (const file_format& each : file_formats()) names.append(", ").append(each.name);
  fail("unknown input format " + excerpt(options.format) + ": choose from" + names.substr(1));
}

/// Reads the document at `start` and returns its end.
inline const char* read_json_document(reading& in, const file_format& format, const char* start) {
  json_reader json(in.input(), start);
  if (format.read_json == read_native) {
    read_native(in, json);
    return json.position();
  }
  // A copy must not be read, and finding a document's end costs a pass. So the first document of
  // a large file goes by the fingerprint of all that follows it.
  const char* end = end_of(in.text());
  if (in.found_results() || in.text().size() < (1U << 20U)) {
    json_reader extent = json;
    extent.skip();
    end = extent.position();
  }
  if (!in.begin_document(text_between(start, end))) return end;
  format.read_json(in, json);
  if (const std::string_view read = text_between(start, json.position());
      read.size() != trim_space(text_between(start, end)).size()) {
    in.remember_document(read);
  }
  return json.position();
}

/// Reads every JSON document of results. Returns the last one's format, or nothing.
inline std::string_view read_json_documents(reading& in, const file_format* forced) {
  std::string_view found;
  const char* next = in.text().data();
  std::string_view left_out;
  while (const char* const start = find_json(in.input(), next)) {
    const json_document document = identify_json(in.input(), start);
    std::string_view name = forced != nullptr ? forced->name : document.format;
    if (name.empty() && is_old_criterion_sample(text_between(start, document.end)))
      name = "criterion";
    if (name == "go-json") return name;
    if (name.empty() && document.cut_short &&
        (!found.empty() || start == trim_space(in.text()).data())) {
      json_reader(in.input(), start).skip();
    }
    if (const std::string_view between =
            trim_space(text_between(next, name.empty() ? document.end : start));
        left_out.empty() && !has_prefix(between, "window.BENCHMARK_DATA")) {
      left_out = between;
    }
    next = document.end;
    if (name.empty()) continue;
    const file_format* const format = find_file_format(name);
    if (format == nullptr) in.fail(nullptr, std::string(json_refusal(name)));
    next = read_json_document(in, *format, start);
    found = name;
  }
  if (left_out.empty()) left_out = trim_space(text_between(next, end_of(in.text())));
  if (!found.empty() && !left_out.empty() && left_out != ";") {
    const char* const at = left_out.data();
    in.remark(at, "text around the JSON was left out, such as " + excerpt(take_line(left_out)));
  }
  return found;
}

/// Null when the text is in no format that is read.
inline const file_format* detect_text_format(reading& in) {
  std::string_view refusal;
  for (std::string_view rest = in.text(); !rest.empty();) {
    const std::string_view line = take_line(rest);
    if (line.size() < 8 || parse_number(line)) continue;
    for (const file_format& each : file_formats()) {
      if (each.owns_line != nullptr && each.owns_line(line)) return &each;
    }
    if (refusal.empty()) refusal = text_refusal(line);
  }
  if (!refusal.empty()) in.fail(nullptr, std::string(refusal));
  if (starts_json(trim_space(in.text())) && has_suffix(trim_space(in.text()), "}")) return nullptr;
  if (is_list(in.text())) return find_file_format("list");
  return is_table(in.text()) ? find_file_format("table") : nullptr;
}

inline void read_text_as(reading& in, const file_format& format) {
  // Catch2's reader finds the documents for itself.
  if (format.read_text == read_catch2 || in.begin_document(in.text())) format.read_text(in);
}

/// Adds the input to `side`. Returns its format's name, or nothing if it has none that is read.
inline std::string_view read_source(source raw, const load_options& options, draft& side) {
  const file_format* format = forced_format(options);
  std::string storage;
  source input = cleaned(std::move(raw), storage);
  if (trim_space(input.text()).empty()) input.fail(nullptr, "the file is empty");
  reading in(input, options, side);
  std::string_view name;
  if (format == nullptr || format->read_json != nullptr) name = read_json_documents(in, format);
  if (name == "go-json") {
    storage = unwrap_go_events(input);
    input = source(input.name(), storage);
    format = find_file_format("go");
  } else if (format == nullptr && name.empty()) {
    format = detect_text_format(in);
  }
  if (format != nullptr) name = format->name;
  if (format != nullptr && format->read_text != nullptr) read_text_as(in, *format);
  if (!name.empty() && !in.found_results()) {
    in.fail(nullptr, "the file, read as " + std::string(name) + ", has no benchmarks: " +
                         (in.last_remark().empty() ? "check the harness's filter and output"
                                                   : in.last_remark()));
  }
  return name;
}

inline constexpr const char* unknown_format =
    "no benchmark results were found: the content is not a list of numbers, a table of names and "
    "values, or the output of a known harness";

}  // namespace benchjudge::detail
