#pragma once

#include <benchjudge/core/error.hpp>
#include <benchjudge/io/detail/text/text.hpp>

#include <cstddef>
#include <forward_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace benchjudge::detail {

/// The text of one input. Readers mark a place by a pointer into it, and lines are counted only
/// when a message needs one.
class source {
 public:
  source(std::string name, std::string_view text) : name_(std::move(name)), text_(text) {}

  [[nodiscard]] const std::string& name() const noexcept { return name_; }
  [[nodiscard]] std::string_view text() const noexcept { return text_; }

  /// Counted from 1; 0 for a null pointer, which stands for the input as a whole.
  std::size_t line_of(const char* at) {
    if (at == nullptr) return 0;
    const auto offset = static_cast<std::size_t>(at - text_.data());
    // Remembering the line at which each block starts keeps a file with many messages linear.
    while (block_lines_.size() <= offset / block) {
      const std::size_t start = block_lines_.size() * block;
      block_lines_.push_back(start == 0 ? 1 : block_lines_.back() + newlines(start - block, start));
    }
    return block_lines_[offset / block] + newlines(offset - offset % block, offset);
  }

  /// "file:line".
  std::string place(const char* at) {
    return at == nullptr ? name_ : name_ + ":" + std::to_string(line_of(at));
  }

  [[noreturn]] void fail(const char* at, const std::string& cause) {
    const std::size_t line = line_of(at);
    std::string_view rest = text_;
    for (std::size_t i = 1; i < line; ++i) take_line(rest);
    const bool is_legible = line == 0 || is_utf8(take_line(rest));
    detail::fail(is_legible ? cause : cause + " (the line is not UTF-8: save the file as UTF-8)",
                 name_, line);
  }

  /// Stores decoded text, so that a view of it lasts as long as a view of the input.
  std::string_view keep(std::string decoded) { return kept_.emplace_front(std::move(decoded)); }

 private:
  static constexpr std::size_t block = 512;

  [[nodiscard]] std::size_t newlines(std::size_t from, std::size_t to) const noexcept {
    std::size_t count = 0;
    for (; from < to; ++from) count += text_[from] == '\n' ? 1U : 0U;
    return count;
  }

  std::string name_;
  std::string_view text_;
  std::vector<std::size_t> block_lines_;
  std::forward_list<std::string> kept_;
};

}  // namespace benchjudge::detail
