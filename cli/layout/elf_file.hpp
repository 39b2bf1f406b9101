#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The little that layouts need of 64-bit, little-endian ELF files.
namespace benchjudge::cli {

bool is_object_file(std::string_view bytes);

/// Of all that a program or library loads into memory, which stripping and copying leave alone.
/// Absent for any other file.
std::optional<std::string> loaded_digest(std::string_view bytes);

/// The most bytes of padding that an object file can be given.
inline constexpr std::uint64_t most_padding = 1024;

/// Where a file holds the sizes of one object file's padding, each a 64-bit number.
using padding_fields = std::vector<std::size_t>;

/// Ends each kind of code in an object file with a section that starts on a 64-byte line. Its size
/// then decides where in a line the next object's code starts. The order of the objects, and so of
/// their initialisers, stays as it is. Other files are left alone, and have no fields.
padding_fields add_padding(std::string& bytes);

}  // namespace benchjudge::cli
