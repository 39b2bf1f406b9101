#pragma once

#include <filesystem>
#include <string>
#include <vector>

// Trees outside the user's repository, which is only read: git's own worktrees would be entered in
// it, and stay there after a crash.
namespace benchjudge::cli {

/// Writes the files of a commit, and of its submodules, into the new directory `tree`. Returns the
/// submodules that were left empty, because they are so in the working tree at `root`.
std::vector<std::string> check_out(const std::filesystem::path& root, const std::string& hash,
                                   const std::filesystem::path& tree);

/// Makes `tree`, a copy of the working tree at `root`, a repository with the same HEAD.
void imitate_repository(const std::filesystem::path& root, const std::filesystem::path& tree);

}  // namespace benchjudge::cli
