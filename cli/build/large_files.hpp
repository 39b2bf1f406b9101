#pragma once

#include <string>

#include "build/git.hpp"

namespace benchjudge::cli {

/// `tree` was checked out with Git LFS pointers. Puts the content in place of those for which the
/// user's working tree has content, from the local store alone. `checking_out` is a call of git on
/// the user's repository and the tree, to which arguments are added.
void match_large_files(const fs::path& working_tree, const fs::path& tree, git_call checking_out,
                       const std::string& hash);

}  // namespace benchjudge::cli
