#pragma once

#include <benchjudge/compare/options.hpp>
#include <benchjudge/io/load.hpp>
#include <benchjudge/report/options.hpp>
#include <benchjudge/report/report.hpp>

#include <optional>
#include <string>
#include <vector>

#include "arguments.hpp"

// Turns the flags into the library's options. A bad value throws `error`.
namespace benchjudge::cli {

struct report_file {
  report_format format = report_format::text;
  std::string path;
};

struct report_settings {
  report_format format = report_format::text;
  /// For standard output. Files never get colour.
  report_options options;
  std::vector<report_file> files;
  /// Either takes the report's place on standard output.
  std::optional<std::string> explained;
  std::optional<rerun_harness> rerun;
};

compare_options compare_options_of(const arguments& given);
load_options load_options_of(const arguments& given);
report_settings report_settings_of(const arguments& given, bool on_terminal);

}  // namespace benchjudge::cli
