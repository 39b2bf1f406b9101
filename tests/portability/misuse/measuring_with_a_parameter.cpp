// measure needs a callable with no parameters
#include <benchjudge/collect.hpp>

#ifdef MISUSE
void misuse(benchjudge::recorder& recorder) {
  recorder.measure("sum", [](int size) { return size; });
}
#endif
