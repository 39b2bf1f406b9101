#pragma once

#include <benchjudge/io/detail/file/read_file.hpp>
#include <benchjudge/io/detail/file/system.hpp>

#include <cerrno>
#include <cstdio>
#include <ctime>
#include <string>
#include <string_view>

namespace benchjudge::detail {

inline constexpr const char* not_written = "cannot be written";

/// A device, a pipe and a file that this process has open as a stream are written in place.
inline bool is_written_in_place(const std::string& path) {
  file_status status{};
  return read_status(path, status) && (!is_regular(status) || stream_behind(path) >= 0);
}

/// What an append must write again, since it replaces the file.
inline std::string text_to_keep(const std::string& path) {
  file_status status{};
  if (read_status(path, status) ? is_written_in_place(path) : errno == ENOENT) return {};
  return read_stream(open_file(path, "rb").get(), path);
}

struct temporary_file {
  std::string name;
  std::FILE* stream;
};

/// Creates the first free "FILE.N.tmp" beside the file that `path` leads to, and removes those
/// that killed saves left there.
inline temporary_file create_temporary(const std::string& path) {
  constexpr double abandoned_after_seconds = 600;
  const std::string target = link_target(path);
  for (unsigned number = 0;; ++number) {
    const std::string name = target + "." + std::to_string(number) + ".tmp";
    if (std::FILE* const stream = create_new(name)) return {name, stream};
    if (errno != EEXIST) fail_on_file(not_written, path, errno);
    if (file_status left{};
        read_status(name, left) &&
        std::difftime(std::time(nullptr), left.st_mtime) > abandoned_after_seconds) {
      static_cast<void>(std::remove(name.c_str()));
    }
  }
}

inline bool write_all(std::FILE* file, std::string_view text) {
  return std::fwrite(text.data(), 1, text.size(), file) == text.size() && std::fflush(file) == 0;
}

inline void write_in_place(const std::string& path, std::string_view text) {
  const int stream = stream_behind(path);
  const open_file file = stream < 0 ? open_file(path, "wb") : open_file(join_stream(stream));
  if (file.get() == nullptr || !write_all(file.get(), text)) fail_on_file(not_written, path, errno);
}

/// Leaves `path` with all of `text`, or as it was.
inline void write_atomically(const std::string& path, std::string_view text) {
  if (is_written_in_place(path)) return write_in_place(path, text);
  file_status old{};
  const bool exists = read_status(path, old);
  // A rename would ignore that the file is read-only.
  if (exists && open_file(path, "r+b").get() == nullptr) fail_on_file(not_written, path, errno);
  const auto [name, stream] = create_temporary(path);
  if (exists) copy_permissions(old, stream);
  const bool written = write_all(stream, text) && sync_to_disk(stream);
  const int write_error = errno;
  if (std::fclose(stream) == 0 && written && move_over(name, link_target(path))) return;
  const int code = written ? errno : write_error;
  static_cast<void>(std::remove(name.c_str()));
  fail_on_file(not_written, path, code);
}

}  // namespace benchjudge::detail
