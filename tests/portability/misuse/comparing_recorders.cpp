// compare takes two suites: pass recorder.to_suite()
#include <benchjudge/benchjudge.hpp>

#ifdef MISUSE
void misuse(benchjudge::recorder& old, benchjudge::recorder& now) { benchjudge::compare(old, now); }
#endif
