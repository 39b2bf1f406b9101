#pragma once

#include <benchjudge/core/error.hpp>

#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "arguments.hpp"
#include "build/cache.hpp"
#include "build/overlay.hpp"
#include "build/revisions.hpp"
#include "build/tree_state.hpp"
#include "schedule/measurement.hpp"

namespace benchjudge::cli {

/// Its message holds the end of the build's log.
class build_failure : public error {
 public:
  build_failure(const std::string& message, fs::path log_path)
      : error(message), log(std::move(log_path)) {}
  fs::path log;
};

/// Builds the sides that --build, --command, --overlay and --cache describe. Ctrl-C throws
/// `interruption`.
///
/// No build outlives its call, since nothing tells what tools and settings it depended on. Each
/// side of a checkout is always built at the same path, so that a compiler cache finds its files.
class builder {
 public:
  /// Waits while another call uses this checkout's place in the cache.
  explicit builder(const arguments& given);
  ~builder();
  builder(const builder&) = delete;
  builder& operator=(const builder&) = delete;

  [[nodiscard]] const fs::path& root() const { return root_; }
  [[nodiscard]] const cache_settings& cache() const { return cache_; }
  /// What the user gave that decides a build, but for its commit.
  [[nodiscard]] std::string recipe() const { return build_ + '\0' + overlay_.digest(); }

  /// Replaces that side's tree, unless it holds this commit and can be put back as it was built.
  side_command build(std::size_t side, const commit& wanted);
  /// As the candidate. It builds a copy, which leaves the user's checkout alone and starts as bare
  /// as the other side.
  side_command build_working_tree();

  /// A line of progress on standard error, unless --quiet.
  void say(const std::string& line) const;

 private:
  struct built_tree {
    side_command side;
    tree_state state;
  };
  /// Fills an empty tree, and returns the submodules that it left empty.
  using tree_writer = std::function<std::vector<std::string>(const fs::path&)>;

  side_command make(std::size_t side, const std::string& label, const std::string& name,
                    const tree_writer& write);

  std::string command_;
  std::string build_;
  bool quiet_;
  bool records_links_;
  cache_settings cache_;
  fs::path root_;
  overlay overlay_;
  cache_entry entry_;
  both<std::optional<built_tree>> built_;
};

/// `run_commands` for sides that are built trees, with advice when the command is not in them.
run_outcome run_in_trees(const run_settings& settings, const compare_options& options);

}  // namespace benchjudge::cli
