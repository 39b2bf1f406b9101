#pragma once

#include <map>
#include <string>
#include <vector>

#include "files.hpp"

namespace benchjudge::cli {

/// Turns absolute paths into the user's checkout, such as "$PWD/bench", to one side's tree. They
/// would otherwise be the same files for both sides.
class redirection {
 public:
  redirection(const fs::path& checkout, fs::path tree);

  /// A shell command. A path is turned if the tree has it, or if `later` is a command that names
  /// it or something in it: then a build is about to make it. Others name the user's own data.
  [[nodiscard]] std::string in_command(const std::string& command,
                                       const std::string& later = {}) const;
  /// Those of our variables that need it, with their new values.
  [[nodiscard]] std::map<std::string, std::string> in_environment() const;

 private:
  struct place {
    std::string users;
    fs::path ours;
    bool holds_only_products = false;
  };

  [[nodiscard]] std::string in_text(std::string text, bool is_shell,
                                    const std::string& later) const;

  fs::path tree_;
  std::vector<place> places_;
};

}  // namespace benchjudge::cli
