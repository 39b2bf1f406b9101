#pragma once

#include <algorithm>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "process/signals.hpp"

// Starts shell commands, and makes sure that they end.
namespace benchjudge::cli {

struct launch {
  std::string command;
  /// Added to this process's own.
  std::map<std::string, std::string> environment;
  /// Otherwise standard output is discarded.
  bool keep_output = false;
  /// Where it starts; empty for here.
  std::filesystem::path directory{};
  /// If there are any, they are run with no shell, in place of the command.
  std::vector<std::string> arguments{};
  /// Its threads are counted as it runs, which disturbs it a little.
  bool is_watched = false;
  /// Seconds, where it is to be stopped before the launcher's time-out.
  std::optional<double> timeout{};
  /// For its standard input.
  std::string input{};
  /// It has not ended while anything that it started still runs, a daemon aside.
  bool includes_background = false;
};

/// How the failure of a process that was stopped for its time starts.
inline constexpr const char* time_out_words = "stopped at the time-out of ";

struct execution {
  double wall_seconds = 0;
  /// The command's own and its children's.
  double cpu_seconds = 0;
  /// How often it gave up the CPU to wait.
  long waits = 0;
  /// Where it was watched: its runnable threads on average, counting none as one, and the share of
  /// its time in which it had none.
  double cores = 0;
  double asleep = 0;
  /// Of its peak resident memory, as a share of the largest cache; 0 where that is unknown.
  double cache_share = 0;
  /// How it ended; empty after a clean exit.
  std::string failure;
  std::string output;
  /// The end of its standard error.
  std::string errors;
  bool timed_out = false;

  [[nodiscard]] double busy_cores() const {
    return wall_seconds > 0 ? std::max(cores, cpu_seconds / wall_seconds) : 0;
  }
};

/// The end of its output and of its errors, to follow the cause of a failure.
std::string last_words(const execution& ran);

inline std::string explained_failure(const execution& ran) { return ran.failure + last_words(ran); }

/// This process's variables.
std::map<std::string, std::string> own_environment();

/// Thrown after Ctrl-C, once the children are gone.
struct interruption {};

class launcher {
 public:
  explicit launcher(double timeout_seconds);
  ~launcher();
  launcher(const launcher&) = delete;
  launcher& operator=(const launcher&) = delete;

  /// Runs the commands at once, all pinned to `core` if one is given.
  [[nodiscard]] std::vector<execution> execute(const std::vector<launch>& launches,
                                               std::optional<int> core = {}) const;
  /// A path in a private directory that is removed with the launcher.
  [[nodiscard]] std::string scratch_file(const std::string& name) const;
  [[nodiscard]] bool is_interrupted() const { return signals_.interrupted(); }
  [[nodiscard]] const signal_watch& signals() const { return signals_; }

 private:
  signal_watch signals_;
  std::filesystem::path directory_;
  double timeout_seconds_;
};

/// With no time-out, keeping its output. Ctrl-C throws `interruption`.
execution run_to_its_end(launch wanted);

/// As exec takes them.
std::vector<char*> pointers_to(std::vector<std::string>& texts);

}  // namespace benchjudge::cli
