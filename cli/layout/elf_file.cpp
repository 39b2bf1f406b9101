#include "layout/elf_file.hpp"

#include <fmt/format.h>

#include <array>
#include <cstring>
#include <functional>

namespace benchjudge::cli {
namespace {

// As the System V ABI lays them out. Not every system has <elf.h>.
struct elf_header {
  std::array<char, 16> identity;
  std::uint16_t type, machine;
  std::uint32_t version;
  std::uint64_t entry, segments_at, sections_at;
  std::uint32_t flags;
  std::uint16_t size, segment_size, segments, section_size, sections, names_section;
};

struct elf_section {
  std::uint32_t name, type;
  std::uint64_t flags, address, at, size;
  std::uint32_t link, info;
  std::uint64_t alignment, entry_size;
};

constexpr std::uint16_t relocatable_file = 1;
constexpr std::size_t system_byte = 7;
constexpr char gnu_system = 3;
constexpr std::uint32_t program_section = 1;
constexpr std::uint32_t empty_section = 8;
constexpr std::uint64_t is_loaded = 0x2;
constexpr std::uint64_t is_code = 0x4;
/// Keeps a section from --gc-sections. Linkers heed it in a file that names the GNU system.
constexpr std::uint64_t is_retained = 0x200000;
constexpr std::size_t first_reserved_section = 0xff00;

struct elf_tables {
  elf_header header{};
  std::vector<elf_section> sections;
};

/// Has no sections unless the file is of our kind, and whole.
elf_tables tables_of(std::string_view bytes) {
  elf_tables read;
  if (bytes.size() < sizeof read.header || bytes.substr(0, 6) != "\177ELF\2\1") return {};
  std::memcpy(&read.header, bytes.data(), sizeof read.header);
  const elf_header& header = read.header;
  const auto fits = [&](std::uint64_t at, std::uint64_t size) {
    return at <= bytes.size() && size <= bytes.size() - at;
  };
  const std::size_t table_size = header.sections * sizeof(elf_section);
  if (!fits(header.sections_at, table_size) || header.names_section >= header.sections) return {};
  read.sections.resize(header.sections);
  std::memcpy(read.sections.data(), &bytes[header.sections_at], table_size);
  for (const elf_section& each : read.sections) {
    if (each.type != empty_section && !fits(each.at, each.size)) return {};
  }
  return read;
}

}  // namespace

bool is_object_file(std::string_view bytes) {
  return bytes.size() > 17 && bytes.substr(0, 6) == "\177ELF\2\1" && bytes[16] == relocatable_file;
}

std::optional<std::string> loaded_digest(std::string_view bytes) {
  const elf_tables read = tables_of(bytes);
  if (read.sections.empty() || read.header.type == relocatable_file) return std::nullopt;
  std::string digests;
  for (const elf_section& each : read.sections) {
    if ((each.flags & is_loaded) == 0 || each.type == empty_section) continue;
    digests += std::to_string(std::hash<std::string_view>{}(bytes.substr(each.at, each.size)));
  }
  return fmt::format("{:016x}", std::hash<std::string>{}(digests));
}

padding_fields add_padding(std::string& bytes) {
  // Linkers gather these kinds apart. `main` and what is inlined into it are start-up code.
  constexpr std::array<const char*, 4> kinds{".text.unlikely", ".text.startup", ".text.hot",
                                             ".text"};
  auto [header, sections] = tables_of(bytes);
  if (sections.empty() || header.type != relocatable_file ||
      sections.size() + kinds.size() >= first_reserved_section) {
    return {};
  }
  std::string names =
      bytes.substr(sections[header.names_section].at, sections[header.names_section].size);
  const std::size_t first_added = sections.size();
  const std::size_t file_digest = std::hash<std::string>{}(bytes);
  for (const char* const kind : kinds) {
    sections.push_back({static_cast<std::uint32_t>(names.size()), program_section,
                        is_loaded | is_code | is_retained, 0, bytes.size(), 0, 0, 0, 64, 0});
    names.append(kind).append(".padding").push_back('\0');
    // It is never run. Each differs from the others, or --icf would fold them into one.
    const std::size_t mark = file_digest + sections.size();
    bytes.append(reinterpret_cast<const char*>(&mark), sizeof mark).append(most_padding, '\0');
  }
  sections[header.names_section].at = bytes.size();
  sections[header.names_section].size = names.size();
  bytes += names;
  bytes.resize((bytes.size() + 7) / 8 * 8);

  header.identity[system_byte] = gnu_system;
  header.sections_at = bytes.size();
  header.sections = static_cast<std::uint16_t>(sections.size());
  std::memcpy(bytes.data(), &header, sizeof header);
  bytes.append(reinterpret_cast<const char*>(sections.data()),
               sections.size() * sizeof(elf_section));
  padding_fields fields;
  for (std::size_t i = first_added; i < sections.size(); ++i) {
    fields.push_back(header.sections_at + i * sizeof(elf_section) + offsetof(elf_section, size));
  }
  return fields;
}

}  // namespace benchjudge::cli
