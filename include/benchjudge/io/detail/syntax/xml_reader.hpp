#pragma once

#include <benchjudge/io/detail/limits.hpp>
#include <benchjudge/io/detail/syntax/xml_tag.hpp>
#include <benchjudge/io/detail/text/source.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace benchjudge::detail {

/// Steps through the tags of one element, checking that they nest. Text is passed over.
class xml_reader {
 public:
  xml_reader(source& input, const char* root)
      : input_(&input), rest_(text_between(root, end_of(input.text()))) {}

  /// Moves to the next tag; false after the root's end. An empty element gives both its tags.
  bool next() {
    if (std::exchange(tag_.is_empty, false)) {
      tag_.is_closing = true;
      open_.pop_back();
    } else if (at() != nullptr && open_.empty()) {
      return false;
    } else {
      read_tag();
    }
    return true;
  }

  [[nodiscard]] bool opens(std::string_view name) const {
    return !tag_.is_closing && tag_.name == name;
  }
  [[nodiscard]] bool closes(std::string_view name) const {
    return tag_.is_closing && tag_.name == name;
  }
  [[nodiscard]] const char* at() const noexcept { return tag_.whole.data(); }
  /// Just past the tag.
  [[nodiscard]] const char* position() const noexcept { return rest_.data(); }

  /// The text between this tag and the next.
  [[nodiscard]] std::string text() const {
    return unescape_xml(trim_space(rest_.substr(0, rest_.find('<'))));
  }

  /// Empty when the tag has no such attribute.
  [[nodiscard]] std::string_view operator[](std::string_view attribute) const {
    const std::string_view value = tag_[attribute];
    return has_part(value, "&") ? input_->keep(unescape_xml(value)) : value;
  }

 private:
  void read_tag() {
    std::optional<xml_tag> found = take_xml_tag(rest_);
    if (!found) {
      input_->fail(end_of(trim_space(input_->text())),
                   "malformed XML: the file ends inside " +
                       (open_.empty() ? "its first tag" : excerpt(open_.back())) +
                       ": it was cut short");
    }
    tag_ = std::move(*found);
    if (tag_.flaw != nullptr) malformed(tag_.flaw);
    if (tag_.is_closing) {
      if (open_.empty() || open_.back() != tag_.name) malformed("nothing is open to be closed");
      open_.pop_back();
    } else {
      if (open_.size() == max_nesting)
        malformed("nested over " + std::to_string(max_nesting) + " deep");
      open_.push_back(tag_.name);
    }
  }

  [[noreturn]] void malformed(const std::string& cause) const {
    input_->fail(at(), "malformed XML at the tag " + excerpt(tag_.name) + ": " + cause);
  }

  source* input_;
  std::string_view rest_;
  xml_tag tag_;
  std::vector<std::string_view> open_;
};

}  // namespace benchjudge::detail
