#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace benchjudge::cli {

/// The files and directories that every side takes from the working tree.
class overlay {
 public:
  /// Each path starts from the current directory or, if it is not there, from `root`.
  overlay(std::filesystem::path root, const std::vector<std::string>& typed);

  /// Changes with their names and contents.
  [[nodiscard]] const std::string& digest() const { return digest_; }
  /// A directory replaces the tree's whole. Throws `error` if the files have been edited since.
  void apply_to(const std::filesystem::path& tree) const;

 private:
  [[nodiscard]] std::string digest_in(const std::filesystem::path& tree) const;

  std::filesystem::path root_;
  std::vector<std::string> paths_;
  /// Relative to the root. Ignored files are left out, unless a path holds no others.
  std::vector<std::string> files_;
  std::string digest_;
};

}  // namespace benchjudge::cli
