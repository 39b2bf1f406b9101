#pragma once

#include <benchjudge/io/detail/crashes.hpp>
#include <benchjudge/io/detail/file_formats.hpp>
#include <benchjudge/io/detail/reading.hpp>
#include <benchjudge/io/detail/refusals.hpp>
#include <benchjudge/io/detail/syntax/json_documents.hpp>
#include <benchjudge/io/detail/syntax/json_reader.hpp>

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

namespace benchjudge::detail {

inline std::string_view format_of_key(std::string_view key, std::size_t depth, bool in_array) {
  for (const file_format& format : file_formats()) {
    for (const json_signature& each : format.signatures) {
      if (each.is(key, depth, in_array)) return format.name;
    }
  }
  for (const unread_json& each : unread_json_formats) {
    if (each.signature.is(key, depth, in_array)) return each.name;
  }
  return {};
}

/// Hands each JSON document of an input to its format's reader, passing over the text between.
class json_input {
 public:
  /// `forced` is null when each document's format is to be detected.
  json_input(reading& in, const file_format* forced)
      : in_(&in), forced_(forced), next_(in.text().data()) {}

  /// Returns the format of the last document; nothing if none held results.
  std::string_view read() {
    while (const char* const start = find_json(text_between(next_, end_of(in_->text())))) {
      if (is_cut_by_crash(start)) break;
      const json_document document = identify_json(in_->input(), start, format_of_key);
      const std::string_view name = format_of(document, start);
      if (name == "go-json") return name;
      pass_over(name.empty() ? document.end : start);
      if (name.empty()) continue;
      for (const unread_json& each : unread_json_formats) {
        if (each.name == name) in_->fail(nullptr, each.refusal());
      }
      read_document(*find_file_format(name));
      found_ = name;
    }
    pass_over(end_of(in_->text()));
    if (found_.empty()) return {};
    for (const std::string_view text : passed_over_) record_crash(*in_, text);
    if (!passed_over_.empty()) {
      std::string_view first = passed_over_.front();
      in_->remark(passed_over_.front().data(),
                  "text around the JSON was left out, such as " + excerpt(take_line(first)));
    }
    return found_;
  }

 private:
  /// A harness that writes as it goes leaves its document open when it dies, and the log says why.
  bool is_cut_by_crash(const char* start) {
    const std::string_view rest = trim_space(text_between(start, end_of(in_->text())));
    if (rest.back() == '}' || rest.back() == ']') return false;
    if (!crash_) crash_ = find_crash(*in_, rest);
    if (crash_->empty() || crash_->data() < start) return false;
    source before(in_->input().name(), text_between(in_->text().data(), crash_->data()));
    const auto no_key = [](std::string_view, std::size_t, bool) { return std::string_view(); };
    if (!identify_json(before, start, no_key).cut_short) return false;
    in_->add_unfinished(crash_->data(), *crash_);
    return true;
  }

  std::string_view format_of(const json_document& document, const char* start) const {
    if (forced_ != nullptr) return forced_->name;
    if (is_old_criterion_sample(text_between(start, document.end))) return "criterion";
    // Where no log line is to be expected, checking its syntax says where it breaks off.
    if (document.cut_short && (!found_.empty() || start == trim_space(in_->text()).data())) {
      json_reader(in_->input(), start).skip();
    }
    return document.format;
  }

  void pass_over(const char* end) {
    const std::string_view text = trim_space(text_between(next_, end));
    const bool is_wrapping = text == ";" || has_prefix(text, "window.BENCHMARK_DATA");
    if (!text.empty() && !is_wrapping) passed_over_.push_back(text);
    next_ = end;
  }

  void read_document(const file_format& format) {
    const char* const start = next_;
    json_reader json(in_->input(), start);
    if (format.read_json == read_native) {  // It finds its own copies, suite by suite.
      read_native(*in_, json);
      next_ = json.position();
      return;
    }
    // A copy must not be read, and finding a document's end costs a pass. So the first document of
    // a large file goes by the fingerprint of all that follows its start.
    next_ = end_of(in_->text());
    if (!found_.empty() || in_->text().size() < (1U << 20U)) {
      json_reader extent = json;
      extent.skip();
      next_ = extent.position();
    }
    const std::string_view assumed = trim_space(text_between(start, next_));
    if (!in_->begin_document(assumed)) return;
    format.read_json(*in_, json);
    next_ = json.position();
    if (next_ != end_of(assumed)) in_->remember_document(text_between(start, next_));
  }

  reading* in_;
  const file_format* forced_;
  const char* next_;
  std::string_view found_;
  std::vector<std::string_view> passed_over_;
  std::optional<std::string_view> crash_;
};

}  // namespace benchjudge::detail
