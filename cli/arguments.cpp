#include "arguments.hpp"

#include <benchjudge/core/error.hpp>
#include <benchjudge/version.hpp>

#include <CLI/CLI.hpp>

#include <algorithm>
#include <sstream>
#include <utility>

#include "commands.hpp"

namespace benchjudge::cli {
namespace {

std::string usage() {
  std::string text = "Did my change make it slower?\n\n";
  for (const command_entry& each : commands) text += each.usage;
  return text + R"(
A FILE may be a directory, or - for standard input. Give three runs a side or more.
Exit status: 0 the gate passed, 1 it failed, 2 no comparison could be made.
'benchjudge COMMAND --help' lists the options.
)";
}

const command_entry& command_named(const std::string& name) {
  std::string names;
  for (const command_entry& each : commands) {
    if (name == each.name) return each;
    const char* separator = &each == commands.end() - 1 ? " or " : ", ";
    names.append(names.empty() ? "" : separator).append(each.name);
  }
  throw error("'" + name + "' is not a command: use " + names);
}

void declare(CLI::App& app, const flag& declared) {
  const std::string name = "--" + std::string(declared.name);
  const std::string help(declared.help);
  CLI::Option* option = nullptr;
  if (declared.values == arity::none) {
    option = app.add_flag(name)->description(help);
  } else {
    option =
        app.add_option(name)->description(help)->option_text(std::string(declared.placeholder));
    option->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    if (declared.values == arity::list) option->expected(1, -1)->allow_extra_args();
  }
  option->group(std::string(declared.group));
}

/// Versions of CLI11 differ on what is inside quotes: "[x]" may become an array, a '#' a comment, a
/// backslash an escape. And 2.1 knows no arrays over several lines. So it gets each setting on one
/// line, with a number in place of each string.
class plain_toml {
 public:
  plain_toml(const std::string& text, const std::string& file) {
    std::istringstream lines(text);
    std::size_t number = 0;
    for (std::string line; std::getline(lines, line);) {
      ++number;
      if (!add_line(line)) throw error("a quote is not closed", file, number);
      plain_ += in_array_ ? ' ' : '\n';
    }
    if (in_array_) throw error("an array is not closed", file, number);
  }

  [[nodiscard]] const std::string& text() const noexcept { return plain_; }

  /// A key or a value as CLI11 gave it, with its strings put back.
  [[nodiscard]] std::string restored(const std::string& parsed) const {
    std::istringstream parts(parsed);
    std::string whole;
    bool is_number = false;
    for (std::string part; std::getline(parts, part, mark); is_number = !is_number) {
      whole += is_number ? strings_.at(std::stoul(part)) : part;
    }
    return whole;
  }

 private:
  static constexpr char mark = '\1';

  /// Drops the comment. Returns false if a quote stays open.
  bool add_line(const std::string& line) {
    for (std::size_t i = 0; i < line.size() && line[i] != '#'; ++i) {
      const char each = line[i];
      if (each != '"' && each != '\'') {
        if (each == '[' || each == ']') in_array_ = each == '[';
        if (each != mark) plain_ += each;
        continue;
      }
      plain_ += mark + std::to_string(strings_.size()) + mark;
      std::string& inside = strings_.emplace_back();
      for (++i; i < line.size() && line[i] != each; ++i) {
        if (each == '"' && line[i] == '\\' && (line[i + 1] == '"' || line[i + 1] == '\\')) ++i;
        inside += line[i];
      }
      if (i == line.size()) return false;
    }
    return true;
  }

  std::string plain_;
  std::vector<std::string> strings_;
  bool in_array_ = false;
};

std::size_t line_of_key(const std::string& text, const std::string& key) {
  std::istringstream lines(text);
  std::size_t number = 1;
  for (std::string line; std::getline(lines, line); ++number) {
    const std::size_t start = line.find_first_not_of(" \t[");
    if (start != std::string::npos && line.compare(start, key.size(), key) == 0) return number;
  }
  return 0;
}

}  // namespace

arguments parse_arguments(const std::vector<std::string>& words) {
  arguments given;
  if (words.empty()) throw error("no command was given\n\n" + usage());
  if (words[0] == "--help" || words[0] == "-h" || words[0] == "help") given.answer = usage();
  if (words[0] == "--version") given.answer = "benchjudge " BENCHJUDGE_VERSION "\n";
  if (given.answer) return given;
  const command_entry* entry = given.chosen = &command_named(words[0]);

  CLI::App app(entry->purpose, std::string("benchjudge ") + entry->name);
  app.allow_windows_style_options(false);  // A path may start with a slash.
  app.get_formatter()->column_width(36);
  if (entry->operand != nullptr) app.add_option(entry->operand, given.files)->option_text(" ");
  for (const flag& each : flags) {
    if ((each.commands & entry->id) != 0) declare(app, each);
  }
  try {
    app.parse(std::vector<std::string>(words.rbegin(), words.rend() - 1));
  } catch (const CLI::CallForHelp&) {
    given.answer = app.help();
  } catch (const CLI::ParseError& refused) {
    throw error(refused.what() + ("; see '" + app.get_name() + " --help'"));
  }
  for (const flag& each : flags) {
    if ((each.commands & entry->id) == 0) continue;
    const std::string name(each.name);
    for (const std::string& text : app.get_option("--" + name)->results()) {
      given.values[name].push_back({text, {}, 0});
    }
  }
  return given;
}

void add_config(arguments& given, const std::string& file, const std::string& text) {
  const plain_toml plain(text, file);
  std::istringstream stream(plain.text());
  std::vector<CLI::ConfigItem> items;
  try {
    items = CLI::ConfigTOML().from_config(stream);
  } catch (const std::exception& refused) {
    throw error(refused.what(), file);
  }
  for (CLI::ConfigItem& item : items) {
    if (!item.parents.empty()) {
      throw error(
          "settings stand at the top, not in a table such as '" + item.parents.front() + "'", file,
          line_of_key(text, item.parents.front()));
    }
    item.name = plain.restored(item.name);
    const std::size_t line = line_of_key(text, item.name);
    std::replace(item.name.begin(), item.name.end(), '_', '-');
    const auto* known = std::find_if(flags.begin(), flags.end(),
                                     [&](const flag& each) { return each.name == item.name; });
    if (known == flags.end()) throw error("'" + item.name + "' is not a setting", file, line);
    if (known->group == files_group) {
      throw error("'" + item.name + "' can only be given on the command line", file, line);
    }
    if (known->values == arity::one && item.inputs.size() > 1) {
      throw error("'" + item.name + "' takes one value: put it in quotes", file, line);
    }
    // One file serves all the commands, and each takes what applies to it.
    if ((known->commands & given.chosen->id) == 0) continue;
    std::vector<given_value>& values = given.values[item.name];
    const auto first_typed = std::find_if(
        values.begin(), values.end(), [](const given_value& each) { return each.file.empty(); });
    auto place = first_typed;
    for (std::string& input : item.inputs) {
      input = plain.restored(input);
      // An empty array, or one with a trailing comma, leaves an empty last value.
      if (input.empty() && known->values != arity::one) continue;
      place = values.insert(place, {std::move(input), file, line}) + 1;
    }
  }
}

}  // namespace benchjudge::cli
