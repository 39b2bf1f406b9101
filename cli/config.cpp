#include <benchjudge/core/error.hpp>
#include <benchjudge/io/detail/syntax/json_writer.hpp>

// toml++ asserts on some malformed keys, such as "[=]", just before it would report them. With
// NDEBUG it turns its assertions into assumptions, so both kinds are switched off.
#undef NDEBUG
#define TOML_ASSERT(condition) static_assert(true)
#define TOML_ENABLE_FORMATTERS 0  // Nothing writes TOML, and the formatters are slow to compile.
#include <toml++/toml.h>

#include <algorithm>
#include <string>
#include <vector>

#include "arguments.hpp"
#include "commands.hpp"

namespace benchjudge::cli {
namespace {

toml::table parse_toml(const std::string& file, const std::string& text) {
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& refused) {
    throw error("not valid TOML: " + std::string(refused.description()) +
                    " (text needs quotes, and single ones if it holds a backslash)",
                file, refused.source().begin.line);
  }
}

/// The value as it would be typed after its flag.
given_value value_of(const toml::node& node, const std::string& file) {
  given_value given{{}, file, node.source().begin.line};
  if (node.is_string()) {
    given.text = node.as_string()->get();
  } else if (node.is_boolean()) {
    given.text = node.as_boolean()->get() ? "true" : "false";
  } else if (node.is_integer()) {
    given.text = std::to_string(node.as_integer()->get());
  } else if (node.is_floating_point()) {
    detail::append_number(given.text, node.as_floating_point()->get());
  } else {
    throw error("expected text in quotes, a number, true or false", file, given.line);
  }
  return given;
}

}  // namespace

void add_config(arguments& given, const std::string& file, const std::string& text) {
  for (const auto& [key, node] : parse_toml(file, text)) {
    const std::string name(key.str());
    const std::size_t line = key.source().begin.line;
    if (node.is_table()) {
      throw error("settings stand at the top, not in a table such as '" + name + "'", file, line);
    }
    const auto* known = std::find_if(flags.begin(), flags.end(),
                                     [&](const flag& each) { return each.name == name; });
    if (known == flags.end()) {
      throw error("'" + name + "' is not a setting: name it as its flag is named", file, line);
    }
    if (known->group == files_group) {
      throw error("'" + name + "' can only be given on the command line", file, line);
    }
    std::vector<given_value> values;
    if (const toml::array* list = node.as_array()) {
      for (const toml::node& each : *list) values.push_back(value_of(each, file));
    } else {
      values.push_back(value_of(node, file));
    }
    if (known->values <= arity::one && values.size() > 1) {
      throw error("'" + name + "' takes one value", file, line);
    }
    // One file serves all the commands, and each takes what applies to it.
    if ((known->commands & given.chosen->id) == 0) continue;
    std::vector<given_value>& typed = given.values[name];
    typed.insert(typed.begin(), values.begin(), values.end());
  }
}

}  // namespace benchjudge::cli
