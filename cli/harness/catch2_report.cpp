#include "harness/catch2_report.hpp"

#include <cstddef>

namespace benchjudge::cli {
namespace {

/// Catch2 writes no other entities.
std::string without_entities(std::string_view escaped) {
  std::string text(escaped);
  for (const std::string_view known : {"<&lt;", ">&gt;", "\"&quot;", "&&amp;"}) {
    const std::string_view entity = known.substr(1);
    for (std::size_t at = 0; (at = text.find(entity, at)) != std::string::npos; ++at) {
      text.replace(at, entity.size(), 1, known.front());
    }
  }
  return text;
}

std::string attribute_of(std::string_view tag, const std::string& name) {
  const std::size_t key = tag.find(" " + name + "=\"");
  if (key == std::string_view::npos) return {};
  tag.remove_prefix(tag.find('"', key) + 1);
  return without_entities(tag.substr(0, tag.find('"')));
}

/// Just past the tag that starts at `start`. A value in quotes may hold a bare '>'.
std::optional<std::size_t> end_of_tag(std::string_view text, std::size_t start) {
  bool is_quoted = false;
  for (std::size_t at = start; at < text.size(); ++at) {
    if (text[at] == '"') is_quoted = !is_quoted;
    if (text[at] == '>' && !is_quoted) return at + 1;
  }
  return std::nullopt;
}

std::string text_of_element(std::string_view text) {
  const std::size_t start = text.find_first_not_of(" \r\n");
  if (start == std::string_view::npos) return {};
  return without_entities(text.substr(start, text.find_last_not_of(" \r\n") + 1 - start));
}

}  // namespace

void catch2_report::follow(std::string_view text) {
  unread_ += text;
  std::string_view rest = unread_;
  for (;;) {
    const std::size_t start = rest.find('<');
    const std::optional<std::size_t> end = end_of_tag(rest, start);
    if (!end) break;
    read_tag(rest.substr(0, start), rest.substr(start, *end - start));
    rest.remove_prefix(*end);
  }
  unread_.erase(0, unread_.size() - rest.size());
}

void catch2_report::read_tag(std::string_view text_before, std::string_view tag) {
  const std::string_view element = tag.substr(1, tag.find_first_of(" >") - 1);
  if (element == "/Name") listed_.push_back(text_of_element(text_before));
  if (element == "/Catch" || element == "/Catch2TestRun") is_whole_ = true;
  if (element == "TestCase") tests_.push_back({attribute_of(tag, "name")});
  if (tests_.empty()) return;
  if (element == "Section") sections_.push_back(attribute_of(tag, "name"));
  if (element == "/Section" && !sections_.empty()) sections_.pop_back();
  if (element == "OverallResult") tests_.back().passed = attribute_of(tag, "success") == "true";
  read_benchmark_tag(element, tag);
  read_assertion_tag(element, tag, text_of_element(text_before));
}

void catch2_report::read_benchmark_tag(std::string_view element, std::string_view tag) {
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
  is_timing_ = is_in_benchmark_ && (element == "BenchmarkResults" || element.substr(0, 3) == "!--");
  if (!is_in_benchmark_) return;
  test.benchmarks.back().xml += tag;
  if (element == "failed") {
    test.benchmarks.back().failure = "the benchmark failed: " + attribute_of(tag, "message");
  }
  is_in_benchmark_ = element != "/BenchmarkResults";
}

void catch2_report::read_assertion_tag(std::string_view element, std::string_view tag,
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
