#pragma once

#include <benchjudge/io/detail/formats/nanobench/nanobench_names.hpp>
#include <benchjudge/io/detail/formats/table/table_words.hpp>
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

// The Markdown that nanobench prints: medians per unit of work, then the name, under the title.
namespace benchjudge::detail {

inline bool is_nanobench_header(std::string_view line) {
  if (!has_prefix(trim_space(line), "|")) return false;
  const std::string lower = ascii_lower(line);
  return has_part(lower, "/s ") && (has_part(lower, " err% ") || has_part(lower, " error % "));
}

class nanobench_table_reader {
 public:
  explicit nanobench_table_reader(reading& in) : in_(&in) {}

  void read() {
    for (std::string_view rest = in_->text(); !rest.empty();) {
      const std::string_view line = trim_space(take_line(rest));
      if (!has_prefix(line, "|")) {
        read_text(line);
      } else if (is_nanobench_header(line)) {
        read_header(line);
      } else if (std::string_view below = trim_space(rest); is_rule(take_line(below))) {
        titles_.clear();  // Another kind of table, such as that of the complexities.
      } else if (!titles_.empty() && !is_rule(line)) {
        read_row(line);
      }
    }
  }

 private:
  static bool is_rule(std::string_view line) {
    return has_part(line, "-") && line.find_first_not_of("|-: ") == std::string_view::npos;
  }

  void read_text(std::string_view line) {
    // A process gives this warning once, before its first table.
    if (has_prefix(line, "Warning, results might be unstable")) process_.reset();
    if (const std::string_view heading = heading_in(line); !heading.empty()) text_ = heading;
  }

  /// Without the bars at its ends. nanobench prints none at the right, but formatters add one.
  static std::string_view inside(std::string_view line) {
    return line.substr(1, line.size() - (line.size() > 1 && line.back() == '|' ? 2 : 1));
  }

  /// A process prints a header only when it differs from the last. So the same one again is another
  /// process, and with no new heading above it, one of the same benchmarks.
  void read_header(std::string_view line) {
    if (line == header_ && (text_.empty() || text_ == heading_)) process_.reset();
    header_ = line;
    if (!text_.empty()) heading_ = std::exchange(text_, {});
    titles_.clear();
    std::string_view rest = inside(line);
    // The title may hold bars, and "total" is the last column before it.
    while (has_part(rest, "|") && (titles_.empty() || !is_one_of(titles_.back(), "total"))) {
      titles_.push_back(trim_space(take_until(rest, '|')));
      if (titles_.size() > max_metrics) in_->fail(line.data(), "the header has too many columns");
    }
    title_ = trim_space(rest);
    for (time_column_ = 0; time_column_ < titles_.size(); ++time_column_) {
      std::string_view title = titles_[time_column_];
      unit_ = parse_unit(take_until(title, '/'));
      work_ = trim_space(title);
      if (unit_.base == "s") return;
    }
    in_->fail(line.data(), "nanobench's table has no column of times, such as 'ns/op'");
  }

  void read_row(std::string_view line) {
    std::string_view rest = inside(line);
    std::vector<std::string> cells(titles_.size());
    for (std::string& cell : cells) {
      cell = trim_space(take_until(rest, '|'));
      cell.erase(std::remove(cell.begin(), cell.end(), ','), cell.end());
    }
    rest = trim_space(rest);
    const bool failed = has_prefix(rest, ":boom:");
    std::string_view size;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (is_one_of(titles_[i], "complexityN") && !failed) size = cells[i];
    }
    origin from = origin_of(nanobench_key(title_, take_name(rest, line.data()), size), line.data());
    if (failed) return in_->add_failure(from, "nanobench could not time it" + std::string(rest));
    add_time(from, cells);
    for (std::size_t i = 0; i < cells.size(); ++i) {
      for (const nanobench_counter& counter : nanobench_counters) {
        if (!is_one_of(titles_[i].substr(0, titles_[i].find('/')), counter.in_table)) continue;
        in_->add_summary(from, per_unit(counter.measured(), work_),
                         median_only(number(cells[i], from.at)));
      }
    }
  }

  /// The name is in backticks, which it doubles. Marks may come before it and advice after.
  std::string take_name(std::string_view& rest, const char* at) const {
    const std::size_t open = rest.find('`');
    std::string name;
    if (open != std::string_view::npos && !has_part(rest.substr(0, open), "|")) {
      for (rest.remove_prefix(open + 1); has_part(rest, "`"); rest.remove_prefix(1)) {
        name += take_until(rest, '`');
        if (!has_prefix(rest, "`")) return name;
        name += '`';
      }
    }
    in_->fail(at, "expected " + std::to_string(titles_.size()) +
                      " figures and a name in backticks, as nanobench's header has them");
  }

  origin origin_of(const benchmark_key& key, const char* at) {
    const std::size_t process =
        process_ ? *process_ : process_.emplace(start_nanobench_process(*in_));
    return {in_->distinct_benchmark(key, at), process, at};
  }

  void add_time(origin from, const std::vector<std::string>& cells) {
    double seconds = unit_.to_base(number(cells[time_column_], from.at));
    from.resolution = unit_.to_base(last_digit_of(cells[time_column_]));
    // In too large a unit the time is rounded away, but the rate beside it is not.
    if (seconds == 0 && time_column_ + 1 < cells.size()) {
      if (const double rate = number(cells[time_column_ + 1], from.at); rate > 0)
        seconds = 1 / rate;
      from.resolution = 0;
    }
    in_->add_summary(from, per_unit({}, work_), median_only(seconds));
  }

  double number(std::string_view cell, const char* at) const {
    const std::optional<double> value = parse_number(cell);
    if (!value) in_->fail(at, "expected a number, found " + excerpt(cell));
    return *value;
  }

  reading* in_;
  std::vector<std::string_view> titles_;
  std::string_view title_;
  std::size_t time_column_ = 0;
  unit_scale unit_;
  std::string_view work_;
  /// Of the last table, and the last line of text since then.
  std::string_view header_;
  std::string_view heading_;
  std::string_view text_;
  std::optional<std::size_t> process_;
};

inline void read_nanobench_table(reading& in) { nanobench_table_reader(in).read(); }

}  // namespace benchjudge::detail
