#pragma once

#include <benchjudge/version.hpp>

// The only way in for fmt. A program that has already chosen its compiled form keeps it.
#if !defined(FMT_HEADER_ONLY) && !defined(FMT_VERSION) && !defined(FMT_SHARED) && \
    !defined(BENCHJUDGE_COMPILED_FMT)
#define FMT_HEADER_ONLY 1
#endif
#include <fmt/format.h>

#include <string>
#include <string_view>

namespace benchjudge::detail {

/// An optional part of a sentence: `if_any(" ({})", remark)` is empty when the remark is.
inline std::string if_any(fmt::format_string<std::string_view&> part, std::string_view text) {
  return text.empty() ? std::string() : fmt::format(part, text);
}

/// Adds `text`, unless it is empty, to a list.
inline void extend(std::string& list, std::string_view between, std::string_view text) {
  if (!text.empty()) list.append(list.empty() ? std::string_view() : between).append(text);
}

}  // namespace benchjudge::detail
