#pragma once

#include <sys/types.h>

#include <chrono>
#include <csignal>
#include <optional>
#include <string>
#include <vector>

#include "process/launcher.hpp"

namespace benchjudge::cli {

/// A command in a process group of its own, so that whatever it starts ends with it.
/// On Linux so does what leaves the group, but for the daemons of a command that ended by itself.
class child {
 public:
  /// Its output goes to files whose names start with `files`. `mask` is its signal mask.
  child(const launch& wanted, const std::string& files, const sigset_t& mask);
  ~child();
  child(const child&) = delete;
  child& operator=(const child&) = delete;

  /// Of the process and of its group.
  [[nodiscard]] pid_t id() const { return id_; }
  /// In seconds.
  [[nodiscard]] double age() const;
  /// Whether it is still running, after ending it if it is older than `timeout`.
  bool poll(double timeout);
  /// The age at which `poll` would end it.
  [[nodiscard]] double deadline(double timeout) const;
  /// Counts its runnable threads, and returns the seconds until that is due again.
  double watch();
  [[nodiscard]] execution result() const;

 private:
  struct thread_count {
    double age;
    double runnable;
  };

  [[nodiscard]] bool has_ended() const;
  std::string background_job();
  void reap(double wall_seconds);

  std::string output_path_;
  std::string errors_path_;
  bool includes_background_;
  /// The age at which the command returned, if it left something running.
  std::optional<double> returned_at_;
  pid_t id_ = 0;
  bool running_ = true;
  std::chrono::steady_clock::time_point start_;
  execution result_;
  std::vector<thread_count> counts_;
  /// The age at which that is due.
  double next_count_ = 0;
};

}  // namespace benchjudge::cli
