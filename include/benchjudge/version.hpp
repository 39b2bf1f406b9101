#pragma once

// CMake and Meson both read the version from these three lines.
#define BENCHJUDGE_VERSION_MAJOR 0
#define BENCHJUDGE_VERSION_MINOR 2
#define BENCHJUDGE_VERSION_PATCH 0

#define BENCHJUDGE_DETAIL_QUOTE(text) #text
#define BENCHJUDGE_DETAIL_DOTTED(x, y, z) \
  BENCHJUDGE_DETAIL_QUOTE(x) "." BENCHJUDGE_DETAIL_QUOTE(y) "." BENCHJUDGE_DETAIL_QUOTE(z)

/// The version as a string literal, such as "1.2.3".
#define BENCHJUDGE_VERSION                                                     \
  BENCHJUDGE_DETAIL_DOTTED(BENCHJUDGE_VERSION_MAJOR, BENCHJUDGE_VERSION_MINOR, \
                           BENCHJUDGE_VERSION_PATCH)

// Meson does not pass a subproject's language standard on to its consumer.
#if (defined(_MSVC_LANG) ? _MSVC_LANG : __cplusplus) < 201703L
#error "benchjudge needs C++17 or later"
#endif
