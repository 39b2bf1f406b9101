#include "process/process_tree.hpp"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <cstddef>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

namespace benchjudge::cli {

#ifdef __linux__
namespace {

std::filesystem::path facts_of(pid_t process) { return "/proc/" + std::to_string(process); }

/// From the third on: the second is a name in brackets, which may hold anything (proc(5)).
std::string status_fields(const std::filesystem::path& facts) {
  std::string line;
  std::getline(std::ifstream(facts / "stat"), line);
  return line.substr(line.rfind(')') + 1);
}

double seconds_of_ended_children(pid_t process) {
  std::istringstream fields(status_fields(facts_of(process)));
  std::string skipped;
  for (int field = 3; field < 16; ++field) fields >> skipped;
  double user = 0;
  double system = 0;
  fields >> user >> system;
  return (user + system) / static_cast<double>(sysconf(_SC_CLK_TCK));
}

cpu_set_t cores_of(pid_t thread) {
  cpu_set_t cores;
  CPU_ZERO(&cores);
  sched_getaffinity(thread, sizeof cores, &cores);
  return cores;
}

cpu_set_t only_core(int core) {
  cpu_set_t one;
  CPU_ZERO(&one);
  CPU_SET(static_cast<std::size_t>(core), &one);
  return one;
}

bool move_threads(const std::vector<pid_t>& threads, const cpu_set_t& from, const cpu_set_t& to) {
  bool any = false;
  for (const pid_t each : threads) {
    const cpu_set_t now = cores_of(each);
    if (CPU_EQUAL(&now, &from) && sched_setaffinity(each, sizeof to, &to) == 0) any = true;
  }
  return any;
}

}  // namespace

process_tree::process_tree(pid_t root) : processes_{root} {
  for (std::size_t i = 0; i < processes_.size(); ++i) {
    std::error_code ended;
    std::filesystem::directory_iterator task(facts_of(processes_[i]) / "task", ended);
    for (; task != end(task); task.increment(ended)) {
      threads_.push_back(std::stoi(task->path().filename()));
      std::ifstream children(task->path() / "children");
      for (pid_t born = 0; children >> born;) processes_.push_back(born);
    }
  }
}

double process_tree::cpu_seconds() const {
  double total = 0;
  for (const pid_t each : processes_) {
    clockid_t clock = 0;
    timespec used{};
    if (clock_getcpuclockid(each, &clock) != 0 || clock_gettime(clock, &used) != 0) continue;
    total += static_cast<double>(used.tv_sec) + 1e-9 * static_cast<double>(used.tv_nsec) +
             seconds_of_ended_children(each);
  }
  return total;
}

std::size_t process_tree::runnable() const {
  const auto is_runnable = [](pid_t thread) {
    return status_fields(facts_of(thread) / "task" / std::to_string(thread)).rfind(" R", 0) == 0;
  };
  std::size_t count = 0;
  bool any_helper = false;
  for (const pid_t each : threads_) {
    if (!is_runnable(each)) continue;
    ++count;
    any_helper = any_helper || std::count(processes_.begin(), processes_.end(), each) == 0;
  }
  if (any_helper) return std::max<std::size_t>(count, 2);
  if (count < 2 || !is_runnable(processes_.front())) return count;
  // A shell that has started its program may stand in line for long, only to go to sleep.
  std::string name;
  std::ifstream(facts_of(processes_.front()) / "comm") >> name;
  return name == "sh" ? count - 1 : count;
}

bool process_tree::pin(int core) const {
  return move_threads(threads_, cores_of(0), only_core(core));
}

void process_tree::unpin(int core) const { move_threads(threads_, only_core(core), cores_of(0)); }

void process_tree::set_second_threads_apart(const std::vector<int>& cores) const {
  const cpu_set_t ours = cores_of(0);
  cpu_set_t rest;
  CPU_ZERO(&rest);
  for (const int core : cores) CPU_SET(static_cast<std::size_t>(core), &rest);
  CPU_XOR(&rest, &rest, &ours);
  auto next = threads_.begin();
  for (std::size_t i = 0; i < processes_.size(); ++i) {
    const auto first = next;
    next = std::find_first_of(first, threads_.end(),
                              processes_.begin() + static_cast<std::ptrdiff_t>(i) + 1,
                              processes_.end());
    const cpu_set_t its_own = cores_of(processes_[i]);
    if (next - first < 2 || !CPU_EQUAL(&its_own, &ours)) continue;
    move_threads({first[1]}, ours, rest);
    move_threads({first + 2, next}, rest, ours);
  }
}

#else
process_tree::process_tree(pid_t /*root*/) {}
double process_tree::cpu_seconds() const { return 0; }
std::size_t process_tree::runnable() const { return 0; }
bool process_tree::pin(int /*core*/) const { return false; }
void process_tree::unpin(int /*core*/) const {}
void process_tree::set_second_threads_apart(const std::vector<int>& /*cores*/) const {}
#endif

}  // namespace benchjudge::cli
