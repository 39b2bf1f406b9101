#include "harness/catch2_report.hpp"

namespace benchjudge::cli {
namespace {

std::string attribute_of(const detail::xml_tag& tag, std::string_view name) {
  return detail::unescape_xml(tag[name]);
}

}  // namespace

void catch2_report::follow(std::string_view text) {
  unread_ += text;
  std::string_view rest = unread_;
  for (const char* start = rest.data(); const auto tag = detail::take_xml_tag(rest);
       start = rest.data()) {
    const std::string_view before = detail::text_between(start, tag->whole.data());
    read_tag(*tag, detail::unescape_xml(detail::trim_space(before)));
  }
  unread_.erase(0, unread_.size() - rest.size());
}

void catch2_report::read_tag(const detail::xml_tag& tag, const std::string& text_before) {
  const std::string element = (tag.is_closing ? "/" : "") + std::string(tag.name);
  if (element == "/Name") listed_.push_back(text_before);
  if (element == "/Catch" || element == "/Catch2TestRun") is_whole_ = true;
  if (element == "TestCase") tests_.push_back({attribute_of(tag, "name")});
  if (tests_.empty()) return;
  if (element == "Section") sections_.push_back(attribute_of(tag, "name"));
  if (element == "/Section" && !sections_.empty()) sections_.pop_back();
  if (element == "OverallResult") tests_.back().passed = attribute_of(tag, "success") == "true";
  read_benchmark_tag(element, tag);
  read_assertion_tag(element, tag, text_before);
}

void catch2_report::read_benchmark_tag(std::string_view element, const detail::xml_tag& tag) {
  catch2_test& test = tests_.back();
  if (element == "BenchmarkResults") {
    // The names that `load` gives.
    std::string name = test.name + "/";
    for (const std::string& each : sections_) name.append(each).append("/");
    name += attribute_of(tag, "name");
    if (const int count = ++name_counts_[name]; count > 1) name += " #" + std::to_string(count);
    test.benchmarks.push_back({name, {}});
    is_in_benchmark_ = true;
  }
  // The tag is closed once the iterations are chosen, and only a comment comes before the timing.
  is_timing_ = element == "BenchmarkResults";
  if (!is_in_benchmark_) return;
  test.benchmarks.back().xml += tag.whole;
  if (element == "failed") {
    test.benchmarks.back().failure = "the benchmark failed: " + attribute_of(tag, "message");
  }
  is_in_benchmark_ = element != "/BenchmarkResults";
}

void catch2_report::read_assertion_tag(std::string_view element, const detail::xml_tag& tag,
                                       const std::string& text) {
  catch2_test& test = tests_.back();
  const bool is_failure = element == "Exception" || element == "Failure" ||
                          element == "FatalErrorCondition" ||
                          (element == "Expression" && attribute_of(tag, "success") == "false");
  if (is_failure && test.complaint.empty()) {
    test.complaint = attribute_of(tag, "filename") + ":" + attribute_of(tag, "line") + ":";
    test.is_echo = element == "Exception" && !test.benchmarks.empty() &&
                   !test.benchmarks.back().failure.empty();
    is_in_first_failure_ = true;
  }
  if (!is_in_first_failure_) return;
  if (element == "Expression") test.complaint += " " + attribute_of(tag, "type");
  if (element == "/Original") test.complaint += "(" + text + ")";
  if (element == "/Expanded") test.complaint += " with " + text;
  if (element == "/Exception" || element == "/Failure" || element == "/FatalErrorCondition" ||
      element == "/Expression") {
    if (!text.empty()) test.complaint += " " + text;
    is_in_first_failure_ = false;
  }
}

}  // namespace benchjudge::cli
