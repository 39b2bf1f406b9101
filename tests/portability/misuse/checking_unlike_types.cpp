// checked() cannot compare these outputs
#include <benchjudge/compare/race.hpp>

#include <string>

int number();
std::string text();

#ifdef MISUSE
void misuse() { benchjudge::race(number, benchjudge::checked(text)); }
#endif
