#pragma once

#include <filesystem>
#include <string>
#include <vector>

// From what the user typed to commits. What cannot be found throws `error`, with the cure.
namespace benchjudge::cli {

struct commit {
  std::string hash;
  std::string subject;
  bool is_merge = false;

  [[nodiscard]] std::string short_hash() const { return hash.substr(0, 10); }
  [[nodiscard]] std::string title() const { return short_hash() + " " + subject; }
};

/// A branch that exists only on `origin`, as in most CI checkouts, is found there.
commit find_commit(const std::filesystem::path& root, const std::string& revision);

/// The merge base of `revision` and HEAD, with whatever is being merged into it.
commit find_merge_base(const std::filesystem::path& root, const std::string& revision);

/// BAD's line of first parents, oldest first, from the newest of them that GOOD contains. That is
/// GOOD itself unless it lies on another branch. An omitted end is HEAD.
std::vector<commit> find_range(const std::filesystem::path& root, const std::string& range);

}  // namespace benchjudge::cli
