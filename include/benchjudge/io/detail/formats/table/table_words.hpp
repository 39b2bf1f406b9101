#pragma once

#include <benchjudge/io/detail/metrics.hpp>
#include <benchjudge/io/detail/text/text.hpp>
#include <benchjudge/io/detail/text/title_units.hpp>
#include <benchjudge/io/detail/text/typed_number.hpp>
#include <benchjudge/io/detail/variants.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

// What the words of a title or a cell mean. docs/formats.md lists each of them.
namespace benchjudge::detail {

/// How spreadsheets and data frames write that there is no value.
inline bool is_missing(std::string_view cell) {
  return cell.empty() || (cell.size() <= 4 && !is_ascii_digit(cell.back()) &&
                          is_one_of(cell, "- na n/a #n/a null none"));
}

/// How scripts write that a benchmark did not finish.
inline bool is_failure_word(std::string_view cell) {
  return !cell.empty() && is_ascii_letter(cell.front()) &&
         is_one_of(
             cell.substr(0, cell.find_first_of(" :(")),
             "fail failed failure error crash crashed timeout time-out timed timed_out timedout "
             "killed aborted segfault oom");
}

/// The same for a cell of a status, whose title says how to take it.
inline bool is_failure_under(std::string_view title, std::string_view cell) {
  const bool denies = is_one_of(cell, "false no 0");
  if (title == "success") return denies;
  if (title == "error")
    return !denies && !is_missing(cell) && !split_figure(cell) && !is_one_of(cell, "ok");
  return is_failure_word(cell) ||
         (!is_one_of(title, "status outcome result") && parse_number(cell).value_or(0) != 0);
}

inline std::optional<metric> known_metric(std::string plain) {
  plain = plain.substr(0, (std::min)(plain.find("_per_"), plain.find("_/_")));
  if (is_one_of(plain, "cpu cpu_time")) return cpu_time_metric();
  if (is_one_of(plain, "user system")) return cost_metric(plain + "_time", "s");
  if (is_one_of(plain, "allocs allocations")) return allocations_metric();
  if (is_one_of(plain, "memory rss")) return cost_metric("memory", "B");
  const metric counter = counter_metric(plain);
  if (counter.better != direction::unknown) return counter;
  return std::nullopt;
}

enum class column_role {
  unknown,
  ignored,
  name,
  parameter,  ///< Always part of the name.
  qualifier,  ///< Part of the name where rows would otherwise be pooled.
  unit,
  run,
  variant,
  commit,  ///< In a history only, as is a date.
  date,
  metric,
  status,
  count,
  figure,  ///< A result, but not known to be a cost or a rate: "score", "speedup".
  value,
  mean,
  median,
  min,
  max,
  deviation,
};

/// Titles that say "the measurement" and no more.
inline constexpr std::string_view time_words =
    "value result time duration elapsed latency runtime real wall";
inline constexpr std::string_view rate_words = "throughput bandwidth";

inline column_role role_of(std::string_view plain_title) {
  struct titles {
    column_role role;
    std::string_view words;
  };
  static constexpr std::array<titles, 15> known = {{
      {column_role::name, "name benchmark test command"},
      {column_role::parameter, "size threads param"},
      {column_role::unit, "unit units time_unit"},
      {column_role::run, "run run_id process fork"},
      {column_role::variant, "variant version branch commit"},
      {column_role::metric, "metric"},
      {column_role::status,
       "status outcome success error exit_code exit_status return_code returncode"},
      {column_role::count, "count n samples rounds runs"},
      {column_role::figure, "score speedup ratio relative change diff difference delta"},
      {column_role::mean, "mean avg average"},
      {column_role::median, "median p50"},
      {column_role::min, "min"},
      {column_role::max, "max"},
      {column_role::deviation, "stddev stdev std sd"},
      {column_role::ignored,
       "# i id index iter iteration iterations sample rep repetition round trial date timestamp "
       "start_time end_time note notes comment comments remark remarks host iqr outliers"},
  }};
  for (const titles& each : known) {
    if (is_one_of(plain_title, each.words)) return each.role;
  }
  if (has_prefix(plain_title, "param:") || has_prefix(plain_title, "parameter_")) {
    return column_role::parameter;
  }
  return has_prefix(plain_title, "score_error") ? column_role::ignored : column_role::unknown;
}

struct column_title : title_with_unit {
  column_title() = default;

  explicit column_title(std::string_view title) : title_with_unit(split_title(title)) {
    std::string rest;
    bool measures = !unit.empty();
    bool derived = false;
    for (const std::string_view word : title_words(name)) {
      plain.append(plain.empty() ? "" : "_").append(ascii_lower(word));
      const bool is_time = is_one_of(word, time_words);
      is_rate = is_rate || is_one_of(word, rate_words);
      if (!is_time) rest.append(rest.empty() ? "" : "_").append(word);
      measures = measures || is_time;
      derived = derived || is_one_of(word, "speedup ratio stddev std stdev deviation");
    }
    is_main = (rest.empty() && measures) || is_one_of(plain, rate_words);
    role = role_of(plain);
    // "mean latency" is a mean, but "run time" no run.
    if (role == column_role::unknown && role_of(rest) > column_role::value) role = role_of(rest);
    if (role != column_role::unknown && !is_timed()) return;
    if (measures || is_rate || is_neutral()) role = column_role::value;
    if (derived) role = column_role::figure;
  }

  /// "run" of "Run #2".
  [[nodiscard]] std::string stem() const {
    return plain.substr(0, plain.find_last_not_of("0123456789_#") + 1);
  }

  /// 2 of "2", "run 2" and "t2", which may number samples or runs. "v2" has none.
  [[nodiscard]] std::optional<std::size_t> ordinal() const {
    const std::string word = stem();
    const bool repeats = word.empty() || is_one_of(word, "s t") || is_one_of(word, time_words) ||
                         role_of(word) == column_role::run || role_of(word) == column_role::ignored;
    if (!repeats) return std::nullopt;
    return parse_count(plain.substr(plain.find_last_not_of("0123456789") + 1));
  }

  /// For a benchmark's name.
  [[nodiscard]] std::string_view label() const { return name.empty() ? text : name; }

  /// The name in lower case, with underscores between its words.
  std::string plain;
  column_role role = column_role::unknown;
  /// It says that it is a rate, perhaps without a unit.
  bool is_rate = false;
  /// It is only a unit or a general word, such as "ns/op", "time" or "throughput".
  bool is_main = false;

 private:
  /// With a unit of time, "run" or "index" is what was timed.
  [[nodiscard]] bool is_timed() const {
    const unit_scale scale = parse_unit(unit);
    return (scale.base == "s" || scale.is_rate()) && role < column_role::value &&
           !is_one_of(plain,
                      "timestamp start_time end_time iqr error change diff difference delta");
  }

  /// A side, a version, a percentile or a total, which are times unless a unit says otherwise.
  [[nodiscard]] bool is_neutral() const {
    return names_baseline(plain) || names_candidate(plain) || plain == "total" ||
           (stem() != plain && is_one_of(stem(), "p v"));
  }
};

/// What a line above a table says of its benchmarks; empty for nothing, as for "## Run 2".
inline std::string_view heading_in(std::string_view line) {
  if (has_prefix(line, "```") || has_prefix(line, "sep=")) return {};
  line = trim_space(line.substr((std::min)(line.find_first_not_of(" \t#*=-:+|,;\""), line.size())));
  line = line.substr(0, line.find_last_not_of(" *=-:") + 1);
  return role_of(column_title(line).stem()) == column_role::run ? std::string_view() : line;
}

}  // namespace benchjudge::detail
