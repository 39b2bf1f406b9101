#pragma once

#include <benchjudge/core/note.hpp>

#include <optional>
#include <vector>

#include "process/shell_words.hpp"
#include "sides.hpp"

// Compares the programs that the two commands name.
namespace benchjudge::cli {

/// Whether the two commands name native programs that differ.
inline bool names_other_programs(const both<side_command>& sides) {
  const std::vector<fs::path> before = executables_of(sides[0].command, sides[0].directory);
  const std::vector<fs::path> after = executables_of(sides[1].command, sides[1].directory);
  for (std::size_t i = 0; i < std::min(before.size(), after.size()); ++i) {
    if (is_elf(after[i]) && !have_same_bytes(before[i], after[i])) return true;
  }
  return false;
}

/// An `identical_executables` note, if the two commands run the same bytes from different files.
/// One file on both sides is an interpreter, or meant; and each of two trees has its scripts.
inline std::optional<note> identical_executables_note(const both<side_command>& sides) {
  const both<std::vector<std::filesystem::path>> files{
      executables_of(sides[0].command, sides[0].directory),
      executables_of(sides[1].command, sides[1].directory)};
  if (files[0].size() != files[1].size()) return std::nullopt;
  const bool are_trees = sides[0].directory != sides[1].directory;
  const bool typed_alike = !are_trees && sides[0].command == sides[1].command;
  std::optional<note> found;
  for (std::size_t i = 0; i < files[0].size(); ++i) {
    std::error_code ignored;
    const bool is_one_file = std::filesystem::equivalent(files[0][i], files[1][i], ignored);
    if (is_one_file && !typed_alike) continue;
    if (!is_one_file && !have_same_bytes(files[0][i], files[1][i])) return std::nullopt;
    if (are_trees && is_script(files[0][i])) continue;
    const auto shown = [&](std::size_t side) {
      return are_trees ? files[side][i].lexically_relative(sides[side].directory) : files[side][i];
    };
    found = detail::text_note(note_code::identical_executables, shown(0), shown(1));
  }
  return found;
}

}  // namespace benchjudge::cli
