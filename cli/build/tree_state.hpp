#pragma once

#include <cstdint>
#include <map>
#include <utility>

#include "build/cache.hpp"
#include "files.hpp"

namespace benchjudge::cli {

/// What a built tree held before any benchmark ran in it.
class tree_state {
 public:
  explicit tree_state(fs::path tree) : tree_(std::move(tree)), stamps_(stamps_now()) {}

  /// Removes what has been added since. False if anything was changed or removed, which only a new
  /// build can undo.
  [[nodiscard]] bool restore() const {
    std::size_t intact = 0;
    for (const auto& [path, now] : stamps_now()) {
      const auto before = stamps_.find(path);
      if (before == stamps_.end()) {
        remove_tree(path);
      } else if (before->second == now) {
        ++intact;
      }
    }
    return intact == stamps_.size();
  }

 private:
  /// Of a regular file: its size and the time of its last change.
  using stamps = std::map<fs::path, std::pair<std::uintmax_t, fs::file_time_type>>;

  [[nodiscard]] stamps stamps_now() const {
    stamps found;
    for (const fs::directory_entry& each : fs::recursive_directory_iterator(tree_)) {
      auto& stamp = found[each];
      if (fs::is_regular_file(each.symlink_status())) {
        stamp = {each.file_size(), each.last_write_time()};
      }
    }
    return found;
  }

  fs::path tree_;
  stamps stamps_;
};

}  // namespace benchjudge::cli
