#pragma once

#include <benchjudge/compare/options.hpp>

#include <memory>

#include "harness/test_runner.hpp"
#include "schedule/driver.hpp"

namespace benchjudge::cli {

/// A driver for harnesses that start too slowly for a process a run. Each round starts both sides
/// once, and they take turns, benchmark by benchmark. So a benchmark's two runs are moments apart,
/// and each of its pairs still comes from fresh processes.
std::unique_ptr<driver> take_turns(both<std::unique_ptr<test_runner>> runners,
                                   const run_settings& settings, const launcher& shell,
                                   const compare_options& options);

}  // namespace benchjudge::cli
