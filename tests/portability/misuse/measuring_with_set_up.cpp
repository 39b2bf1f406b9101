// measure needs a set-up with no parameters, then a callable that takes its result
#include <benchjudge/collect.hpp>

int make();

#ifdef MISUSE
void misuse() { benchjudge::measure(make, make); }
#endif
