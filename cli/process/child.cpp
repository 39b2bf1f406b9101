#include "process/child.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <benchjudge/core/error.hpp>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <ctime>
#include <fstream>
#include <sstream>

#include "process/process_tree.hpp"
#include "tuning.hpp"

#ifdef __linux__
#include <sys/prctl.h>
#else
extern char** environ;
#endif

namespace benchjudge::cli {
namespace {

using steady = std::chrono::steady_clock;

/// At most the last `most` bytes.
std::string end_of_file(const std::string& path, std::streamoff most) {
  std::ifstream file(path, std::ios::binary | std::ios::ate);
  if (!file) return {};
  file.seekg(std::max<std::streamoff>(0, file.tellg() - most));
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

std::vector<std::string> environment_for(const launch& wanted) {
  std::map<std::string, std::string> variables = wanted.environment;
  variables.merge(own_environment());
  std::vector<std::string> entries;
  for (const auto& [name, value] : variables) entries.emplace_back(name).append("=").append(value);
  return entries;
}

std::string ending_of(int status) {
  const auto named = [](int number) {
    return "signal " + std::to_string(number) + " (" + strsignal(number) + ")";
  };
  if (WIFSIGNALED(status)) return "killed by " + named(WTERMSIG(status));
  const int code = WEXITSTATUS(status);
  if (code == 0) return {};
  const bool is_shell_signal = code > 128 && code < 128 + 32;
  return "exit status " + std::to_string(code) +
         (is_shell_signal ? ", as after " + named(code - 128) : "");
}

/// In KiB; 0 where unknown. On some processors sysconf adds up caches that a core cannot use.
double largest_cache() {
  double largest = 0;
  for (int index = 0;; ++index) {
    std::ifstream file("/sys/devices/system/cpu/cpu0/cache/index" + std::to_string(index) +
                       "/size");
    double size = 0;
    if (!(file >> size)) return largest;
    largest = std::max(largest, size);
  }
}

double cpu_seconds_of(const rusage& usage) {
  return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         1e-6 * static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

std::size_t children_alive = 0;

/// Has what a child leaves behind passed to us in place of the system's first process.
void adopt_orphans() {
#ifdef __linux__
  static const int once = prctl(PR_SET_CHILD_SUBREAPER, 1);
  static_cast<void>(once);
#endif
}

/// A daemon, which has a session of its own, is meant to outlive its starter, as a build server is.
void end_orphans(bool daemons_too) {
  for (bool found = true; found;) {
    found = false;
    const process_tree left(getpid());
    for (const pid_t each : left.processes()) {
      if (each == getpid() || waitpid(each, nullptr, WNOHANG) != 0) continue;
      if ((!daemons_too && getsid(each) != getsid(0)) || kill(each, SIGKILL) != 0) continue;
      // Its own children pass to us once it is gone.
      found = waitpid(each, nullptr, 0) == each || found;
    }
  }
}

}  // namespace

std::vector<char*> pointers_to(std::vector<std::string>& texts) {
  std::vector<char*> pointers;
  pointers.reserve(texts.size() + 1);
  for (std::string& text : texts) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

std::map<std::string, std::string> own_environment() {
  std::map<std::string, std::string> variables;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const char* const end = std::strchr(*entry, '=');
    if (end != nullptr)
      variables.emplace(std::string(static_cast<const char*>(*entry), end), end + 1);
  }
  return variables;
}

child::child(const launch& wanted, const std::string& files, const sigset_t& mask)
    : output_path_(wanted.keep_output ? files + ".out" : "/dev/null"),
      errors_path_(files + ".err"),
      includes_background_(wanted.includes_background) {
  std::vector<std::string> words = wanted.arguments;
  if (words.empty()) words = {"/bin/sh", "-c", wanted.command};
  std::vector<std::string> variables = environment_for(wanted);
  const std::vector<char*> arguments = pointers_to(words);
  const std::vector<char*> environment = pointers_to(variables);
  // Truncating a file can make the file system flush it, inside the timed region.
  unlink(errors_path_.c_str());
  if (wanted.keep_output) unlink(output_path_.c_str());
  const std::string input_path = wanted.input.empty() ? "/dev/null" : files + ".in";
  if (!wanted.input.empty()) std::ofstream(input_path, std::ios::binary) << wanted.input;
  adopt_orphans();
  constexpr int write_flags = O_WRONLY | O_CREAT | O_TRUNC;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, 0, input_path.c_str(), O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, 1, output_path_.c_str(), write_flags, 0600);
  posix_spawn_file_actions_addopen(&actions, 2, errors_path_.c_str(), write_flags, 0600);
  if (!wanted.directory.empty())
    posix_spawn_file_actions_addchdir_np(&actions, wanted.directory.c_str());
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &mask);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
  start_ = steady::now();
  const int problem =
      posix_spawnp(&id_, arguments[0], &actions, &attributes, arguments.data(), environment.data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (problem != 0) throw error("cannot start " + words[0] + ": " + std::strerror(problem));
  ++children_alive;
}

child::~child() {
  if (running_) reap(age());
}

double child::age() const { return std::chrono::duration<double>(steady::now() - start_).count(); }

bool child::poll(double timeout) {
  if (!running_) return false;
  const bool ended = has_ended();
  const double now = age();
  const std::string left = ended && includes_background_ ? background_job() : "";
  if (!left.empty() && !returned_at_) returned_at_ = now;
  if ((!ended || !left.empty()) && now < deadline(timeout)) return true;
  reap(now);
  if (!left.empty() && result_.failure.empty()) {
    result_.failure = "it returned while '" + left +
                      "' was still running. End the command with `wait`, or stop its helpers with "
                      "`kill`. In /bin/sh, `&>` starts a job in the background: write `>FILE 2>&1`";
  }
  if (!ended) {
    std::ostringstream text;
    text << time_out_words << timeout << " s";
    result_.failure = text.str();
    result_.timed_out = true;
  }
  return false;
}

double child::deadline(double timeout) const {
  return returned_at_ ? std::min(timeout, *returned_at_ + tuning::background_time) : timeout;
}

/// The name of a process that it left running; empty if there is none. Those have passed to us.
std::string child::background_job() {
  const process_tree ours(getpid());
  for (const pid_t each : ours.processes()) {
    const bool is_its = children_alive == 1 ? getsid(each) == getsid(0) : getpgid(each) == id_;
    if (each == getpid() || each == id_ || !is_its) continue;
    rusage usage{};
    if (wait4(each, nullptr, WNOHANG, &usage) == each) {
      result_.cpu_seconds += cpu_seconds_of(usage);
      continue;
    }
    std::string name;
    if (std::getline(std::ifstream("/proc/" + std::to_string(each) + "/comm"), name)) return name;
  }
  return {};
}

double child::watch() {
  const double before = age();
  if (before < next_count_) return next_count_ - before;
  const std::clock_t cpu_before = std::clock();
  std::size_t runnable = process_tree(id_).runnable();
  // A count takes time, and so can miss a process that is just passing the turn to another.
  if (runnable == 0) runnable = process_tree(id_).runnable();
  if (has_ended()) return returned_at_ ? tuning::count_interval : 0;
  const double cost =
      counts_.empty() ? 0 : static_cast<double>(std::clock() - cpu_before) / CLOCKS_PER_SEC;
  counts_.push_back({before, static_cast<double>(runnable)});
  // Ever more rarely, and never for more than a tenth of a core.
  next_count_ =
      before + std::max({tuning::count_interval,
                         std::min(before / 40, tuning::longest_count_interval), 10 * cost});
  return next_count_ - before;
}

execution child::result() const {
  execution full = result_;
  if (!counts_.empty()) full.cores = 1;
  thread_count last{0, 1};
  for (const thread_count& each : counts_) {
    const double share = (each.age - last.age) / full.wall_seconds;
    // Starting a process shows a second thread for a moment, so one must be seen twice.
    full.cores += share * std::max(std::min(last.runnable, each.runnable) - 1, 0.0);
    if (each.runnable == 0) full.asleep += share;
    last = each;
  }
  full.output = end_of_file(output_path_, std::streamoff{64} << 20);
  full.errors = end_of_file(errors_path_, tuning::failure_bytes);
  return full;
}

/// Leaves it unreaped, so that the id of its group cannot pass to a stranger.
bool child::has_ended() const {
  siginfo_t ended{};
  waitid(P_PID, static_cast<id_t>(id_), &ended, WEXITED | WNOHANG | WNOWAIT);
  return ended.si_pid != 0;
}

void child::reap(double wall_seconds) {
  result_.wall_seconds = wall_seconds;
  const bool is_stopped = !has_ended();
  if (is_stopped) kill(-id_, SIGTERM);
  for (double slept = 0; slept < tuning::time_to_clean_up && !has_ended(); slept += 5e-3) {
    usleep(5000);
  }
  kill(-id_, SIGKILL);
  int status = 0;
  rusage usage{};
  while (wait4(id_, &status, 0, &usage) < 0 && errno == EINTR) {
  }
  running_ = false;
  // An orphan does not tell whose it was, so it lives as long as any child does.
  siginfo_t any{};
  const bool has_orphans = waitid(P_ALL, 0, &any, WEXITED | WNOHANG | WNOWAIT) == 0;
  if (--children_alive == 0 && has_orphans) end_orphans(is_stopped);
  result_.cpu_seconds += cpu_seconds_of(usage);
  result_.waits = usage.ru_nvcsw;
  static const double cache = largest_cache();
  if (cache > 0) result_.cache_share = static_cast<double>(usage.ru_maxrss) / cache;
  result_.failure = ending_of(status);
}

}  // namespace benchjudge::cli
