#include <cstdint>
#include <initializer_list>
#include <string>

#include "../../support/catch.hpp"
#include "profile/function_names.hpp"
#include "profile/instructions.hpp"

namespace benchjudge::cli {
namespace {

/// Addresses under 0x2000 are of "near", and those from 0x400000 to 0x500000 are data.
placed_code placed(const std::string& bytes) {
  return {bytes, 0x1000, [](std::uint64_t target) { return target < 0x2000 ? "near" : "far"; },
          [](std::uint64_t number) { return number >> 20U == 4; }};
}

std::string x86(std::initializer_list<unsigned char> bytes) {
  return x86_64_without_addresses(placed(std::string(bytes.begin(), bytes.end())));
}

std::string arm(std::initializer_list<std::uint32_t> words) {
  return aarch64_without_addresses(
      placed(std::string(reinterpret_cast<const char*>(words.begin()), 4 * words.size())));
}

}  // namespace

TEST_CASE("x86-64 code is the same if only its addresses differ") {
  // call; lea rax, [rip + n]; vmovaps ymm0, [rip + n]; cmp dword [rip + n], 7; mov edi, address
  CHECK(x86({0xE8, 0x10, 1, 0, 0}) == x86({0xE8, 0x70, 2, 0, 0}));
  CHECK(x86({0x48, 0x8D, 0x05, 1, 2, 0, 0, 0xC3}) == x86({0x48, 0x8D, 0x05, 9, 8, 0, 0, 0xC3}));
  CHECK(x86({0xC5, 0xFC, 0x28, 0x05, 1, 2, 0, 0}) == x86({0xC5, 0xFC, 0x28, 0x05, 9, 8, 0, 0}));
  CHECK(x86({0x83, 0x3D, 1, 2, 0, 0, 7}) == x86({0x83, 0x3D, 9, 8, 0, 0, 7}));
  CHECK(x86({0xBF, 0x10, 0x20, 0x40, 0}) == x86({0xBF, 0x80, 0x30, 0x40, 0}));
}

TEST_CASE("x86-64 code differs by a constant or a callee") {
  CHECK(x86({0xE8, 0x10, 1, 0, 0}) != x86({0xE8, 0, 0x70, 0, 0}));
  CHECK(x86({0x83, 0x3D, 1, 2, 0, 0, 7}) != x86({0x83, 0x3D, 1, 2, 0, 0, 8}));
  // cmp eax, n and sub eax, n hold the bytes that would elsewhere start an address.
  CHECK(x86({0x3D, 0x10, 0x27, 0, 0}) != x86({0x3D, 0x40, 0x9C, 0, 0}));
  CHECK(x86({0x81, 0xE8, 0x10, 1, 0, 0}) != x86({0x81, 0xE8, 0x70, 2, 0, 0}));
  CHECK_FALSE(x86({0x48, 0x8D, 0x84}).empty());
}

TEST_CASE("AArch64 code is the same if only its addresses differ") {
  // bl; adrp x0; add x0, x0, n; and then an add to another register.
  CHECK(arm({0x94000040, 0x90000020, 0x91010000}) == arm({0x94000080, 0xB0000040, 0x91024000}));
  CHECK(arm({0x90000020, 0x91010021}) != arm({0x90000020, 0x91024021}));
  CHECK(arm({0x94000040}) != arm({0x94004000}));
}

TEST_CASE("a function's name is demangled, shortened, and the same for all its copies") {
  CHECK(readable_name("_ZN4shop8checksumEm.isra.0.cold") == "shop::checksum(unsigned long)");
  CHECK(readable_name("parse.part.0") == "parse");
  CHECK(readable_name("example.com/m.(*Tree).Insert") == "example.com/m.(*Tree).Insert");
  CHECK(readable_name(
            "_ZN12_GLOBAL__N_14trimERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE") ==
        "trim(std::string const&)");
  CHECK(readable_name("_ZNSt6vectorIiSaIiEE17_M_realloc_insertIJRKiEEEvN9__gnu_cxx17__normal_"
                      "iteratorIPiS1_EEDpOT_") == "std::vector<...>::_M_realloc_insert<...>(...)");
  CHECK(readable_name("_Znwm") == "operator new(unsigned long)");
  CHECK(owner_by_name("operator new(unsigned long)") == detail::frame_owner::system);
  CHECK(owner_by_name("benchmark::State::PauseTiming()") == detail::frame_owner::harness);
  CHECK(owner_by_name("shop::checksum(unsigned long)") == detail::frame_owner::user);
}

}  // namespace benchjudge::cli
