#include "build/revisions.hpp"

#include <benchjudge/core/error.hpp>

#include <fstream>
#include <optional>

#include "build/git.hpp"

namespace benchjudge::cli {
namespace {

[[noreturn]] void refuse_history(const fs::path& root, const std::string& problem) {
  if (git({root, {"rev-parse", "--is-shallow-repository"}}) != "true") throw error(problem);
  // A shallow clone usually has one branch too, so deepening alone would not bring the base.
  throw error(problem +
              ": this is a shallow clone. Fetch the rest with\n"
              "  git fetch --unshallow --tags origin '+refs/heads/*:refs/remotes/origin/*'");
}

std::optional<std::string> hash_of(const fs::path& root, const std::string& revision) {
  if (revision.empty() || revision[0] == '-' || revision[0] == '^') return std::nullopt;
  // In two steps, since a revision such as :/text would take a suffix for more of its text.
  const auto object = ask_git({root, {"rev-parse", "--quiet", "--verify", revision}});
  if (!object) return std::nullopt;
  return ask_git({root, {"rev-parse", "--quiet", "--verify", *object + "^{commit}"}});
}

/// Oldest first. `selection` is arguments of rev-list.
std::vector<commit> list_commits(const fs::path& root, std::vector<std::string> selection) {
  selection.insert(selection.begin(),
                   {"rev-list", "--reverse", "--encoding=UTF-8", "--format=%P%x00%s"});
  selection.emplace_back("--");
  const std::vector<std::string> lines = records_of(git({root, selection}), '\n');
  std::vector<commit> commits;
  for (std::size_t i = 0; i + 1 < lines.size(); i += 2) {  // "commit HASH", then our format.
    const std::string& formatted = lines[i + 1];
    const std::size_t parents_end = formatted.find('\0');
    commits.push_back({lines[i].substr(lines[i].find(' ') + 1), formatted.substr(parents_end + 1),
                       formatted.find(' ') < parents_end});
  }
  return commits;
}

}  // namespace

commit find_commit(const fs::path& root, const std::string& revision) {
  std::optional<std::string> hash = hash_of(root, revision);
  // HEAD~5 that is beyond a shallow history must not become the remote's.
  if (!hash && revision.rfind("HEAD", 0) != 0) hash = hash_of(root, "origin/" + revision);
  if (!hash) refuse_history(root, "'" + revision + "' names no commit in this repository");
  return list_commits(root, {"--max-count=1", *hash}).at(0);
}

commit find_merge_base(const fs::path& root, const std::string& revision) {
  git_call asking{root,
                  {"merge-base", find_commit(root, revision).hash, find_commit(root, "HEAD").hash}};
  // While a merge is under way, the working tree also holds what is being merged in.
  std::ifstream merging(root / git({root, {"rev-parse", "--git-path", "MERGE_HEAD"}}));
  for (std::string hash; merging >> hash;) asking.arguments.push_back(hash);
  const std::optional<std::string> base = ask_git(asking);
  if (!base) refuse_history(root, "'" + revision + "' and HEAD have no commit in common");
  return find_commit(root, *base);
}

std::vector<commit> find_range(const fs::path& root, const std::string& range) {
  const std::size_t dots = range.find("..");
  if (dots == std::string::npos || dots != range.rfind("..")) {
    throw error("bisect needs a range GOOD..BAD, such as v1.2..HEAD, not '" + range + "'");
  }
  const std::string good = dots > 0 ? range.substr(0, dots) : "HEAD";
  const std::string bad = dots + 2 < range.size() ? range.substr(dots + 2) : "HEAD";
  std::vector<commit> commits = list_commits(
      root, {"--first-parent", "^" + find_commit(root, good).hash, find_commit(root, bad).hash});
  if (commits.empty()) {
    throw error("'" + bad + "' has no commit that '" + good + "' lacks: give the older one first");
  }
  const std::optional<std::string> start = hash_of(root, commits.front().hash + "^");
  if (!start) refuse_history(root, "the first parents of '" + bad + "' never reach '" + good + "'");
  commits.insert(commits.begin(), find_commit(root, *start));
  return commits;
}

}  // namespace benchjudge::cli
