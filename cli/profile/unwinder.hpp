#pragma once

#include <elfutils/libdwfl.h>
#include <sys/types.h>

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace benchjudge::cli {

using dwfl_session = std::unique_ptr<Dwfl, decltype(&dwfl_end)>;

/// For `Dwfl_Callbacks::find_debuginfo`.
inline int no_debug_file(Dwfl_Module* /*module*/, void** /*data*/, const char* /*name*/,
                         Dwarf_Addr /*base*/, const char* /*file*/, const char* /*link*/,
                         GElf_Word /*checksum*/, char** /*found*/) {
  return -1;
}

/// Takes the stacks of one process by its call frame information, which needs no frame pointers.
class unwinder {
 public:
  struct location {
    std::string file;
    std::uint64_t address = 0;
  };

  explicit unwinder(pid_t process) : process_(process) {}

  /// Of a thread that is stopped under ptrace, the innermost first. It ends early at code that is
  /// in no file.
  std::vector<location> stack_of(pid_t thread);

 private:
  void attach();
  bool unwind(pid_t thread, std::vector<location>& stack) const;

  pid_t process_;
  dwfl_session session_{nullptr, dwfl_end};
};

}  // namespace benchjudge::cli
