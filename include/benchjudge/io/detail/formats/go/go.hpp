#pragma once

#include <benchjudge/io/detail/crashes.hpp>
#include <benchjudge/io/detail/formats/go/go_prescan.hpp>
#include <benchjudge/io/detail/reading.hpp>
#include <benchjudge/io/detail/syntax/json_node.hpp>
#include <benchjudge/io/detail/text/number.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>

namespace benchjudge::detail {

inline bool is_go_line(std::string_view line) {
  if (has_prefix(line, "goos: ") || has_prefix(line, "--- FAIL: Benchmark")) return true;
  if (has_prefix(line, "FAIL\t")) return true;
  const std::string_view whole = line;
  const std::string_view name = take_word(line);
  if (!has_prefix(name, "Benchmark")) return false;
  // Go pads a name before its tab. The program's own output may follow, in place of the figures.
  const bool is_padded = has_part(whole, " \t") && !go_suffix(name).empty();
  if (!starts_go_figures(line))
    return is_padded || (has_part(line, "\t") && has_part(line, " ns/op"));
  take_word(line);
  take_word(line);
  // A table's row has a plain unit such as "ms".
  const std::string_view unit = take_word(line);
  return !unit.empty() && !parse_number(unit) && !simple_unit(unit);
}

/// Whether the runtime or the go tool says here that a test binary is ending.
inline bool is_go_crash(std::string_view line) {
  static constexpr std::array<std::string_view, 6> starts = {
      "panic: ", "fatal error: ", "signal: ", "SIGQUIT: ", "*** Test killed", "--- FAIL: Test"};
  return std::any_of(starts.begin(), starts.end(),
                     [&](std::string_view start) { return has_prefix(line, start); });
}

class go_reader {
 public:
  explicit go_reader(reading& in) : in_(&in), prescan_(in.text()) {}

  void read() {
    if (const std::string_view key = prescan_.first_stamp(); !key.empty() && !labels_commit(key)) {
      in_->remark(key.data(),
                  "the setting " + excerpt(key) +
                      " is new every time, so it was taken for a stamp that separates no results");
    }
    go_process_tracker tracker;
    for (std::string_view rest = in_->text(); !rest.empty();) {
      std::string_view line = take_line(rest);
      if (!has_prefix(line, "Benchmark")) track_exit(line);
      if (tracker.breaks_at(line)) end_process();
      unfinished_ = rest.empty() && !has_suffix(in_->text(), "\n");
      read_line(line);
    }
    report_crash();
    if (!waiting_.empty() &&
        find_crash(*in_, trim_space(text_between(end_of(waiting_), end_of(in_->text())))).empty()) {
      in_->fail(waiting_.data(), excerpt(waiting_) + " has no result: the file was cut short");
    }
  }

 private:
  void read_line(std::string_view line) {
    std::string_view rest = line;
    const std::string_view first = take_word(rest);
    if (has_prefix(first, "Benchmark") && read_named_line(first, rest)) return;
    if (first == "---") {
      read_outcome(rest);
    } else if (!waiting_.empty() && has_part(line, "/op") && starts_go_figures(line)) {
      add_figures(std::exchange(waiting_, {}), line);
    } else if (!waiting_.empty() && has_part(line, "\t") && has_part(line, " ns/op")) {
      add_figures_after_output(waiting_, line);
    } else if (const auto setting = parse_go_setting(line)) {
      // Between a name and its figures, only the program writes.
      if (waiting_.empty() || !crash_.empty()) apply(*setting);
    }
  }

  bool read_named_line(std::string_view name, std::string_view rest) {
    // By Go's rule "Benchmarking" is a word and not a name, yet some tools write such names.
    const bool is_word = name.size() == 9 || (name[9] >= 'a' && name[9] <= 'z');
    if (starts_go_figures(rest) &&
        (!is_word || is_go_line(text_between(name.data(), end_of(rest))))) {
      waiting_ = {};
      add_figures(name, rest);
      return true;
    }
    if (is_word) return false;
    // The name is printed first, so the program's own output may push the figures further down.
    if (has_part(rest, "\t") || unfinished_) waiting_ = name;
    if (const std::size_t mark = rest.find("--- "); mark != std::string_view::npos) {
      read_outcome(rest.substr(mark + 3));
    } else if (has_part(rest, "panic: ") || has_part(rest, "\texit status ") ||
               is_go_crash(trim_space(rest))) {
      waiting_ = name;
      if (crash_.empty()) crash_ = trim_space(rest);
    } else if (has_part(rest, " ns/op")) {
      add_figures_after_output(name, rest);
    }
    return true;
  }

  /// Output without a newline runs into the count, which is padded to eight places.
  void add_figures_after_output(std::string_view name, std::string_view rest) {
    const std::size_t tab = rest.rfind('\t', rest.find(" ns/op"));
    const std::size_t count =
        tab == std::string_view::npos ? tab : rest.substr(0, tab).find_last_not_of("0123456789");
    if (count == std::string_view::npos || !starts_go_figures(rest.substr(count + 1))) {
      in_->fail(name.data(), "expected a count and figures after " + excerpt(name));
    }
    waiting_ = {};
    add_figures(name, rest.substr(count + 1));
  }

  void read_outcome(std::string_view rest) {
    const std::string_view outcome = take_word(rest);
    const std::string_view name = take_word(rest);
    if (!has_prefix(name, "Benchmark")) return;
    if (outcome == "SKIP:") in_->skip_benchmark(name.data(), name, {});
    // A parent is reported after the sub-benchmark that failed it.
    const bool is_parent =
        has_prefix(failed_, name) && has_prefix(failed_.substr(name.size()), "/");
    if (outcome == "FAIL:" && !is_parent) {
      in_->add_failure(origin_of(name), "the benchmark failed");
      failed_ = name;
    }
    if (outcome != "BENCH:") waiting_ = {};
  }

  /// What looks like a crash is only the program's own output if the process goes on to pass.
  void track_exit(std::string_view line) {
    std::string_view rest = line;
    const bool package_failed = take_word(rest) == "FAIL" && !trim_space(rest).empty();
    // A benchmark that failed by name is the cause of the status, and stops no others.
    const bool unexplained =
        (package_failed || has_prefix(line, "exit status ")) && failed_.empty();
    if (crash_.empty() && (unexplained || is_go_crash(line))) crash_ = line;
    if (trim_space(line) == "PASS" || has_prefix(line, "ok  ")) crash_ = {};
    if (package_failed || has_prefix(line, "goos:")) {
      report_crash();
      failed_ = {};
    }
  }

  void report_crash() {
    if (crash_.empty()) return;
    if (!waiting_.empty()) in_->add_failure(origin_of(std::exchange(waiting_, {})), crash_);
    in_->add_unfinished(crash_.data(), crash_);
    crash_ = {};
  }

  void end_process() {
    ++process_number_;
    process_.reset();
    failed_ = last_name_ = {};
  }

  [[nodiscard]] bool labels_commit(std::string_view key) const {
    return in_->options().history && key == "commit";
  }

  void apply(const go_setting& setting) {
    last_name_ = {};
    if (setting.key == "pkg") package_ = setting.value;
    if (setting.key == "goos") set_fact(machine_, "os", setting.value);
    if (setting.key == "goarch") set_fact(machine_, "arch", setting.value);
    if (setting.key == "cpu") set_fact(machine_, "cpu", setting.value);
    if (labels_commit(setting.key)) {
      machine_.label = setting.value.substr(0, 200);
      process_.reset();
      return;
    }
    if (!prescan_.marks_variants(setting.key)) return;
    variant_settings_[setting.key] = setting.value.substr(0, 100);
    variant_.clear();
    for (const auto& [key, value] : variant_settings_) {
      if (!value.empty()) variant_.append(variant_.empty() ? "" : " ").append(value);
    }
  }

  origin origin_of(std::string_view name) {
    const std::string_view suffix = prescan_.suffix_of_process(process_number_);
    if (!process_) {
      set_fact(machine_, "harness", "go test");
      process_ = in_->add_process(machine_);
      if (!suffix.empty()) set_fact(in_->process_at(*process_), "cores", suffix.substr(1));
    }
    if (name != last_name_) {
      benchmark_key key(has_suffix(name, suffix) ? name.substr(0, name.size() - suffix.size())
                                                 : name);
      key.suffix = suffix;
      if (!package_.empty()) key.prefix.append(package_).append(".");
      key.variant = variant_;
      last_benchmark_ = in_->benchmark(std::move(key), name.data());
      last_name_ = name;
    }
    return {last_benchmark_, *process_, name.data()};
  }

  void add_figures(std::string_view name, std::string_view figures) {
    crash_ = {};
    const std::string_view count = take_word(figures);
    // This is all that shows of a skip after the first call.
    if (count == "0" && has_part(figures, "NaN")) return in_->skip_benchmark(name.data(), name, {});
    origin from = origin_of(name);
    from.batched = count != "1";
    std::string_view word = take_word(figures);
    do {
      const std::optional<double> value = parse_number(word);
      const std::string_view written = take_word(figures);
      if (!value || written.empty() || is_ascii_digit(written.front()) ||
          (unfinished_ && figures.empty() && is_cut_unit(written))) {
        in_->fail(from.at, "expected a number and a unit in the result of " + excerpt(name) +
                               ", found " +
                               excerpt(trim_space(text_between(word.data(), figures.data()))));
      }
      const auto [found, fresh] = units_.try_emplace(written);
      auto& [measured, unit] = found->second;
      if (fresh) measured = prescan_.metric_of(written, unit);
      from.resolution = measured.exact ? 0 : unit.to_base(last_digit_of(word));
      in_->add_sample(from, measured, unit.to_base(*value));
    } while (!(word = take_word(figures)).empty());
  }

  static bool is_cut_unit(std::string_view written) {
    const auto is_start_of = [&](std::string_view unit) {
      return unit != written && has_prefix(unit, written);
    };
    return is_start_of("ns/op") || is_start_of("MB/s") || is_start_of("B/op") ||
           is_start_of("allocs/op");
  }

  reading* in_;
  go_prescan prescan_;
  std::unordered_map<std::string_view, std::pair<metric, unit_scale>> units_;
  process machine_;
  std::optional<std::size_t> process_;
  std::size_t process_number_ = 0;
  std::string_view package_;
  std::map<std::string_view, std::string_view> variant_settings_;
  std::string variant_;
  std::string_view last_name_;
  std::size_t last_benchmark_ = 0;
  /// A name whose figures have not come yet.
  std::string_view waiting_;
  std::string_view failed_;
  std::string_view crash_;
  bool unfinished_ = false;
};

inline void read_go(reading& in) { go_reader(in).read(); }

/// The text inside the events of `go test -json`, each line at the event that ends it.
inline std::string unwrap_go_events(source& input) {
  std::string text;
  std::string pending;
  for (std::string_view rest = input.text(); !rest.empty(); text += '\n') {
    const std::string_view line = trim_space(take_line(rest));
    if (!has_prefix(line, "{\"")) continue;
    json_reader json(input, line.data());
    pending += json_node(input, json)["Output"].text();
    if (json.position() > end_of(line)) rest = text_between(json.position(), end_of(rest));
    if (!has_suffix(pending, "\n")) continue;
    text.append(pending, 0, pending.size() - 1);
    pending.clear();
  }
  return text + pending;
}

}  // namespace benchjudge::detail
