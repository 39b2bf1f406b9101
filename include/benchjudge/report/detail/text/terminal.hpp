#pragma once

#include <benchjudge/compare/result.hpp>
#include <benchjudge/core/detail/text/printable.hpp>
#include <benchjudge/report/detail/format.hpp>
#include <benchjudge/report/options.hpp>

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

namespace benchjudge::detail {

/// A terminal's "select graphic rendition" parameters; empty for plain text.
using text_style = std::string_view;
inline constexpr text_style bold_style = "1";
inline constexpr text_style faint_style = "2";

inline text_style style_of(verdict shown, bool bold = false) {
  if (shown == verdict::regression || shown == verdict::failed) return bold ? "1;31" : "31";
  if (shown == verdict::improvement) return bold ? "1;32" : "32";
  if (shown == verdict::inconclusive) return bold ? "1;33" : "33";
  return bold ? bold_style : "";
}

/// Builds text for a terminal of a given width, character set and colour setting.
class terminal {
 public:
  explicit terminal(const report_options& options)
      : width_((std::max)(options.width, std::size_t{60})),
        color_(options.color),
        ascii_(options.ascii) {
    paragraph(options.title, bold_style);
    gap();
  }

  [[nodiscard]] std::size_t width() const { return width_; }
  [[nodiscard]] bool ascii() const { return ascii_; }

  /// A name, which keeps every difference from other names.
  [[nodiscard]] std::string name(std::string_view text) const { return printable(text, ascii_); }

  /// Figures and sentences, in which ASCII spells "µs" as "us", and "→" as "->".
  [[nodiscard]] std::string words(std::string text) const {
    const auto spell = [&](std::string_view sign, const char* plain) {
      for (std::size_t at = 0; ascii_ && (at = text.find(sign, at)) != std::string::npos;) {
        text.replace(at, sign.size(), plain);
      }
    };
    spell("µs", "us");
    spell("→", "->");
    return printable(text, ascii_);
  }

  /// `text` is already printable.
  void write(std::string_view text, text_style style = {}) {
    if (text.empty()) return;
    out_ += color_ && !style.empty() ? fmt::format("\x1b[{}m{}\x1b[0m", style, text)
                                     : std::string(text);
  }

  terminal& space(std::size_t count) {
    out_.append(count, ' ');
    return *this;
  }

  void end_line() {
    while (!out_.empty() && out_.back() == ' ') out_.pop_back();
    const std::size_t start = out_.rfind('\n') + 1;
    if (starts_runner_command(std::string_view(out_).substr(start))) {
      // A backslash takes the place of one space of the indent, so that the columns stay put.
      const std::size_t text = out_.find_first_not_of(' ', start);
      text > start ? out_.replace(text - 1, 1, "\\") : out_.insert(start, "\\");
    }
    out_ += '\n';
  }

  /// Leaves one empty line, unless nothing has been written.
  void gap() {
    if (out_.size() > 1 && out_[out_.size() - 2] != '\n') end_line();
  }

  /// Writes any text, broken between words, with later lines indented to follow `label`.
  void paragraph(const std::string& text, text_style style = {}, std::string_view label = {}) {
    const std::string shown = words(text);
    for (std::string_view rest = shown; !rest.empty();) {
      rest.size() == shown.size() ? write(label, style) : write(std::string(label.size(), ' '));
      std::string_view line = fitting_start(rest, width_ - label.size());
      if (line.size() < rest.size() && rest[line.size()] != ' ') {
        line = line.substr(0, line.rfind(' '));
      }
      write(line, style);
      end_line();
      rest.remove_prefix((std::min)(rest.find_first_not_of(' ', line.size()), rest.size()));
    }
  }

  /// Without a gap that nothing followed.
  std::string take() { return out_.substr(0, out_.find_last_not_of('\n') + 2); }

 private:
  std::string out_;
  std::size_t width_;
  bool color_;
  bool ascii_;
};

}  // namespace benchjudge::detail
