#pragma once

#include <benchjudge/core/detail/text/utf8.hpp>
#include <benchjudge/io/detail/limits.hpp>
#include <benchjudge/io/detail/text/number.hpp>
#include <benchjudge/io/detail/text/source.hpp>
#include <benchjudge/io/detail/text/text.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

namespace benchjudge::detail {

/// The value of a "\u1234" that starts `text`, or a value above 0xFFFF.
inline std::uint32_t json_code_unit(std::string_view text) noexcept {
  constexpr std::uint32_t none = 0x10000;
  if (text.size() < 6 || text[0] != '\\' || text[1] != 'u') return none;
  std::uint32_t code = 0;
  for (std::size_t i = 2; i < 6; ++i) {
    const std::size_t digit = std::string_view("0123456789abcdef").find(ascii_lower(text[i]));
    if (digit == std::string_view::npos) return none;
    code = code * 16 + static_cast<std::uint32_t>(digit);
  }
  return code;
}

/// An unknown escape stays as it is, since old harnesses wrote Windows paths unescaped.
inline std::string unescape_json(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    const std::uint32_t code = json_code_unit(text);
    std::size_t used = 6;
    if (code > 0xFFFF) {
      const std::size_t known = text.size() > 1 && text[0] == '\\'
                                    ? std::string_view("\"\\/bfnrt").find(text[1])
                                    : std::string_view::npos;
      used = known == std::string_view::npos ? 1 : 2;
      out += used == 1 ? text[0] : "\"\\/\b\f\n\r\t"[known];
    } else if (const auto low = json_code_unit(text.substr(6)); is_surrogate_pair(code, low)) {
      append_utf8(out, join_surrogates(code, low));
      used = 12;
    } else if (code >= 0xDC80 && code <= 0xDCFF) {
      out += static_cast<char>(code & 0xFFU);  // See stray_bytes::preserve.
    } else {
      append_utf8(out, code);
    }
    text.remove_prefix(used);
  }
  return out;
}

/// The first quote, backslash or newline, or `end`. Testing eight bytes at a time, here and in
/// `past_spaces`, reads a large file about a tenth faster.
inline const char* find_string_stop(const char* next, const char* end) noexcept {
  constexpr std::uint64_t ones = 0x0101010101010101U;
  for (; end - next >= 8; next += 8) {
    std::uint64_t word = 0;
    std::memcpy(&word, next, sizeof word);
    const std::uint64_t hits = (((word ^ (ones * '"')) - ones) | ((word ^ (ones * '\\')) - ones) |
                                ((word ^ (ones * '\n')) - ones)) &
                               ~word & (ones << 7U);
    if (hits == 0) continue;
#if defined(__GNUC__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
    return next + __builtin_ctzll(hits) / 8;
#else
    break;
#endif
  }
  while (next != end && *next != '"' && *next != '\\' && *next != '\n') ++next;
  return next;
}

/// The quote that closes a string, or else the end of its line. Sets `escaped` at a backslash.
inline const char* find_string_end(const char* next, const char* end, bool& escaped) noexcept {
  next = find_string_stop(next, end);
  while (end - next >= 2 && *next == '\\') {
    escaped = true;
    next = find_string_stop(next + 2, end);
  }
  return next;
}

/// Passes over indentation, up to eight spaces at a time.
inline const char* past_spaces(const char* next, [[maybe_unused]] const char* end) noexcept {
#if defined(__GNUC__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
  if (end - next < 8) return next;
  std::uint64_t word = 0;
  std::memcpy(&word, next, sizeof word);
  word ^= 0x2020202020202020U;
  next += word == 0 ? 7 : __builtin_ctzll(word) / 8;
#endif
  return next;
}

inline constexpr std::string_view unknown_json =
    "this JSON departs from the formats that are read: ";

/// A pull parser. Beyond strict JSON it takes the bare NaN and infinities that harnesses write.
/// The views that it returns last as long as the source.
class json_reader {
 public:
  json_reader(source& input, const char* start)
      : input_(&input), next_(start), end_(end_of(input.text())) {}

  /// The first character of the next token, which is not consumed.
  char peek() {
    const char* next = next_;
    if (next != end_ && *next > ' ') return *next;
    while (next != end_ && is_ascii_space(*next)) next = past_spaces(next + 1, end_);
    next_ = next;
    return next == end_ ? '\0' : *next;
  }

  /// Just past the last token read, or at the next one after `peek`.
  [[nodiscard]] const char* position() const noexcept { return next_; }

  /// Reads an object. `visit(key)` must read or skip each value.
  template <class Visit>
  void members(Visit&& visit) {
    if (!accept('{')) wrong_type("an object");
    if (accept('}')) return;
    do {
      visit(key());
    } while (accept(','));
    close('}');
  }

  /// Reads an array. `visit()` must read or skip each element.
  template <class Visit>
  void elements(Visit&& visit) {
    if (!accept('[')) wrong_type("an array");
    if (accept(']')) return;
    do {
      peek();
      visit();
    } while (accept(','));
    close(']');
  }

  std::string_view string() {
    if (peek() != '"') wrong_type("a string");
    return quoted();
  }

  /// A number, bare or in quotes. Null is NaN.
  double number() {
    const char first = peek();
    double value = 0;
    if (const std::size_t length = scan_number(text_between(next_, end_), value); length > 0) {
      next_ += length;
      return value;
    }
    const char* const start = next_;
    if (const auto inner = parse_number(first == '"' ? trim_space(quoted()) : "")) return *inner;
    next_ = start;
    if (!null()) wrong_type("a number");
    assign_bits(value, quiet_nan_bits);
    return value;
  }

  std::vector<double> numbers() {
    std::vector<double> values;
    elements([&] { values.push_back(number()); });
    return values;
  }

  bool boolean() {
    if (accept_word("true")) return true;
    if (!accept_word("false")) wrong_type("true or false");
    return false;
  }

  /// Consumes a null, if that is what comes next.
  bool null() { return accept_word("null"); }

  /// A number, true, false or null, as it was written.
  std::string_view literal() {
    if (const char first = peek(); first == '{' || first == '[' || first == '"') {
      wrong_type("a number");
    }
    const char* const start = next_;
    if (next_ != end_ && (*next_ == '-' || *next_ == '+')) ++next_;
    if (next_ != end_ && is_ascii_digit(*next_)) {
      next_ += decimal_length(text_between(next_, end_));
    } else if (const std::size_t length = non_finite_length(text_between(next_, end_))) {
      next_ += length;
    } else if (next_ != start || !(null() || accept_word("true") || accept_word("false"))) {
      unexpected("a value");
    }
    return text_between(start, next_);
  }

  /// Passes over one value of any kind, checking its syntax.
  void skip() {
    std::array<char, max_nesting> closers;  // NOLINT(*-member-init): written before it is read.
    std::size_t depth = 0;
    do {
      if (const char first = peek(); first == '{' || first == '[') {
        if (depth == max_nesting) {
          input_->fail(next_, "the JSON is nested over " + std::to_string(max_nesting) + " deep");
        }
        ++next_;
        closers[depth] = first == '{' ? '}' : ']';
        if (!accept(closers[depth])) {
          if (closers[depth++] == '}') key();
          continue;
        }
      } else {
        skip_scalar(first);
      }
      while (depth > 0 && !accept(',')) close(closers[--depth]);
      if (depth > 0 && closers[depth - 1] == '}') key();
    } while (depth > 0);
  }

 private:
  bool accept(char token) {
    if (peek() != token) return false;
    ++next_;
    return true;
  }

  bool accept_word(std::string_view word) {
    if (peek() != word.front() || !has_prefix(text_between(next_, end_), word)) return false;
    next_ += word.size();
    return true;
  }

  void expect(char token, const char* what) {
    if (!accept(token)) unexpected(what);
  }

  void close(char bracket) { expect(bracket, bracket == '}' ? "',' or '}'" : "',' or ']'"); }

  void skip_scalar(char first) {
    bool escaped = false;
    static_cast<void>(first == '"' ? raw_string(escaped) : literal());
  }

  std::string_view quoted() {
    bool escaped = false;
    const std::string_view raw = raw_string(escaped);
    return escaped ? input_->keep(unescape_json(raw)) : raw;
  }

  std::string_view key() {
    const std::string_view name = quoted();
    expect(':', "':'");
    return name;
  }

  std::string_view raw_string(bool& escaped) {
    expect('"', "a string");
    const char* const start = next_;
    const char* const stop = find_string_end(start, end_, escaped);
    next_ = stop;
    if (stop == end_ || *stop != '"') unexpected("the quote that closes a string");
    ++next_;
    return text_between(start, stop);
  }

  /// A valid value of another type means that the format only resembles a known one.
  [[noreturn]] void wrong_type(const char* what) {
    const char* const start = next_;
    const char first = peek();
    if (first != '{' && first != '[' && first != '"' && first != '-' && !is_ascii_digit(first) &&
        !null() && !accept_word("true") && !accept_word("false")) {
      unexpected(what);
    }
    std::string_view rest = trim_space(text_between(start, end_));
    input_->fail(start, std::string(unknown_json) + "expected " + what + ", found " +
                            excerpt(take_line(rest).substr(0, 30)));
  }

  /// Whether the last token was a number that a mark and more digits follow: "1,048,576".
  [[nodiscard]] bool is_inside_number() const noexcept {
    const std::string_view before = text_between(input_->text().data(), next_);
    if (before.size() < 2 || next_ == end_) return false;
    if (*next_ == '.') return is_ascii_digit(before.back());
    return is_ascii_digit(*next_) && before.back() == ',' && is_ascii_digit(next_[-2]);
  }

  [[noreturn]] void unexpected(const char* what) {
    if (is_inside_number()) {
      input_->fail(next_,
                   "a number has thousands marks or a decimal comma, which JSON forbids: the "
                   "program's global locale put them there, so run it with LC_ALL=C");
    }
    std::string_view rest = text_between(next_, end_);
    std::string cause = "malformed JSON: expected ";
    cause += what;
    if (trim_space(rest).empty()) {
      input_->fail(end_of(trim_space(input_->text())),
                   cause.append(", but the file ends here: it was cut short"));
    }
    rest = take_line(rest).substr(0, 30);
    input_->fail(next_,
                 cause.append(", found ").append(rest.empty() ? "a new line" : excerpt(rest)));
  }

  source* input_;
  const char* next_;
  const char* end_;
};

}  // namespace benchjudge::detail
