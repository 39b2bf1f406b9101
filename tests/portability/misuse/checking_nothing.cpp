// checked() cannot compare these outputs
#include <benchjudge/compare/race.hpp>

void work();

#ifdef MISUSE
void misuse() { benchjudge::race(work, benchjudge::checked(work)); }
#endif
