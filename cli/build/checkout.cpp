#include "build/checkout.hpp"

#include <benchjudge/io/text.hpp>

#include <optional>

#include "build/git.hpp"
#include "build/large_files.hpp"

namespace benchjudge::cli {
namespace {

/// One of the user's repositories, and the tree of ours that is made from it.
struct tree_source {
  fs::path git_directory;
  /// Missing, for a submodule that has been removed since.
  fs::path working_tree;
  fs::path tree;

  /// The repository's own settings apply, so filters such as LFS and partial clones work.
  [[nodiscard]] git_call call(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(),
                     {"--git-dir", git_directory.string(), "--work-tree", tree.string()});
    return {tree, std::move(arguments)};
  }
  [[nodiscard]] std::string inner_path(const std::string& name) const {
    return git(call({"rev-parse", "--git-path", name}));
  }
};

fs::path git_directory_of(const fs::path& working_tree) {
  return git({working_tree, {"rev-parse", "--absolute-git-dir"}});
}

/// Builds ask git for their version. The tree gets a repository that borrows the user's objects.
void borrow_repository(const tree_source& source, const std::string& hash) {
  git({source.tree,
       {"init", "--quiet", "--template="},
       {{"GIT_DEFAULT_HASH", hash.size() == 40 ? "sha1" : "sha256"},
        {"GIT_DEFAULT_REF_FORMAT", "files"}}});
  const fs::path own = source.tree / ".git";
  write_text(own / "objects/info/alternates", source.inner_path("objects") + "\n");
  write_text(own / "HEAD", hash + "\n");
  const std::string tags =
      git(source.call({"for-each-ref", "--format=%(objectname) %(refname)", "refs/tags"}));
  if (!tags.empty()) write_text(own / "packed-refs", tags + "\n");
  if (const fs::path cut = source.inner_path("shallow"); fs::exists(cut)) {
    fs::copy_file(cut, own / "shallow");
  }
  // The relative URL of a submodule starts from this one.
  const auto origin = ask_git(source.call({"config", "remote.origin.url"}));
  git({source.tree, {"config", "remote.origin.url", origin.value_or(source.working_tree)}});
}

/// Where git keeps the repository of the submodule that the tree has at `path`.
std::optional<fs::path> kept_submodule(const tree_source& parent, const std::string& path) {
  const auto paths = ask_git(
      {parent.tree,
       {"config", "--null", "--file", ".gitmodules", "--get-regexp", R"(^submodule\..*\.path$)"}});
  for (const std::string& entry : records_of(paths.value_or(""), '\0')) {
    const std::size_t key_end = entry.find('\n');  // "submodule.NAME.path\nPATH"
    if (entry.substr(key_end + 1) != path) continue;
    const std::size_t name = entry.find('.') + 1;
    return parent.inner_path("modules/" + entry.substr(name, entry.rfind('.', key_end) - name));
  }
  return std::nullopt;
}

std::optional<tree_source> submodule_source(const tree_source& parent, const std::string& path,
                                            const std::string& hash) {
  tree_source source{{}, parent.working_tree / path, parent.tree / path};
  const auto has_commit = [&](const std::optional<fs::path>& git_directory) {
    source.git_directory = git_directory.value_or("");
    return git_directory && ask_git(source.call({"cat-file", "-e", hash}));
  };
  const bool found = (fs::exists(source.working_tree / ".git") &&
                      has_commit(git_directory_of(source.working_tree))) ||
                     has_commit(kept_submodule(parent, path));
  return found ? std::optional(source) : std::nullopt;
}

/// Those that a sparse checkout would have, and with LFS pointers where the user has pointers.
void write_files(const tree_source& source, const std::string& hash) {
  git_call writing = source.call({"-c", "index.sparse=false", "-c", "core.splitIndex=false", "-c",
                                  "core.fsmonitor=", "-c", "core.hooksPath=/dev/null"});
  writing.environment = {{"GIT_INDEX_FILE", source.tree / ".git/index"},
                         {"GIT_LFS_SKIP_SMUDGE", "1"}};
  const auto with = [&](std::initializer_list<std::string> arguments) {
    git_call extended = writing;
    extended.arguments.insert(extended.arguments.end(), arguments);
    return extended;
  };
  git(with({"read-tree", "-u", "--reset", "--no-recurse-submodules", hash}));

  // The user may have files outside the sparse patterns too, and the candidate gets those.
  git_call adding = with({"checkout-index", "--ignore-skip-worktree-bits", "-z", "--stdin"});
  for (const std::string& entry : records_of(git({source.tree, {"ls-files", "-z", "-t"}}), '\0')) {
    const std::string path = entry.substr(2);  // After a tag and a space.
    if (entry[0] == 'S' && is_present(source.working_tree / path)) adding.input += path + '\0';
  }
  if (!adding.input.empty()) git(adding);
  match_large_files(source.working_tree, source.tree, writing, hash);
}

// NOLINTNEXTLINE(misc-no-recursion): submodules nest.
void write_tree(const tree_source& source, const std::string& hash, std::vector<fs::path>& empty) {
  fs::create_directories(source.tree);
  borrow_repository(source, hash);
  write_files(source, hash);

  const std::string link = "160000 commit ";  // Then "HASH\tPATH".
  for (const std::string& entry :
       records_of(git(source.call({"ls-tree", "-r", "-d", "-z", hash})), '\0')) {
    if (entry.rfind(link, 0) != 0) continue;
    const std::string wanted = entry.substr(link.size(), hash.size());
    const std::string path = entry.substr(entry.find('\t') + 1);
    const fs::path users = source.working_tree / path;
    if (!fs::exists(source.tree / path)) continue;  // A sparse checkout leaves it out.
    if (fs::is_directory(users) && fs::is_empty(users)) {
      empty.push_back(source.tree / path);
    } else if (const auto inner = submodule_source(source, path, wanted)) {
      write_tree(*inner, wanted, empty);
    } else {
      git({source.tree, {"submodule", "update", "--init", "--recursive", "--", path}});
    }
  }
}

}  // namespace

std::vector<std::string> check_out(const fs::path& root, const std::string& hash,
                                   const fs::path& tree) {
  std::vector<fs::path> empty;
  write_tree({git_directory_of(root), root, tree}, hash, empty);
  std::vector<std::string> names;
  names.reserve(empty.size());
  for (const fs::path& each : empty) names.push_back(each.lexically_relative(tree));
  return names;
}

void imitate_repository(const fs::path& root, const fs::path& tree) {
  const auto head = ask_git({root, {"rev-parse", "--quiet", "--verify", "HEAD"}});
  if (!head) return;  // A nested repository with no commit yet.
  fs::create_directories(tree);
  fs::remove_all(tree / ".git");
  const tree_source source{git_directory_of(root), root, tree};
  borrow_repository(source, *head);
  git({tree, {"read-tree", *head}});
}

}  // namespace benchjudge::cli
