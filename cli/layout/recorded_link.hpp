#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "files.hpp"

// Sees a build's links with no change to its files or flags. GCC and Clang look for the linker in
// COMPILER_PATH first, where they find this program under the linker's names. It runs the real
// linker, and keeps what is needed to run that again.
namespace benchjudge::cli {

struct recorded_link {
  fs::path directory;
  /// The linker comes first. Inputs that the build might delete are named by their copies.
  std::vector<std::string> arguments;
  std::map<std::string, std::string> environment;
};

/// Adds the variables with which a build records its links in `records`, a new directory.
void record_links(std::map<std::string, std::string>& environment, const fs::path& tree,
                  const fs::path& records);

/// The link that made the program or library with that `loaded_digest`.
std::optional<recorded_link> find_link(const fs::path& records, const std::string& digest);

/// Whether this program was started under one of the linker's names.
bool is_called_as_linker(const fs::path& name);
int linker_main(const std::vector<std::string>& arguments);

}  // namespace benchjudge::cli
