#pragma once

#include <string>
#include <vector>

#include "files.hpp"
#include "layout/elf_file.hpp"

namespace benchjudge::cli {

struct padded_input {
  std::string bytes;
  /// Of each object file in it.
  std::vector<padding_fields> objects;
};

/// An archive in the GNU format, with padding added to each member. A thin one, whose members are
/// files beside it, becomes an ordinary one.
padded_input padded_archive(const fs::path& file);

}  // namespace benchjudge::cli
