#pragma once

#include <benchjudge/core/detail/random.hpp>
#include <benchjudge/core/run.hpp>

#include <array>
#include <cstddef>
#include <utility>

namespace benchjudge::detail {

/// Writes 0 .. count - 1 in random order.
inline void write_shuffled(std::size_t* items, std::size_t count, random_source& random) {
  for (std::size_t i = 0; i < count; ++i) {
    items[i] = i;
    std::swap(items[i], items[random.below(i + 1)]);
  }
}

/// The order in which one piece of code takes the four offsets of a block.
inline std::array<std::size_t, layouts_in_a_block> block_order(random_source& random) {
  std::array<std::size_t, layouts_in_a_block> offsets{};
  write_shuffled(offsets.data(), offsets.size(), random);
  return offsets;
}

}  // namespace benchjudge::detail
