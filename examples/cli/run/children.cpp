#include "children.hpp"

#include <fcntl.h>
#include <sched.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <benchjudge/core/error.hpp>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <list>
#include <sstream>
#include <utility>

#ifndef __linux__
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
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string name(*entry, std::strcspn(*entry, "="));
    if (wanted.environment.count(name) == 0) entries.emplace_back(*entry);
  }
  for (const auto& [name, value] : wanted.environment) {
    entries.emplace_back(name).append("=").append(value);
  }
  return entries;
}

std::vector<char*> pointers_to(std::vector<std::string>& texts) {
  std::vector<char*> pointers;
  pointers.reserve(texts.size() + 1);
  for (std::string& text : texts) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

/// Children inherit the cores of their parent, which is pinned for as long as this lives.
class core_pin {
 public:
#ifdef __linux__
  explicit core_pin(int core) {
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(static_cast<std::size_t>(core), &one);
    if (sched_getaffinity(0, sizeof before_, &before_) != 0 ||
        sched_setaffinity(0, sizeof one, &one) != 0) {
      throw error("cannot pin to core " + std::to_string(core) + ": " + std::strerror(errno));
    }
  }
  ~core_pin() { sched_setaffinity(0, sizeof before_, &before_); }
  core_pin(const core_pin&) = delete;
  core_pin& operator=(const core_pin&) = delete;

 private:
  cpu_set_t before_{};
#else
  explicit core_pin(int /*core*/) {}
#endif
};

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

/// A command in a process group of its own, so that whatever it starts ends with it.
class child {
 public:
  child(const launch& wanted, const std::string& files, const sigset_t& mask)
      : output_path_(wanted.keep_output ? files + ".out" : "/dev/null"),
        errors_path_(files + ".err") {
    std::vector<std::string> words{"sh", "-c", wanted.command};
    std::vector<std::string> variables = environment_for(wanted);
    const std::vector<char*> arguments = pointers_to(words);
    const std::vector<char*> environment = pointers_to(variables);
    // Truncating a file can make the file system flush it, inside the timed region.
    unlink(errors_path_.c_str());
    constexpr int write_flags = O_WRONLY | O_CREAT | O_TRUNC;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, 0, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, 1, output_path_.c_str(), write_flags, 0600);
    posix_spawn_file_actions_addopen(&actions, 2, errors_path_.c_str(), write_flags, 0600);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &mask);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
    start_ = steady::now();
    const int problem =
        posix_spawn(&id_, "/bin/sh", &actions, &attributes, arguments.data(), environment.data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (problem != 0) throw error(std::string("cannot start a shell: ") + std::strerror(problem));
  }
  ~child() {
    if (running_) reap();
  }
  child(const child&) = delete;
  child& operator=(const child&) = delete;

  [[nodiscard]] double age() const {
    return std::chrono::duration<double>(steady::now() - start_).count();
  }

  /// Whether it is still running, after ending it if it is older than `timeout`.
  bool poll(double timeout) {
    if (!running_) return false;
    const bool ended = has_ended();
    if (!ended && age() < timeout) return true;
    reap();
    if (!ended) {
      std::ostringstream text;
      text << "stopped at the time-out of " << timeout << " s";
      result_.failure = text.str();
    }
    return false;
  }

  [[nodiscard]] execution result() const {
    execution full = result_;
    full.output = end_of_file(output_path_, std::streamoff{64} << 20);
    full.errors = end_of_file(errors_path_, 2000);

    return full;
  }

 private:
  /// Leaves it unreaped, so that the id of its group cannot pass to a stranger.
  [[nodiscard]] bool has_ended() const {
    siginfo_t ended{};
    waitid(P_PID, static_cast<id_t>(id_), &ended, WEXITED | WNOHANG | WNOWAIT);
    return ended.si_pid != 0;
  }

  /// A command that is still running gets half a second to clean up.
  void reap() {
    result_.wall_seconds = age();
    if (!has_ended()) kill(-id_, SIGTERM);
    for (int naps = 0; naps < 100 && !has_ended(); ++naps) usleep(5000);
    kill(-id_, SIGKILL);
    int status = 0;
    rusage usage{};
    while (wait4(id_, &status, 0, &usage) < 0 && errno == EINTR) {
    }
    running_ = false;
    for (const timeval& part : {usage.ru_utime, usage.ru_stime}) {
      result_.cpu_seconds +=
          static_cast<double>(part.tv_sec) + 1e-6 * static_cast<double>(part.tv_usec);
    }
    result_.waits = usage.ru_nvcsw;
    static const double cache = largest_cache();
    if (cache > 0) result_.cache_share = static_cast<double>(usage.ru_maxrss) / cache;
    result_.failure = ending_of(status);
  }

  std::string output_path_;
  std::string errors_path_;
  pid_t id_ = 0;
  bool running_ = true;
  steady::time_point start_;
  execution result_;
};

}  // namespace

std::string explained_failure(const execution& ran) {
  std::string words = ran.errors;
  // Google Benchmark starts by describing the machine, down to this line.
  if (const std::size_t at = words.find("\nLoad Average: "); at != std::string::npos) {
    words.erase(0, words.find('\n', at + 1));
  }
  words.erase(0, words.find_first_not_of(" \r\n"));
  words.erase(words.find_last_not_of(" \r\n") + 1);
  return ran.failure + (words.empty() ? "" : "; stderr: " + words);
}

launcher::launcher(double timeout_seconds) : timeout_seconds_(timeout_seconds) {
  const char* base = std::getenv("TMPDIR");
  const std::string parent = base != nullptr && *base != '\0' ? base : "/tmp";
  std::string pattern = std::filesystem::absolute(parent) / "benchjudge-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) {
    throw error(std::string("cannot make a scratch directory: ") + std::strerror(errno), parent);
  }
  directory_ = pattern;
}

launcher::~launcher() {
  std::error_code ignored;
  std::filesystem::remove_all(directory_, ignored);
}

std::string launcher::scratch_file(const std::string& name) const { return directory_ / name; }

std::vector<execution> launcher::execute(const std::vector<launch>& launches,
                                         std::optional<int> core) const {
  if (signals_.interrupted()) throw interruption{};
  std::optional<core_pin> pin;
  if (core) pin.emplace(*core);
  std::list<child> children;
  for (const launch& each : launches) {
    children.emplace_back(each, scratch_file(std::to_string(children.size())),
                          signals_.original_mask());
  }
  for (;;) {
    // Asked first: it also consumes the notice of a child's end, which the polls then see.
    if (signals_.interrupted()) throw interruption{};
    std::optional<double> oldest;
    for (child& each : children) {
      if (each.poll(timeout_seconds_) && !oldest) oldest = each.age();
    }
    if (!oldest) break;
    // Each time this wakes on the shared core, the scheduler chooses again. The children then take
    // shorter turns than the kernel's tick would give them, and share more of the noise.
    signals_.wait(core ? 500e-6 : timeout_seconds_ - *oldest);
  }
  std::vector<execution> results;
  results.reserve(children.size());
  for (const child& each : children) results.push_back(each.result());
  return results;
}

std::vector<int> usable_cores() {
  std::vector<int> cores;
#ifdef __linux__
  cpu_set_t allowed;
  CPU_ZERO(&allowed);
  sched_getaffinity(0, sizeof allowed, &allowed);
  for (std::size_t core = 0; core < CPU_SETSIZE; ++core) {
    if (CPU_ISSET(core, &allowed)) cores.push_back(static_cast<int>(core));
  }
#endif
  if (cores.empty()) throw error("--same-core needs Linux, which can pin a process to a core");
  return cores;
}

std::string shell_word(const std::string& text) {
  std::string word = "'";
  for (const char each : text) word += each == '\'' ? "'\\''" : std::string(1, each);
  return word + "'";
}

}  // namespace benchjudge::cli
