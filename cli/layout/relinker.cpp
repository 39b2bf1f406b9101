#include "layout/relinker.hpp"

#include <benchjudge/experiment/detail/block_order.hpp>
#include <benchjudge/io/detail/file/read_file.hpp>
#include <benchjudge/io/detail/text/text.hpp>

#include <utility>

#include "layout/archive.hpp"

namespace benchjudge::cli {

using detail::layouts_in_a_block;

relinker::relinker(recorded_link link, const fs::path& tree, fs::path folder, std::uint64_t seed)
    : link_(std::move(link)), folder_(std::move(folder)), seed_(seed) {
  const std::vector<std::string>& given = link_.arguments;
  arguments_ = {given[0]};
  for (std::size_t i = 1; i < given.size(); ++i) {
    const fs::path copies = folder_ / std::to_string(i);
    const fs::path copy = copies / fs::path(given[i]).filename();
    if (given[i] == "-o") {
      ++i;
      continue;
    }
    if (detail::has_prefix(given[i], "-L")) {
      const fs::path searched = fs::weakly_canonical(
          link_.directory / (given[i] == "-L" ? given.at(i + 1) : given[i].substr(2)));
      if (path_under(tree, searched)) add_libraries(searched, copies);
    }
    // GCC's plug-in writes this file, and leaves it to the compiler to remove.
    const std::string resolution = "-plugin-opt=-fresolution=";
    if (detail::has_prefix(given[i], resolution)) {
      arguments_.push_back(resolution + (folder_ / "resolution").string());
    } else {
      arguments_.push_back(add_copy(link_.directory / given[i], copy) ? copy.string() : given[i]);
    }
  }
}

bool relinker::add_copy(const fs::path& input, const fs::path& copy) {
  std::error_code ignored;
  if (!fs::is_regular_file(input, ignored)) return false;
  padded_input padded;
  if (is_archive(input) || is_thin_archive(input)) {
    padded = padded_archive(input);
  } else if (is_object_file(first_bytes(input, 64))) {
    padded.bytes = detail::read_file(input);
    padded.objects = {add_padding(padded.bytes)};
  } else {
    return false;
  }
  fs::create_directories(copy.parent_path());
  std::ofstream(copy, std::ios::binary) << padded.bytes;
  files_.push_back({copy, std::move(padded.objects)});
  return true;
}

/// The copies are searched just before the directory. A shared library of the same name goes with
/// each, so that the linker chooses between the two as it did.
void relinker::add_libraries(const fs::path& directory, const fs::path& copies) {
  for (const std::string& each : link_.arguments) {
    if (!detail::has_prefix(each, "-l")) continue;
    const fs::path name =
        detail::has_prefix(each, "-l:") ? each.substr(3) : "lib" + each.substr(2) + ".a";
    if (fs::exists(copies / name) || !add_copy(directory / name, copies / name)) continue;
    const fs::path shared = fs::path(name).replace_extension(".so");
    if (fs::exists(directory / shared)) fs::create_symlink(directory / shared, copies / shared);
  }
  arguments_.push_back("-L" + copies.string());
}

launch relinker::prepare(std::size_t layout, const fs::path& output) const {
  constexpr std::uint64_t line = 64;
  detail::random_source random(seed_ + layout / layouts_in_a_block);
  for (const padded_file& each : files_) {
    std::fstream file(each.path, std::ios::binary | std::ios::in | std::ios::out);
    for (const padding_fields& object : each.objects) {
      const std::size_t place = layout % layouts_in_a_block;
      const std::uint64_t offset = detail::block_order(random)[place] * (line / layouts_in_a_block);
      // Whole lines, which vary what else shares a page or a set of the cache.
      std::array<std::uint64_t, layouts_in_a_block> lines{};
      for (std::uint64_t& count : lines) count = 1 + random.below(most_padding / line - 1);
      const std::uint64_t size = line * lines[place] + offset;
      for (const std::size_t field : object) {
        file.seekp(static_cast<std::streamoff>(field))
            .write(reinterpret_cast<const char*>(&size), sizeof size);
      }
    }
  }
  launch wanted{{}, link_.environment, true, link_.directory, arguments_};
  // Debug information is most of a link's time, and is not loaded.
  wanted.arguments.insert(wanted.arguments.end(), {"--strip-debug", "-o", output});
  return wanted;
}

}  // namespace benchjudge::cli
