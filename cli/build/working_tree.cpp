#include "build/working_tree.hpp"

#include <benchjudge/io/detail/file/read_file.hpp>

#include <chrono>
#include <functional>
#include <iterator>

#include "build/checkout.hpp"
#include "build/git.hpp"

namespace benchjudge::cli {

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

/// Of an untracked file: compiled code, or a link to a directory elsewhere, as `build` often is.
bool is_product(const fs::path& root, const fs::path& file) {
  if (fs::is_directory(file)) return !path_under(root, fs::canonical(file));
  return fs::is_regular_file(file) && (is_elf(file) || is_archive(file));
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
        const bool is_tracked = entry[0] != '?';
        if (is_tracked || !is_product(root, root / path)) listed.files[path] = is_tracked;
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
  return std::to_string(std::hash<std::string>{}(detail::read_file(file))) + (runs ? "x" : "-");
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

void copy_working_tree(const fs::path& root, const working_files& listed, const fs::path& tree) {
  // An untracked file may be the product of an old build, which must not look up to date.
  const auto tracked_time = fs::file_time_type::clock::now() - std::chrono::seconds(1);
  const auto untracked_time = tracked_time - std::chrono::seconds(1);
  for (const auto& [path, is_tracked] : listed.files) {
    copy_into(tree, root, path);
    if (fs::is_symlink(tree / path)) continue;
    fs::last_write_time(tree / path, is_tracked ? tracked_time : untracked_time);
  }
  for (const std::string& each : listed.empty_submodules) fs::create_directories(tree / each);
  for (const std::string& each : listed.repositories) imitate_repository(root / each, tree / each);
}

}  // namespace benchjudge::cli
