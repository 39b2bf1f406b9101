#pragma once

#include <array>
#include <csignal>

namespace benchjudge::cli {

/// While it lives, Ctrl-C and its kin are noted instead of ending the program, and waiting for a
/// child costs no CPU time.
class signal_watch {
 public:
  signal_watch();
  ~signal_watch();
  signal_watch(const signal_watch&) = delete;
  signal_watch& operator=(const signal_watch&) = delete;

  /// Sleeps until a child ends, an interrupt arrives or the time is up.
  void wait(double seconds) const;
  [[nodiscard]] bool interrupted() const;
  /// The signal mask that children must start with.
  [[nodiscard]] const sigset_t& original_mask() const { return original_mask_; }

 private:
  static constexpr std::array<int, 5> watched{SIGCHLD, SIGINT, SIGTERM, SIGHUP, SIGQUIT};
  std::array<struct sigaction, watched.size()> original_actions_{};
  sigset_t original_mask_{};
};

/// Whether a watch, which may have ended since, noted an interrupt.
bool was_interrupted();

/// Dies of that signal, if there was one: only then does a calling shell stop its script too.
void end_if_interrupted();

}  // namespace benchjudge::cli
