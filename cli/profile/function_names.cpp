#include "profile/function_names.hpp"

#include <cxxabi.h>

#include <benchjudge/io/detail/text/text.hpp>

#include <algorithm>
#include <cstdlib>
#include <initializer_list>
#include <memory>

#include "tuning.hpp"

namespace benchjudge::cli {
namespace {

void replace_each(std::string& text, std::string_view part, std::string_view by) {
  for (std::size_t at = 0; (at = text.find(part, at)) != std::string::npos; at += by.size())
    text.replace(at, part.size(), by);
}

/// Whether the sign at that place is an operator's name, and so no bracket.
bool names_operator(std::string_view name, std::size_t at) {
  return detail::has_suffix(name.substr(0, name.find_last_not_of("<>=-", at) + 1), "operator");
}

/// A template's name starts with its return type.
std::string without_return_type(const std::string& name) {
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t at = 0; at < name.size(); ++at) {
    if (depth == 0 && (name[at] == '(' || name.compare(at, 8, "operator") == 0)) break;
    if (name[at] == '<') ++depth;
    if (name[at] == '>') --depth;
    if (depth == 0 && name[at] == ' ') start = at + 1;
  }
  return name.substr(start);
}

/// Puts "..." for all that stands between `open` and `close`.
std::string elided(std::string_view name, char open, char close) {
  std::string kept;
  int depth = 0;
  for (std::size_t at = 0; at < name.size(); ++at) {
    const bool is_bracket = open != '<' || !names_operator(name, at);
    if (name[at] == close && is_bracket && depth > 0) --depth;
    if (depth == 0) kept += name[at];
    if (name[at] == open && is_bracket && depth++ == 0 && name.substr(at + 1, 1) != ")")
      kept += "...";
  }
  return kept;
}

bool starts_with_any(std::string_view name, std::initializer_list<std::string_view> starts) {
  return std::any_of(starts.begin(), starts.end(),
                     [&](std::string_view each) { return detail::has_prefix(name, each); });
}

}  // namespace

std::string_view base_symbol(std::string_view symbol) {
  symbol = symbol.substr(0, symbol.find('@'));
  for (const char* const suffix : {".cold", ".part.", ".isra.", ".constprop.", ".lto_priv.",
                                   ".llvm.", ".localalias", ".specialized.", ".__uniq."}) {
    symbol = symbol.substr(0, symbol.find(suffix));
  }
  return symbol;
}

std::string readable_name(std::string_view symbol) {
  std::string name(base_symbol(symbol));
  if (detail::has_prefix(name, "_Z")) {
    const std::unique_ptr<char, decltype(&std::free)> plain(
        abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr), std::free);
    if (plain) name = plain.get();
  }
  for (const char* const noise : {"(anonymous namespace)::", "[abi:cxx11]", "__cxx11::", "__1::"})
    replace_each(name, noise, "");
  replace_each(name, "basic_string<char, std::char_traits<char>, std::allocator<char> >", "string");
  replace_each(name, "basic_string_view<char, std::char_traits<char> >", "string_view");
  name = without_return_type(name);
  if (name.size() > tuning::longest_function_name) name = elided(name, '<', '>');
  if (name.size() > tuning::longest_function_name) name = elided(name, '(', ')');
  return name;
}

detail::frame_owner owner_by_name(std::string_view name) {
  if (starts_with_any(
          name, {"benchmark::", "Catch::", "benchjudge::", "ankerl::nanobench::", "testing."}))
    return detail::frame_owner::harness;
  // C reserves names that start with an underscore. The list is for a program linked statically.
  const bool is_system = starts_with_any(name, {"std::", "_", "operator new", "operator delete",
                                                "runtime.", "runtime/"}) ||
                         detail::is_one_of(name, "malloc calloc realloc free");
  return is_system ? detail::frame_owner::system : detail::frame_owner::user;
}

}  // namespace benchjudge::cli
