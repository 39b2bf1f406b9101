#pragma once

#include <elfutils/libdwfl.h>

#include <benchjudge/compare/detail/causes.hpp>

#include <map>
#include <string>
#include <vector>

namespace benchjudge::cli {

/// Finds the source of an address in a file's DWARF, which it reads one unit at a time.
class debug_info {
 public:
  explicit debug_info(Dwfl_Module* module);

  /// The functions that are inlined at an address, the innermost first, and then the one that holds
  /// them, which gets no name. Each has its place, and no owner yet. Empty where nothing is known.
  std::vector<detail::frame> frames_at(Dwarf_Addr address);

 private:
  /// By start: the end of a range of code, and its entry.
  using range_map = std::map<Dwarf_Addr, std::pair<Dwarf_Addr, Dwarf_Die>>;

  static void add_ranges(range_map& ranges, Dwarf_Die entry);
  static Dwarf_Die* entry_at(range_map& ranges, Dwarf_Addr address);
  void read_unit(Dwarf_Die unit);
  std::string name_of(Dwarf_Die function);

  Dwarf_Addr bias_ = 0;
  range_map units_;
  range_map functions_;
  /// Of each scope in the units that were read. A unit is its own.
  std::map<Dwarf_Off, Dwarf_Die> parents_;
};

}  // namespace benchjudge::cli
