#pragma once

#include <benchjudge/compare/result.hpp>

#include <vector>

#include "schedule/jobs.hpp"
#include "schedule/opening.hpp"

namespace benchjudge::cli {

/// Profiles the worst regressions in runs of their own, and gives them their causes. Whatever goes
/// wrong, the verdicts stand, and a note says why there are none.
void explain_regressions(comparison& result, const std::vector<job>& jobs, open_sides& sides,
                         const launcher& shell);

}  // namespace benchjudge::cli
