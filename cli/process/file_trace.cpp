#include "process/file_trace.hpp"

#include <benchjudge/io/detail/file/read_file.hpp>

#include <fstream>
#include <map>
#include <set>
#include <string>

#include "process/shell_words.hpp"

#ifdef __linux__
#include <fcntl.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "process/tracing.hpp"
#endif

namespace benchjudge::cli {

#if defined(__linux__) && defined(PTRACE_GET_SYSCALL_INFO)
namespace {

/// Whether a thread is entering a call that opens a file to read it.
bool opens_to_read(const __ptrace_syscall_info& call) {
  const auto& entry = call.entry;
#ifdef SYS_open
  if (entry.nr == SYS_open) return (entry.args[1] & O_ACCMODE) != O_WRONLY;
#endif
  return entry.nr == SYS_openat && (entry.args[2] & O_ACCMODE) != O_WRONLY;
}

/// Python does not open a module whose bytecode it has kept.
fs::path source_of(const fs::path& file) {
  if (file.parent_path().filename() != "__pycache__") return file;
  const std::string name = file.filename();
  return file.parent_path().parent_path() / (name.substr(0, name.find('.')) + ".py");
}

class tracer {
 public:
  explicit tracer(const char* list_path) : list_(list_path, std::ios::binary) {}

  /// Notes what a stopped thread is doing, and lets it go on.
  void resume(pid_t thread, int status) {
    const int event = status >> 16;
    const bool is_in_call = WSTOPSIG(status) == (SIGTRAP | 0x80);
    if (event == PTRACE_EVENT_EXEC) add(thread, "exe");
    __ptrace_syscall_info call{};
    if (is_in_call && ptrace(PTRACE_GET_SYSCALL_INFO, thread, sizeof call, &call) > 0) {
      if (call.op == PTRACE_SYSCALL_INFO_ENTRY) {
        is_opening_[thread] = opens_to_read(call);
      } else if (is_opening_[thread] && call.exit.is_error == 0) {
        add(thread, "fd/" + std::to_string(call.exit.rval));
      }
    }
    ptrace(PTRACE_SYSCALL, thread, nullptr, event != 0 || is_in_call ? 0L : long{WSTOPSIG(status)});
  }

 private:
  void add(pid_t thread, const std::string& link) {
    const std::filesystem::path facts = "/proc/" + std::to_string(thread);
    std::error_code ended;
    const std::string record = std::filesystem::read_symlink(facts / link, ended).string() + '\0' +
                               std::filesystem::read_symlink(facts / "exe", ended).string() + '\0';
    // At once, since the time-out may end this process.
    if (seen_.insert(record).second) list_ << record << std::flush;
  }

  std::ofstream list_;
  std::set<std::string> seen_;
  std::map<pid_t, bool> is_opening_;
};

}  // namespace

int tracer_main(const char* list_path, const char* command) {
  const std::optional<pid_t> root = start_traced(command, PTRACE_O_TRACESYSGOOD, [] {});
  if (!root) return 1;
  int status = 0;
  tracer traced(list_path);
  for (pid_t thread = 0; (thread = waitpid(-1, &status, __WALL)) > 0;) {
    if (WIFSTOPPED(status)) {
      traced.resume(thread, status);
    } else if (thread == root) {
      break;
    }
  }
  return status == 0 ? 0 : 1;
}

std::optional<file_trace> trace_files(launch wanted, const launcher& shell) {
  const std::string list = shell.scratch_file("files");
  std::filesystem::remove(list);
  wanted.arguments = {"/proc/self/exe", tracer_argument, list, wanted.command};
  wanted.keep_output = false;
  const bool has_failed = !shell.execute({wanted}).front().failure.empty();
  if (!std::filesystem::exists(list)) return std::nullopt;
  const std::vector<std::string> fields = records_of(detail::read_file(list), '\0');
  std::vector<used_file> files;
  for (std::size_t i = 0; i + 1 < fields.size(); i += 2) {
    std::error_code ignored;
    if (is_regular_file(std::filesystem::path(fields[i]), ignored)) {
      files.push_back({source_of(fields[i]), fields[i + 1]});
    }
  }
  return file_trace{files, has_failed};
}

#else
int tracer_main(const char* /*list_path*/, const char* /*command*/) { return 1; }

std::optional<file_trace> trace_files(launch /*wanted*/, const launcher& /*shell*/) {
  return std::nullopt;
}
#endif

}  // namespace benchjudge::cli
