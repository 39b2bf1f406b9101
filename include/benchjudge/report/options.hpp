#pragma once

#include <benchjudge/version.hpp>

#include <cstddef>
#include <string>

namespace benchjudge {

/// How a result is shown. A format ignores the fields that are not its own.
struct report_options {
  /// Text, Markdown, HTML and JUnit.
  std::string title;
  /// Text: use terminal colours. The caller knows whether it writes to a terminal.
  bool color = false;
  /// Text: write nothing outside ASCII.
  bool ascii = false;
  /// Text: the columns to fit. Values under 60 count as 60.
  std::size_t width = 100;
  /// Text: show every row, not only those that need attention.
  bool all_rows = false;
  /// Markdown: the least important rows are left out, and counted, to stay within this size.
  /// The default fits a GitHub comment; 0 sets no cap.
  std::size_t max_bytes = 65000;
  /// Markdown: starts the report as a hidden comment, so that CI can find it again. May be empty.
  std::string marker = "benchjudge";
};

}  // namespace benchjudge
