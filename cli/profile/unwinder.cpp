#include "profile/unwinder.hpp"

#include "tuning.hpp"

namespace benchjudge::cli {
namespace {

int keep_frame(Dwfl_Frame* state, void* list) {
  auto& addresses = *static_cast<std::vector<Dwarf_Addr>*>(list);
  Dwarf_Addr address = 0;
  bool is_running = false;
  if (!dwfl_frame_pc(state, &address, &is_running)) return DWARF_CB_ABORT;
  addresses.push_back(is_running ? address : address - 1);
  return addresses.size() < tuning::deepest_stack ? DWARF_CB_OK : DWARF_CB_ABORT;
}

}  // namespace

void unwinder::attach() {
  static const Dwfl_Callbacks callbacks{dwfl_linux_proc_find_elf, no_debug_file, nullptr, nullptr};
  session_.reset(dwfl_begin(&callbacks));
  dwfl_linux_proc_report(session_.get(), process_);
  dwfl_report_end(session_.get(), nullptr, nullptr);
  dwfl_linux_proc_attach(session_.get(), process_, true);
}

/// Returns whether every address lay in a known file.
bool unwinder::unwind(pid_t thread, std::vector<location>& stack) const {
  std::vector<Dwarf_Addr> addresses;
  dwfl_getthread_frames(session_.get(), thread, keep_frame, &addresses);
  stack.clear();
  for (const Dwarf_Addr each : addresses) {
    Dwfl_Module* const module = dwfl_addrmodule(session_.get(), each);
    Dwarf_Addr bias = 0;
    Dwarf_Addr end = 0;
    if (module == nullptr || dwfl_module_getelf(module, &bias) == nullptr) return false;
    const char* const name =
        dwfl_module_info(module, nullptr, nullptr, &end, nullptr, nullptr, nullptr, nullptr);
    if (each >= end) return false;
    stack.push_back({name, each - bias});
  }
  return true;
}

std::vector<unwinder::location> unwinder::stack_of(pid_t thread) {
  std::vector<location> stack;
  // The process may have loaded a library since.
  if (!session_ || !unwind(thread, stack)) {
    attach();
    unwind(thread, stack);
  }
  return stack;
}

}  // namespace benchjudge::cli
