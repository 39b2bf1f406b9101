#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "harness/harness.hpp"
#include "process/stepped_process.hpp"
#include "schedule/pair.hpp"

namespace benchjudge::cli {

inline constexpr const char* no_result = "it was listed, but gave no result and was not skipped";

/// One side's way through a plan. That takes one process, and a new one for what is left whenever
/// a test brings it down. Nothing runs between calls.
class side_pass {
 public:
  side_pass(harness& side, test_plan plan, const launcher& shell, double timeout);

  [[nodiscard]] bool has_ended() const { return !process_; }
  /// The benchmark that its next turn would time.
  [[nodiscard]] std::optional<std::string> next() const;

  /// Runs until its first write.
  void wake();
  /// Runs until it has a next benchmark or has ended, or else for about `slice` seconds of CPU
  /// time.
  void advance(std::optional<double> slice = {});
  /// Times the next benchmark, on `core` if one is given, and pauses right after.
  void take_turn(std::optional<int> core = {}, bool is_watched = false);

  /// The seconds that its ended processes ran.
  [[nodiscard]] double running_time() const { return running_time_; }
  [[nodiscard]] const std::vector<test_outcome>& outcomes() const { return outcomes_; }
  /// A failure, where the benchmark has no outcome of its own: that of its test, if that has one.
  [[nodiscard]] reading reading_of(const std::string& name) const;

 private:
  void start();
  void step(std::optional<double> slice);
  void conclude();
  void cross_off(const test_report& report);

  harness& harness_;
  /// Its names are those still to be run.
  test_plan plan_;
  const launcher& shell_;
  double timeout_;
  std::optional<stepped_process> process_;
  /// The process runs only the first name, to show whether that one ended the last process.
  bool is_trying_first_ = false;
  double running_time_ = 0;
  std::vector<test_outcome> outcomes_;
  /// What each benchmark's turns took.
  std::map<std::string, execution> turns_;
};

}  // namespace benchjudge::cli
