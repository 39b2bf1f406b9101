#pragma once

#include <optional>

#include "harness/table.hpp"

namespace benchjudge::cli {

/// The harness that a command starts, by its words and by text that the harness compiles into each
/// of its programs. Absent if it shows none, or writes to `{output}`.
std::optional<harness_entry> recognize_harness(const side_command& side);

}  // namespace benchjudge::cli
