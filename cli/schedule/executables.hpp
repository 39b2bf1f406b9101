#pragma once

#include <unistd.h>

#include <benchjudge/core/note.hpp>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "sides.hpp"

// Finds a forgotten rebuild.
namespace benchjudge::cli {

/// As the shell would split it, but for expansions.
inline std::vector<std::string> words_of(const std::string& command) {
  std::vector<std::string> words(1);
  char quote = 0;
  for (std::size_t at = 0; at < command.size(); ++at) {
    const char each = command[at];
    if (each == '\\' && quote != '\'' && at + 1 < command.size()) {
      words.back() += command[++at];
    } else if (quote == 0 ? each == '\'' || each == '"' : each == quote) {
      quote = quote == 0 ? each : '\0';
    } else if (quote == 0 &&
               std::string_view(" \t\n;&|<>()").find(each) != std::string_view::npos) {
      words.emplace_back();
    } else {
      words.back() += each;
    }
  }
  return words;
}

/// The executable files that a command names by a path.
inline std::vector<std::filesystem::path> executables_of(const side_command& side) {
  std::vector<std::filesystem::path> found;
  std::filesystem::path directory = side.directory;
  const std::vector<std::string> words = words_of(side.command);
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (i > 0 && words[i - 1] == "cd") directory /= words[i];
    const std::filesystem::path path = (directory / words[i]).lexically_normal();
    std::error_code ignored;
    if (words[i].find('/') != std::string::npos &&
        std::filesystem::is_regular_file(path, ignored) && access(path.c_str(), X_OK) == 0) {
      found.push_back(path);
    }
  }
  return found;
}

inline bool have_same_bytes(const std::filesystem::path& first,
                            const std::filesystem::path& second) {
  std::ifstream one(first, std::ios::binary);
  std::ifstream other(second, std::ios::binary);
  using bytes = std::istreambuf_iterator<char>;
  return one && other && std::equal(bytes(one), bytes(), bytes(other), bytes());
}

inline bool is_script(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  return file.get() == '#' && file.get() == '!';
}

/// An `identical_executables` note, if the two commands run the same bytes from different files.
/// One file on both sides is an interpreter, or meant; and each of two trees has its scripts.
inline std::optional<note> identical_executables_note(const both<side_command>& sides) {
  const both<std::vector<std::filesystem::path>> files{executables_of(sides[0]),
                                                       executables_of(sides[1])};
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
