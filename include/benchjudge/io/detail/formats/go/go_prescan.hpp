#pragma once

#include <benchjudge/io/detail/metrics.hpp>
#include <benchjudge/io/detail/reading.hpp>
#include <benchjudge/io/detail/text/text.hpp>
#include <benchjudge/io/detail/text/units.hpp>

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// What must be known of a whole file of Go results before any one line can be understood.
namespace benchjudge::detail {

struct go_setting {
  std::string_view key;
  std::string_view value;
};

/// "key: value", where the key starts in lower case and has no spaces or capitals.
inline std::optional<go_setting> parse_go_setting(std::string_view line) {
  if (line.empty() || line.front() < 'a' || line.front() > 'z') return std::nullopt;
  std::size_t colon = 0;
  for (; colon < line.size() && line[colon] != ':'; ++colon) {
    if (is_ascii_space(line[colon]) || ascii_lower(line[colon]) != line[colon]) return std::nullopt;
  }
  if (colon == line.size() || (colon + 1 < line.size() && !is_ascii_space(line[colon + 1]))) {
    return std::nullopt;
  }
  return go_setting{line.substr(0, colon), trim_space(line.substr(colon + 1))};
}

/// The "-8" that ends a name, or nothing.
inline std::string_view go_suffix(std::string_view name) {
  std::size_t digits = name.size();
  while (digits > 0 && is_ascii_digit(name[digits - 1])) --digits;
  if (digits == name.size() || digits == 0 || name[digits - 1] != '-') return {};
  return name.substr(digits - 1);
}

/// Whether the text starts with a count and a figure.
inline bool starts_go_figures(std::string_view rest) {
  return all_digits(take_word(rest)) && parse_number(take_word(rest));
}

/// Follows where one process ends: at a repeated header, or at go test's PASS, ok or FAIL.
class go_process_tracker {
 public:
  /// Returns true if the line starts or ends a process.
  bool breaks_at(std::string_view line) {
    if (line.empty() || line.front() == 'B') {
      has_results_ = has_results_ || has_prefix(line, "Benchmark");
      return false;
    }
    const bool is_break = has_prefix(line, "goos:") || has_prefix(line, "pkg:") ||
                          trim_space(line) == "PASS" || has_prefix(line, "ok  ") ||
                          has_prefix(line, "FAIL\t");
    return is_break && std::exchange(has_results_, false);
  }

 private:
  bool has_results_ = false;
};

/// What a unit of Go's results measures. `unit` is set to its scale.
inline metric go_metric(std::string_view written, unit_scale& unit) {
  unit = parse_unit(written);
  if (has_suffix(written, "-ns/op")) {
    unit = parse_unit("ns");
    return cost_metric(written.substr(0, written.size() - 6), "s");
  }
  if (unit.base == "s") return {};
  if (unit.base == "B/s") return bytes_per_second_metric();
  if (unit.base == "B" && has_part(written, "/")) return allocated_bytes_metric();
  if (equal_ignoring_case(written, "allocs/op")) return allocations_metric();
  return {std::string(written), unit.base, direction::unknown};
}

class go_prescan {
 public:
  explicit go_prescan(std::string_view text) {
    go_process_tracker tracker;
    for (std::string_view rest = text; !rest.empty();) {
      std::string_view line = take_line(rest);
      if (tracker.breaks_at(line)) suffixes_.emplace_back();
      if (has_prefix(line, "Benchmark")) {
        read_named_line(line);
      } else if (waiting_) {
        if (has_part(line, " ns/op")) count_suffix(*waiting_);
        if (has_prefix(line, "--- ") || has_prefix(line, "goos: ")) waiting_.reset();
      } else {
        read_setting(line);
      }
    }
  }

  /// GOMAXPROCS as "-8". A number that only some names of a process end in is part of them.
  [[nodiscard]] std::string_view suffix_of_process(std::size_t number) const {
    return suffixes_[number].value_or("");
  }

  /// A setting that takes two values, or returns to one, marks variants. One that is new every
  /// time is a stamp or a log line.
  [[nodiscard]] bool marks_variants(std::string_view key) const {
    const auto found = settings_.find(key);
    if (found == settings_.end()) return false;
    const std::size_t distinct = found->second.values.size();
    return distinct == 2 || (distinct > 2 && distinct < found->second.lines);
  }

  /// One of the settings that change and yet mark no variants; empty if there is none.
  [[nodiscard]] std::string_view first_stamp() const {
    for (const auto& [key, use] : settings_) {
      if (use.values.size() > 1 && !marks_variants(key)) return key;
    }
    return {};
  }

  [[nodiscard]] metric metric_of(std::string_view written, unit_scale& unit) const {
    metric measured = go_metric(written, unit);
    if (unit_facts_.count({written, "better=lower"}) > 0)
      measured.better = direction::lower_is_better;
    if (unit_facts_.count({written, "better=higher"}) > 0)
      measured.better = direction::higher_is_better;
    if (unit_facts_.count({written, "assume=exact"}) > 0) measured.exact = true;
    return measured;
  }

 private:
  struct setting_use {
    std::set<std::string_view> values;
    std::size_t lines = 0;
  };

  void count_suffix(std::string_view suffix) {
    std::optional<std::string_view>& common = suffixes_.back();
    if (common != suffix) common = common ? "" : suffix;
    waiting_.reset();
  }

  void read_named_line(std::string_view line) {
    const std::string_view suffix = go_suffix(take_word(line));
    for (const auto& [key, value] : pending_) count_setting({key, value});
    pending_.clear();
    if (has_part(line, "\t") && !has_part(line, "--- ")) waiting_ = suffix;
    if (starts_go_figures(line) || has_part(line, " ns/op")) count_suffix(suffix);
  }

  void read_setting(std::string_view line) {
    if (has_prefix(line, "Unit ")) {
      take_word(line);
      const std::string_view unit = take_word(line);
      for (std::string_view word; !(word = take_word(line)).empty();)
        unit_facts_.insert({unit, word});
    } else if (const auto setting = parse_go_setting(line)) {
      pending_[setting->key] = setting->value;
    }
  }

  void count_setting(const go_setting& setting) {
    const bool is_fact = is_one_of(setting.key,
                                   "goos goarch pkg cpu shortname panic error warning "
                                   "info debug signal testing seed date time");
    if (is_fact || has_part(setting.key, "stamp") || has_part(setting.key, ".go")) return;
    if (settings_.size() >= 32 && settings_.count(setting.key) == 0) return;
    setting_use& use = settings_[setting.key];
    use.values.insert(setting.value);
    ++use.lines;
  }

  std::vector<std::optional<std::string_view>> suffixes_{1};
  /// The suffix of a name whose figures have not come yet. The lines until then are the program's.
  std::optional<std::string_view> waiting_;
  std::set<std::pair<std::string_view, std::string_view>> unit_facts_;
  std::map<std::string_view, setting_use> settings_;
  /// A setting counts once a result has followed it.
  std::map<std::string_view, std::string_view> pending_;
};

}  // namespace benchjudge::detail
