#pragma once

// Every report. They need fmt, but not Boost.
#include <benchjudge/report/codes.hpp>
#include <benchjudge/report/json.hpp>
#include <benchjudge/report/options.hpp>
#include <benchjudge/report/text.hpp>
