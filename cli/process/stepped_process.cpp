#include "process/stepped_process.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <benchjudge/core/error.hpp>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <iterator>
#include <limits>
#include <utility>

#include "process/process_tree.hpp"
#include "tuning.hpp"

namespace benchjudge::cli {
namespace {

#ifdef F_SETSIG
constexpr bool writes_stop = true;
#else
constexpr bool writes_stop = false;
#endif

launch paused_at_start(launch wanted) {
  wanted.command.insert(0, "kill -s STOP $$; ");
  return wanted;
}

bool has_stopped(pid_t process) {
  siginfo_t change{};
  waitid(P_PID, static_cast<id_t>(process), &change, WSTOPPED | WNOHANG);
  return change.si_pid != 0;
}

std::set<pid_t> other_groups_of(pid_t leader) {
  const process_tree tree(leader);
  std::set<pid_t> groups;
  for (const pid_t each : tree.processes()) {
    if (each != leader && getpgid(each) == each) groups.insert(each);
  }
  return groups;
}

}  // namespace

report_pipe::report_pipe(std::string path) : path_(std::move(path)) {
  if (mkfifo(path_.c_str(), 0600) == 0) {
    reader_ = open(path_.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  }
  if (reader_ < 0) throw error(std::string("cannot make a pipe: ") + std::strerror(errno), path_);
  writer_ = open(path_.c_str(), O_WRONLY | O_CLOEXEC);
}

report_pipe::~report_pipe() {
  close(reader_);
  close(writer_);
  unlink(path_.c_str());
}

void report_pipe::stop_at_each_write([[maybe_unused]] pid_t group) const {
#ifdef F_SETSIG
  fcntl(reader_, F_SETOWN, -group);
  fcntl(reader_, F_SETSIG, SIGSTOP);
  fcntl(reader_, F_SETFL, O_NONBLOCK | O_ASYNC);
#endif
}

std::string report_pipe::drain() const {
  std::string text;
  std::array<char, 4096> block{};
  for (ssize_t count = 0; (count = read(reader_, block.data(), block.size())) > 0;) {
    text.append(block.data(), static_cast<std::size_t>(count));
  }
  return text;
}

stepped_process::stepped_process(launch wanted, const std::string& pipe, const launcher& shell,
                                 double timeout)
    : shell_(shell),
      timeout_(timeout),
      pipe_(pipe),
      child_(paused_at_start(std::move(wanted)), pipe, shell.signals().original_mask()) {
  pipe_.stop_at_each_write(id());
  wait_for_pause(0, {});
}

std::string stepped_process::step(std::optional<double> slice) {
  if (has_ended_) return {};
  // Before it is woken, since it may take our core at once.
  const double start = child_.age();
  kill(-id(), SIGCONT);
  signal_other_groups(SIGCONT);
  std::string text = wait_for_pause(start, writes_stop ? slice : std::nullopt);
  if (!other_groups_ && !text.empty()) other_groups_ = other_groups_of(id());
  signal_other_groups(SIGSTOP);
  return text;
}

std::optional<double> stepped_process::threads_since(double since) const {
  const auto first = counts_.lower_bound(since);
  if (std::distance(first, counts_.end()) < 2) return std::nullopt;
  double total = 0;
  for (auto earlier = first, later = std::next(first); later != counts_.end(); earlier = later++) {
    // A thread that is only waking another shows in one count, and not in the next.
    const auto lasting = static_cast<double>(std::min(earlier->second, later->second));
    total += std::max(lasting, 1.0) * (later->first - earlier->first);
  }
  return total / (counts_.rbegin()->first - first->first);
}

void stepped_process::signal_other_groups(int number) const {
  if (!other_groups_ || has_ended_) return;
  for (const pid_t group : *other_groups_) kill(-group, number);
}

std::string stepped_process::wait_for_pause(double start, std::optional<double> slice) {
  const double never = std::numeric_limits<double>::infinity();
  double stop_after = slice.value_or(never);
  std::string text;
  for (;;) {
    // Asked first: it also consumes the notice of a stop or an end, which the next lines then see.
    if (shell_.is_interrupted()) throw interruption{};
    const double spent = child_.age() - start;
    const bool is_paused = has_stopped(id());
    has_ended_ = !child_.poll(running_time_ + spent < timeout_ ? never : timeout_);
    text += pipe_.drain();
    if (is_paused || has_ended_) break;
    // A quick write can stop the group before our SIGCONT has reached its leader, who then runs on.
    if (spent >= stop_after || (writes_stop && !text.empty())) {
      kill(-id(), SIGSTOP);
      stop_after = never;
    }
    if (is_watched_) counts_[running_time_ + spent] = process_tree(id()).runnable();
    const double pause = is_watched_ ? tuning::count_interval : tuning::drain_interval;
    shell_.signals().wait(std::min(pause, stop_after - spent));
  }
  running_time_ += child_.age() - start;
  return text;
}

}  // namespace benchjudge::cli
