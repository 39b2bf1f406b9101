#pragma once

#include <benchjudge/core/suite.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "process/launcher.hpp"
#include "process/process_tree.hpp"
#include "schedule/measurement.hpp"

// What taking turns asks of a test framework. Its tests hold benchmarks, whose names start with
// their test's.
namespace benchjudge::cli {

/// Of a benchmark, or of a test as a whole.
struct test_outcome {
  std::string name;
  /// Empty unless it failed.
  std::string failure{};
  /// Empty unless it is a benchmark that was measured.
  suite results{};
  bool timed_out = false;
};

/// What one process reported.
struct test_report {
  std::vector<test_outcome> outcomes;
  /// Whether it reached its proper end.
  bool is_whole = false;
  /// The test that it was in when it broke off, where that is known.
  std::optional<std::string> unfinished;
};

struct test_plan {
  /// Of tests or benchmarks.
  std::vector<std::string> names;
  /// Seconds a benchmark; absent for as few calls as possible.
  std::optional<double> length;
  /// Where to write the report.
  std::string pipe;
  /// The turns that share a benchmark's length, in a harness that can repeat one.
  int repetitions = 1;
  /// Whether the process starts on one core.
  bool starts_pinned = false;
  /// Whether we, and not the user's flags, keep both sides' runs short.
  bool is_short = false;
};

/// One side's command. It follows one process at a time, from `begin` to `end`.
class test_runner {
 public:
  test_runner(const run_settings& settings, std::size_t side, const launcher& shell);
  test_runner(const test_runner&) = delete;
  test_runner& operator=(const test_runner&) = delete;
  virtual ~test_runner() = default;

  /// Those that the user's command selects.
  [[nodiscard]] const std::vector<std::string>& tests() const { return tests_; }

  virtual launch begin(const test_plan& plan) = 0;
  /// Called before each turn, with the process paused.
  virtual void prepare_turn(const process_tree& /*paused*/) const {}
  /// Takes the next piece of the report.
  virtual void follow(std::string_view text) = 0;
  /// The benchmark that the process is timing, or will time before it writes again.
  [[nodiscard]] virtual std::optional<std::string> timed() const = 0;
  /// The seconds at the end of the last turn that were timed, where the harness spent the rest on
  /// work of its own.
  [[nodiscard]] virtual std::optional<double> timed_part() const { return std::nullopt; }
  virtual test_report end() = 0;

  /// False where the user's own flags say how long a benchmark runs.
  [[nodiscard]] virtual bool takes_length() const = 0;
  /// Whether a process costs so little to start that a round may take several.
  [[nodiscard]] virtual bool starts_quickly() const { return false; }
  /// The seconds of each wait with which a process starts. They pass as well while it is paused.
  [[nodiscard]] virtual std::vector<double> starting_waits() const { return {}; }

 protected:
  /// The user's command, followed by `added`.
  [[nodiscard]] launch command_with(const std::string& added) const;
  [[nodiscard]] execution execute(const launch& wanted) const;
  /// A private file of this side.
  [[nodiscard]] std::string scratch_file(const std::string& name) const;
  [[noreturn]] void refuse(const std::string& cause) const;
  /// Reads `text`, which holds one benchmark in one of `load`'s formats.
  [[nodiscard]] test_outcome outcome_of(const std::string& name, std::string_view text) const;

  side_command typed_;
  std::vector<std::string> tests_;

 private:
  std::string side_;
  const launcher& shell_;
};

/// Puts `entry` at the front of a list in a variable, also where the command itself sets that.
void prepend_entry(launch& wanted, const std::string& variable, const std::string& entry,
                   char separator);

/// Whether `name` is `parent` or lies in it. The empty name stands for the whole suite.
bool lies_in(std::string_view name, std::string_view parent);

inline bool starts_with(std::string_view text, std::string_view start) {
  return text.substr(0, start.size()) == start;
}

/// Removes the first line from `text` and returns it, if it has ended.
std::optional<std::string> take_line(std::string& text);

}  // namespace benchjudge::cli
