#pragma once

#include <sys/stat.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

// Questions about files and their places.
namespace benchjudge::cli {

namespace fs = std::filesystem;

/// The part of `path` under `directory`, which is "." for the directory itself. Absent if it lies
/// elsewhere. No link is followed.
inline std::optional<fs::path> path_under(const fs::path& directory, const fs::path& path) {
  const fs::path relative = path.lexically_normal().lexically_relative(directory);
  return relative.empty() || *relative.begin() == ".." ? std::nullopt : std::optional(relative);
}

/// Also true of a link that leads nowhere.
inline bool is_present(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(path, ignored));
}

/// When a file or its entry last changed, in seconds and nanoseconds. Unlike the time that it was
/// written, this cannot be set back by a program that installs it.
using change_time = std::pair<long, long>;

inline change_time changed_at(const fs::path& file) {
  struct stat status {};
  ::stat(file.c_str(), &status);
#ifdef __APPLE__
  return {status.st_ctimespec.tv_sec, status.st_ctimespec.tv_nsec};
#else
  return {status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
#endif
}

inline std::string first_bytes(const fs::path& file, std::size_t most) {
  std::string start(most, '\0');
  std::ifstream stream(file, std::ios::binary);
  start.resize(
      static_cast<std::size_t>(stream.read(start.data(), static_cast<long>(most)).gcount()));
  return start;
}

inline bool begins_with(const fs::path& file, std::string_view mark) {
  return first_bytes(file, mark.size()) == mark;
}

inline bool is_script(const fs::path& file) { return begins_with(file, "#!"); }
inline bool is_elf(const fs::path& file) { return begins_with(file, "\177ELF"); }
inline bool is_archive(const fs::path& file) { return begins_with(file, "!<arch>\n"); }
inline bool is_thin_archive(const fs::path& file) { return begins_with(file, "!<thin>\n"); }

inline bool have_same_bytes(const fs::path& first, const fs::path& second) {
  std::ifstream one(first, std::ios::binary);
  std::ifstream other(second, std::ios::binary);
  using bytes = std::istreambuf_iterator<char>;
  return fs::is_regular_file(first) && fs::is_regular_file(second) && one && other &&
         std::equal(bytes(one), bytes(), bytes(other), bytes());
}

}  // namespace benchjudge::cli
