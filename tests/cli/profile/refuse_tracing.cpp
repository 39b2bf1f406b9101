// Preloaded, it stands for a system that forbids ptrace.
#include <cerrno>

extern "C" long ptrace(int /*request*/, ...) {
  errno = EPERM;
  return -1;
}
