#pragma once

#include <sys/types.h>

#include <cstddef>
#include <vector>

namespace benchjudge::cli {

/// A running process and its descendants, as Linux lists them at one moment. Elsewhere it is empty.
class process_tree {
 public:
  explicit process_tree(pid_t root);

  [[nodiscard]] const std::vector<pid_t>& processes() const { return processes_; }
  /// Used so far, by ended threads and children too.
  [[nodiscard]] double cpu_seconds() const;
  /// The threads that have a core or are in line for one. Unlike CPU time, other load leaves this
  /// as it is. A helper counts as two, since on a busy machine it often only takes turns with the
  /// thread that it would run beside.
  [[nodiscard]] std::size_t runnable() const;

  /// Confines to `core` the threads that may use all of our cores. The others were placed by the
  /// user, and stay. Returns whether any moved.
  [[nodiscard]] bool pin(int core) const;
  /// Gives all of our cores back to the threads that are confined to `core`.
  void unpin(int core) const;
  /// In each process that has our own cores: moves the thread that it started first to the rest of
  /// `cores`, and brings back any threads which that one has started there.
  void set_second_threads_apart(const std::vector<int>& cores) const;

 private:
  std::vector<pid_t> processes_;
  std::vector<pid_t> threads_;
};

}  // namespace benchjudge::cli
