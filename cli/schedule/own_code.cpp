#include "schedule/own_code.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "harness/harness.hpp"
#include "process/shell_words.hpp"

namespace benchjudge::cli {
namespace {

/// Absent if the file is not in that side's home. One home may lie within the other.
std::optional<fs::path> part_of(std::size_t side, const both<fs::path>& homes,
                                const fs::path& file) {
  const bool other_is_nearer =
      path_under(homes[side], homes[1 - side]) && path_under(homes[1 - side], file);
  return other_is_nearer ? std::nullopt : path_under(homes[side], file);
}

/// "libz.so" of "libz.so.1.3".
std::string name_without_version(const fs::path& file) {
  const std::string name = file.filename();
  return has_part(name, ".so.") ? name.substr(0, name.find(".so.") + 3) : name;
}

[[noreturn]] void refuse_file(std::size_t side, const fs::path& file, const std::string& cure) {
  throw foreign_code(fmt::format("the {} would not run its own code: it uses {}, {}",
                                 side_names[side], file.string(), cure));
}

void refuse_checkouts_file(const side_command& own, std::size_t side, const both<fs::path>& homes,
                           const fs::path& file) {
  const std::optional<fs::path> part = path_under(own.checkout, file);
  if (!part || *part->begin() == ".git" || have_same_bytes(file, homes[side] / *part)) return;
  if (is_present(homes[0] / *part) || is_present(homes[1] / *part)) {
    refuse_file(side, file,
                fmt::format("in your checkout. Have the command name it as {0}, or give --overlay "
                            "{0} if both sides are to share it.",
                            detail::shell_quoted(part->string())));
  }
  if ((is_elf(file) || is_script(file)) && !is_installed_tool(file)) {
    refuse_file(side, file,
                fmt::format("which is on neither side. Have --build make it, and name it as {0}. "
                            "If it is only a tool, give --overlay {0}.",
                            detail::shell_quoted(part->string())));
  }
}

/// A program or library of the system's, in place of one of that name that the side has built.
void refuse_installed_copy(std::size_t side, const fs::path& home,
                           const std::vector<used_file>& files) {
  std::set<std::string> own;
  for (const used_file& each : files) {
    if (path_under(home, each.path) && is_elf(each.path))
      own.insert(name_without_version(each.path));
  }
  std::map<std::string, fs::path> others;
  for (const used_file& each : files) {
    const std::string name = name_without_version(each.path);
    // A tool may well load the system's copy, as long as something of the side's own runs.
    const bool counts = own.empty() || path_under(home, each.reader);
    if (counts && own.count(name) == 0 && is_elf(each.path)) others[name] = each.path;
  }
  for (const fs::directory_entry& built : fs::recursive_directory_iterator(home)) {
    const auto found = others.find(name_without_version(built));
    if (found == others.end() || !fs::is_regular_file(built.symlink_status()) || !is_elf(built) ||
        is_installed_tool(built) || have_same_bytes(built, found->second)) {
      continue;
    }
    const fs::path ours = built.path().lexically_relative(home);
    const char* const variable = has_part(found->first, ".so") ? "LD_LIBRARY_PATH" : "PATH";
    refuse_file(
        side, found->second,
        fmt::format(
            R"(and not {0}, which it has built. Start --command with {1}="$PWD"/{2}:"${1}".)",
            ours.string(), variable, detail::shell_quoted(ours.parent_path().string())));
  }
}

/// The folders in which both trees have their own copy of a Python module from elsewhere.
std::set<fs::path> folders_holding(const fs::path& imported, const fs::path& checkout,
                                   const both<fs::path>& homes) {
  fs::path top = imported;
  while (is_present(top.parent_path() / "__init__.py")) top = top.parent_path();
  const fs::path module = imported.lexically_relative(top.parent_path());
  // Of modules outside the checkout only installed ones count, and not Python's own.
  std::vector<fs::path> likely;
  if (has_part(top.parent_path().filename().string(), "-packages")) {
    likely = {".", "src"};
  } else if (const auto in_checkout = path_under(checkout, top.parent_path())) {
    likely = {*in_checkout};
  }
  std::set<fs::path> folders;
  for (const fs::path& each : likely) {
    if (is_present(homes[0] / each / module) && is_present(homes[1] / each / module))
      folders.insert(each);
  }
  return folders;
}

}  // namespace

bool is_installed_tool(const fs::path& file) {
  for (fs::path above = file; above.has_relative_path(); above = above.parent_path()) {
    if (above.filename() == "node_modules" || is_present(above / "pyvenv.cfg") ||
        is_present(above / "conda-meta")) {
      return true;
    }
  }
  return false;
}

std::optional<both<fs::path>> homes_of(const both<side_command>& sides) {
  if (!sides[0].checkout.empty()) return {{sides[0].directory, sides[1].directory}};
  both<std::vector<fs::path>> named;
  for (const std::size_t side : {0U, 1U}) {
    named[side] = executables_of(sides[side].command, fs::current_path());
    named[side].push_back(last_directory_of(sides[side].command, fs::current_path()) / "any");
  }
  for (std::size_t i = 0; i < std::min(named[0].size(), named[1].size()); ++i) {
    both<fs::path> homes{fs::weakly_canonical(named[0][i].parent_path()),
                         fs::weakly_canonical(named[1][i].parent_path())};
    if (homes[0] == homes[1]) continue;
    while (homes[0].filename() == homes[1].filename()) {
      homes = {homes[0].parent_path(), homes[1].parent_path()};
    }
    return homes;
  }
  return std::nullopt;
}

void refuse_shared_products(const both<side_command>& sides,
                            const both<std::vector<used_file>>& files) {
  if (sides[0].checkout.empty()) return;
  // What the earlier build installed outside, such as a dependency, may well serve both.
  const std::size_t earlier = sides[0].built_from < sides[1].built_from ? 0 : 1;
  const side_command& later = sides[1 - earlier];
  for (const used_file& each : files[earlier]) {
    const auto is_in = [&](const fs::path& place) { return path_under(place, each.path); };
    // The user may edit the checkout's sources meanwhile.
    const std::optional<fs::path> source = is_in(later.checkout);
    if (is_in(later.directory) || is_in("/proc") || is_in("/sys") ||
        (source && is_present(later.directory / *source))) {
      continue;
    }
    const change_time changed = changed_at(each.path);
    if (changed < later.built_from || changed > later.built_until) continue;
    refuse_file(
        earlier, each.path,
        fmt::format("which the {}'s build wrote outside its tree. That file may now lead "
                    "into {}: to restore it, build or install again from your checkout. "
                    "Have --build write only inside the tree. For Python:\n  {}",
                    side_names[1 - earlier], later.directory.string(), own_environment_flags));
  }
}

bool prefer_own_packages(both<side_command>& sides, const both<fs::path>& homes,
                         const both<std::vector<used_file>>& files) {
  std::set<fs::path> folders;
  for (const std::size_t side : {0U, 1U}) {
    for (const used_file& each : files[side]) {
      if (each.path.extension() != ".py" || part_of(side, homes, each.path)) continue;
      folders.merge(folders_holding(each.path, sides[side].checkout, homes));
    }
  }
  for (const std::size_t side : {0U, 1U}) {
    launch turned{sides[side].command, sides[side].environment};
    for (const fs::path& each : folders)
      prepend_entry(turned, "PYTHONPATH", homes[side] / each, ':');
    sides[side].command = turned.command;
    sides[side].environment = turned.environment;
  }
  return !folders.empty();
}

void refuse_foreign_code(const both<side_command>& sides, const both<fs::path>& homes,
                         const both<std::vector<used_file>>& files) {
  for (const std::size_t side : {0U, 1U}) {
    const bool is_tree = !sides[side].checkout.empty();
    for (const used_file& each : files[side]) {
      if (part_of(side, homes, each.path)) continue;
      if (const std::optional<fs::path> part = part_of(1 - side, homes, each.path)) {
        // Two given commands may share what only one directory has.
        const fs::path own = homes[side] / *part;
        if (have_same_bytes(each.path, own) || (!is_tree && !is_present(own))) continue;
        refuse_file(
            side, each.path,
            fmt::format("which is the {}'s. Have it use {}{}", side_names[1 - side], own.string(),
                        is_elf(own) ? ": start its command with LD_LIBRARY_PATH=" +
                                          detail::shell_quoted(own.parent_path().string())
                                    : "."));
      }
      if (is_tree) refuse_checkouts_file(sides[side], side, homes, each.path);
    }
    if (is_tree) refuse_installed_copy(side, homes[side], files[side]);
  }
}

}  // namespace benchjudge::cli
