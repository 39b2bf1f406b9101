#pragma once

#include <benchjudge/io/detail/syntax/xml_tag.hpp>

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace benchjudge::cli {

struct catch2_benchmark {
  /// With its test case and sections.
  std::string name;
  /// Its element.
  std::string xml;
  std::string failure{};
};

struct catch2_test {
  std::string name;
  std::vector<catch2_benchmark> benchmarks{};
  /// What its first failed assertion said.
  std::string complaint{};
  /// Whether that was only the exception that one of its benchmarks had already reported.
  bool is_echo = false;
  /// Absent until it ends.
  std::optional<bool> passed{};
};

/// Follows what the XML reporter of Catch2 2.13 or 3.x writes, in pieces of any size.
class catch2_report {
 public:
  void follow(std::string_view text);

  [[nodiscard]] const std::vector<catch2_test>& tests() const { return tests_; }
  /// What `--list-tests` named.
  [[nodiscard]] const std::vector<std::string>& listed() const { return listed_; }
  /// The last benchmark has been planned, and has no result yet.
  [[nodiscard]] bool is_timing() const { return is_timing_; }
  [[nodiscard]] bool is_whole() const { return is_whole_; }

 private:
  void read_tag(const detail::xml_tag& tag, const std::string& text_before);
  void read_benchmark_tag(std::string_view element, const detail::xml_tag& tag);
  void read_assertion_tag(std::string_view element, const detail::xml_tag& tag,
                          const std::string& text);

  std::string unread_;
  std::vector<catch2_test> tests_;
  std::vector<std::string> listed_;
  std::vector<std::string> sections_;
  std::map<std::string, int> name_counts_;
  bool is_in_benchmark_ = false;
  bool is_in_first_failure_ = false;
  bool is_timing_ = false;
  bool is_whole_ = false;
};

}  // namespace benchjudge::cli
