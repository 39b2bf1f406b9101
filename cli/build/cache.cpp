#include "build/cache.hpp"

#include <benchjudge/core/error.hpp>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <map>
#include <system_error>
#include <utility>

#include "files.hpp"
#include "process/launcher.hpp"

namespace benchjudge::cli {
namespace {

/// Only a directory that holds this file is ours to remove. Its time is that of the last use.
constexpr const char* lock_name = "benchjudge.lock";

}  // namespace

fs::path default_cache_directory() {
  for (const auto& [variable, below] :
       {std::pair{"XDG_CACHE_HOME", "benchjudge"}, std::pair{"HOME", ".cache/benchjudge"}}) {
    const char* place = std::getenv(variable);
    if (place != nullptr && *place == '/') return fs::path(place) / below;
  }
  throw error("HOME is not set, so builds have no place: give --cache DIR");
}

// All names have one length, since that of a program's path can move its stack and heap.
cache_entry::cache_entry(const cache_settings& cache, const std::string& key)
    : directory_(fs::weakly_canonical(cache.directory) /
                 fmt::format("{:016x}", std::hash<std::string>{}(key))) {}

cache_entry::cache_entry(fs::path directory) : directory_(std::move(directory)) {}

cache_entry::~cache_entry() { unlock(); }

void cache_entry::unlock() {
  if (lock_ >= 0) ::close(std::exchange(lock_, -1));
}

bool cache_entry::try_lock() {
  unlock();
  const auto refuse = [&](const std::string& cause) {
    throw error("the cache cannot be used (" + cause + "): give another with --cache DIR",
                directory_.parent_path());
  };
  // Another call may remove the entry at any point before the lock is held.
  std::error_code problem;
  fs::create_directories(directory_.parent_path(), problem);
  if (problem) refuse(problem.message());
  if (::mkdir(directory_.c_str(), 0700) != 0 && errno != EEXIST) refuse(std::strerror(errno));
  const fs::path file = directory_ / lock_name;
  lock_ = ::open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (lock_ < 0 || ::flock(lock_, LOCK_EX | LOCK_NB) != 0) {
    if (errno != ENOENT && errno != EWOULDBLOCK) refuse(std::strerror(errno));
    unlock();
    return false;
  }
  struct stat held {};
  if (::fstat(lock_, &held) != 0 || held.st_nlink == 0) {
    unlock();
    return false;
  }
  ::futimens(lock_, nullptr);
  // The cache may lie in the working tree, which is the only place that some CI services keep.
  std::ofstream(directory_ / ".gitignore") << "*\n";
  return true;
}

void cache_entry::own(const std::function<void()>& on_wait) {
  if (try_lock()) return;
  on_wait();
  while (!try_lock()) {
    if (was_interrupted()) throw interruption{};
    ::usleep(50'000);
  }
}

void cache_entry::clear() const {
  for (const fs::directory_entry& each : fs::directory_iterator(directory_)) {
    const fs::path name = each.path().filename();
    if (name != lock_name && name != ".gitignore") remove_tree(each);
  }
}

bool cache_entry::remove() {
  if (lock_ < 0 && !try_lock()) return false;
  clear();
  fs::remove(directory_ / ".gitignore");
  fs::remove(directory_ / lock_name);
  ::rmdir(directory_.c_str());  // Fails if another call has just begun to use it.
  unlock();
  return true;
}

void trim_cache(const cache_settings& cache) {
  struct sized_entry {
    fs::path directory;
    double bytes;
  };
  std::multimap<fs::file_time_type, sized_entry> by_use;
  double total = 0;
  for (const fs::directory_entry& found : fs::directory_iterator(cache.directory)) {
    const fs::path& each = found.path();
    std::error_code not_ours;
    const auto used = fs::last_write_time(each / lock_name, not_ours);
    if (not_ours) continue;
    const double bytes = bytes_under(each);
    by_use.emplace(used, sized_entry{each, bytes});
    total += bytes;
  }
  for (const auto& [used, entry] : by_use) {
    if (total > cache.bytes && cache_entry(entry.directory).remove()) total -= entry.bytes;
  }
}

void remove_tree(const fs::path& tree) {
  if (fs::is_directory(fs::symlink_status(tree))) {
    for (const fs::directory_entry& each : fs::recursive_directory_iterator(tree)) {
      if (!fs::is_directory(each.symlink_status())) continue;
      fs::permissions(each, fs::perms::owner_all, fs::perm_options::add);
    }
  }
  fs::remove_all(tree);
}

// Other calls may be changing the directory, so what cannot be read counts as nothing.
double bytes_under(const fs::path& place) {
  const auto bytes_of = [](const fs::path& path) {
    struct stat status {};
    return ::lstat(path.c_str(), &status) == 0 ? 512 * static_cast<double>(status.st_blocks) : 0;
  };
  double bytes = bytes_of(place);
  std::error_code problem;
  for (fs::recursive_directory_iterator each(place, problem), end; !problem && each != end;
       each.increment(problem)) {
    bytes += bytes_of(*each);
  }
  return bytes;
}

}  // namespace benchjudge::cli
