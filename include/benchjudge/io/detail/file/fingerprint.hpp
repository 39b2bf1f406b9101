#pragma once

#include <benchjudge/core/detail/random.hpp>
#include <benchjudge/io/detail/text/text.hpp>

#include <array>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace benchjudge::detail {

/// A hash by which copies of a document are found. Four independent lanes of eight
/// bytes make it many times faster than `hash_text`, which matters on files of many megabytes.
inline std::uint64_t fingerprint(std::string_view part) {
  part = trim_space(part);
  std::array<std::uint64_t, 4> lanes = {1, 2, 3, 4};
  const auto mix = [&](std::size_t lane) {
    std::uint64_t word = 0;
    std::memcpy(&word, part.data() + lane * sizeof word, sizeof word);
    word = (lanes[lane] ^ word) * 0x9e3779b97f4a7c15U;
    lanes[lane] = word ^ (word >> 29U);
  };
  for (; part.size() >= sizeof lanes; part.remove_prefix(sizeof lanes)) {
    mix(0);
    mix(1);
    mix(2);
    mix(3);
  }
  std::uint64_t hash = hash_text(part);
  for (const std::uint64_t lane : lanes) hash = random_source(hash ^ lane).next();
  return hash;
}

}  // namespace benchjudge::detail
