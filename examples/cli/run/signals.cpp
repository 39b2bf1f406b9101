#include "signals.hpp"

#include <sys/select.h>

#include <algorithm>
#include <cstddef>
#include <ctime>

namespace benchjudge::cli {
namespace {

volatile std::sig_atomic_t interrupt_seen = 0;

void note_signal(int number) {
  if (number != SIGCHLD) interrupt_seen = 1;
}

}  // namespace

// The signals stay blocked except inside `wait`, so none is lost between a check and the sleep.
signal_watch::signal_watch() {
  interrupt_seen = 0;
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

}  // namespace benchjudge::cli
