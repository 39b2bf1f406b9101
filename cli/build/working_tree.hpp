#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

// The user's files as they are now, and copies of them. Paths are relative to the tree's root.
namespace benchjudge::cli {

struct working_files {
  /// All that git does not ignore and that is not plainly a product of a build, and whether each is
  /// tracked.
  std::map<std::string, bool> files;
  /// The root, as an empty path, and the repositories within it.
  std::vector<std::string> repositories;
  std::vector<std::string> empty_submodules;
};

working_files list_working_files(const std::filesystem::path& root);

/// Whether it differs from HEAD.
bool has_edits(const std::filesystem::path& root);

/// Changes with a file's content and its leave to run, or with a link's target.
std::string digest_of(const std::filesystem::path& file);

/// Removes what `tree` has at `path`, and makes the directories above it. No link is followed.
void clear_place(const std::filesystem::path& tree, const std::filesystem::path& path);

/// Copies one file, or one link as a link.
void copy_into(const std::filesystem::path& tree, const std::filesystem::path& root,
               const std::string& path);

/// Copies the listed files into the empty directory `tree`, and makes it a repository.
void copy_working_tree(const std::filesystem::path& root, const working_files& listed,
                       const std::filesystem::path& tree);

}  // namespace benchjudge::cli
