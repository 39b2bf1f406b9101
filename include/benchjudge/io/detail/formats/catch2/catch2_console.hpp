#pragma once

#include <benchjudge/io/detail/formats/catch2/catch2_cases.hpp>
#include <benchjudge/io/detail/limits.hpp>
#include <benchjudge/io/detail/reading.hpp>
#include <benchjudge/io/detail/text/number.hpp>
#include <benchjudge/io/detail/text/units.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// Catch2's default reporter. Under a heading of the test case and its sections, a benchmark has a
// line of counts, one of its mean and one of its deviation. Without analysis the mean ends the
// first.
namespace benchjudge::detail {

inline bool is_catch2_console_header(std::string_view line) {
  return take_words(line, "benchmark name samples iterations");
}

inline bool is_rule_of(char mark, std::string_view line) {
  return line.size() >= 40 && line.find_first_not_of(mark) == std::string_view::npos;
}

/// Takes "41.7 us" as seconds.
inline std::optional<double> take_catch2_time(std::string_view& text) {
  const auto number = parse_small_number(take_word(text));
  const std::string_view word = take_word(text);
  const auto unit = simple_unit(word == "m" ? "min" : word);
  if (!number || !unit || unit->base != "s") return std::nullopt;
  return unit->to_base(*number);
}

/// Whether Catch2 would have wrapped text of this `width` between these two lines.
inline bool is_wrapped(std::string_view line, std::string_view next, std::size_t width) {
  return line.size() <= width && line.size() + 1 + take_word(next).size() > width;
}

/// Undoes the wrapping. Catch2 breaks at a space, which it drops, or else beside punctuation, or
/// else inside a word, with a hyphen.
inline void append_wrapped(std::string& text, std::string_view line, std::string_view next,
                           std::size_t width) {
  line = trim_space(line);
  next = trim_space(next);
  if (line.size() == width && line.back() == '-' && !has_part(line, " ")) {
    text.pop_back();
  } else {
    const bool joins =
        has_part(".*+-=&/\\", line.substr(line.size() - 1)) || has_suffix(line, "::");
    const bool stands_alone = line.size() > 1 && line[line.size() - 2] == ' ';
    if ((!joins || stands_alone) && !has_part("<>[:", next.substr(0, 1))) text += ' ';
  }
  text += next;
}

/// A test that may fail is printed like any other. Only the totals that follow tell them apart.
inline bool were_all_expected(std::string_view rest) {
  const std::size_t found = rest.find("\ntest cases:");
  if (found == std::string_view::npos || has_part(rest.substr(0, found), " host application."))
    return false;
  rest.remove_prefix(found + 1);
  for (std::string_view totals = take_line(rest); !totals.empty();) {
    if (has_suffix(trim_space(take_until(totals, '|')), " failed")) return false;
  }
  return true;
}

class catch2_console_reader {
 public:
  explicit catch2_console_reader(reading& in) : in_(&in) {}

  void read() {
    for (std::string_view rest = in_->text(); !rest.empty();) {
      const std::string_view whole = take_line(rest);
      const std::string_view line = text_between(whole.data(), end_of(trim_space(whole)));
      if (!trim_space(line).empty() && !read_frame(line) && in_table_) read_table_line(whole);
    }
    end_process();
  }

 private:
  /// Returns false for a line that may belong to a table of benchmarks.
  bool read_frame(std::string_view line) {
    constexpr std::string_view banner = " is a Catch";
    if (has_part(line, banner) && has_suffix(line, " host application.")) {
      end_process();
      std::string_view after = line.substr(line.find(banner) + 6);
      take_word(after);
      version_ = take_word(after).substr(1);
      program_ = line.substr(0, line.find(banner));
    } else if (is_rule_of('=', line)) {
      end_process();
    } else if (is_rule_of('-', line)) {
      end_table();
      in_table_ = std::exchange(after_header_, false);
      heading_ = std::exchange(block_, {});
    } else if (is_rule_of('.', line)) {
      read_heading(line.size());
    } else if (is_catch2_console_header(line)) {
      end_table();
      after_header_ = true;
      const std::string lower = ascii_lower(line);
      analysed_ = !has_suffix(lower, "mean");
      // Without analysis the title "samples" is indented by five more columns.
      column_ = (std::max)(lower.find("samples"), std::size_t{15}) - (analysed_ ? 0 : 5);
    } else if (has_suffix(line, ": FAILED:")) {
      end_table();
      if (failed_at_ == nullptr &&
          !were_all_expected(text_between(line.data(), end_of(in_->text()))))
        failed_at_ = line.data();
    } else if (has_suffix(line, ": SKIPPED:") && !path_.empty()) {
      in_->skip_benchmark(line.data(), path_.front(), {});
    } else {
      if (block_.size() < max_nesting) block_.push_back(line);
      return false;
    }
    return true;
  }

  /// The test case stands at the margin, and its sections are indented.
  void read_heading(std::size_t width) {
    std::vector<std::string> path;
    for (std::size_t i = 0; i < heading_.size(); ++i) {
      if (i > 0 && is_wrapped(heading_[i - 1], heading_[i], width)) {
        append_wrapped(path.back(), heading_[i - 1], heading_[i], width);
      } else {
        path.emplace_back(trim_space(heading_[i]));
      }
    }
    if (path.empty() || path_.empty() || path.front() != path_.front()) end_case();
    path_ = std::move(path);
    heading_.clear();
  }

  void read_table_line(std::string_view line) {
    constexpr std::string_view failed = "Benchmark failed (";
    if (const std::size_t found = line.find(failed); found != std::string_view::npos) {
      if (!from_) start_benchmark(line.substr(0, found));
      std::string_view cause = trim_space(line.substr(found + failed.size()));
      if (has_suffix(cause, ")")) cause.remove_suffix(1);
      cases().add_failure(*std::exchange(from_, std::nullopt), cause);
      in_table_ = false;
    } else if (!read_counts(line) && !read_figures(line) && !is_ascii_space(line.front())) {
      add_to_name(line);
    }
  }

  bool read_counts(std::string_view line) {
    for (std::string_view from = line; !from.empty(); take_word(from)) {
      std::string_view rest = from;
      const auto samples = parse_count(take_word(rest));
      if (!samples || !parse_count(take_word(rest))) continue;
      const auto time = take_catch2_time(rest);
      if (!time) continue;
      end_benchmark();
      start_benchmark(text_between(line.data(), from.data()));
      summary_.count = samples;
      if (analysed_) return true;
      summary_.mean = time;
      end_benchmark();
      return true;
    }
    return false;
  }

  bool read_figures(std::string_view line) {
    const auto estimate = take_catch2_time(line);
    if (!from_ || !estimate || !take_catch2_time(line)) return false;
    if (!summary_.mean) {
      summary_.mean = estimate;
    } else {
      summary_.deviation = catch2_deviation(*estimate, summary_.count);
      end_benchmark();
    }
    return true;
  }

  /// The name is printed before the benchmark runs, so the program's output may follow it.
  void add_to_name(std::string_view line) {
    const std::string_view piece = trim_space(line.substr(0, column_));
    if (name_is_whole_ || piece.empty()) return;
    if (!name_.empty() && is_wrapped(last_piece_, piece, column_ - 2)) {
      append_wrapped(name_, last_piece_, piece, column_ - 2);
    } else {
      name_ = piece;
    }
    last_piece_ = piece;
    name_is_whole_ = trim_space(line).size() > column_ && line.substr(column_ - 2, 2) == "  ";
  }

  void start_benchmark(std::string_view last_line) {
    add_to_name(last_line);
    if (name_.empty()) in_->fail(last_line.data(), "the benchmark has no name");
    from_ = cases().benchmark(path_, std::exchange(name_, {}), last_line.data());
    name_is_whole_ = false;
    summary_ = {};
  }

  void end_benchmark() {
    if (!from_) return;
    const origin from = *std::exchange(from_, std::nullopt);
    if (summary_.mean) return cases().add_summary(from, summary_);
    cases().add_failure(from, "the output ends before its result");
  }

  void end_table() {
    end_benchmark();
    name_.clear();
    in_table_ = name_is_whole_ = false;
  }

  void end_case() {
    if (!path_.empty()) cases().end_case(path_.front(), failed_at_);
    failed_at_ = nullptr;
    path_.clear();
  }

  void end_process() {
    end_table();
    end_case();
    cases_.reset();
    in_->start_name_scope();
  }

  catch2_cases& cases() { return cases_ ? *cases_ : cases_.emplace(*in_, version_, program_); }

  reading* in_;
  std::optional<catch2_cases> cases_;
  std::string_view version_;
  std::string_view program_;
  /// The lines since the last rule of dashes, and those before it.
  std::vector<std::string_view> block_;
  std::vector<std::string_view> heading_;
  std::vector<std::string> path_;
  const char* failed_at_ = nullptr;
  bool after_header_ = false;
  bool in_table_ = false;
  bool analysed_ = true;
  /// Where the column after the names starts.
  std::size_t column_ = 0;
  std::string name_;
  std::string_view last_piece_;
  bool name_is_whole_ = false;
  /// The benchmark whose figures come next.
  std::optional<origin> from_;
  reported_summary summary_;
};

inline void read_catch2_console(reading& in) { catch2_console_reader(in).read(); }

}  // namespace benchjudge::detail
