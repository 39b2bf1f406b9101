#pragma once

#include <benchjudge/core/detail/text/printable.hpp>
#include <benchjudge/io/detail/syntax/json_writer.hpp>
#include <benchjudge/report/detail/notes.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// What every JSON report has in common.
namespace benchjudge::detail {

/// Later releases add fields under this number, and never remove or redefine one.
inline constexpr std::size_t report_schema = 1;

inline void report_interval(json_writer& out, const std::optional<interval>& bounds) {
  bounds ? out.begin_array().number(bounds->low).number(bounds->high).end_array() : out.null();
}

inline void report_text(json_writer& out, std::string_view text) {
  text.empty() ? out.null() : out.string(text);
}

inline void report_notes(json_writer& out, const std::vector<note>& notes,
                         const std::string& unit = "s", const row* carrier = nullptr) {
  out.key("notes").begin_array();
  for (const note& each : notes) {
    out.begin_object().key("code").string(to_string(each.code));
    out.key("text").string(note_text(each, unit, carrier)).key("value").number(each.value);
    report_interval(out.key("range"), each.range);
    each.count > 0 ? out.key("count").integer(each.count) : out.key("count").null();
    report_text(out.key("subject"), each.subject);
    report_text(out.key("detail"), each.detail);
    out.end_object();
  }
  out.end_array();
}

/// The same JSON, in which no text can be taken for a CI runner's command.
inline std::string finished_json(json_writer& out) {
  const std::string json = out.take();
  std::string inert;
  std::size_t copied = 0;
  for (std::size_t at = 0; (at = json.find("##", at)) != std::string::npos; ++at) {
    if (!starts_log_command(std::string_view(json).substr(at))) continue;
    inert.append(json, copied, at - copied).append("\\u0023");
    copied = at + 1;
  }
  return inert.append(json, copied);
}

inline void report_name(json_writer& out, const std::string& name, const metric& measured) {
  out.key("name").string(name).key("metric").string(measured.name);
  report_text(out.key("better"), word_at(measured.better, {"lower", "higher", ""}));
}

/// Null for a row that was not profiled.
inline void report_causes(json_writer& out, const row& written) {
  if (written.stacks.empty()) {
    out.null();
    return;
  }
  out.begin_array();
  for (const cause& each : written.causes) {
    report_text(out.begin_object().key("function").string(each.function).key("caller"),
                each.caller);
    report_text(out.key("file"), each.file);
    each.line > 0 ? out.key("line").integer(each.line) : out.key("line").null();
    out.key("baseline").number(each.baseline).key("candidate").number(each.candidate);
    report_interval(out.key("change").number(each.change).key("interval"), each.interval);
    out.key("code").string(to_string(each.code)).end_object();
  }
  out.end_array();
}

}  // namespace benchjudge::detail
