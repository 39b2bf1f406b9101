#pragma once

#include <benchjudge/core/note.hpp>

#include <optional>
#include <string>
#include <vector>

#include "process/file_trace.hpp"
#include "schedule/measurement.hpp"
#include "schedule/separate_runs.hpp"
#include "schedule/turns.hpp"

namespace benchjudge::cli {

/// Both sides, ready to be measured. Making it finds their harness, lists their benchmarks, and
/// checks that each runs its own code.
class open_sides {
 public:
  open_sides(const run_settings& settings, const compare_options& options, const launcher& shell);
  open_sides(const open_sides&) = delete;
  open_sides& operator=(const open_sides&) = delete;

  [[nodiscard]] const harness& operator[](std::size_t side) const { return *harnesses_[side]; }
  [[nodiscard]] both<std::vector<std::string>> benchmarks() const;
  [[nodiscard]] const std::vector<note>& notes() const { return notes_; }
  /// Unless the harness takes turns, there is one order.
  std::vector<readings> take(const std::vector<pair_order>& orders);

 private:
  void open(harness_opener opener);
  void check_own_code(harness_opener opener);
  [[nodiscard]] std::optional<both<std::vector<used_file>>> trace() const;

  const run_settings& settings_;
  const compare_options& options_;
  const launcher& shell_;
  both<side_command> sides_;
  harness_pair harnesses_;
  separate_runs separate_{harnesses_, shell_};
  /// Absent where each run has a process of its own.
  std::optional<turn_taker> turns_;
  std::vector<note> notes_;
};

}  // namespace benchjudge::cli
