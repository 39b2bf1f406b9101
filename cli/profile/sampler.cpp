// Stops a command's threads at random moments with ptrace, which needs no privileges.
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include <benchjudge/core/detail/random.hpp>
#include <benchjudge/core/error.hpp>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstddef>
#include <ctime>
#include <fstream>
#include <map>
#include <sstream>

#include "files.hpp"
#include "process/tracing.hpp"
#include "profile/samples.hpp"
#include "profile/unwinder.hpp"
#include "tuning.hpp"

namespace benchjudge::cli {
namespace {

/// Has each reading of a CPU clock stop for the tracer. If this is refused, no sample is timed.
void stop_at_cpu_clocks() {
  std::array<sock_filter, 7> steps{{
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_clock_gettime, 0, 4),
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, args)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, CLOCK_PROCESS_CPUTIME_ID, 1, 0),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, CLOCK_THREAD_CPUTIME_ID, 0, 1),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_TRACE),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
  }};
  const sock_fprog program{static_cast<unsigned short>(steps.size()), steps.data()};
  prctl(PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L);
  prctl(PR_SET_SECCOMP, long{SECCOMP_MODE_FILTER}, &program);
}

/// The higher, the more surely it is what holds the work up. A thread that waits for another thread
/// or process is not, while that one runs or waits for something else.
enum class activity { awaits_process, awaits_thread, waits, runs };

activity activity_of(pid_t thread) {
  long call = 0;
  // This holds the word "running", or the number of the call that it is in.
  if (!(std::ifstream("/proc/" + std::to_string(thread) + "/syscall") >> call))
    return activity::runs;
  if (call == SYS_wait4 || call == SYS_waitid || call < 0) return activity::awaits_process;
  return call == SYS_futex ? activity::awaits_thread : activity::waits;
}

pid_t process_of(pid_t thread) {
  std::ifstream status("/proc/" + std::to_string(thread) + "/status");
  for (std::string word; status >> word && word != "Tgid:";) {
  }
  status >> thread;
  return thread;
}

class sampler {
 public:
  sampler(std::string list_path, sampling how)
      : list_path_(std::move(list_path)), how_(std::move(how)) {
    sigemptyset(&child_signal_);
    sigaddset(&child_signal_, SIGCHLD);
    sigprocmask(SIG_BLOCK, &child_signal_, &original_mask_);
    prctl(PR_SET_TIMERSLACK, 1L);
  }

  /// Returns whether the command worked. It leaves no list if tracing is refused.
  bool run(const char* command) {
    const auto prepare = [&] {
      sigprocmask(SIG_SETMASK, &original_mask_, nullptr);
      prctl(PR_SET_TIMERSLACK, original_slack_);
      if (how_.follows_timer) stop_at_cpu_clocks();
    };
    do {
      // However this process ends, all that it traces ends with it.
      const auto root = start_traced(command, PTRACE_O_EXITKILL | PTRACE_O_TRACESECCOMP, prepare);
      if (!root) return false;
      if (!list_.is_open()) list_.open(list_path_);
      if (!follow(*root)) return false;
    } while (now() < how_.least_time);
    return true;
  }

 private:
  struct thread_state {
    /// To be given its stack when it next stops.
    std::optional<raw_sample> wanted;
    pid_t process = 0;
    std::uint64_t clone_address = 0;
    double last_ran = 0;
    bool is_timing = false;
  };

  [[nodiscard]] double now() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

  bool follow(pid_t root) {
    // Intervals without memory cannot fall in step with a loop, and can start anew after each stop,
    // so that the time which we take is never sampled.
    const auto next_moment = [&] {
      return now() - tuning::sampling_interval * std::log(1 - random_.uniform());
    };
    for (double due = next_moment(); timer_readings_ < tuning::most_timer_readings;) {
      int status = 0;
      const pid_t thread = waitpid(-1, &status, WNOHANG | __WALL);
      if (thread < 0 || (thread == root && !WIFSTOPPED(status))) {
        forget(root);
        return thread == root && status == 0;
      }
      const double left = due - now();
      if (thread == 0 && left > 0) {
        const timespec pause{0, static_cast<long>(1e9 * left)};
        sigtimedwait(&child_signal_, nullptr, &pause);
        continue;
      }
      thread > 0 ? resume(thread, status) : interrupt_threads();
      due = next_moment();
    }
    return true;
  }

  void forget(pid_t thread) {
    threads_.erase(thread);
    unwinders_.erase(thread);
  }

  /// The threads that run share the sample. If none does, it goes to the wait that matters most.
  void interrupt_threads() {
    std::map<activity, std::vector<pid_t>> doing;
    raw_sample sample{1, now()};
    for (const auto& [thread, state] : threads_) {
      doing[activity_of(thread)].push_back(thread);
      sample.is_timed = sample.is_timed || state.is_timing;
    }
    if (doing.empty()) return;
    std::vector<pid_t>& chosen = doing.rbegin()->second;
    sample.is_waiting = doing.rbegin()->first != activity::runs;
    if (sample.is_waiting) {
      chosen = {*std::max_element(chosen.begin(), chosen.end(), [&](pid_t one, pid_t other) {
        return threads_[one].last_ran < threads_[other].last_ran;
      })};
    }
    std::error_code absent;
    const std::uintmax_t written = fs::file_size(how_.report, absent);
    sample.report_bytes = absent ? 0 : written;
    for (const pid_t thread : chosen) {
      thread_state& state = threads_[thread];
      if (!sample.is_waiting) state.last_ran = sample.time;
      // One that is waiting for a disk stops only afterwards.
      sample.weight =
          1 / static_cast<double>(chosen.size()) + (state.wanted ? state.wanted->weight : 0);
      state.wanted = sample;
      if (ptrace(PTRACE_INTERRUPT, thread, nullptr, nullptr) != 0) forget(thread);
    }
  }

  void resume(pid_t thread, int status) {
    if (!WIFSTOPPED(status)) return forget(thread);
    const int event = status >> 16;
    const bool is_new = threads_.count(thread) == 0;
    thread_state& state = threads_[thread];
    if (event == PTRACE_EVENT_EXEC) unwinders_.erase(thread);
    if (event == PTRACE_EVENT_SECCOMP) {
      state.is_timing = !state.is_timing;
      ++timer_readings_;
    }
    if (is_new) state.process = process_of(thread);
    const std::optional<raw_sample> wanted = std::exchange(state.wanted, {});
    const bool is_at_clone = is_new || event == PTRACE_EVENT_CLONE || event == PTRACE_EVENT_FORK;
    if (wanted || is_at_clone) {
      auto stack =
          unwinders_.try_emplace(state.process, state.process).first->second.stack_of(thread);
      const std::uint64_t address = stack.empty() ? 0 : stack.front().address;
      if (is_at_clone) state.clone_address = address;
      // Tracing stops both threads of a clone, and the wait to run again is not the program's.
      if (address == state.clone_address) stack.clear();
      if (wanted) write(*wanted, stack);
    }
    ptrace(PTRACE_CONT, thread, nullptr, event != 0 ? 0L : long{WSTOPSIG(status)});
  }

  /// A line for each new file, and one for the sample.
  void write(const raw_sample& sample, const std::vector<unwinder::location>& stack) {
    std::ostringstream line;
    line << sample.weight << ' ' << std::to_string(sample.time) << ' ' << sample.report_bytes << ' '
         << sample.is_waiting << ' ' << sample.is_timed;
    for (const unwinder::location& each : stack) {
      const auto [found, is_new] = files_.try_emplace(each.file, files_.size());
      if (is_new) list_ << '@' << each.file << '\n';
      line << ' ' << found->second << ' ' << each.address;
    }
    list_ << line.str() << '\n';
  }

  std::string list_path_;
  sampling how_;
  std::ofstream list_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  long original_slack_ = prctl(PR_GET_TIMERSLACK);
  sigset_t original_mask_{};
  sigset_t child_signal_{};
  detail::random_source random_{static_cast<std::uint64_t>(getpid())};
  std::map<pid_t, thread_state> threads_;
  std::map<pid_t, unwinder> unwinders_;
  std::map<std::string, std::size_t> files_;
  std::size_t timer_readings_ = 0;
};

/// A sample without a stack leaves its weight to the other threads that ran at that moment.
void drop_stackless(std::vector<raw_sample>& samples) {
  std::map<double, std::pair<double, double>> all_and_kept;
  for (const raw_sample& each : samples) {
    auto& [all, kept] = all_and_kept[each.time];
    all += each.weight;
    if (!each.stack.empty()) kept += each.weight;
  }
  const auto is_stackless = [](const raw_sample& each) { return each.stack.empty(); };
  samples.erase(std::remove_if(samples.begin(), samples.end(), is_stackless), samples.end());
  for (raw_sample& each : samples) {
    const auto [all, kept] = all_and_kept[each.time];
    each.weight *= all / kept;
  }
}

sampled_run read_samples(const std::string& list_path) {
  sampled_run taken;
  std::ifstream list(list_path);
  for (std::string line; std::getline(list, line);) {
    if (line.front() == '@') {
      taken.files.push_back(line.substr(1));
      continue;
    }
    std::istringstream fields(line);
    raw_sample& sample = taken.samples.emplace_back();
    fields >> sample.weight >> sample.time >> sample.report_bytes >> sample.is_waiting >>
        sample.is_timed;
    for (code_address each; fields >> each.file >> each.address;) sample.stack.push_back(each);
  }
  drop_stackless(taken.samples);
  return taken;
}

}  // namespace

int sampler_main(const std::vector<std::string>& words) {
  const sampling how{words.at(3), std::stod(words.at(4)), words.at(5) == "timer"};
  return sampler(words.at(2), how).run(words.at(6).c_str()) ? 0 : 1;
}

sampled_run sample_command(launch wanted, const sampling& how, const launcher& shell) {
  const std::string list = shell.scratch_file("samples");
  fs::remove(list);
  wanted.arguments = {"/proc/self/exe",
                      sampler_argument,
                      list,
                      how.report,
                      std::to_string(how.least_time),
                      how.follows_timer ? "timer" : "all",
                      wanted.command};
  wanted.keep_output = false;
  const execution ran = shell.execute({wanted}).front();
  if (!fs::exists(list))
    throw error("this system does not let benchjudge trace a process. Allow ptrace");
  if (ran.timed_out) throw error("the profile's run was " + ran.failure);
  if (!ran.failure.empty()) throw error("the command fails when it is traced");
  return read_samples(list);
}

}  // namespace benchjudge::cli
