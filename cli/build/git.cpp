#include "build/git.hpp"

#include <benchjudge/core/error.hpp>

#include <cstdlib>

namespace benchjudge::cli {
namespace {

execution execute_git(const git_call& call) {
  launch wanted;
  wanted.arguments = {"git", "-C", call.directory.string()};
  wanted.arguments.insert(wanted.arguments.end(), call.arguments.begin(), call.arguments.end());
  wanted.environment = call.environment;
  wanted.input = call.input;
  wanted.environment["GIT_OPTIONAL_LOCKS"] = "0";   // Or `status` would rewrite the user's index.
  wanted.environment["GIT_TERMINAL_PROMPT"] = "0";  // A child cannot read the terminal.
  execution ran = run_to_its_end(wanted);
  if (!ran.output.empty() && ran.output.back() == '\n') ran.output.pop_back();
  return ran;
}

}  // namespace

std::string git(const git_call& call) {
  const execution ran = execute_git(call);
  if (!ran.failure.empty()) throw error("git failed: " + explained_failure(ran), call.directory);
  return ran.output;
}

std::optional<std::string> ask_git(const git_call& call) {
  const execution ran = execute_git(call);
  return ran.failure.empty() ? std::optional(ran.output) : std::nullopt;
}

std::filesystem::path working_tree_root() {
  // Git sets these for its hooks. They would turn every call in our trees, a build's included, on
  // the user's repository.
  for (const char* name : {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR"}) {
    ::unsetenv(name);
  }
  return git({std::filesystem::current_path(), {"rev-parse", "--show-toplevel"}});
}

}  // namespace benchjudge::cli
