#pragma once

#include <array>
#include <map>
#include <string>

#include "files.hpp"

namespace benchjudge::cli {

/// The baseline's, then the candidate's.
template <class Item>
using both = std::array<Item, 2>;

inline constexpr both<const char*> side_names{"baseline", "candidate"};

struct side_command {
  /// For the shell.
  std::string command;
  /// Where it runs; empty for here.
  fs::path directory;
  /// For its runs, in place of any that they give.
  std::string label;
  /// Added to our own.
  std::map<std::string, std::string> environment{};
  /// For a tree that we built: the user's checkout, and when the build began and ended.
  fs::path checkout{};
  change_time built_from{};
  change_time built_until{};
  /// Where its links were recorded; empty if they were not.
  fs::path links{};
};

}  // namespace benchjudge::cli
