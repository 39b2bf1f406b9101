#pragma once

#include <benchjudge/core/note.hpp>

#include <optional>
#include <string>
#include <vector>

#include "layout/layouts.hpp"
#include "process/file_trace.hpp"
#include "schedule/measurement.hpp"
#include "schedule/separate_runs.hpp"
#include "schedule/turns.hpp"

namespace benchjudge::cli {

/// Both sides, ready to be measured. Making it finds their harness, lists their benchmarks, checks
/// that each runs its own code, and tries out the first layout.
class open_sides {
 public:
  open_sides(const run_settings& settings, const compare_options& options, const launcher& shell);
  open_sides(const open_sides&) = delete;
  open_sides& operator=(const open_sides&) = delete;

  [[nodiscard]] harness& operator[](std::size_t side) const { return *harnesses_[side]; }
  /// Where that side's command starts.
  [[nodiscard]] fs::path directory(std::size_t side) const {
    return fs::weakly_canonical(fs::current_path() / sides_[side].directory / ".");
  }
  [[nodiscard]] both<std::vector<std::string>> benchmarks() const;
  [[nodiscard]] const std::vector<note>& notes() const { return notes_; }
  [[nodiscard]] bool has_layouts() const { return layouts_.has_value(); }
  /// The least budget in which enough layouts can be linked; zero without layouts.
  [[nodiscard]] double linking_budget() const { return layouts_ ? linking_budget_ : 0; }
  /// What to say if a change is found: absent unless the sides are native code, measured as built.
  [[nodiscard]] const std::optional<note>& layout_note() const { return layout_note_; }
  /// For the pairs that follow.
  void install(std::optional<std::size_t> layout);
  /// Unless the harness takes turns, there is one order.
  std::vector<readings> take(const std::vector<pair_order>& orders);

 private:
  struct traces {
    both<std::vector<used_file>> files;
    bool has_failed = false;
  };

  void open(harness_opener opener);
  std::optional<traces> check_own_code(harness_opener opener);
  void start_layouts(const std::optional<traces>& as_built);
  void try_first_layout(const traces& as_built);
  [[nodiscard]] std::optional<traces> trace() const;

  const run_settings& settings_;
  const compare_options& options_;
  const launcher& shell_;
  both<side_command> sides_;
  harness_pair harnesses_;
  separate_runs separate_{harnesses_, shell_};
  /// Absent where each run has a process of its own.
  std::optional<turn_taker> turns_;
  std::optional<layouts> layouts_;
  double linking_budget_ = 0;
  std::optional<note> layout_note_;
  std::vector<note> notes_;
};

}  // namespace benchjudge::cli
