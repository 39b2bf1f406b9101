#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "tuning.hpp"

// A directory of entries that several calls may use at once. Locks are the kernel's, so they end
// with their process, and an entry counts only once it is marked whole.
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
  /// `key` is all that its content depends on.
  cache_entry(const cache_settings& cache, const std::string& key);
  explicit cache_entry(std::filesystem::path directory);
  ~cache_entry();
  cache_entry(const cache_entry&) = delete;
  cache_entry& operator=(const cache_entry&) = delete;

  [[nodiscard]] const std::filesystem::path& directory() const { return directory_; }

  /// Waits to have it alone. `on_wait` is called once, if another call has it.
  void own(const std::function<void()>& on_wait);
  /// Waits to share it with other readers. If it is not whole, one of them `fill`s it, alone.
  void share(const std::function<void()>& fill, const std::function<void()>& on_wait);

  [[nodiscard]] bool is_whole() const;
  void set_whole(bool whole) const;
  /// Does nothing, and returns false, while another has it.
  bool remove();

 private:
  bool try_lock(int operation);
  void unlock();

  std::filesystem::path directory_;
  int lock_ = -1;
};

/// Removes the entries that were used longest ago until the rest fit, but none that is locked.
void trim_cache(const cache_settings& cache);

/// Also where a build has left directories read-only, as Go does.
void remove_tree(const std::filesystem::path& tree);

/// Empty if there is no such file.
std::string content_of(const std::filesystem::path& file);

}  // namespace benchjudge::cli
