#pragma once

#include <string>

namespace benchjudge::detail {

/// Compiled once: GCC would inline `std::to_string`, a kilobyte of code, into every message.
inline std::string whole(unsigned long long number) { return std::to_string(number); }

}  // namespace benchjudge::detail
