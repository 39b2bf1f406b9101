#include "profile/instructions.hpp"

#include <algorithm>
#include <bitset>
#include <cstring>
#include <optional>

namespace benchjudge::cli {
namespace {

std::uint32_t word_in(std::string_view bytes) {
  std::uint32_t word = 0;
  std::memcpy(&word, bytes.data(), std::min(bytes.size(), sizeof word));
  return word;
}

// What follows each opcode, from the maps in appendix A of Intel's manual. m: a ModRM byte. b, w,
// e: 1, 2 or 3 bytes. z, v: a number of the operand's size, up to 4 or 8 bytes. B, Z: m, then b or
// z. g, G: the same for TEST, and otherwise m. r: a 4-byte distance. o: an address. p: it is a
// prefix.
constexpr std::string_view one_byte_opcodes =
    "mmmmbz..mmmmbz..mmmmbz..mmmmbz..mmmmbzp.mmmmbzp.mmmmbzp.mmmmbzp."
    "pppppppppppppppp...................mppppzZbB....bbbbbbbbbbbbbbbb"
    "BZBBmmmmmmmmmmmm................oooo....bz......bbbbbbbbvvvvvvvv"
    "BBw...BZe.w..b..mmmm....mmmmmmmmbbbbbbbbrr.b....p.pp..gG......mm";
constexpr std::string_view two_byte_opcodes =
    "mmmmm.....m.mm.Bmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmm........mmmmmmmm"
    "mmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmBBBBmmm.mmmmmmmm"
    "rrrrrrrrrrrrrrrrmmmmmmmmmmmmmmmm...mBmmm...mBmmmmmmmmmmmmmBmmmmm"
    "mmBmBBBm........mmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmm";
static_assert(one_byte_opcodes.size() == 256 && two_byte_opcodes.size() == 256);

/// Finds the fields of one instruction. Past the end of the code it reads zeros.
class x86_64_instruction {
 public:
  explicit x86_64_instruction(std::string_view bytes) : bytes_(bytes) {
    read_prefixes();
    char form = read_opcode();
    if (std::string_view("mBZgG").find(form) != std::string_view::npos) {
      const bool is_test = (peek() >> 3U) % 8 < 2;
      read_operand();
      if (form == 'g' && is_test) form = 'b';
      if (form == 'G' && is_test) form = 'z';
    }
    const std::size_t number = number_bytes(form);
    if (number >= 4) (form == 'r' ? branch : constant) = size;
    size = std::min(size + number, bytes.size());
  }

  std::size_t size = 0;
  /// Where it has four bytes of each kind.
  std::optional<std::size_t> branch;
  std::optional<std::size_t> relative;
  std::optional<std::size_t> displacement;
  std::optional<std::size_t> constant;

 private:
  [[nodiscard]] unsigned peek() const {
    return size < bytes_.size() ? static_cast<unsigned char>(bytes_[size]) : 0;
  }

  unsigned take() {
    const unsigned byte = peek();
    ++size;
    return byte;
  }

  void read_prefixes() {
    while (one_byte_opcodes[peek()] == 'p') {
      const unsigned prefix = take();
      is_narrow_ = is_narrow_ || prefix == 0x66;
      is_wide_ = (prefix & 0xF8U) == 0x48;
    }
  }

  char read_opcode() {
    const unsigned first = take();
    unsigned map = 1;
    if (first == 0x0F) {
      if (peek() == 0x38 || peek() == 0x3A) map = take() == 0x38 ? 2 : 3;
    } else if (first == 0xC5) {  // The forms of VEX, and EVEX.
      size += 1;
    } else if (first == 0xC4 || first == 0x62) {
      map = peek() % 8;
      size += first == 0xC4 ? 2 : 3;
    } else {
      return one_byte_opcodes[first];
    }
    const unsigned opcode = take();
    if (map == 1) return two_byte_opcodes[opcode];
    return map == 3 ? 'B' : 'm';
  }

  void read_operand() {
    const unsigned operand = take();
    const unsigned mode = operand >> 6U;
    if (mode == 3) return;
    const unsigned base = (operand % 8 == 4 ? take() : operand) % 8;
    if (mode == 1) ++size;
    if (mode == 1 || (mode == 0 && base != 5)) return;
    (mode == 0 && operand % 8 == 5 ? relative : displacement) = size;
    size += 4;
  }

  [[nodiscard]] std::size_t number_bytes(char form) const {
    if (form == 'o' || (form == 'v' && is_wide_)) return 8;
    if (form == 'z' || form == 'Z' || form == 'v') return is_narrow_ && !is_wide_ ? 2 : 4;
    if (form == 'b' || form == 'B') return 1;
    const std::size_t place = std::string_view("wer").find(form);
    return place == std::string_view::npos ? 0 : 2 + place;
  }

  std::string_view bytes_;
  bool is_narrow_ = false;
  bool is_wide_ = false;
};

bool lies_outside(const placed_code& code, std::uint64_t target) {
  return target - code.start >= code.bytes.size();
}

}  // namespace

std::uint64_t x86_64_target(std::string_view field, std::uint64_t end) {
  return end + static_cast<std::uint64_t>(static_cast<std::int32_t>(word_in(field)));
}

std::string x86_64_without_addresses(const placed_code& code) {
  std::string result;
  for (std::size_t at = 0; at < code.bytes.size();) {
    const x86_64_instruction found(code.bytes.substr(at));
    std::string bytes(code.bytes.substr(at, found.size));
    at += found.size;
    bytes.resize(found.size + 16);  // For the fields of one that is cut short.
    if (found.branch) {
      const std::uint64_t target = x86_64_target(bytes.substr(*found.branch), code.start + at);
      if (lies_outside(code, target)) bytes.replace(*found.branch, 4, code.callee_at(target));
    }
    if (found.relative) bytes.replace(*found.relative, 4, 4, '\0');
    for (const std::optional<std::size_t>& field : {found.displacement, found.constant}) {
      if (field && code.is_address(word_in(bytes.substr(*field))))
        bytes.replace(*field, 4, 4, '\0');
    }
    result += bytes;
  }
  return result;
}

std::string aarch64_without_addresses(const placed_code& code) {
  std::string result;
  // The registers that were given a page's address, to which a later instruction adds the rest.
  std::bitset<32> pages;
  for (std::size_t at = 0; at + 4 <= code.bytes.size(); at += 4) {
    std::uint32_t word = word_in(code.bytes.substr(at));
    const bool is_branch = (word & 0x7C000000U) == 0x14000000U;
    const bool takes_address = (word & 0x1F000000U) == 0x10000000U;
    const bool adds_offset =
        (word & 0x7F800000U) == 0x11000000U || (word & 0x3B000000U) == 0x39000000U;
    if (is_branch) {
      const std::int32_t distance = static_cast<std::int32_t>(word << 6U) / 16;
      const std::uint64_t target = code.start + at + static_cast<std::uint64_t>(distance);
      if (lies_outside(code, target)) {
        result += code.callee_at(target);
        word &= 0xFC000000U;
      }
    } else if (takes_address) {
      pages.set(word % 32);
      word &= 0x9F00001FU;
    } else if (adds_offset && pages[(word >> 5U) % 32]) {
      word &= ~0x003FFC00U;
    }
    result += std::to_string(word) + ' ';
  }
  return result;
}

}  // namespace benchjudge::cli
