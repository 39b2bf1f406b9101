// Preloaded, it stands in for a sandbox that forbids pinning.
#include <cerrno>
#include <cstddef>

extern "C" int sched_setaffinity(int /*process*/, std::size_t /*size*/, const void* /*cores*/) {
  errno = EPERM;
  return -1;
}
