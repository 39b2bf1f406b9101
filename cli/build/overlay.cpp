#include "build/overlay.hpp"

#include <benchjudge/core/error.hpp>

#include <utility>

#include "build/working_tree.hpp"
#include "files.hpp"

namespace benchjudge::cli {
namespace {

std::string overlay_path(const fs::path& root, const std::string& typed) {
  const fs::path whole = fs::exists(typed) ? fs::absolute(typed) : root / typed;
  if (!fs::exists(whole)) throw error("--overlay names nothing in the working tree", typed);
  // A link is taken as a link, so only the directories above it are resolved.
  const fs::path real = fs::is_symlink(whole)
                            ? fs::canonical(whole.parent_path()) / whole.filename()
                            : fs::canonical(whole);
  const fs::path inside = real.lexically_relative(root);
  if (*inside.begin() == ".." || *inside.begin() == ".git") {
    throw error("--overlay must lie in the working tree, " + root.string(), typed);
  }
  if (inside == ".") {
    throw error("--overlay of the whole tree makes the sides alike: name the benchmark's sources");
  }
  return inside;
}

std::vector<std::string> files_at(const fs::path& root, const std::string& path,
                                  const working_files& listed) {
  if (!fs::is_directory(fs::symlink_status(root / path))) return {path};
  std::vector<std::string> files;
  for (const auto& each : listed.files) {
    if (each.first.rfind(path + "/", 0) == 0) files.push_back(each.first);
  }
  if (!files.empty()) return files;
  for (const fs::directory_entry& each : fs::recursive_directory_iterator(root / path)) {
    if (!each.is_symlink() && !each.is_regular_file()) continue;
    files.push_back(each.path().lexically_relative(root));
  }
  return files;
}

}  // namespace

overlay::overlay(fs::path root, const std::vector<std::string>& typed) : root_(std::move(root)) {
  if (typed.empty()) return;
  const working_files listed = list_working_files(root_);
  for (const std::string& each : typed) {
    paths_.push_back(overlay_path(root_, each));
    const std::vector<std::string> found = files_at(root_, paths_.back(), listed);
    files_.insert(files_.end(), found.begin(), found.end());
  }
  digest_ = digest_in(root_);
}

std::string overlay::digest_in(const fs::path& tree) const {
  std::string digest;
  for (const std::string& path : paths_) digest += path + '\0';
  for (const std::string& path : files_) digest += path + '\0' + digest_of(tree / path);
  return digest;
}

void overlay::apply_to(const fs::path& tree) const {
  for (const std::string& path : paths_) clear_place(tree, path);
  for (const std::string& path : files_) copy_into(tree, root_, path);
  if (digest_in(tree) != digest_) {
    throw error("a file of --overlay was edited meanwhile, so the sides would differ: start again");
  }
}

}  // namespace benchjudge::cli
