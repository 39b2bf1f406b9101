#pragma once

#include "arguments.hpp"
#include "schedule/measurement.hpp"

namespace benchjudge::cli {

/// Whether any flag of `run --against` is given.
bool wants_against(const arguments& given);

/// Builds the merge base and the working tree, and measures them as the sides.
run_outcome run_against(const arguments& given, run_settings settings,
                        const compare_options& options);

}  // namespace benchjudge::cli
