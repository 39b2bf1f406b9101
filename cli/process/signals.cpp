#include "process/signals.hpp"

#include <sys/select.h>

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <ctime>

namespace benchjudge::cli {
namespace {

volatile std::sig_atomic_t interrupt_seen = 0;

void note_signal(int number) {
  if (number != SIGCHLD && interrupt_seen == 0) interrupt_seen = number;
}

}  // namespace

// The signals stay blocked except inside `wait`, so none is lost between a check and the sleep.
signal_watch::signal_watch() {
  sigset_t blocked;
  sigemptyset(&blocked);
  struct sigaction action {};
  action.sa_handler = note_signal;
  for (std::size_t i = 0; i < watched.size(); ++i) {
    sigaction(watched[i], nullptr, &original_actions_[i]);
    if (watched[i] == SIGHUP && original_actions_[i].sa_handler == SIG_IGN) continue;  // nohup
    sigaction(watched[i], &action, nullptr);
    sigaddset(&blocked, watched[i]);
  }
  sigprocmask(SIG_BLOCK, &blocked, &original_mask_);
}

signal_watch::~signal_watch() {
  sigprocmask(SIG_SETMASK, &original_mask_, nullptr);
  for (std::size_t i = 0; i < watched.size(); ++i) {
    sigaction(watched[i], &original_actions_[i], nullptr);
  }
}

void signal_watch::wait(double seconds) const {
  const double limited = std::clamp(seconds, 0.0, 60.0);
  timespec timeout{};
  timeout.tv_sec = static_cast<std::time_t>(limited);
  timeout.tv_nsec = static_cast<long>((limited - static_cast<double>(timeout.tv_sec)) * 1e9);
  sigset_t open = original_mask_;
  for (const int number : watched) sigdelset(&open, number);
  pselect(0, nullptr, nullptr, nullptr, &timeout, &open);
}

bool signal_watch::interrupted() const {
  wait(0);
  return interrupt_seen != 0;
}

bool was_interrupted() { return interrupt_seen != 0; }

void end_if_interrupted() {
  const int number = interrupt_seen;
  if (number == 0) return;
  static_cast<void>(std::signal(number, SIG_DFL));
  static_cast<void>(std::raise(number));
  std::_Exit(128 + number);  // The signal is blocked, or this is a container's first process.
}

}  // namespace benchjudge::cli
