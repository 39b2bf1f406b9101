#pragma once

#include <benchjudge/core/detail/mode.hpp>
#include <benchjudge/core/summary.hpp>
#include <benchjudge/measure/detail/recording.hpp>

#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

namespace benchjudge {
namespace detail {
inline namespace BENCHJUDGE_MODE {

/// Empty when nothing was recorded.
BENCHJUDGE_HEAVY std::string table_of(const std::vector<recording>& recordings,
                                      std::optional<bool> optimized);

BENCHJUDGE_HEAVY std::string line_of(const summary& figures);

}  // namespace BENCHJUDGE_MODE
}  // namespace detail

/// Prints the main figures of times on one line, without a line break.
template <class Traits>
std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& stream,
                                             const summary& figures) {
  return stream << detail::line_of(figures);
}

}  // namespace benchjudge

#ifndef BENCHJUDGE_COMPILED
#include <benchjudge/measure/detail/printing.hpp>
#endif
