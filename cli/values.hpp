#pragma once

#include <benchjudge/core/error.hpp>
#include <benchjudge/io/detail/text/units.hpp>
#include <benchjudge/io/text.hpp>

#include <cstddef>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "arguments.hpp"

namespace benchjudge::cli {

/// One value of a flag, or a part of one. Each reading of it either succeeds or says what was
/// expected, and where.
class value {
 public:
  value(std::string flag_name, given_value given)
      : flag_name_(std::move(flag_name)), given_(std::move(given)) {}

  [[nodiscard]] const std::string& text() const { return given_.text; }
  [[nodiscard]] std::string trimmed() const { return std::string(detail::trim_space(text())); }
  [[nodiscard]] bool is_from_config() const { return !given_.file.empty(); }

  [[noreturn]] void refuse(const std::string& expected) const {
    throw error((is_from_config() ? "" : "--") + flag_name_ + " needs " + expected + ", not '" +
                    text() + "'",
                given_.file, given_.line);
  }

  [[nodiscard]] value part(std::size_t start, std::size_t length = std::string::npos) const {
    return {flag_name_, {text().substr(start, length), given_.file, given_.line}};
  }

  [[nodiscard]] std::vector<value> comma_separated() const {
    std::vector<value> parts;
    std::size_t start = 0;
    for (std::size_t comma = 0; (comma = text().find(',', start)) != std::string::npos;
         start = comma + 1) {
      parts.push_back(part(start, comma - start));
    }
    parts.push_back(part(start));
    return parts;
  }

  /// The sign is required, since a bare 0.5 could be a half or half a percent.
  [[nodiscard]] double percentage() const {
    const auto read = detail::parse_quantity(text());
    if (!read || read->unit.base != "%" || read->number < 0) refuse("a percentage such as 5%");
    return read->number / 100;
  }

  [[nodiscard]] double seconds() const {
    const std::optional<double> read = parse_seconds(text());
    if (!read || *read < 0) refuse("a time with its unit, such as 20us or 60s");
    return *read;
  }

  [[nodiscard]] double number() const {
    const std::optional<double> read = detail::parse_number(trimmed());
    if (!read || !detail::is_finite(*read)) refuse("a number");
    return *read;
  }

  [[nodiscard]] std::size_t count() const {
    const std::optional<std::size_t> read = detail::to_count(detail::parse_number(trimmed()));
    if (!read) refuse("a whole number");
    return *read;
  }

  template <class Choice>
  struct named {
    std::string_view name;
    Choice choice;
  };

  template <class Choice>
  [[nodiscard]] Choice one_of(std::initializer_list<named<Choice>> choices) const {
    std::string names;
    for (const named<Choice>& each : choices) {
      if (trimmed() == each.name) return each.choice;
      names += (names.empty() ? "one of " : ", ") + std::string(each.name);
    }
    refuse(names);
  }

  [[nodiscard]] bool is_on() const { return one_of<bool>({{"true", true}, {"false", false}}); }

 private:
  std::string flag_name_;
  given_value given_;
};

inline std::vector<value> all_values(const arguments& given, const std::string& flag_name) {
  std::vector<value> values;
  if (const auto found = given.values.find(flag_name); found != given.values.end()) {
    for (const given_value& each : found->second) values.emplace_back(flag_name, each);
  }
  return values;
}

inline std::optional<value> last_value(const arguments& given, const std::string& flag_name) {
  std::vector<value> values = all_values(given, flag_name);
  return values.empty() ? std::nullopt : std::optional(std::move(values.back()));
}

inline std::vector<std::string> all_texts(const arguments& given, const std::string& flag_name) {
  std::vector<std::string> texts;
  for (const value& each : all_values(given, flag_name)) texts.push_back(each.text());
  return texts;
}

inline bool is_set(const arguments& given, const std::string& flag_name) {
  const std::optional<value> last = last_value(given, flag_name);
  return last && last->is_on();
}

}  // namespace benchjudge::cli
