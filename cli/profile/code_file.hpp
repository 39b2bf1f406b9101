#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "profile/debug_info.hpp"
#include "profile/unwinder.hpp"

namespace benchjudge::cli {

/// A program or a shared library: its functions, their instructions and their source.
class code_file {
 public:
  /// A file that cannot be read has no functions. Separate debug information is looked for only
  /// if it `is_users`, since the system's takes long to read.
  code_file(const std::string& path, bool is_users);

  /// Whether it names all its functions, and not only those that it exports.
  [[nodiscard]] bool has_symbols() const { return has_symbols_; }
  /// Empty where it has none.
  [[nodiscard]] std::string_view symbol_at(std::uint64_t address) const;
  /// What a call that ends with this address asks another file for; empty if it asks none.
  [[nodiscard]] std::string_view import_called_at(std::uint64_t address) const;
  /// As `debug_info::frames_at`.
  std::vector<detail::frame> source_at(std::uint64_t address);
  /// Where that address lies in another link of the same code; 0 if it is not there.
  [[nodiscard]] std::uint64_t address_in(const code_file& other, std::uint64_t address) const;
  /// The instructions of each copy and part of a function, addresses aside.
  [[nodiscard]] std::set<std::string> instructions_of(std::string_view symbol) const;

 private:
  struct function {
    std::uint64_t size;
    std::string_view symbol;
  };

  void read_sections();
  void read_imports(Elf_Scn* section, const GElf_Shdr& header);
  /// Up to the end of its section.
  [[nodiscard]] std::string_view bytes_at(std::uint64_t address) const;
  [[nodiscard]] std::string_view import_behind(std::uint64_t stub) const;

  dwfl_session session_{nullptr, dwfl_end};
  Dwfl_Module* module_ = nullptr;
  Elf* elf_ = nullptr;
  GElf_Ehdr header_{};
  bool has_symbols_ = false;
  /// These three go by address.
  std::map<std::uint64_t, function> functions_;
  std::map<std::uint64_t, std::string_view> code_;
  std::map<std::uint64_t, std::string_view> imports_;
  /// In order. Static functions can share a name and a size.
  std::map<std::pair<std::string_view, std::uint64_t>, std::set<std::uint64_t>> starts_;
  std::optional<debug_info> source_;
};

}  // namespace benchjudge::cli
