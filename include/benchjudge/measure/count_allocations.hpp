#pragma once

#include <benchjudge/measure/detail/allocations.hpp>

#include <cstddef>
#include <cstdlib>
#include <new>

#ifdef _WIN32
#include <malloc.h>
#endif

namespace benchjudge {

/// For a program that already replaces `operator new`: call this from each of its forms, in place
/// of using BENCHJUDGE_COUNT_ALLOCATIONS().
inline void count_allocation(std::size_t bytes) noexcept {
  detail::allocation_tally& tally = detail::thread_allocations();
  ++tally.count;
  tally.bytes += bytes;
}

namespace detail {

/// Stands for the alignment of the forms that name none.
inline constexpr std::align_val_t usual_alignment{0};

inline void* take_memory(std::size_t bytes, std::align_val_t alignment) noexcept {
  if (bytes == 0) bytes = 1;
  if (alignment == usual_alignment) return std::malloc(bytes);
  const auto boundary = static_cast<std::size_t>(alignment);
#ifdef _WIN32
  return _aligned_malloc(bytes, boundary);
#else
  void* memory = nullptr;
  const std::size_t accepted = boundary < sizeof(void*) ? sizeof(void*) : boundary;
  return posix_memalign(&memory, accepted, bytes) == 0 ? memory : nullptr;
#endif
}

inline void return_memory(void* memory, [[maybe_unused]] std::align_val_t alignment) noexcept {
#ifdef _WIN32
  if (alignment != usual_alignment) return _aligned_free(memory);
#endif
  std::free(memory);
}

/// Null once there is no memory and no new-handler to find more.
BENCHJUDGE_DETAIL_INLINE inline void* counted_memory(std::size_t bytes,
                                                     std::align_val_t alignment) {
  for (;;) {
    if (void* memory = take_memory(bytes, alignment)) {
      count_allocation(bytes);
      return memory;
    }
    const std::new_handler find_more = std::get_new_handler();
    if (find_more == nullptr) return nullptr;
    find_more();
  }
}

BENCHJUDGE_DETAIL_INLINE inline void* counted_new(std::size_t bytes, std::align_val_t alignment) {
  if (void* memory = counted_memory(bytes, alignment)) return memory;
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
  throw std::bad_alloc();
#else
  std::abort();
#endif
}

inline void* counted_new_or_null(std::size_t bytes, std::align_val_t alignment) noexcept {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
  try {
    return counted_memory(bytes, alignment);
  } catch (const std::bad_alloc&) {  // From the new-handler.
    return nullptr;
  }
#else
  return counted_memory(bytes, alignment);
#endif
}

}  // namespace detail
}  // namespace benchjudge

// Where GCC inlines or clones a replacement, it and Valgrind take its `free` for a mismatch.
#if defined(__clang__)
#define BENCHJUDGE_DETAIL_OPAQUE [[gnu::noinline]]
#elif defined(__GNUC__)
#define BENCHJUDGE_DETAIL_OPAQUE [[gnu::noipa]]
#else
#define BENCHJUDGE_DETAIL_OPAQUE
#endif

// The four forms of `new` and six of `delete`, for objects or for arrays. Each is replaced, because
// a sanitizer supplies its own for any that is left out.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are the names of operators.
#define BENCHJUDGE_DETAIL_REPLACE(NEW, DELETE)                                                     \
  BENCHJUDGE_DETAIL_OPAQUE void* operator NEW(std::size_t bytes) {                                 \
    return benchjudge::detail::counted_new(bytes, benchjudge::detail::usual_alignment);            \
  }                                                                                                \
  BENCHJUDGE_DETAIL_OPAQUE void* operator NEW(std::size_t bytes, std::align_val_t alignment) {     \
    return benchjudge::detail::counted_new(bytes, alignment);                                      \
  }                                                                                                \
  BENCHJUDGE_DETAIL_OPAQUE void* operator NEW(std::size_t bytes, const std::nothrow_t&) noexcept { \
    return benchjudge::detail::counted_new_or_null(bytes, benchjudge::detail::usual_alignment);    \
  }                                                                                                \
  BENCHJUDGE_DETAIL_OPAQUE void* operator NEW(std::size_t bytes, std::align_val_t alignment,       \
                                              const std::nothrow_t&) noexcept {                    \
    return benchjudge::detail::counted_new_or_null(bytes, alignment);                              \
  }                                                                                                \
  BENCHJUDGE_DETAIL_OPAQUE void operator DELETE(void* memory) noexcept {                           \
    benchjudge::detail::return_memory(memory, benchjudge::detail::usual_alignment);                \
  }                                                                                                \
  BENCHJUDGE_DETAIL_OPAQUE void operator DELETE(void* memory, std::size_t) noexcept {              \
    benchjudge::detail::return_memory(memory, benchjudge::detail::usual_alignment);                \
  }                                                                                                \
  BENCHJUDGE_DETAIL_OPAQUE void operator DELETE(void* memory, const std::nothrow_t&) noexcept {    \
    benchjudge::detail::return_memory(memory, benchjudge::detail::usual_alignment);                \
  }                                                                                                \
  BENCHJUDGE_DETAIL_OPAQUE void operator DELETE(void* memory,                                      \
                                                std::align_val_t alignment) noexcept {             \
    benchjudge::detail::return_memory(memory, alignment);                                          \
  }                                                                                                \
  BENCHJUDGE_DETAIL_OPAQUE void operator DELETE(void* memory, std::size_t,                         \
                                                std::align_val_t alignment) noexcept {             \
    benchjudge::detail::return_memory(memory, alignment);                                          \
  }                                                                                                \
  BENCHJUDGE_DETAIL_OPAQUE void operator DELETE(void* memory, std::align_val_t alignment,          \
                                                const std::nothrow_t&) noexcept {                  \
    benchjudge::detail::return_memory(memory, alignment);                                          \
  }
// NOLINTEND(bugprone-macro-parentheses)

/// Once in a program, outside any namespace: replaces `operator new` with one that counts, so that
/// `recorder::measure` and `race` add the `allocations` and `allocated_bytes` of each call. Only
/// the measuring thread's are counted, and `malloc` itself is not.
#define BENCHJUDGE_COUNT_ALLOCATIONS()   \
  BENCHJUDGE_DETAIL_REPLACE(new, delete) \
  BENCHJUDGE_DETAIL_REPLACE(new[], delete[])
