#include "profile/code_file.hpp"

#include <benchjudge/io/detail/text/text.hpp>

#include <algorithm>
#include <cstdlib>
#include <iterator>

#include "profile/function_names.hpp"
#include "profile/instructions.hpp"

namespace benchjudge::cli {

code_file::code_file(const std::string& path, bool is_users) {
  // Or libdw would ask a server for debug information.
  unsetenv("DEBUGINFOD_URLS");
  static const Dwfl_Callbacks searching{nullptr, dwfl_standard_find_debuginfo, nullptr, nullptr};
  static const Dwfl_Callbacks plain{nullptr, no_debug_file, nullptr, nullptr};
  session_.reset(dwfl_begin(is_users ? &searching : &plain));
  module_ = dwfl_report_elf(session_.get(), path.c_str(), path.c_str(), -1, 0, true);
  dwfl_report_end(session_.get(), nullptr, nullptr);
  Dwarf_Addr bias = 0;
  elf_ = dwfl_module_getelf(module_, &bias);
  if (gelf_getehdr(elf_, &header_) == nullptr) return;
  read_sections();
  for (int i = 0, count = dwfl_module_getsymtab(module_); i < count; ++i) {
    GElf_Sym entry;
    GElf_Addr address = 0;
    const char* const name =
        dwfl_module_getsym_info(module_, i, &entry, &address, nullptr, nullptr, nullptr);
    if (name == nullptr || GELF_ST_TYPE(entry.st_info) != STT_FUNC || entry.st_size == 0) continue;
    has_symbols_ = has_symbols_ || GELF_ST_BIND(entry.st_info) == STB_LOCAL;
    // Of several names for one address, the same must win in every build.
    const function found{entry.st_size, base_symbol(name)};
    function& kept = functions_.try_emplace(address, found).first->second;
    if (std::pair(found.symbol.size(), found.symbol) < std::pair(kept.symbol.size(), kept.symbol))
      kept = found;
  }
  for (const auto& [start, each] : functions_) starts_[{each.symbol, each.size}].insert(start);
}

void code_file::read_sections() {
  for (Elf_Scn* each = nullptr; (each = elf_nextscn(elf_, each)) != nullptr;) {
    GElf_Shdr header;
    if (gelf_getshdr(each, &header) == nullptr) continue;
    has_symbols_ = has_symbols_ || header.sh_type == SHT_SYMTAB;
    if (header.sh_type == SHT_RELA) read_imports(each, header);
    if (header.sh_type != SHT_PROGBITS || (header.sh_flags & SHF_EXECINSTR) == 0) continue;
    if (const Elf_Data* const data = elf_rawdata(each, nullptr))
      code_[header.sh_addr] = {static_cast<const char*>(data->d_buf), data->d_size};
  }
}

void code_file::read_imports(Elf_Scn* section, const GElf_Shdr& header) {
  Elf_Scn* const table = elf_getscn(elf_, header.sh_link);
  GElf_Shdr table_header;
  if (gelf_getshdr(table, &table_header) == nullptr) return;
  Elf_Data* const relocations = elf_getdata(section, nullptr);
  Elf_Data* const symbols = elf_getdata(table, nullptr);
  GElf_Rela each;
  for (int i = 0; gelf_getrela(relocations, i, &each) != nullptr; ++i) {
    GElf_Sym symbol;
    const auto index = static_cast<int>(GELF_R_SYM(each.r_info));
    if (index == 0 || gelf_getsym(symbols, index, &symbol) == nullptr) continue;
    if (const char* const name = elf_strptr(elf_, table_header.sh_link, symbol.st_name))
      imports_[each.r_offset] = name;
  }
}

std::string_view code_file::symbol_at(std::uint64_t address) const {
  auto found = functions_.upper_bound(address);
  if (found == functions_.begin()) return {};
  --found;
  return address - found->first < found->second.size ? found->second.symbol : std::string_view();
}

std::uint64_t code_file::address_in(const code_file& other, std::uint64_t address) const {
  if (symbol_at(address).empty()) return 0;
  const auto& [start, holder] = *std::prev(functions_.upper_bound(address));
  const std::set<std::uint64_t>& here = starts_.at({holder.symbol, holder.size});
  const auto there = other.starts_.find({holder.symbol, holder.size});
  if (there == other.starts_.end() || there->second.size() != here.size()) return 0;
  return *std::next(there->second.begin(), std::distance(here.begin(), here.find(start))) +
         address - start;
}

std::string_view code_file::bytes_at(std::uint64_t address) const {
  auto found = code_.upper_bound(address);
  if (found == code_.begin()) return {};
  --found;
  return found->second.substr(
      std::min<std::uint64_t>(address - found->first, found->second.size()));
}

/// Every linker's stub for x86-64 has an indirect jump within its 16 bytes.
std::string_view code_file::import_behind(std::uint64_t stub) const {
  const std::string_view bytes = bytes_at(stub).substr(0, 16);
  const std::size_t jump = bytes.find("\xFF\x25");
  if (jump == std::string_view::npos || !symbol_at(stub).empty()) return {};
  const auto found = imports_.find(x86_64_target(bytes.substr(jump + 2), stub + jump + 6));
  return found == imports_.end() ? std::string_view() : found->second;
}

std::string_view code_file::import_called_at(std::uint64_t address) const {
  const std::string_view call = bytes_at(address - 5).substr(0, 6);
  if (header_.e_machine != EM_X86_64 || call.size() < 6) return {};
  const std::uint64_t target = x86_64_target(call.substr(2), address + 1);
  if (call[1] == '\xE8') return import_behind(target);
  const auto found = imports_.find(target);
  return detail::has_prefix(call, "\xFF\x15") && found != imports_.end() ? found->second
                                                                         : std::string_view();
}

std::vector<detail::frame> code_file::source_at(std::uint64_t address) {
  return (source_ ? *source_ : source_.emplace(module_)).frames_at(address);
}

std::set<std::string> code_file::instructions_of(std::string_view symbol) const {
  placed_code code;
  code.callee_at = [&](std::uint64_t target) {
    return std::string(symbol_at(target)).append(import_behind(target));
  };
  Dwarf_Addr lowest = 0;
  Dwarf_Addr highest = 0;
  dwfl_module_info(module_, nullptr, &lowest, &highest, nullptr, nullptr, nullptr, nullptr);
  code.is_address = [&](std::uint64_t number) {
    return header_.e_type == ET_EXEC && number >= lowest && number <= highest;
  };
  std::set<std::string> parts;
  for (const auto& [address, each] : functions_) {
    if (each.symbol != symbol) continue;
    code.bytes = bytes_at(address).substr(0, each.size);
    code.start = address;
    parts.insert(header_.e_machine == EM_X86_64 ? x86_64_without_addresses(code)
                                                : aarch64_without_addresses(code));
  }
  return parts;
}

}  // namespace benchjudge::cli
