#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "flags.hpp"

// The command line and the config file as text, before any value is understood.
namespace benchjudge::cli {

struct given_value {
  std::string text;
  /// Where a config file gave it; empty for the command line.
  std::string file;
  std::size_t line = 0;
};

struct command_entry;

struct arguments {
  const command_entry* chosen = nullptr;
  std::vector<std::string> files;
  /// By the flag's name: the config file's values, then the command line's, so the last one wins.
  std::map<std::string, std::vector<given_value>> values;
  /// The help or the version, when that is all that was asked for.
  std::optional<std::string> answer;
};

/// Bad usage throws `error`.
arguments parse_arguments(const std::vector<std::string>& words);

/// Puts the settings of a config file, whose content is `text`, before those already given.
void add_config(arguments& given, const std::string& file, const std::string& text);

}  // namespace benchjudge::cli
