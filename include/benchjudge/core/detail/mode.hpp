#pragma once

// Header-only or compiled (docs/install.md). A public header declares its heavy functions as
// BENCHJUDGE_HEAVY in the inline namespace BENCHJUDGE_MODE, and ends by including their definitions
// unless src/ compiles them. Each mode has a namespace of its own, so one program can mix the two,
// and a linker that misses the library prints what to do.
#ifdef BENCHJUDGE_COMPILED
#define BENCHJUDGE_MODE link_with_benchjudge_compiled
#define BENCHJUDGE_HEAVY
#else
#define BENCHJUDGE_MODE header_only
#define BENCHJUDGE_HEAVY inline
#endif

// Whether the including file is optimised, for a std::optional<bool>. A compiled library cannot
// tell.
#if defined(__OPTIMIZE__)
#define BENCHJUDGE_DETAIL_OPTIMIZED true
#elif defined(__GNUC__) || defined(_DEBUG)
#define BENCHJUDGE_DETAIL_OPTIMIZED false
#else
#define BENCHJUDGE_DETAIL_OPTIMIZED std::nullopt
#endif
