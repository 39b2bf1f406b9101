#pragma once

#include <unistd.h>

#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include "files.hpp"

// Takes commands and their output apart.
namespace benchjudge::cli {

/// The parts of a text, where each ends in `separator` or with the text.
inline std::vector<std::string> records_of(const std::string& output, char separator) {
  std::vector<std::string> records;
  std::istringstream stream(output);
  for (std::string record; std::getline(stream, record, separator);) records.push_back(record);
  return records;
}

/// As the shell would split it, but for expansions.
inline std::vector<std::string> words_of(const std::string& command,
                                         std::string_view separators = " \t\n;&|<>()") {
  std::vector<std::string> words(1);
  char quote = 0;
  for (std::size_t at = 0; at < command.size(); ++at) {
    const char each = command[at];
    if (each == '\\' && quote != '\'' && at + 1 < command.size()) {
      words.back() += command[++at];
    } else if (quote == 0 ? each == '\'' || each == '"' : each == quote) {
      quote = quote == 0 ? each : '\0';
    } else if (quote == 0 && separators.find(each) != std::string_view::npos) {
      words.emplace_back();
    } else {
      words.back() += each;
    }
  }
  return words;
}

/// Where a command that starts in `directory` has gone, by its `cd`s.
inline fs::path last_directory_of(const std::string& command, fs::path directory) {
  const std::vector<std::string> words = words_of(command);
  for (std::size_t i = 1; i < words.size(); ++i) {
    if (words[i - 1] == "cd") directory /= words[i];
  }
  return directory;
}

/// The executable files that a command names by a path.
inline std::vector<fs::path> executables_of(const std::string& command, fs::path directory) {
  std::vector<fs::path> found;
  const std::vector<std::string> words = words_of(command);
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (i > 0 && words[i - 1] == "cd") directory /= words[i];
    const fs::path path = (directory / words[i]).lexically_normal();
    std::error_code ignored;
    if (words[i].find('/') != std::string::npos && fs::is_regular_file(path, ignored) &&
        access(path.c_str(), R_OK | X_OK) == 0) {
      found.push_back(path);
    }
  }
  return found;
}

}  // namespace benchjudge::cli
