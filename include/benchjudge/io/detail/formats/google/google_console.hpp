#pragma once

#include <benchjudge/io/detail/formats/google/google_rows.hpp>
#include <benchjudge/io/detail/reading.hpp>
#include <benchjudge/io/detail/text/number.hpp>
#include <benchjudge/io/detail/text/units.hpp>

#include <cmath>
#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

namespace benchjudge::detail {

inline constexpr std::string_view google_console_titles = "Benchmark Time CPU Iterations";

/// Takes "12.5 ns" as seconds. "0.15 %" sets `share` instead.
inline bool take_console_time(std::string_view& text, std::optional<double>& seconds, bool& share) {
  const auto number = parse_small_number(take_word(text));
  if (!number) return false;
  const std::string_view unit_text = take_word(text);
  share = unit_text == "%";
  const auto unit = simple_unit(unit_text);
  if (unit && unit->base == "s") seconds = unit->to_base(*number);
  return share || seconds.has_value();
}

/// Fills in the name, times and iterations, and returns the rest. Names may hold spaces.
inline std::optional<std::string_view> parse_console_row(std::string_view line, google_row& row) {
  line = trim_space(line);
  for (std::string_view after_name = line; !take_word(after_name).empty();) {
    std::string_view rest = after_name;
    bool share = false;
    row.real_time = row.cpu_time = std::nullopt;
    if (!take_console_time(rest, row.real_time, share) ||
        !take_console_time(rest, row.cpu_time, share)) {
      continue;
    }
    const std::string_view count = take_word(rest);
    if (!all_digits(count) && !share) continue;
    row.name = text_between(line.data(), after_name.data());
    row.iterations = parse_number(count);
    const double last_digit = last_digit_of(take_word(after_name));
    row.resolution = parse_unit(take_word(after_name)).to_base(last_digit);
    return rest;
  }
  return std::nullopt;
}

inline bool is_google_console_line(std::string_view line) {
  google_row row;
  return (has_part(line, "s  ") && parse_console_row(line, row)) ||
         take_words(line, google_console_titles);
}

/// Reads "2.7k", "471Mi/s", "211MB/s" or "7m". Byte rates are binary whatever their spelling.
inline std::optional<double> console_counter(std::string_view word, bool binary) {
  const std::size_t length = word.find_first_not_of("0123456789.,e+-");
  if (length == 0 || word.substr(0, length) == "-") return parse_number(take_until(word, '/'));
  const auto number = parse_small_number(word.substr(0, length));
  if (!number || length == std::string_view::npos) return number;
  std::string_view rest = word.substr(length);
  const std::size_t multiple = std::string_view("kMGTPEZY").find(rest[0] == 'K' ? 'k' : rest[0]);
  const std::size_t fraction = std::string_view("munpfazy").find(rest[0]);
  double power = 0;
  if (multiple != std::string_view::npos) power = static_cast<double>(multiple + 1);
  if (fraction != std::string_view::npos) power = -static_cast<double>(fraction + 1);
  if (power != 0) rest.remove_prefix(1);
  binary = binary || has_prefix(rest, "i");
  if (has_prefix(rest, "i")) rest.remove_prefix(1);
  if (!rest.empty() && !is_one_of(rest, "/s s B/s %")) return std::nullopt;
  return *number * std::pow(binary ? 1024 : 1000, power);
}

/// The titles of tabular counters. Each is padded to ten characters, and may hold spaces.
inline std::vector<std::string_view> console_titles(std::string_view text) {
  std::vector<std::string_view> words;
  std::vector<std::string_view> padded;
  bool fits = true;
  const char* start = text.data();
  for (std::string_view word; !(word = take_word(text)).empty() && word != "UserCounters...";) {
    words.push_back(word);
    const std::string_view column = text_between(start, end_of(word));
    if (column.size() < 11) continue;
    padded.push_back(trim_space(column));
    fits = fits && (column.size() == 11 || column.size() == padded.back().size() + 1);
    start = end_of(word);
  }
  return fits && !words.empty() && start == end_of(words.back()) ? padded : words;
}

class google_console_reader {
 public:
  explicit google_console_reader(reading& in) : in_(&in), rows_(in) {}

  void read() {
    for (std::string_view rest = in_->text(); !rest.empty();) {
      const std::string_view line = take_line(rest);
      row_.reset(line.data());
      if (read_google_context_line(line, context_)) {
        end_process();
      } else if (std::string_view titles = line; take_words(titles, google_console_titles)) {
        titles_ = console_titles(titles);
        has_header_ = after_header_ = true;
      } else if (parse_message(line, " ERROR OCCURRED: '", google_row::outcome::failed) ||
                 parse_message(line, " SKIPPED: '", google_row::outcome::skipped)) {
        add_row();
      } else if (const auto counters = parse_console_row(line, row_)) {
        read_counters(*counters);
        if (row_.real_time == 0.0 && !has_suffix(row_.name, "_stddev")) {
          in_->remark(row_.at, "the time of " + excerpt(row_.name) +
                                   " was rounded to zero: the JSON output has all its digits");
        }
        add_row();
      } else if (!first_name_.empty()) {
        check_other_line(line, rest.empty() && !has_suffix(in_->text(), "\n"));
      }
    }
    end_process();
  }

 private:
  void end_process() {
    rows_.finish();
    first_name_ = last_name_ = {};
  }

  bool parse_message(std::string_view line, std::string_view mark, google_row::outcome result) {
    const std::size_t found = line.find(mark);
    if (found == std::string_view::npos || trim_space(line.substr(0, found)).empty()) return false;
    row_.name = trim_space(line.substr(0, found));
    row_.message = trim_space(line.substr(found + mark.size()));
    if (has_suffix(row_.message, "'")) row_.message.remove_suffix(1);
    row_.result = result;
    return true;
  }

  /// Other lines are the program's own output, unless they are the start of a row.
  void check_other_line(std::string_view line, bool unfinished) {
    std::string_view rest = line;
    const std::string_view name = take_word(rest);
    if (has_suffix(name, "_BigO") || !has_prefix(rest, "  ")) return;
    std::optional<double> seconds;
    bool share = false;
    const bool timed = take_console_time(rest, seconds, share);
    if (timed || (unfinished && !has_part(line, "+0.") && !has_part(line, "-0."))) {
      in_->fail(line.data(),
                "expected a name, two times and the iterations, found " + excerpt(line));
    }
  }

  void add_row() {
    // Without the context lines, a new process shows only by its first benchmark coming again.
    if (row_.name == first_name_ && (after_header_ || (!has_header_ && row_.name != last_name_))) {
      end_process();
    }
    if (first_name_.empty()) {
      first_name_ = row_.name;
      rows_.set_context(context_);
    }
    // Repetitions always end in their mean, so without one this is another benchmark.
    if (has_header_ && row_.name == last_name_ && row_.result == google_row::outcome::measured &&
        !has_part(text_between(row_.at, end_of(in_->text())), std::string(row_.name) + "_mean")) {
      row_.repetition = "0";
    }
    last_name_ = row_.name;
    after_header_ = false;
    rows_.add(row_);
  }

  void read_counters(std::string_view text) {
    if (!row_.real_time) return;
    std::size_t column = 0;
    // Where the name of the next counter, which may hold spaces, starts.
    const char* start = text.data();
    for (std::string_view word; !(word = take_word(text)).empty();) {
      std::string_view name;
      std::string_view after = text;
      const bool old_items = take_word(after) == "items/s";
      if (const std::size_t equals = word.rfind('='); equals != std::string_view::npos) {
        name = trim_space(text_between(start, word.data() + equals));
        word.remove_prefix(equals + 1);
      } else if (old_items || has_suffix(word, "B/s")) {
        name = old_items ? "items_per_second" : "bytes_per_second";
      } else if (column < titles_.size()) {
        name = titles_[column++];
      }
      const auto value = console_counter(word, old_items || name == "bytes_per_second");
      if (value && !name.empty()) row_.counters.push_back({name, *value});
      if (!name.empty() || word == "items/s") start = text.data();
    }
    if (column == titles_.size()) return;
    row_.counters.clear();
    in_->remark(row_.at, "the counters do not fit the header's columns, and were left out");
  }

  reading* in_;
  google_rows rows_;
  google_row row_;
  std::vector<std::string_view> titles_;
  google_context context_;
  std::string_view first_name_;
  std::string_view last_name_;
  bool has_header_ = false;
  bool after_header_ = false;
};

inline void read_google_console(reading& in) { google_console_reader(in).read(); }

}  // namespace benchjudge::detail
