#pragma once

#include <benchjudge/core/error.hpp>

#include <filesystem>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "arguments.hpp"
#include "build/cache.hpp"
#include "build/overlay.hpp"
#include "build/revisions.hpp"
#include "schedule/measurement.hpp"

namespace benchjudge::cli {

/// Its message holds the end of the build's log.
class build_failure : public error {
 public:
  build_failure(const std::string& message, std::filesystem::path log_path)
      : error(message), log(std::move(log_path)) {}
  std::filesystem::path log;
};

/// A tree in the cache, which stays as it is for as long as this lives.
struct built_tree {
  side_command side;
  std::unique_ptr<cache_entry> entry;
};

/// Builds the sides that --build, --command, --overlay and --cache describe. Ctrl-C throws
/// `interruption`.
class builder {
 public:
  explicit builder(const arguments& given);

  [[nodiscard]] const std::filesystem::path& root() const { return root_; }
  [[nodiscard]] const cache_settings& cache() const { return cache_; }
  /// All that a build depends on, but for its commit.
  [[nodiscard]] std::string recipe() const { return recipe_ + '\0' + overlay_.digest(); }

  [[nodiscard]] built_tree build(const commit& wanted) const;
  /// Builds a copy, which leaves the user's checkout alone and starts as bare as the other side:
  /// a build directory that the user has set up for debugging would spoil the comparison.
  [[nodiscard]] built_tree build_working_tree() const;

  /// A line of progress on standard error, unless --quiet.
  void say(const std::string& line) const;

 private:
  void run_build(const cache_entry& entry, const std::string& name,
                 const std::vector<std::string>& empty_submodules) const;

  std::string command_;
  std::string build_;
  bool quiet_;
  cache_settings cache_;
  std::filesystem::path root_;
  overlay overlay_;
  /// Without the overlay, whose edits the copy of the working tree follows like any other.
  std::string recipe_;
};

/// `run_commands` for sides that are built trees, with advice when the command is not in them.
run_outcome run_in_trees(const run_settings& settings, const compare_options& options);

}  // namespace benchjudge::cli
