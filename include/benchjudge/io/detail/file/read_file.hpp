#pragma once

#include <benchjudge/core/error.hpp>
#include <benchjudge/io/detail/file/system.hpp>
#include <benchjudge/io/detail/limits.hpp>

#include <cerrno>
#include <cstddef>
#include <cstdio>
#include <string>

namespace benchjudge::detail {

inline constexpr const char* too_large = "the input is larger than the limit of 1 GiB";

/// Reads to the end. `file` is null if opening it failed, with the cause in errno.
inline std::string read_stream(std::FILE* file, const std::string& name) {
  constexpr std::size_t chunk = 1U << 16U;
  if (file == nullptr) fail_on_file("cannot be read", name, errno);
  std::string bytes;
  if (file_status status{}; read_status(file, status) && is_regular(status)) {
    if (status.st_size > static_cast<long>(max_file_bytes)) fail(too_large, name);
    bytes.reserve(static_cast<std::size_t>(status.st_size) + chunk);
  }
  for (std::size_t count = chunk; count == chunk;) {
    const std::size_t before = bytes.size();
    bytes.resize(before + chunk);
    count = std::fread(&bytes[before], 1, chunk, file);
    bytes.resize(before + count);
    if (bytes.size() > max_file_bytes) fail(too_large, name);
  }
  if (std::ferror(file) != 0) fail_on_file("cannot be read", name, errno);
  return bytes;
}

/// The name of `path` in messages.
inline std::string input_name(const std::string& path) {
  return path == "-" ? "standard input" : path;
}

/// The bytes of a file, or of standard input for "-".
inline std::string read_file(const std::string& path) {
  if (path == "-") return read_stream(binary_stdin(), input_name(path));
  return read_stream(open_file(path, "rb").get(), path);
}

}  // namespace benchjudge::detail
