#pragma once

#include <benchjudge/compare/detail/causes.hpp>

#include <string>
#include <string_view>

namespace benchjudge::cli {

/// Without the suffixes, such as ".isra.0" and ".cold", that a compiler gives to copies and parts.
std::string_view base_symbol(std::string_view symbol);

/// Demangled, and shortened for reading.
std::string readable_name(std::string_view symbol);

/// Whose a function in one of the user's own files is, going by its readable name.
detail::frame_owner owner_by_name(std::string_view name);

}  // namespace benchjudge::cli
