#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "process/child.hpp"
#include "process/launcher.hpp"

namespace benchjudge::cli {

/// A named pipe for a harness to write its report to.
class report_pipe {
 public:
  explicit report_pipe(std::string path);
  ~report_pipe();
  report_pipe(const report_pipe&) = delete;
  report_pipe& operator=(const report_pipe&) = delete;

  /// From now on Linux stops that process group inside each write, so a pause never depends on how
  /// soon we notice it. Other systems let the writer run on.
  void stop_at_each_write(pid_t group) const;
  /// What was written since the last call.
  [[nodiscard]] std::string drain() const;

 private:
  std::string path_;
  int reader_ = -1;
  /// Never used. While it is open, a harness that closes the pipe is not stopped for that.
  int writer_ = -1;
};

/// A shell command that runs only inside `step`.
class stepped_process {
 public:
  /// The command is to write to `pipe`, which is made here. `timeout` counts its steps alone.
  stepped_process(launch wanted, const std::string& pipe, const launcher& shell, double timeout);

  /// Runs until its next write or its end, or for `slice` seconds. Returns what it wrote.
  std::string step(std::optional<double> slice = {});

  /// Whether its runnable threads are counted as it runs, which disturbs it a little.
  void set_watched(bool is_watched) { is_watched_ = is_watched; }

  [[nodiscard]] bool has_ended() const { return has_ended_; }
  [[nodiscard]] pid_t id() const { return child_.id(); }
  /// The seconds of all its steps.
  [[nodiscard]] double running_time() const { return running_time_; }
  /// Its runnable threads on average, counting none as one, from the running time `since`. Absent
  /// if they were not counted twice.
  [[nodiscard]] std::optional<double> threads_since(double since) const;
  [[nodiscard]] execution result() const { return child_.result(); }

 private:
  std::string wait_for_pause(double start, std::optional<double> slice);
  void signal_other_groups(int number) const;

  const launcher& shell_;
  double timeout_;
  report_pipe pipe_;
  child child_;
  /// Groups that it made for itself, as timeout(1) does, which the pipe cannot stop. Known from
  /// the first write.
  std::optional<std::set<pid_t>> other_groups_;
  double running_time_ = 0;
  /// By running time: how many threads were runnable.
  std::map<double, std::size_t> counts_;
  bool is_watched_ = false;
  bool has_ended_ = false;
};

}  // namespace benchjudge::cli
