#pragma once

#include <array>
#include <filesystem>
#include <string>

namespace benchjudge::cli {

/// The baseline's, then the candidate's.
template <class Item>
using both = std::array<Item, 2>;

inline constexpr both<const char*> side_names{"baseline", "candidate"};

struct side_command {
  /// For the shell.
  std::string command;
  /// Where it runs; empty for here.
  std::filesystem::path directory;
  /// For its runs, in place of any that they give.
  std::string label;
};

}  // namespace benchjudge::cli
