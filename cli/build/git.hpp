#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "process/launcher.hpp"
#include "process/shell_words.hpp"

// Calls the git executable. Its arguments never pass through a shell.
namespace benchjudge::cli {

struct git_call {
  std::filesystem::path directory;
  std::vector<std::string> arguments;
  std::map<std::string, std::string> environment{};
  std::string input{};
};

/// What it printed, less the last newline. A failure throws `error` with git's own words.
std::string git(const git_call& call);

/// For questions, to which a failure means no.
std::optional<std::string> ask_git(const git_call& call);

/// The top of the working tree that holds the current directory.
std::filesystem::path working_tree_root();

}  // namespace benchjudge::cli
