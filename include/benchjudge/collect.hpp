#pragma once

// All that it takes to measure, print and save: the standard library only, with neither Boost nor
// fmt.
#include <benchjudge/core/summary.hpp>
#include <benchjudge/io/save.hpp>
#include <benchjudge/measure/do_not_optimize.hpp>
#include <benchjudge/measure/measure.hpp>
#include <benchjudge/measure/name.hpp>
#include <benchjudge/measure/recorder.hpp>
