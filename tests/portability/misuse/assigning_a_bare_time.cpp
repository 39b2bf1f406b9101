// a time needs its unit
#include <benchjudge/collect.hpp>

#ifdef MISUSE
void misuse(benchjudge::measure_options& options) { options.budget = 2; }
#endif
