#include "destinations.hpp"

#include <benchjudge/core/error.hpp>
#include <benchjudge/io/detail/file/atomic_file.hpp>
#include <benchjudge/io/text.hpp>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <set>
#include <system_error>

namespace benchjudge::cli {
namespace {

namespace fs = std::filesystem;

/// A file is written beside its place and then renamed, so its directory must take a new one.
void require_writable(const std::string& path) {
  std::error_code ignored;
  if (fs::exists(path, ignored) && detail::open_file(path, "r+b").get() == nullptr) {
    detail::fail_on_file(detail::not_written, path, errno);
  }
  const detail::temporary_file trial = detail::create_temporary(path);
  static_cast<void>(std::fclose(trial.stream));
  fs::remove(trial.name, ignored);
}

bool names_a_stream(const fs::path& path) {
  const fs::path folder = path.parent_path();
  return path == "/dev/stdout" || path == "/dev/stderr" || folder == "/dev/fd" ||
         folder == "/proc/self/fd";
}

bool is_read_from(const std::string& input, const std::string& file) {
  std::error_code ignored;
  if (input == "-") return fs::equivalent("/dev/stdin", file, ignored);
  if (!fs::is_directory(input, ignored)) return fs::equivalent(input, file, ignored);
  const std::vector<std::string> held = result_files(input);
  return std::any_of(held.begin(), held.end(),
                     [&](const std::string& each) { return fs::equivalent(each, file, ignored); });
}

}  // namespace

void check_destinations(const std::vector<std::string>& destinations,
                        const std::vector<std::string>& inputs) {
  std::set<fs::path> taken;
  for (const std::string& path : destinations) {
    std::error_code ignored;
    // A device, a pipe or an open stream has nothing to lose.
    if (fs::is_other(path, ignored) || (fs::exists(path, ignored) && names_a_stream(path)))
      continue;
    require_writable(path);
    const auto reads_it = [&](const std::string& input) { return is_read_from(input, path); };
    if (fs::exists(path, ignored) && std::any_of(inputs.begin(), inputs.end(), reads_it)) {
      throw error("it is an input, which the report would replace: choose another path", path);
    }
    if (!taken.insert(fs::weakly_canonical(fs::absolute(path))).second) {
      throw error("two outputs would be written to it: give each its own path", path);
    }
  }
}

}  // namespace benchjudge::cli
