// a time needs its unit
#include <benchjudge/collect.hpp>

#ifdef MISUSE
void misuse(benchjudge::recorder& recorder) { recorder.record("sum", 0.5); }
#endif
