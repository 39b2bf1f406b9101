#include "build/working_tree.hpp"

#include <benchjudge/io/text.hpp>

#include <chrono>
#include <functional>
#include <iterator>
#include <utility>

#include "build/cache.hpp"
#include "build/checkout.hpp"
#include "build/git.hpp"

namespace benchjudge::cli {

namespace fs = std::filesystem;

namespace {

/// CMake does not have git ignore its build directories, and refuses a copy of one.
void drop_cmake_builds(std::map<std::string, bool>& files) {
  std::vector<std::string> builds;
  for (const auto& [path, is_tracked] : files) {
    const fs::path file = path;
    if (!is_tracked && file.filename() == "CMakeCache.txt" && file.has_parent_path()) {
      builds.push_back(file.parent_path() / "");
    }
  }
  for (const std::string& build : builds) {
    auto each = files.lower_bound(build);
    while (each != files.end() && each->first.rfind(build, 0) == 0) {
      each = each->second ? std::next(each) : files.erase(each);
    }
  }
}

}  // namespace

working_files list_working_files(const fs::path& root) {
  working_files listed;
  listed.repositories.emplace_back();
  for (std::size_t i = 0; i < listed.repositories.size(); ++i) {
    const fs::path repository = listed.repositories[i];
    const std::string output =
        git({root / repository,
             {"ls-files", "-z", "-t", "--cached", "--others", "--exclude-standard"}});
    for (const std::string& entry : records_of(output, '\0')) {  // "TAG PATH"
      const std::string path = repository / entry.substr(2);
      const fs::file_status status = fs::symlink_status(root / path);
      if (fs::is_regular_file(status) || fs::is_symlink(status)) {
        listed.files[path] = entry[0] != '?';
      } else if (fs::exists(root / path / ".git")) {
        listed.repositories.push_back(path);
      } else if (fs::is_directory(status) && fs::is_empty(root / path)) {
        listed.empty_submodules.push_back(path);
      }
    }
  }
  drop_cmake_builds(listed.files);
  return listed;
}

bool has_edits(const fs::path& root) {
  return !git({root, {"status", "--porcelain", "--untracked-files=normal"}}).empty();
}

std::string digest_of(const fs::path& file) {
  if (fs::is_symlink(file)) return "-> " + fs::read_symlink(file).string();
  const bool runs = (fs::status(file).permissions() & fs::perms::owner_exec) != fs::perms::none;
  return std::to_string(std::hash<std::string>{}(content_of(file))) + (runs ? "x" : "-");
}

void clear_place(const fs::path& tree, const fs::path& path) {
  fs::path above = tree;
  for (const fs::path& part : path.parent_path()) {
    above /= part;
    if (fs::is_directory(fs::symlink_status(above))) continue;
    fs::remove(above);
    fs::create_directory(above);
  }
  fs::remove_all(tree / path);
}

void copy_into(const fs::path& tree, const fs::path& root, const std::string& path) {
  clear_place(tree, path);
  fs::copy(root / path, tree / path, fs::copy_options::copy_symlinks);
}

working_copy::working_copy(fs::path root, working_files listed, fs::path tree, fs::path record)
    : root_(std::move(root)),
      listed_(std::move(listed)),
      tree_(std::move(tree)),
      record_(std::move(record)) {
  const std::vector<std::string> fields = records_of(content_of(record_), '\0');
  for (std::size_t i = 0; i + 1 < fields.size(); i += 2) copied_[fields[i]] = fields[i + 1];
  for (const auto& each : listed_.files) wanted_[each.first] = digest_of(root_ / each.first);
  wanted_[".git"] = git({root_, {"rev-parse", "HEAD"}});  // A build may ask for it.
}

void working_copy::remove_stale_files() const {
  for (const auto& each : copied_) {
    if (wanted_.count(each.first) > 0) continue;
    clear_place(tree_, each.first);
    // Git keeps no empty directory, and a build may take one for a package.
    for (fs::path above = fs::path(each.first).parent_path();
         !above.empty() && fs::is_empty(tree_ / above); above = above.parent_path()) {
      fs::remove(tree_ / above);
    }
  }
}

void working_copy::update() {
  fs::remove(record_);  // A copy that is cut short is made anew.
  if (!exists()) remove_tree(tree_);
  fs::create_directories(tree_);
  remove_stale_files();
  // An untracked file may be the product of an old build, which must not look up to date.
  const auto tracked_time = fs::file_time_type::clock::now();
  const auto untracked_time = tracked_time - std::chrono::milliseconds(1);
  for (const auto& [path, is_tracked] : listed_.files) {
    if (copied_[path] == wanted_[path]) continue;
    copy_into(tree_, root_, path);
    if (fs::is_symlink(tree_ / path)) continue;
    fs::last_write_time(tree_ / path, is_tracked ? tracked_time : untracked_time);
  }
  for (const std::string& each : listed_.empty_submodules) fs::create_directories(tree_ / each);
  for (const std::string& each : listed_.repositories) {
    imitate_repository(root_ / each, tree_ / each);
  }
  copied_ = wanted_;
  std::string text;
  for (const auto& [path, digest] : copied_) text.append(path + '\0').append(digest + '\0');
  write_text(record_, text);
}

void working_copy::renew() {
  copied_.clear();
  update();
}

}  // namespace benchjudge::cli
