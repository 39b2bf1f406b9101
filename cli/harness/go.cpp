// A program from `go test -c`, which prints a benchmark's name before timing it.
#include <algorithm>
#include <set>
#include <sstream>
#include <utility>

#include "harness/table.hpp"
#include "process/cores.hpp"
#include "process/process_tree.hpp"
#include "tuning.hpp"

namespace benchjudge::cli {
namespace {

std::string first_word(const std::string& text) {
  return text.substr(0, text.find_first_of(" \t"));
}

/// "-8" of "BenchmarkSort-8"; empty if the name has no such end.
std::string processors_suffix(const std::string& name) {
  const std::size_t dash = name.find_last_not_of("0123456789");
  return dash + 1 < name.size() && name[dash] == '-' ? name.substr(dash) : "";
}

/// How long the run lasted whose figures end this line: a count, a tab, a number and its unit.
/// Zero if they have no time, and absent if there are none.
std::optional<double> seconds_in(const std::string& line) {
  for (std::size_t tab = 0; (tab = line.find('\t', tab + 1)) != std::string::npos;) {
    const std::size_t start = line.find_last_not_of("0123456789", tab - 1) + 1;
    double count = 0;
    double value = 0;
    std::string unit;
    if (start < tab && std::istringstream(line.substr(start)) >> count >> value >> unit) {
      return unit == "ns/op" ? count * value / 1e9 : 0;
    }
  }
  return std::nullopt;
}

/// What the process printed of one benchmark or test.
struct go_entry {
  std::string printed_name;
  /// Its lines of figures.
  std::string figures{};
  std::string failure{};
};

class go_harness : public harness {
 public:
  go_harness(const both<side_command>& sides, std::size_t side, const launcher& shell)
      : harness(sides, side, shell) {
    const execution listing = execute(command_with(" -test.list='^Benchmark'"));
    if (!listing.failure.empty()) refuse(explained_failure(listing));
    std::istringstream lines(listing.output);
    for (std::string line; std::getline(lines, line);) {
      if (has_prefix(line, "Benchmark")) tests_.push_back(line);
    }
    if (tests_.empty()) {
      throw no_benchmarks(
          fmt::format("the {} command lists no benchmarks: is it a program from `go test -c`?",
                      side_names[side]));
    }
    // Two patterns cannot be combined, so the user's runs as it is, as one test.
    if (has_flag("bench")) tests_ = {""};
  }

  launch begin(const test_plan& plan) override {
    plan_ = plan;
    output_ = {};
    const bool is_survey = !plan.length;
    const std::string time =
        is_survey ? "1x" : std::to_string(plan.length.value_or(0) / plan.repetitions) + "s";
    std::string flags = " -test.v=false";
    if (!has_flag("run")) flags += " -test.run='^$'";
    if (is_survey || !has_flag("benchtime")) flags += " -test.benchtime=" + time;
    if (is_survey || !has_flag("count"))
      flags += " -test.count=" + std::to_string(plan.repetitions);
    if (!plan.names.front().empty())
      flags += " -test.bench=" + shell_quoted(pattern_for(plan.names));
    const std::string held = shell_quoted(scratch_file("held"));
    launch wanted =
        command_with(flags + " >" + (plan.is_unpaused ? held : shell_quoted(plan.report)));
    if (plan.is_unpaused) {
      wanted.command = fmt::format("({}\n); status=$?; cat {} >{}; exit $status", wanted.command,
                                   held, shell_quoted(plan.report));
    }
    // After the collection before each repetition, Go returns memory to the system. Faulting it in
    // again can take a third of a short one, and more or less of it as the set-up left the heap.
    if (plan.is_short) prepend_entry(wanted, "GODEBUG", "madvdontneed=0", ',');
    return wanted;
  }

  /// The runtime's monitor thread wakes every 20 µs for some milliseconds after a collection. On
  /// the benchmark's core that adds up to half to its time, at random.
  void prepare_turn(const process_tree& paused) const override {
    if (plan_.starts_pinned) paused.set_second_threads_apart(cores_);
  }

  [[nodiscard]] bool takes_turns() const override { return true; }

  void follow(std::string_view text) override {
    const std::optional<std::string> timed_before = timed();
    const std::size_t results_before = output_.results;
    output_.unread += text;
    // The name and a tab come before the timing, and the rest of the line after it.
    while (const std::optional<std::string> line = take_whole_line(output_.unread)) {
      note_start(*line);
      read_line(*line);
    }
    note_start(output_.unread);
    if (timed_before && timed() == timed_before && output_.results == results_before &&
        !text.empty()) {
      printing_.insert(*timed_before);
    }
  }

  /// Go's report shares standard output with the benchmarks.
  [[nodiscard]] bool writes_while_timed(const std::string& name) const override {
    return printing_.count(name) > 0;
  }
  [[nodiscard]] bool skips_silently() const override { return true; }

  [[nodiscard]] std::optional<std::string> timed() const override {
    return output_.timed ? std::optional(row_name(*output_.timed)) : std::nullopt;
  }

  /// Before each try Go collects garbage on every core, which is none of the benchmark's doing.
  [[nodiscard]] std::optional<double> timed_part() const override {
    return std::max(output_.last_seconds,
                    plan_.length.value_or(tuning::short_run) / plan_.repetitions);
  }

  test_report end(const execution& /*ran*/) override {
    if (!plan_.length && !suffix_) suffix_ = common_suffix();
    test_report whole{{}, output_.is_whole, timed()};
    for (const go_entry& each : output_.entries) {
      // A failed test keeps Go from running any benchmark.
      const bool is_benchmark = has_prefix(each.printed_name, "Benchmark");
      const std::string name = is_benchmark ? row_name(each.printed_name) : "";
      whole.outcomes.push_back(each.failure.empty()
                                   ? outcome_of(name, output_.header + each.figures)
                                   : test_outcome{name, each.failure});
    }
    return whole;
  }

  [[nodiscard]] bool starts_quickly() const override { return true; }
  [[nodiscard]] bool takes_length() const override { return !has_flag("benchtime"); }

 private:
  [[nodiscard]] bool has_flag(const std::string& name) const {
    return has_part(typed_.command, "-test." + name + "=") ||
           has_part(typed_.command, "-test." + name + " ");
  }

  /// The suffix is no part of a row's name, unless it tells rows apart, as with -test.cpu.
  [[nodiscard]] std::optional<std::string> common_suffix() const {
    std::optional<std::string> common;
    for (const go_entry& each : output_.entries) {
      if (each.figures.empty()) continue;
      const std::string suffix = processors_suffix(each.printed_name);
      common = common.value_or(suffix) == suffix ? suffix : "";
    }
    return common;
  }

  [[nodiscard]] std::string row_name(const std::string& printed) const {
    // On one core Go appends nothing, so a number at the end is the benchmark's own.
    const std::vector<std::string>& names = plan_.names;
    if (plan_.starts_pinned && std::count(names.begin(), names.end(), printed) > 0) return printed;
    const std::string suffix = processors_suffix(printed);
    return suffix == suffix_ ? printed.substr(0, printed.size() - suffix.size()) : printed;
  }

  [[nodiscard]] std::string pattern_for(std::vector<std::string> names) const {
    for (std::string& each : names) each += suffix_.value_or("");
    return detail::go_pattern(std::move(names));
  }

  void note_start(const std::string& line) {
    if (has_prefix(line, "Benchmark") && has_part(line, "\t")) output_.timed = first_word(line);
  }

  go_entry& entry_for(const std::string& printed) {
    std::vector<go_entry>& entries = output_.entries;
    const auto is_named = [&](const go_entry& each) { return each.printed_name == printed; };
    const auto found = std::find_if(entries.rbegin(), entries.rend(), is_named);
    return found != entries.rend() ? *found : entries.emplace_back(go_entry{printed});
  }

  void read_line(const std::string& line) {
    const std::string mark = "--- FAIL: ";
    if (output_.failed && has_prefix(line, "    ")) {
      entry_for(*output_.failed).failure += ": " + line.substr(line.find_first_not_of(' '));
      return;
    }
    output_.failed.reset();
    if (const std::size_t at = line.find(mark); at != std::string::npos) {
      output_.failed = first_word(line.substr(at + mark.size()));
      entry_for(*output_.failed).failure = *output_.failed + " failed";
      output_.timed.reset();
    } else if (const std::optional<double> seconds = seconds_in(line); seconds && output_.timed) {
      output_.last_seconds = *seconds;
      ++output_.results;
      // The benchmark's own output may have come between the name and the figures.
      if (!has_prefix(line, *output_.timed))
        entry_for(*output_.timed).figures += *output_.timed + "\t";
      entry_for(*output_.timed).figures += line + "\n";
      output_.timed.reset();
    } else if (has_prefix(line, "goos: ") || has_prefix(line, "cpu: ")) {
      output_.header += line + "\n";
    }
    output_.is_whole = output_.is_whole || line == "PASS" || line == "FAIL";
  }

  /// Of the current process.
  struct transcript {
    std::string unread;
    std::string header;
    std::vector<go_entry> entries;
    std::optional<std::string> timed;
    /// Its message may follow, on indented lines.
    std::optional<std::string> failed;
    double last_seconds = 0;
    std::size_t results = 0;
    bool is_whole = false;
  };

  std::vector<int> cores_ = usable_cores();
  test_plan plan_;
  transcript output_;
  std::set<std::string> printing_;
  /// What Go appends to every name for GOMAXPROCS; absent until a benchmark has run.
  std::optional<std::string> suffix_;
};

}  // namespace

harness_pair open_go(const both<side_command>& sides, const launcher& shell) {
  return open_both<go_harness>(sides, shell);
}

}  // namespace benchjudge::cli
