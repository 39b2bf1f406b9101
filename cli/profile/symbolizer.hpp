#pragma once

#include <benchjudge/compare/detail/causes.hpp>

#include <functional>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "files.hpp"
#include "profile/code_file.hpp"
#include "profile/samples.hpp"

namespace benchjudge::cli {

/// Stands for every function of a file that was stripped.
inline constexpr const char* unnamed_code = "(code without symbols)";

/// Names the addresses in one side's samples.
class symbolizer {
 public:
  /// Source files are given relative to `tree`.
  explicit symbolizer(fs::path tree) : tree_(std::move(tree)) {}

  /// Call this while the run's files are still in place. A layout has no debug information, so that
  /// is read from the same files after `restore_build` has put them back as built.
  detail::profile named(const sampled_run& run, const std::function<void()>& restore_build);

  /// The symbols in which that function was seen: its own, and those that it was inlined into.
  [[nodiscard]] std::set<std::string> holders_of(const std::string& function) const;
  /// Of those symbols, in all the user's files that were seen. Empty if it has none of them.
  [[nodiscard]] std::set<std::string> instructions_of(const std::set<std::string>& symbols) const;

 private:
  struct known_file {
    known_file(const std::string& path, bool is_own)
        : code(path, is_own), is_users(is_own), name(fs::path(path).filename()) {}

    code_file code;
    /// The same file, unless it is a layout.
    code_file* as_built = &code;
    bool is_users;
    std::string name;
    std::map<std::uint64_t, std::vector<detail::frame>> frames;
  };

  known_file& file_at(const std::string& path);
  std::vector<detail::frame> look_up(known_file& file, std::uint64_t address);

  fs::path tree_;
  /// By path and inode, since each layout is another file at the same path.
  std::map<std::pair<std::string, ino_t>, known_file> files_;
  std::map<std::string, std::set<std::string>> holders_;
};

}  // namespace benchjudge::cli
