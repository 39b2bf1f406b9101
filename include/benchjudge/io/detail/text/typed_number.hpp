#pragma once

#include <benchjudge/io/detail/reading.hpp>
#include <benchjudge/io/detail/text/number.hpp>
#include <benchjudge/io/detail/text/text.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

// Numbers as people, spreadsheets and locales write them: "1.234,5 ms", "1 234", "12,5".
namespace benchjudge::detail {

struct typed_number {
  bool negative = false;
  /// With their separators; or a word for NaN or infinity.
  std::string_view digits;
  std::string_view exponent;
  std::string_view unit;
};

/// The length of a space or apostrophe that starts `text`: plain, narrow or curly.
inline std::size_t gap_length(std::string_view text) noexcept {
  for (const std::string_view gap : {" ", "'", "\xE2\x80\xAF", "\xE2\x80\x99"}) {
    if (has_prefix(text, gap)) return gap.size();
  }
  return 0;
}

inline std::size_t typed_digits_length(std::string_view text) noexcept {
  std::size_t length = 0;
  std::size_t group = 0;
  bool whole_part = true;
  while (length < text.size()) {
    if (is_ascii_digit(text[length])) {
      ++length;
      ++group;
      continue;
    }
    const bool mark = text[length] == '.' || text[length] == ',';
    const std::size_t gap = mark ? 1 : gap_length(text.substr(length));
    const std::string_view next = text.substr(length + gap, 4);
    const bool thousands = whole_part && group >= 1 && group <= 3 && next.size() >= 3 &&
                           all_digits(next.substr(0, 3)) && !all_digits(next.substr(3));
    if (mark ? !all_digits(next.substr(0, 1)) : gap == 0 || !thousands) break;
    whole_part = whole_part && !mark;
    length += gap;
    group = 0;
  }
  return length > 0 && text.substr(length, 1) == "." ? length + 1 : length;
}

/// Empty unless the cell is a number, perhaps with a unit of one word.
inline std::optional<typed_number> split_typed_number(std::string_view cell) {
  typed_number parts;
  cell = trim_space(cell);
  if (cell.empty()) return std::nullopt;
  const bool minus_sign = has_prefix(cell, "\xE2\x88\x92");
  parts.negative = minus_sign || cell.front() == '-';
  if (parts.negative || cell.front() == '+') cell.remove_prefix(minus_sign ? 3 : 1);
  const std::size_t length = typed_digits_length(cell);
  if (length == 0) {
    parts.digits = cell;
    if (cell.empty() || non_finite_length(cell) != cell.size()) return std::nullopt;
    return parts;
  }
  parts.digits = cell.substr(0, length);
  const char* end = end_of(parts.digits);
  scan_exponent(end, end_of(cell));
  parts.exponent = text_between(end_of(parts.digits), end);
  parts.unit = text_between(end, end_of(cell));
  if (parts.unit.empty()) return parts;
  parts.unit = trim_space(parts.unit.substr(gap_length(parts.unit)));
  if (parts.unit.empty()) return parts;
  const char first = parts.unit.front();
  const bool is_word = is_ascii_letter(first) || first == '%' || first == '/' ||
                       utf8_length(parts.unit) > 1 || parse_unit(parts.unit).is_known();
  if (!is_word || parts.unit.find_first_of(" \t,;.0123456789") != std::string_view::npos) {
    return std::nullopt;
  }
  return parts;
}

/// A number, and the deviation that "12.5 ± 0.3" adds to it.
struct typed_figure {
  typed_number value;
  std::optional<typed_number> spread;
};

/// A unit after either number is that of both.
inline std::optional<typed_figure> split_figure(std::string_view cell) {
  if (const auto plain = split_typed_number(cell)) return typed_figure{*plain, std::nullopt};
  for (const std::string_view sign : {"\xC2\xB1", "+/-", "+-"}) {
    const std::size_t found = cell.find(sign);
    if (found == std::string_view::npos) continue;
    std::string_view before = cell.substr(0, found);
    std::string_view after = cell.substr(found + sign.size());
    if (has_suffix(before, "(") && has_suffix(after, ")")) {
      before.remove_suffix(1);
      after.remove_suffix(1);
    }
    auto value = split_typed_number(before);
    auto spread = split_typed_number(after);
    if (!value || !spread) return std::nullopt;
    if (value->unit.empty() && spread->unit != "%") value->unit = spread->unit;
    if (spread->unit.empty()) spread->unit = value->unit;
    return typed_figure{*value, spread};
  }
  return std::nullopt;
}

/// Works out from all the numbers of a file whether its decimal mark is a point or a comma.
class decimal_mark {
 public:
  void observe(const typed_number& number, const char* at) {
    const std::string_view digits = number.digits;
    if (point_.at != nullptr && !has_part(digits, ",") && digits.find('.') == digits.rfind('.'))
      return;
    const std::size_t last = digits.find_last_of(".,");
    if (last == std::string_view::npos) return;
    const bool comma = digits[last] == ',';
    const std::size_t first = digits.find_first_of(".,");
    example* seen = comma ? &comma_ : &point_;
    if (first != last && digits[first] == digits[last]) {
      seen = comma ? &point_ : &comma_;  // Only a thousands mark comes twice.
    } else if (first == last && first >= 1 && first <= 3 && digits.size() - last == 4 &&
               digits.front() != '0' && number.exponent.empty()) {
      seen = comma ? &ambiguous_comma_ : &ambiguous_point_;
    }
    if (seen->at == nullptr) *seen = {at, digits};
  }

  /// `comma_is_usual` holds for semicolon files, which is how those locales' spreadsheets save.
  void decide(reading& in, bool comma_is_usual) {
    if (comma_.at != nullptr && point_.at != nullptr) {
      in.fail(comma_.at > point_.at ? comma_.at : point_.at,
              excerpt(comma_.digits) + " has a decimal comma and " + excerpt(point_.digits) +
                  " a decimal point: use one of them throughout");
    }
    is_comma_ = comma_.at != nullptr;
    if (is_comma_ || point_.at != nullptr) return;
    if (ambiguous_comma_.at != nullptr && (!comma_is_usual || ambiguous_point_.at != nullptr)) {
      in.fail(ambiguous_comma_.at, "the comma in " + excerpt(ambiguous_comma_.digits) +
                                       " could mark decimals or thousands: write numbers with a "
                                       "decimal point and no thousands marks");
    }
    is_comma_ = ambiguous_comma_.at != nullptr;
    const example& ambiguous = is_comma_ ? ambiguous_comma_ : ambiguous_point_;
    if (comma_is_usual && ambiguous.at != nullptr) {
      in.remark(ambiguous.at, "the mark in " + excerpt(ambiguous.digits) +
                                  " was read as a decimal mark, not as one for thousands");
    }
  }

  void use_comma() noexcept { is_comma_ = true; }

  double value_of(reading& in, const typed_number& number, const char* at) {
    if (!is_comma_ && !number.negative && number.exponent.empty()) {
      if (const auto plain = parse_number(number.digits)) return *plain;
    }
    plain_.assign(number.negative ? "-" : "");
    const std::string_view digits = number.digits;
    bool valid = true;
    for (std::size_t i = 0; i < digits.size(); ++i) {
      const char c = digits[i];
      if (c == (is_comma_ ? ',' : '.')) {
        plain_ += '.';
      } else if (c == '.' || c == ',') {
        const std::size_t group = digits.substr(i + 1).find_first_of(".,");
        valid = valid && digits.substr(i + 1, group).size() == 3;
      } else if (is_ascii_digit(c) || is_ascii_letter(digits.front())) {
        plain_ += c;
      }
    }
    const std::optional<double> value = parse_number(plain_.append(number.exponent));
    if (!value || !valid)
      in.fail(at, excerpt(digits) + " is not a number: if it is two, give the columns a header");
    return *value;
  }

  /// For text that must be a number, without a unit.
  double plain_value_of(reading& in, std::string_view text, const char* at) {
    const auto parts = split_typed_number(text);
    if (!parts || !parts->unit.empty()) in.fail(at, "expected a number, found " + excerpt(text));
    return value_of(in, *parts, at);
  }

  /// The value of the number's last digit.
  [[nodiscard]] double resolution_of(const typed_number& number) const {
    std::string_view decimals = number.digits;
    take_until(decimals, is_comma_ ? ',' : '.');
    return last_digit_of(std::string(".").append(decimals).append(number.exponent));
  }

 private:
  struct example {
    const char* at = nullptr;
    std::string_view digits;
  };

  example point_;
  example comma_;
  example ambiguous_point_;
  example ambiguous_comma_;
  bool is_comma_ = false;
  std::string plain_;
};

/// For a rate whose title gives no unit.
inline std::string_view unit_of_rate(const reading& in) {
  return parse_unit(in.options().unit).is_rate() ? std::string_view(in.options().unit) : "ops/s";
}

/// Resolves units as cells write them, remembering the last, since most cells repeat it.
class unit_cache {
 public:
  const unit_scale& of(reading& in, std::string_view written) {
    if (!filled_ || written != written_) {
      unit_ = written.empty() ? in.default_unit() : parse_unit(written);
      measured_ = metric_for(unit_);
      written_ = written;
      filled_ = true;
    }
    return unit_;
  }

  /// What the last unit implies.
  [[nodiscard]] const metric& measured() const noexcept { return measured_; }

 private:
  bool filled_ = false;
  std::string_view written_;
  unit_scale unit_;
  metric measured_;
};

}  // namespace benchjudge::detail
