#include "arguments.hpp"

#include <benchjudge/core/error.hpp>
#include <benchjudge/version.hpp>

#include <CLI/CLI.hpp>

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

}  // namespace

arguments parse_arguments(const std::vector<std::string>& words) {
  arguments given;
  if (words.empty()) throw error("no command was given\n\n" + usage());
  if (words[0] == "--help" || words[0] == "-h") given.answer = usage();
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

}  // namespace benchjudge::cli
