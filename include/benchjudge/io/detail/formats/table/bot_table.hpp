#pragma once

#include <benchjudge/io/detail/reading.hpp>
#include <benchjudge/io/detail/text/number.hpp>
#include <benchjudge/io/detail/text/text.hpp>
#include <benchjudge/io/detail/text/units.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

// The table that a bot posts on pull requests from two pytest-benchmark files, as Markdown or as
// the text copied from the page: name, max, mean, ops, ops on the repository's head, change.
namespace benchjudge::detail {

inline std::string_view without_leading_bars(std::string_view text) noexcept {
  while (!text.empty() && (text.front() == '|' || is_ascii_space(text.front()))) {
    text.remove_prefix(1);
  }
  return text;
}

inline std::string_view take_cell_word(std::string_view& text) noexcept {
  text = without_leading_bars(text);
  std::size_t length = 0;
  while (length < text.size() && text[length] != '|' && !is_ascii_space(text[length])) ++length;
  const std::string_view word = text.substr(0, length);
  text.remove_prefix(length);
  return word;
}

inline bool is_bot_header(std::string_view line) {
  for (const std::string_view title : {"Name", "Max", "Mean", "Ops"}) {
    if (!equal_ignoring_case(take_cell_word(line), title)) return false;
  }
  return true;
}

struct bot_figure {
  double value = 0;
  /// The digits as one whole number: the larger, the more precise the figure.
  double precision = 0;
};

/// Takes a number with a unit of this base, with or without a space between them.
inline std::optional<bot_figure> take_bot_figure(std::string_view& text, std::string_view base) {
  std::string_view rest = text;
  const std::string_view word = take_cell_word(rest);
  bot_figure figure;
  const std::size_t length = scan_number(word, figure.value);
  if (length == 0) return std::nullopt;
  const unit_scale unit =
      parse_unit(length < word.size() ? word.substr(length) : take_cell_word(rest));
  if (unit.base != base) return std::nullopt;
  figure.value = unit.to_base(figure.value);
  for (const char digit : word.substr(0, std::min<std::size_t>(length, 20))) {
    if (is_ascii_digit(digit)) figure.precision = figure.precision * 10 + (digit - '0');
  }
  text = rest;
  return figure;
}

struct bot_row {
  std::string name;
  reported_summary candidate;
  /// Without a mean when the benchmark is new.
  reported_summary baseline;
};

/// Names may hold spaces and bars, so the row is found by its figures.
inline std::optional<bot_row> parse_bot_row(std::string_view line) {
  line = without_leading_bars(line);
  for (std::string_view after_name = line; !take_cell_word(after_name).empty();) {
    std::string_view rest = after_name;
    const auto max = take_bot_figure(rest, "s");
    const auto mean = max ? take_bot_figure(rest, "s") : std::nullopt;
    const auto rate = mean ? take_bot_figure(rest, "ops/s") : std::nullopt;
    if (!rate) continue;
    const auto head_rate = take_bot_figure(rest, "ops/s");
    rest = without_leading_bars(rest);
    if (!head_rate && !rest.empty() && is_ascii_digit(rest.front())) return std::nullopt;
    bot_row row;
    for (const char c : text_between(line.data(), after_name.data())) {
      if (c == '|' && has_suffix(row.name, "\\")) row.name.pop_back();
      row.name += c;
    }
    const bool use_rate = rate->precision > mean->precision && mean->value > 0;
    row.candidate.max = max->value;
    row.candidate.mean = use_rate ? 1 / rate->value : mean->value;
    if (head_rate) row.baseline.mean = 1 / head_rate->value;
    return row;
  }
  return std::nullopt;
}

class bot_table_reader {
 public:
  explicit bot_table_reader(reading& in) : in_(&in) {}

  void read() {
    for (std::string_view rest = in_->text(); !rest.empty();) {
      const std::string_view line = take_line(rest);
      constexpr std::string_view total = "Total Benchmarks:";
      if (is_bot_header(line)) {
        start_table();
      } else if (const auto row = parse_bot_row(line)) {
        add(*row, line.data());
      } else if (const std::size_t found = line.find(total); found != std::string_view::npos) {
        check_total();
        std::string_view after = trim_space(line.substr(found + total.size()));
        stated_ = to_count(parse_number(take_until(after, '.'))).value_or(0);
        stated_at_ = line.data();
      } else if (started_ && looks_like_row(line)) {
        in_->fail(line.data(), "expected a name, max, mean and ops/s, found " + excerpt(line));
      }
    }
    check_total();
  }

 private:
  static bool looks_like_row(std::string_view line) {
    if (line.find_first_not_of("|-: \t") == std::string_view::npos) return false;
    return has_prefix(line, "|") || has_prefix(line, "test_") || has_part(line, "Ops/s");
  }

  void start_table() {
    in_->start_name_scope();
    baseline_ = in_->add_process();
    candidate_ = in_->add_process();
    started_ = true;
  }

  void add(const bot_row& row, const char* at) {
    if (!started_) start_table();
    ++rows_;
    benchmark_key key(row.name);
    if (row.baseline.mean) {
      key.variant = "baseline";
      key.on_request = true;
      in_->add_summary({in_->distinct_benchmark(key, at), baseline_, at}, {}, row.baseline);
    }
    key.variant = "candidate";
    key.on_request = false;
    in_->add_summary({in_->distinct_benchmark(key, at), candidate_, at}, {}, row.candidate);
  }

  void check_total() {
    if (rows_ < stated_) {
      in_->fail(stated_at_, "the table has " + std::to_string(rows_) + " of the " +
                                std::to_string(stated_) +
                                " rows that this line counts: it was cut short (delete the line "
                                "if that was meant)");
    }
    rows_ = 0;
  }

  reading* in_;
  bool started_ = false;
  std::size_t baseline_ = 0;
  std::size_t candidate_ = 0;
  std::size_t rows_ = 0;
  std::size_t stated_ = 0;
  const char* stated_at_ = nullptr;
};

inline void read_bot_table(reading& in) { bot_table_reader(in).read(); }

}  // namespace benchjudge::detail
