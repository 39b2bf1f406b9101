#include "layout/layouts.hpp"

#include <benchjudge/core/detail/random.hpp>
#include <benchjudge/io/detail/file/read_file.hpp>

#include <fmt/format.h>

#include <map>

namespace benchjudge::cli {
namespace {

/// Each different ELF file among them, under its `loaded_digest`.
std::map<std::string, std::set<fs::path>> by_digest(const std::vector<used_file>& used,
                                                    const fs::path& under) {
  std::set<fs::path> paths;
  for (const used_file& each : used) paths.insert(each.path);
  std::map<std::string, std::set<fs::path>> found;
  for (const fs::path& path : paths) {
    if (!path_under(under, path) || !is_elf(path)) continue;
    if (const auto digest = loaded_digest(detail::read_file(path))) found[*digest].insert(path);
  }
  return found;
}

}  // namespace

layouts::layouts(const both<side_command>& sides, const both<std::vector<used_file>>& used,
                 const launcher& shell, double most_bytes) try
    : shell_(shell), most_bytes_(most_bytes) {
  for (const std::size_t side : {0U, 1U}) add_binaries(side, sides[side], used[side]);
} catch (const std::exception& failed) {
  throw layout_failure(failed.what());
}

layouts::~layouts() {
  std::error_code ignored;
  try {
    if (installed_) put_in_place(std::nullopt);
  } catch (const std::exception&) {
    return;  // The next call starts from new trees.
  }
  for (const std::vector<binary>& side : binaries_) {
    for (const binary& each : side) fs::remove_all(each.folder, ignored);
  }
}

void layouts::add_binaries(std::size_t side, const side_command& built,
                           const std::vector<used_file>& used) {
  for (const auto& [digest, paths] : by_digest(used, built.directory)) {
    const std::optional<recorded_link> made = find_link(built.links, digest);
    if (!made) continue;
    const fs::path folder = built.links / digest / "layouts";
    fs::remove_all(folder);
    fs::create_directory(folder);
    // The sides draw apart. In step, code that has moved would meet each offset of the other side
    // with one and the same offset of its own.
    const std::uint64_t seed =
        detail::hash_text(side_names[side] + paths.begin()->filename().string());
    const binary& added = binaries_[side].emplace_back(binary{
        digest, {paths.begin(), paths.end()}, folder, {*made, built.directory, folder, seed}});
    for (std::size_t i = 0; i < added.paths.size(); ++i) {
      fs::create_hard_link(added.paths[i], file_of(added, i, std::nullopt));
    }
  }
  if (binaries_[side].empty()) {
    throw error(
        fmt::format("no link by GCC or Clang was seen to make what the {} runs. Have --build link "
                    "it with one, and only strip or copy it afterwards",
                    side_names[side]));
  }
}

fs::path layouts::file_of(const binary& wanted, std::size_t path,
                          std::optional<std::size_t> layout) {
  return wanted.folder /
         (layout ? fmt::format("layout-{}", *layout) : fmt::format("built-{}", path));
}

void layouts::link(std::size_t layout) {
  double bytes = 0;
  // The two sides link at once.
  for (std::size_t i = 0; i < std::max(binaries_[0].size(), binaries_[1].size()); ++i) {
    std::vector<const binary*> wanted;
    std::vector<launch> launches;
    for (const std::vector<binary>& side : binaries_) {
      if (i >= side.size()) continue;
      wanted.push_back(&side[i]);
      launches.push_back(side[i].link.prepare(layout, file_of(side[i], 0, layout)));
    }
    const std::vector<execution> ran = shell_.execute(launches);
    for (std::size_t k = 0; k < ran.size(); ++k) {
      if (!ran[k].failure.empty())
        throw error("linking again failed. Try another linker, with -fuse-ld: " +
                    explained_failure(ran[k]));
      const fs::path made = file_of(*wanted[k], 0, layout);
      // Or a command that calls make would build again.
      fs::last_write_time(made, fs::last_write_time(file_of(*wanted[k], 0, std::nullopt)));
      bytes += static_cast<double>(fs::file_size(made));
    }
  }
  // A layout that is dropped comes out the same if it is needed again.
  while (!linked_.empty() && bytes * static_cast<double>(linked_.size()) > most_bytes_) {
    for (const std::vector<binary>& side : binaries_) {
      for (const binary& each : side) fs::remove(file_of(each, 0, *linked_.begin()));
    }
    linked_.erase(linked_.begin());
  }
  linked_.insert(layout);
}

void layouts::put_in_place(std::optional<std::size_t> layout) {
  installed_ = layout;
  stamps_.clear();
  for (const std::vector<binary>& side : binaries_) {
    for (const binary& each : side) {
      for (std::size_t i = 0; i < each.paths.size(); ++i) {
        fs::remove(each.paths[i]);
        fs::create_hard_link(file_of(each, i, layout), each.paths[i]);
      }
      for (const fs::path& path : each.paths) stamps_.push_back(changed_at(path));
    }
  }
}

void layouts::install(std::optional<std::size_t> layout) try {
  if (layout == installed_) return;
  if (layout && linked_.count(*layout) == 0) link(*layout);
  put_in_place(layout);
} catch (const std::exception& failed) {
  throw layout_failure(failed.what());
}

void layouts::require_intact() const {
  auto stamp = stamps_.begin();
  for (const std::vector<binary>& side : binaries_) {
    for (const binary& each : side) {
      for (const fs::path& path : each.paths) {
        if (!installed_ || changed_at(path) == *stamp++) continue;
        throw layout_failure(fmt::format("the command itself writes {}. Leave that to --build",
                                         path.filename().string()));
      }
    }
  }
}

void layouts::require_used(const both<std::vector<used_file>>& used) const {
  require_intact();
  for (const std::size_t side : {0U, 1U}) {
    const auto seen = by_digest(used[side], "/");
    for (const binary& each : binaries_[side]) {
      if (seen.count(each.digest) == 0) continue;
      throw layout_failure(fmt::format(
          "the command runs a copy of {} that it keeps elsewhere. Have it run the one in its tree",
          each.paths.front().filename().string()));
    }
  }
}

}  // namespace benchjudge::cli
