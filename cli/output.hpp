#pragma once

#include <benchjudge/compare/result.hpp>
#include <benchjudge/io/text.hpp>

#include <cstdio>
#include <string>
#include <vector>

#include "commands.hpp"
#include "settings.hpp"

namespace benchjudge::cli {

bool is_terminal(std::FILE* stream);

/// To standard output.
void print(const std::string& text);

/// Where a command's reports go. Make it first, so that a bad path costs neither an input nor
/// measuring time.
class output {
 public:
  /// The command will also read `inputs`, and write `destinations`.
  explicit output(const arguments& given, std::vector<std::string> inputs = {},
                  std::vector<std::string> destinations = {});

  /// Prints the report, and writes those of `--output`.
  template <class Result>
  void deliver(const Result& result) const {
    print(render(result, settings_.format, settings_.options));
    write_files(result);
  }

  /// The same, or what `--explain` or `--rerun` asks for. Returns the gate's status, and then
  /// throws if nothing was judged.
  [[nodiscard]] exit_status deliver_verdicts(comparison result) const;

 private:
  template <class Result>
  void write_files(const Result& result) const {
    report_options plain = settings_.options;
    plain.color = false;
    for (const report_file& each : settings_.files) {
      write_text(each.path, render(result, each.format, plain));
    }
  }

  report_settings settings_;
};

}  // namespace benchjudge::cli
