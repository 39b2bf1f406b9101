#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

// The user's files as they are now, and copies of them. Paths are relative to the tree's root.
namespace benchjudge::cli {

struct working_files {
  /// All that git does not ignore and CMake has not built, and whether each is tracked.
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

/// A copy of the working tree that can be brought up to date.
class working_copy {
 public:
  /// The file `record` says what `tree` was last given.
  working_copy(std::filesystem::path root, working_files listed, std::filesystem::path tree,
               std::filesystem::path record);

  [[nodiscard]] bool exists() const { return !copied_.empty(); }
  [[nodiscard]] bool is_current() const { return copied_ == wanted_; }
  /// Unchanged files keep their times, so a build redoes no more than it would in the original.
  void update();
  /// Drops what builds have left, too.
  void renew();

 private:
  /// By path.
  using digests = std::map<std::string, std::string>;

  void remove_stale_files() const;

  std::filesystem::path root_;
  working_files listed_;
  std::filesystem::path tree_;
  std::filesystem::path record_;
  digests copied_;
  digests wanted_;
};

}  // namespace benchjudge::cli
