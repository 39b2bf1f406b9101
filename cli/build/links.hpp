#pragma once

#include "files.hpp"

namespace benchjudge::cli {

/// Mends every link that leads out of `tree`, a copy of `checkout`, so that nothing can be written
/// through it. One into the checkout is turned to the same place in the tree, and any other is
/// replaced by a copy of its target. Throws `error` if the copies would exceed `most_bytes`.
void contain_links(const fs::path& tree, const fs::path& checkout, double most_bytes);

}  // namespace benchjudge::cli
