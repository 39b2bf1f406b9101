#pragma once

#include <benchjudge/core/error.hpp>
#include <benchjudge/core/suite.hpp>
#include <benchjudge/io/detail/text/text.hpp>
#include <benchjudge/report/detail/quoting.hpp>

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "process/launcher.hpp"
#include "process/process_tree.hpp"
#include "sides.hpp"

// What `run` asks of a harness. Its tests hold benchmarks, whose names start with their test's. In
// a harness without tests, each benchmark counts as one.
namespace benchjudge::cli {

using detail::has_part;
using detail::has_prefix;
using detail::shell_quoted;

/// What one process is to measure.
struct test_plan {
  /// Of tests or benchmarks.
  std::vector<std::string> names;
  /// Seconds a benchmark, over all its repetitions; absent for as few calls as possible.
  std::optional<double> length;
  /// Where to write the report.
  std::string report;
  int repetitions = 1;
  /// Whether the process starts on one core.
  bool starts_pinned = false;
  /// Whether we, and not the user's flags, keep both sides' runs short.
  bool is_short = false;
  /// Whether the process is to run to its end before it reports anything.
  bool is_unpaused = false;
};

/// Of a benchmark, or of a test as a whole.
struct test_outcome {
  std::string name;
  /// Empty unless it failed.
  std::string failure{};
  /// Has no benchmarks unless one was measured. Its notes are passed on.
  suite results{};
  bool timed_out = false;
};

/// What one process reported.
struct test_report {
  std::vector<test_outcome> outcomes;
  /// Whether it reached its proper end.
  bool is_whole = false;
  /// The test that it was in when it broke off, where that is known.
  std::optional<std::string> unfinished{};
};

/// One side's command. It follows one process at a time, from `begin` to `end`.
class harness {
 public:
  harness(const both<side_command>& sides, std::size_t side, const launcher& shell);
  harness(const harness&) = delete;
  harness& operator=(const harness&) = delete;
  virtual ~harness() = default;

  /// Those that the user's command selects. None for a command that cannot be asked for one.
  [[nodiscard]] const std::vector<std::string>& tests() const { return tests_; }
  /// What a process costs just to start and stop, where that is known.
  [[nodiscard]] const std::optional<execution>& startup() const { return startup_; }

  virtual launch begin(const test_plan& plan) = 0;
  virtual test_report end(const execution& ran) = 0;

  /// Whether the length of its runs is ours to choose. The user's own flags win.
  [[nodiscard]] virtual bool takes_length() const { return false; }
  /// Whether we may cut a run of that benchmark into repetitions.
  [[nodiscard]] virtual bool takes_repetitions(const std::string& /*name*/) const { return false; }
  /// Whether a run is one call: the command itself.
  [[nodiscard]] virtual bool times_one_call() const { return false; }
  /// Whether it reads a CPU clock just as its timer starts and stops, which a sampler can follow.
  [[nodiscard]] virtual bool reads_cpu_clock() const { return false; }
  /// Throws `error` with the reason, if a profile would not show where that benchmark's time goes.
  virtual void require_profilable(const std::string& /*name*/) const {}

  /// Whether one process measures many benchmarks, and is paused between them. Only such a harness
  /// needs the rest.
  [[nodiscard]] virtual bool takes_turns() const { return false; }
  /// Takes the next piece of the report.
  virtual void follow(std::string_view /*text*/) {}
  /// The benchmark that the process is timing, or will time before it writes again.
  [[nodiscard]] virtual std::optional<std::string> timed() const { return std::nullopt; }
  /// Whether that benchmark was seen to write while it was timed, and so to be paused then.
  [[nodiscard]] virtual bool writes_while_timed(const std::string& /*name*/) const { return false; }
  /// Whether a test that it skips leaves no trace in the report.
  [[nodiscard]] virtual bool skips_silently() const { return false; }
  /// Called before each turn, with the process paused.
  virtual void prepare_turn(const process_tree& /*paused*/) const {}
  /// The seconds at the end of the last turn that were timed, where the harness spent the rest on
  /// work of its own.
  [[nodiscard]] virtual std::optional<double> timed_part() const { return std::nullopt; }
  /// Whether a process costs so little to start that a round may take several.
  [[nodiscard]] virtual bool starts_quickly() const { return false; }
  /// The seconds of each wait with which a process starts. They pass as well while it is paused.
  [[nodiscard]] virtual std::vector<double> starting_waits() const { return {}; }

 protected:
  /// The user's command, with `results` in place of `{output}`, followed by `added`.
  [[nodiscard]] launch command_with(const std::string& added,
                                    const std::string& results = "/dev/null") const;
  [[nodiscard]] execution execute(const launch& wanted) const;
  /// A private file of this side.
  [[nodiscard]] std::string scratch_file(const std::string& name) const;
  [[noreturn]] void refuse(const std::string& cause) const;
  /// Takes as its tests the names that follow `prefix` on the lines of a listing. `title` is the
  /// harness's, for messages.
  void keep_listing(execution listing, std::string_view prefix, const std::string& title);

  side_command typed_;
  std::vector<std::string> tests_;

 private:
  std::string side_;
  const launcher& shell_;
  std::optional<execution> startup_;
};

/// The command ran its tests, and none of them holds a benchmark.
class no_benchmarks : public error {
  using error::error;
};

using harness_pair = both<std::unique_ptr<harness>>;

/// Lists the tests of both sides.
using harness_opener = harness_pair (*)(const both<side_command>&, const launcher&);

template <class Harness, class... Shared>
harness_pair open_both(const both<side_command>& sides, const launcher& shell,
                       const Shared&... shared) {
  return {std::make_unique<Harness>(sides, 0, shell, shared...),
          std::make_unique<Harness>(sides, 1, shell, shared...)};
}

inline constexpr std::string_view output_placeholder = "{output}";

/// The report of a process that wrote its results to a file. Missing or unreadable ones are a
/// failure.
test_report read_results(const test_plan& plan, const execution& ran);

/// Reads `text`, which holds one benchmark in one of `load`'s formats.
test_outcome outcome_of(const std::string& name, std::string_view text);

/// Puts `entry` at the front of a list in a variable, also where the command itself sets that.
void prepend_entry(launch& wanted, const std::string& variable, const std::string& entry,
                   char separator);

/// Whether `name` is `parent` or lies in it. The empty name stands for the whole suite.
bool lies_in(std::string_view name, std::string_view parent);

/// Removes the first line from `text` and returns it, if it has ended.
std::optional<std::string> take_whole_line(std::string& text);

}  // namespace benchjudge::cli
