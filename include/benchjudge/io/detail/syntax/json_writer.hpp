#pragma once

#include <benchjudge/core/detail/finite.hpp>
#include <benchjudge/core/detail/text/utf8.hpp>

#include <array>
#include <charconv>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace benchjudge::detail {

/// Appends the shortest text that reads back as the finite `value`, the same in every locale. Like
/// Python's repr, it has an exponent only for very small and very large numbers.
inline void append_number(std::string& out, double value) {
  const double size = value < 0 ? -value : value;
  const bool fixed = bits_of(value) << 1U == 0 || (size >= 1e-4 && size < 1e16);
  std::array<char, 32> buffer{};
  const auto written =
      std::to_chars(buffer.data(), buffer.data() + buffer.size(), value,
                    fixed ? std::chars_format::fixed : std::chars_format::scientific);
  out.append(buffer.data(), written.ptr);
}

/// What becomes of a byte that is not part of any UTF-8 character.
enum class stray_bytes {
  replace,   ///< U+FFFD, which every JSON parser accepts.
  preserve,  ///< A lone surrogate, U+DC80 to U+DCFF, as in Python's "surrogateescape".
};

/// Appends `text` as a quoted JSON string that is valid UTF-8.
inline void append_json_string(std::string& out, std::string_view text,
                               stray_bytes strays = stray_bytes::replace) {
  const auto escape = [&](unsigned code) {
    out += "\\u";
    for (unsigned shift = 16; shift > 0;) out += "0123456789abcdef"[(code >> (shift -= 4)) & 15U];
  };
  out += '"';
  while (!text.empty()) {
    const unsigned byte = static_cast<unsigned char>(text.front());
    const std::size_t length = utf8_length(text);
    if (length == 0) {
      escape(strays == stray_bytes::preserve ? 0xDC00 + byte : replacement_character);
    } else if (byte == '"' || byte == '\\' || byte == '\n') {
      out += '\\';
      out += byte == '\n' ? 'n' : text.front();
    } else if (byte < 0x20 || byte == 0x7F) {
      escape(byte);
    } else if (length == 1) {
      out += text.front();
    } else if (text.substr(0, length) == byte_order_mark ||
               text.substr(0, length) == no_break_space) {
      escape(length == 3 ? 0xFEFF : 0xA0);  // Reading would clean these away if they were bare.
    } else {
      out.append(text.data(), length);
    }
    text.remove_prefix(length == 0 ? 1 : length);
  }
  out += '"';
}

/// Writes strict JSON, placing commas and indentation: `out.key("runs").integer(5)`.
class json_writer {
 public:
  /// Containers nested deeper than `broken_depth` stay on one line.
  explicit json_writer(std::size_t broken_depth = 2, stray_bytes strays = stray_bytes::replace)
      : broken_depth_(broken_depth), strays_(strays) {}

  json_writer& begin_object() { return open('{'); }
  json_writer& end_object() { return close('}'); }
  json_writer& begin_array() { return open('['); }
  json_writer& end_array() { return close(']'); }

  json_writer& key(std::string_view name) {
    string(name).text_ += ": ";
    after_key_ = true;
    return *this;
  }

  json_writer& string(std::string_view value) {
    append_json_string(separate(), value, strays_);
    return *this;
  }

  /// NaN and the infinities become null.
  json_writer& number(const double& value) {
    if (!is_finite(value)) return null();
    append_number(separate(), value);
    return *this;
  }

  json_writer& number(const std::optional<double>& value) {
    return value ? number(*value) : null();
  }

  json_writer& integer(std::size_t value) { return literal(std::to_string(value)); }
  json_writer& boolean(bool value) { return literal(value ? "true" : "false"); }
  json_writer& null() { return literal("null"); }

  /// The document, with a final newline. The writer is spent afterwards.
  std::string take() { return std::move(text_ += '\n'); }

 private:
  json_writer& literal(std::string_view word) {
    separate() += word;
    return *this;
  }

  json_writer& open(char bracket) {
    separate() += bracket;
    ++depth_;
    empty_ = true;
    return *this;
  }

  json_writer& close(char bracket) {
    if (depth_-- <= broken_depth_ && !empty_) break_line();
    text_ += bracket;
    empty_ = false;
    return *this;
  }

  std::string& separate() {
    if (!after_key_ && depth_ > 0) {
      if (!empty_) text_ += depth_ <= broken_depth_ ? "," : ", ";
      if (depth_ <= broken_depth_) break_line();
    }
    after_key_ = empty_ = false;
    return text_;
  }

  void break_line() { text_.append(1, '\n').append(2 * depth_, ' '); }

  std::string text_;
  std::size_t broken_depth_;
  stray_bytes strays_;
  std::size_t depth_ = 0;
  bool empty_ = true;
  bool after_key_ = false;
};

}  // namespace benchjudge::detail
