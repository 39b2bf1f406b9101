#pragma once

#include <sys/ptrace.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <optional>

namespace benchjudge::cli {

/// Starts a shell command under ptrace, with all that it starts in turn. `prepare` is called in the
/// new process. Absent where tracing is refused, and the process is then gone.
template <class Prepare>
std::optional<pid_t> start_traced(const char* command, long options, Prepare prepare) {
  const pid_t root = fork();
  if (root == 0) {
    static_cast<void>(raise(SIGSTOP));
    prepare();
    execl("/bin/sh", "sh", "-c", command, nullptr);
    _exit(127);
  }
  if (root < 0) return std::nullopt;
  options |= PTRACE_O_TRACEEXEC | PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK | PTRACE_O_TRACECLONE;
  const bool is_traced = waitpid(root, nullptr, WUNTRACED) == root &&
                         ptrace(PTRACE_SEIZE, root, nullptr, options) == 0;
  kill(root, is_traced ? SIGCONT : SIGKILL);
  return is_traced ? std::optional(root) : std::nullopt;
}

}  // namespace benchjudge::cli
