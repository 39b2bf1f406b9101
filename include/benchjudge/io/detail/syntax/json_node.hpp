#pragma once

#include <benchjudge/core/run.hpp>
#include <benchjudge/io/detail/syntax/json_reader.hpp>
#include <benchjudge/io/detail/text/number.hpp>
#include <benchjudge/io/detail/text/source.hpp>
#include <benchjudge/io/detail/text/text.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace benchjudge::detail {

/// A JSON value whose members can be asked for in any order. It holds only their places, and parses
/// on demand. A member that is missing or null is an absent node, which is empty in every way.
class json_node {
 public:
  /// Consumes one value of `json`.
  json_node(source& input, json_reader& json) : input_(&input) {
    const char first = json.peek();
    at_ = json.position();
    present_ = !json.null();
    if (!present_) return;
    if (first != '{') {
      json.skip();
      return;
    }
    json.members([&](std::string_view key) {
      json.peek();
      members_.push_back({key, json.position()});
      json.skip();
    });
  }

  explicit operator bool() const noexcept { return present_; }
  /// An absent node has its parent's place.
  [[nodiscard]] const char* at() const noexcept { return at_; }
  [[nodiscard]] bool is_object() const noexcept { return present_ && *at_ == '{'; }
  [[nodiscard]] bool is_array() const noexcept { return present_ && *at_ == '['; }

  /// Keys match in any letter case.
  json_node operator[](std::string_view key) const {
    for (const member& each : members_) {
      if (equal_ignoring_case(each.key, key)) return child(each);
    }
    return {*input_, at_, false};
  }

  /// The same, for a member that the format cannot do without.
  [[nodiscard]] json_node required(std::string_view key) const {
    json_node found = (*this)[key];
    if (!found) lacks(key);
    return found;
  }

  /// A string's content, or a number or boolean as it was written.
  [[nodiscard]] std::string_view text() const {
    if (!present_ || is_object() || is_array()) return {};
    json_reader json = reader();
    return *at_ == '"' ? json.string() : json.literal();
  }

  [[nodiscard]] std::optional<double> number() const {
    if (!present_) return std::nullopt;
    return reader().number();
  }

  /// The member's number. Null counts as NaN, since that is how Rust writes it.
  [[nodiscard]] double number_at(std::string_view key) const {
    const json_node found = (*this)[key];
    if (found.at_ == at_) lacks(key);
    return found.reader().number();
  }

  /// Calls `visit(node)` for each element of an array.
  template <class Visit>
  void each(Visit&& visit) const {
    if (!present_) return;
    json_reader json = reader();
    json.elements([&] { visit(json_node(*input_, json)); });
  }

  /// Calls `visit(number, place)` for each element of an array.
  template <class Visit>
  void each_number(Visit&& visit) const {
    if (!present_) return;
    json_reader json = reader();
    json.elements([&] {
      const char* const place = json.position();
      visit(json.number(), place);
    });
  }

  [[nodiscard]] std::vector<double> numbers() const {
    return present_ ? reader().numbers() : std::vector<double>();
  }

  /// Calls `visit(key, node)` for each member of an object.
  template <class Visit>
  void each_member(Visit&& visit) const {
    for (const member& each : members_) visit(each.key, child(each));
  }

 private:
  struct member {
    std::string_view key;
    const char* at;
  };

  json_node(source& input, const char* at, bool present)
      : input_(&input), at_(at), present_(present) {}

  [[noreturn]] void lacks(std::string_view key) const {
    input_->fail(at_, std::string(unknown_json) + "expected an object with " + excerpt(key));
  }

  [[nodiscard]] json_reader reader() const { return {*input_, at_}; }

  [[nodiscard]] json_node child(const member& found) const {
    if (*found.at == '[') return {*input_, found.at, true};
    json_reader json(*input_, found.at);
    return {*input_, json};
  }

  source* input_;
  const char* at_ = nullptr;
  bool present_ = false;
  std::vector<member> members_;
};

/// The figures that Python's and Rust's harnesses name alike.
inline reported_summary summary_in(const json_node& stats, std::string_view count_key) {
  return {to_count(stats[count_key].number()),
          stats["min"].number(),
          stats["max"].number(),
          stats["mean"].number(),
          stats["median"].number(),
          stats["stddev"].number()};
}

}  // namespace benchjudge::detail
