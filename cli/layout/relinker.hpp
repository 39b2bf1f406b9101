#pragma once

#include <cstdint>
#include <vector>

#include "layout/elf_file.hpp"
#include "layout/recorded_link.hpp"
#include "process/launcher.hpp"

namespace benchjudge::cli {

/// Runs one recorded link again, from padded copies of its inputs.
class relinker {
 public:
  /// The copies go into `folder`. Libraries are looked for in those of the link's directories that
  /// lie in `tree`.
  relinker(recorded_link link, const fs::path& tree, fs::path folder, std::uint64_t seed);

  /// Sets the padding for a layout, and returns the command that links it into `output`. Within a
  /// block each object file takes the four offsets in an order of its own, so that a caller and its
  /// callee do not move in step.
  [[nodiscard]] launch prepare(std::size_t layout, const fs::path& output) const;

 private:
  struct padded_file {
    fs::path path;
    std::vector<padding_fields> objects;
  };

  /// Returns whether `input` is of a kind that takes padding.
  bool add_copy(const fs::path& input, const fs::path& copy);
  void add_libraries(const fs::path& directory, const fs::path& copies);

  recorded_link link_;
  fs::path folder_;
  std::uint64_t seed_;
  std::vector<std::string> arguments_;
  std::vector<padded_file> files_;
};

}  // namespace benchjudge::cli
