#include "build/redirection.hpp"

#include <benchjudge/report/detail/quoting.hpp>

#include <cstdlib>
#include <utility>

#include "process/launcher.hpp"
#include "process/shell_words.hpp"

namespace benchjudge::cli {
namespace {

constexpr const char* path_delimiters = " \t\n'\":;,=&|<>()";

/// The quote that is open at the end of a piece of a shell command, if any.
std::string open_quote(std::string_view start) {
  char quote = 0;
  for (std::size_t at = 0; at < start.size(); ++at) {
    const char each = start[at];
    if (each == '\\' && quote != '\'') {
      ++at;
    } else if (quote == 0 ? each == '\'' || each == '"' : each == quote) {
      quote = quote == 0 ? each : '\0';
    }
  }
  return quote == 0 ? std::string() : std::string(1, quote);
}

/// What a build may make for `command`: the paths in the checkout that it names, but for those that
/// are plainly the user's data.
std::vector<fs::path> products_for(const std::string& command, const fs::path& checkout) {
  std::vector<fs::path> products;
  const std::vector<std::string> words = words_of(command);
  for (std::size_t i = 0; i < words.size(); ++i) {
    const fs::path users = checkout / words[i];
    const std::optional<fs::path> named = path_under(checkout, users);
    if (!named || *named == ".") continue;
    const bool is_entered = i > 0 && words[i - 1] == "cd";
    if (is_entered || !is_present(users) || is_elf(users) || is_script(users)) {
      products.push_back(*named);
    }
  }
  return products;
}

}  // namespace

redirection::redirection(const fs::path& checkout, fs::path tree) : tree_(std::move(tree)) {
  for (const char* variable : {"CARGO_TARGET_DIR", "CARGO_BUILD_TARGET_DIR"}) {
    const char* const target = std::getenv(variable);
    if (target != nullptr && *target == '/') places_.push_back({target, tree_ / "target", true});
  }
  places_.push_back({checkout, tree_});
  // The user's shell may know the checkout by a path through a link.
  const char* const shown = std::getenv("PWD");
  for (fs::path above = shown != nullptr ? shown : ""; above.has_relative_path();
       above = above.parent_path()) {
    std::error_code ignored;
    if (above != checkout && fs::equivalent(above, checkout, ignored)) {
      places_.push_back({above, tree_});
    }
  }
}

std::string redirection::in_text(std::string text, bool is_shell, const std::string& later) const {
  for (const place& each : places_) {
    const std::vector<fs::path> products = products_for(later, each.users);
    for (std::size_t at = 0; (at = text.find(each.users, at)) != std::string::npos; ++at) {
      const std::size_t start = text.find_last_of(path_delimiters, at) + 1;
      const std::size_t end = at + each.users.size();
      const std::string rest = text.substr(end, text.find_first_of(path_delimiters, end) - end);
      // It may follow a flag, as in -I/path, but must be no part of another path.
      if (text.find('/', start) < at || (!rest.empty() && rest[0] != '/')) continue;
      const fs::path ours = fs::path(each.ours.string() + rest).lexically_normal();
      const auto is_product = [&](const fs::path& product) {
        return path_under(ours, tree_ / product) || path_under(tree_ / product, ours);
      };
      const bool is_ours = path_under(tree_, ours) && is_present(ours);
      if (!each.holds_only_products && !is_ours &&
          std::none_of(products.begin(), products.end(), is_product)) {
        continue;
      }
      const std::string quote = open_quote(text.substr(0, at));
      const std::string path = each.ours.string();
      const std::string written =
          is_shell ? fmt::format("{0}{1}{0}", quote, detail::shell_quoted(path)) : path;
      text.replace(at, each.users.size(), written);
      at += written.size() - 1;
    }
  }
  return text;
}

std::string redirection::in_command(const std::string& command, const std::string& later) const {
  return in_text(command, true, later);
}

std::map<std::string, std::string> redirection::in_environment() const {
  std::map<std::string, std::string> turned;
  for (const auto& [name, text] : own_environment()) {
    // Where the checkout is the home directory, the tools' own settings are still found there.
    if (name == "HOME") continue;
    if (std::string ours = in_text(text, false, {}); ours != text) turned[name] = std::move(ours);
  }
  return turned;
}

}  // namespace benchjudge::cli
