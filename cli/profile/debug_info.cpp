#include "profile/debug_info.hpp"

#include <dwarf.h>

#include <algorithm>
#include <optional>

#include "profile/function_names.hpp"

namespace benchjudge::cli {
namespace {

std::vector<Dwarf_Die> children_of(Dwarf_Die parent) {
  std::vector<Dwarf_Die> children;
  Dwarf_Die each;
  for (int end = dwarf_child(&parent, &each); end == 0; end = dwarf_siblingof(&each, &each))
    children.push_back(each);
  return children;
}

bool is_class(int tag) {
  return tag == DW_TAG_class_type || tag == DW_TAG_structure_type || tag == DW_TAG_union_type;
}

Dwarf_Word number_in(Dwarf_Die entry, unsigned name) {
  Dwarf_Attribute attribute;
  Dwarf_Word number = 0;
  dwarf_formudata(dwarf_attr(&entry, name, &attribute), &number);
  return number;
}

/// The entry that declares a function, which is the one that stands in its class or namespace.
Dwarf_Die declaration_of(Dwarf_Die function) {
  for (const unsigned link : {DW_AT_abstract_origin, DW_AT_specification}) {
    Dwarf_Attribute attribute;
    dwarf_formref_die(dwarf_attr(&function, link, &attribute), &function);
  }
  return function;
}

/// The calls that are inlined into a function at an address, the innermost first.
std::vector<Dwarf_Die> inlined_calls(Dwarf_Die scope, Dwarf_Addr address) {
  std::vector<Dwarf_Die> calls;
  for (;;) {
    std::vector<Dwarf_Die> children = children_of(scope);
    const auto inner = std::find_if(children.begin(), children.end(), [&](Dwarf_Die& each) {
      return dwarf_haspc(&each, address) > 0;
    });
    if (inner == children.end()) return calls;
    scope = *inner;
    if (dwarf_tag(&scope) == DW_TAG_inlined_subroutine) calls.insert(calls.begin(), scope);
  }
}

std::string text_or_empty(const char* text) { return text != nullptr ? text : ""; }

}  // namespace

// Clang writes no table of the units' addresses, so they are taken from the units.
debug_info::debug_info(Dwfl_Module* module) {
  for (Dwarf_Die* unit = nullptr; (unit = dwfl_module_nextcu(module, unit, &bias_)) != nullptr;)
    add_ranges(units_, *unit);
}

void debug_info::add_ranges(range_map& ranges, Dwarf_Die entry) {
  Dwarf_Addr base = 0;
  Dwarf_Addr start = 0;
  Dwarf_Addr end = 0;
  for (std::ptrdiff_t next = 0; (next = dwarf_ranges(&entry, next, &base, &start, &end)) > 0;) {
    // Code that the linker dropped is left at zero.
    if (start > 1) ranges.try_emplace(start, end, entry);
  }
}

Dwarf_Die* debug_info::entry_at(range_map& ranges, Dwarf_Addr address) {
  auto found = ranges.upper_bound(address);
  if (found == ranges.begin() || address >= (--found)->second.first) return nullptr;
  return &found->second.second;
}

void debug_info::read_unit(Dwarf_Die unit) {
  if (!parents_.try_emplace(dwarf_dieoffset(&unit), unit).second) return;
  for (std::vector<Dwarf_Die> scopes{unit}; !scopes.empty();) {
    const Dwarf_Die parent = scopes.back();
    scopes.pop_back();
    for (Dwarf_Die& each : children_of(parent)) {
      const int tag = dwarf_tag(&each);
      if (tag == DW_TAG_subprogram) add_ranges(functions_, each);
      if (tag == DW_TAG_subprogram || tag == DW_TAG_namespace || tag == DW_TAG_lexical_block ||
          is_class(tag)) {
        parents_.try_emplace(dwarf_dieoffset(&each), parent);
        scopes.push_back(each);
      }
    }
  }
}

/// One that other files cannot call has no mangled name, and is named by its scopes.
std::string debug_info::name_of(Dwarf_Die function) {
  Dwarf_Attribute attribute;
  if (const char* const mangled =
          dwarf_formstring(dwarf_attr_integrate(&function, DW_AT_linkage_name, &attribute))) {
    return readable_name(mangled);
  }
  std::string name = text_or_empty(dwarf_diename(&function));
  for (Dwarf_Die scope = declaration_of(function);;) {
    const auto parent = parents_.find(dwarf_dieoffset(&scope));
    if (parent == parents_.end()) break;
    scope = declaration_of(parent->second);
    if (dwarf_tag(&scope) == DW_TAG_compile_unit) break;
    const char* const own = dwarf_diename(&scope);
    if (own != nullptr || is_class(dwarf_tag(&scope)))
      name.insert(0, std::string(own != nullptr ? own : "{lambda}") + "::");
  }
  return readable_name(name);
}

std::vector<detail::frame> debug_info::frames_at(Dwarf_Addr address) {
  address -= bias_;
  Dwarf_Die* const holder = entry_at(units_, address);
  if (holder == nullptr) return {};
  read_unit(*holder);
  Dwarf_Die* const function = entry_at(functions_, address);
  Dwarf_Die unit;
  if (function == nullptr || dwarf_diecu(function, &unit, nullptr, nullptr) == nullptr) return {};
  Dwarf_Line* const source = dwarf_getsrc_die(&unit, address);
  int line = 0;
  dwarf_lineno(source, &line);
  std::vector<detail::frame> frames(1);
  frames[0].file = text_or_empty(dwarf_linesrc(source, nullptr, nullptr));
  frames[0].line = static_cast<std::size_t>(line);
  Dwarf_Files* files = nullptr;
  dwarf_getsrcfiles(&unit, &files, nullptr);
  for (const Dwarf_Die& call : inlined_calls(*function, address)) {
    frames.back().function = name_of(call);
    frames.back().is_inlined = true;
    detail::frame& caller = frames.emplace_back();
    caller.file =
        text_or_empty(dwarf_filesrc(files, number_in(call, DW_AT_call_file), nullptr, nullptr));
    caller.line = number_in(call, DW_AT_call_line);
  }
  return frames;
}

}  // namespace benchjudge::cli
