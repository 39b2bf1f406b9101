#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "process/launcher.hpp"

// Which files a command really runs and reads, with all that it starts. It needs Linux's ptrace.
namespace benchjudge::cli {

struct used_file {
  /// With every link resolved.
  std::filesystem::path path;
  /// The executable of the process that read it. A program counts as read by itself.
  std::filesystem::path reader;
};

struct file_trace {
  std::vector<used_file> files;
  bool has_failed = false;
};

/// Runs the command once. Absent where tracing is refused.
std::optional<file_trace> trace_files(launch wanted, const launcher& shell);

/// The tracer is a second copy of this program, so that the launcher's time-out and Ctrl-C end it
/// like any command. This is its first argument, which the list's path and the command follow.
inline constexpr const char* tracer_argument = "--trace-files";

int tracer_main(const char* list_path, const char* command);

}  // namespace benchjudge::cli
