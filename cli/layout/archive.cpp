#include "layout/archive.hpp"

#include <benchjudge/io/detail/file/read_file.hpp>

#include <fmt/format.h>

#include <map>

namespace benchjudge::cli {
namespace {

// A member's header is text: its name comes first, and its size near the end.
constexpr std::size_t member_header_size = 60;
constexpr std::size_t member_name_size = 16;
constexpr std::size_t member_size_at = 48;
constexpr std::size_t member_size_digits = 10;

/// The table of symbols is a count and that many places of members, all big-endian.
void move_symbols(std::string& archive, std::size_t table, std::size_t width,
                  const std::map<std::size_t, std::size_t>& new_places) {
  const auto number_at = [&](std::size_t at) {
    std::size_t number = 0;
    for (std::size_t i = 0; i < width; ++i) {
      number = number << 8U | static_cast<unsigned char>(archive.at(at + i));
    }
    return number;
  };
  for (std::size_t symbol = number_at(table); symbol > 0; --symbol) {
    const std::size_t at = table + symbol * width;
    std::size_t place = new_places.at(number_at(at));
    for (std::size_t i = width; i-- > 0; place >>= 8U) archive[at + i] = static_cast<char>(place);
  }
}

}  // namespace

padded_input padded_archive(const fs::path& file) {
  const std::string original = detail::read_file(file);
  const bool is_thin = is_thin_archive(file);
  padded_input made{"!<arch>\n", {}};
  std::map<std::size_t, std::size_t> new_places;
  std::size_t symbol_width = 0;
  std::string long_names;
  for (std::size_t at = made.bytes.size(); at + member_header_size <= original.size();) {
    new_places[at] = made.bytes.size();
    std::string header = original.substr(at, member_header_size);
    const std::string name = header.substr(0, std::min(header.find(' '), member_name_size));
    const bool is_table = name == "/" || name == "/SYM64/" || name == "//";
    const std::size_t size = is_thin && !is_table ? 0 : std::stoul(header.substr(member_size_at));
    std::string content = original.substr(at + member_header_size, size);
    at += member_header_size + size + size % 2;
    if (name == "//") {
      long_names = content;
    } else if (is_table) {
      symbol_width = name == "/" ? 4 : 8;
    } else if (is_thin) {
      const std::size_t start = std::stoul(name.substr(1));
      content = detail::read_file(file.parent_path() /
                                  long_names.substr(start, long_names.find("/\n", start) - start));
    }
    padding_fields fields = add_padding(content);
    for (std::size_t& each : fields) each += made.bytes.size() + member_header_size;
    made.objects.push_back(fields);
    header.replace(member_size_at, member_size_digits, fmt::format("{:<10}", content.size()));
    made.bytes.append(header).append(content).append(content.size() % 2, '\n');
  }
  // It is always the first member.
  if (symbol_width > 0) move_symbols(made.bytes, 8 + member_header_size, symbol_width, new_places);
  return made;
}

}  // namespace benchjudge::cli
