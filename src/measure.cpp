// The heavy functions of measure/, for programs that define BENCHJUDGE_COMPILED.
#include <benchjudge/measure/detail/driving.hpp>
#include <benchjudge/measure/detail/machine.hpp>
#include <benchjudge/measure/detail/printing.hpp>
