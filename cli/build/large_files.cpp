#include "build/large_files.hpp"

#include <benchjudge/core/error.hpp>

#include <fmt/format.h>

#include <vector>

namespace benchjudge::cli {

void match_large_files(const fs::path& working_tree, const fs::path& tree, git_call checking_out,
                       const std::string& hash) {
  std::vector<std::string> wanted;
  std::vector<std::string> deleted_since;
  bool has_pointers = false;
  for (const std::string& path :
       records_of(git({tree, {"ls-files", "-z", ":(attr:filter=lfs)"}}), '\0')) {
    const fs::path users = working_tree / path;
    if (!fs::is_regular_file(tree / path)) continue;  // A sparse checkout leaves it out.
    if (!fs::is_regular_file(users)) {
      deleted_since.push_back(path);
    } else if (begins_with(users, "version https://git-lfs") ||
               have_same_bytes(users, tree / path)) {
      has_pointers = true;
    } else {
      wanted.push_back(path);
    }
  }
  if (!has_pointers || !wanted.empty()) {
    wanted.insert(wanted.end(), deleted_since.begin(), deleted_since.end());
  }
  if (wanted.empty()) return;

  for (const std::string& path : wanted) {
    fs::remove(tree / path);
    checking_out.input += path + '\0';
  }
  checking_out.environment["GIT_LFS_SKIP_SMUDGE"] = "";
  // A store that has nothing keeps git-lfs off the network.
  checking_out.arguments.insert(
      checking_out.arguments.end(),
      {"-c", "lfs.url=file:///dev/null", "-c", "lfs.fetchinclude=", "-c", "lfs.fetchexclude=", "-c",
       "lfs.skipdownloaderrors=false", "checkout-index", "--index", "-z", "--stdin"});
  if (ask_git(checking_out)) return;
  throw error(fmt::format("your checkout has the content of its Git LFS files, but {0} needs "
                          "versions that it has not "
                          "downloaded. Fetch them with\n  git lfs fetch origin {1}",
                          hash.substr(0, 10), hash),
              working_tree);
}

}  // namespace benchjudge::cli
