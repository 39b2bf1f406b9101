#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

// A function's instructions in a form that does not depend on where it, or anything else, lies.
namespace benchjudge::cli {

struct placed_code {
  std::string_view bytes;
  std::uint64_t start = 0;
  /// The function that a call leads to; empty if it is not known.
  std::function<std::string(std::uint64_t)> callee_at;
  /// Whether a number is an address, as it can be in a program that is not position-independent.
  std::function<bool(std::uint64_t)> is_address;
};

std::string x86_64_without_addresses(const placed_code& code);
std::string aarch64_without_addresses(const placed_code& code);

/// The address that the four bytes before `end` lead to, as a distance from there.
std::uint64_t x86_64_target(std::string_view field, std::uint64_t end);

}  // namespace benchjudge::cli
