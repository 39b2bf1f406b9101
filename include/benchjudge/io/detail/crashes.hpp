#pragma once

#include <benchjudge/io/detail/reading.hpp>
#include <benchjudge/io/detail/text/text.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <string_view>

// What shells, runtimes, build tools and CI services write into a log when a program does not
// finish. It may stand beside results of any format.
namespace benchjudge::detail {

/// "Killed", "Aborted (core dumped)" or "run.sh: line 3: 512 Segmentation fault  ./bench".
inline bool reports_signal(std::string_view line) {
  const std::size_t number = line.find(": line ");
  const bool from_script = number != std::string_view::npos;
  if (from_script) {
    line.remove_prefix(number + 7);
    take_word(line);
    if (!all_digits(take_word(line))) return false;
    line = trim_space(line);
  }
  static constexpr std::array<std::string_view, 9> signals = {
      "Killed",     "Terminated",          "Aborted",
      "Bus error",  "Segmentation fault",  "Floating point exception",
      "Abort trap", "Illegal instruction", "Trace/breakpoint trap"};
  return std::any_of(signals.begin(), signals.end(), [&](std::string_view name) {
    if (!has_prefix(line, name)) return false;
    const std::string_view rest = line.substr(name.size());
    return from_script || rest.empty() || has_prefix(rest, " (core dumped)") ||
           (has_prefix(rest, ": ") && all_digits(rest.substr(2)));
  });
}

inline bool reports_crash(std::string_view line) {
  struct signature {
    std::string_view start;
    std::string_view part;
  };
  static constexpr std::array<signature, 22> signatures = {{
      {"terminate called ", ""},
      {"libc++abi", "terminating"},
      {"Assertion failed: ", ""},
      {"==", "ERROR: AddressSanitizer"},
      {"due to a fatal error condition", ""},
      {"Command terminated by signal", ""},
      {"Command exited with non-zero status", ""},
      {"timeout: ", "signal"},
      {"make", ": *** "},
      {"gmake", ": *** "},
      {"ninja: build stopped", ""},
      {"error: could not compile", ""},
      {"error: bench failed", ""},
      {"The following tests FAILED:", ""},
      {"##[error]", "exit code"},
      {"##[error]", "was canceled"},
      {"##[error]", "timed out"},
      {"##[error]", "maximum execution time"},
      {"Error: Process completed with exit code", ""},
      {"Error: The operation was canceled", ""},
      {"ERROR: Job failed", ""},
      {"Build timed out", ""},
  }};
  for (const signature& each : signatures) {
    if (line.front() == each.start.front() && has_prefix(line, each.start) &&
        has_part(line, each.part)) {
      return true;
    }
  }
  if (!has_part(line, ":")) return line.size() < 50 && reports_signal(line);
  return reports_signal(line) || (has_part(line, ": Assertion `") && has_suffix(line, "failed."));
}

/// A program may log these and go on.
inline bool reports_exception(std::string_view line) {
  return line == "Traceback (most recent call last):" || has_prefix(line, "Exception in thread ") ||
         (has_prefix(line, "thread '") && has_part(line, " panicked at "));
}

/// The first line of `text` that says that the program ended early; empty if there is none.
inline std::string_view find_crash(reading& in, std::string_view text) {
  while (!text.empty()) {
    std::string_view line = trim_space(take_line(text));
    // Google Benchmark ends a row of JSON without a newline.
    if (has_prefix(line, "}")) line.remove_prefix(1);
    if (line.size() < 6 || line.front() == '"' || is_ascii_digit(line.front())) continue;
    if (reports_crash(line) || (reports_exception(line) && !in.has_results_after(line.data()))) {
      // After a colon the cause is on the next line.
      if (!has_suffix(line, ":")) return line;
      return text_between(line.data(), end_of(take_line(text)));
    }
  }
  return {};
}

inline void record_crash(reading& in, std::string_view text) {
  if (in.is_unfinished()) return;
  const std::string_view line = find_crash(in, text);
  if (!line.empty()) in.add_unfinished(line.data(), line);
}

}  // namespace benchjudge::detail
