#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "tuning.hpp"

// A directory of entries that several calls may use at once. Locks are the kernel's, so they end
// with their process.
namespace benchjudge::cli {

struct cache_settings {
  std::filesystem::path directory;
  double bytes = tuning::cache_bytes;
};

/// $XDG_CACHE_HOME/benchjudge, or else ~/.cache/benchjudge.
std::filesystem::path default_cache_directory();

/// One directory of the cache. While it is locked, no other call changes or removes it.
class cache_entry {
 public:
  cache_entry(const cache_settings& cache, const std::string& key);
  explicit cache_entry(std::filesystem::path directory);
  ~cache_entry();
  cache_entry(const cache_entry&) = delete;
  cache_entry& operator=(const cache_entry&) = delete;

  [[nodiscard]] const std::filesystem::path& directory() const { return directory_; }

  /// Waits to have it alone. `on_wait` is called once, if another call has it.
  void own(const std::function<void()>& on_wait);
  /// Removes all that it holds.
  void clear() const;
  /// Does nothing, and returns false, while another has it.
  bool remove();

 private:
  bool try_lock();
  void unlock();

  std::filesystem::path directory_;
  int lock_ = -1;
};

/// Removes the entries that were used longest ago until the rest fit, but none that is locked.
void trim_cache(const cache_settings& cache);

/// Also where a build has left directories read-only, as Go does.
void remove_tree(const std::filesystem::path& tree);

/// On the disk, of a file or a directory. No link is followed.
double bytes_under(const std::filesystem::path& place);

}  // namespace benchjudge::cli
