#pragma once

#include <benchjudge/compare/experiment.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "schedule/pair.hpp"

// Chooses the kind of each pair of one benchmark. One core could hide a loss of parallelism, so a
// few pairs, the controls, are unpinned. The benchmark is not pinned again if a control's CPU time
// exceeds its wall time, if two in a row show a helper thread at work, or if its first pinned pair
// fails or hangs only when pinned.
namespace benchjudge::cli {

/// What the pairs of every job have to keep to.
struct pair_rules {
  /// Whether the sides take turns on one core, or share it at once. At most one holds.
  bool pins = false;
  bool same_core = false;
  /// Seconds that a long pair may cost; zero where the runs' length is not ours to choose.
  double long_pair_cost = 0;
  /// The seconds of any pair that do not grow with its length.
  double startup = 0;
  double threshold = 0;
  bool has_layouts = false;
};

/// Chooses the kind, the core, the layout and the length of one job's pairs, by what the earlier
/// ones showed.
class pair_planner {
 public:
  /// Leaves the names to the caller. `may_repeat` says whether a run may be cut into repetitions.
  [[nodiscard]] pair_order plan(const pair_request& asked, const pair_rules& rules,
                                bool may_repeat) const;
  /// Notes a pair that took so many seconds.
  void add(const pair_order& order, const readings& taken, double seconds, const pair_rules& rules);

  /// Notes a layout that has had its usual pair.
  void pass_over(std::size_t layout) { layouts_ = std::max(layouts_, layout + 1); }
  void unpin(const std::string& why) { why_unpinned_ = why; }
  /// Empty unless pinning could hide a change of this job.
  [[nodiscard]] const std::string& why_unpinned() const { return why_unpinned_; }
  [[nodiscard]] double longest_run() const { return long_length_.value_or(tuning::short_run); }
  /// The seconds that the last short pair took. The first few cost more than the rest will.
  [[nodiscard]] double pair_cost() const { return latest_cost_; }

 private:
  struct spending {
    std::size_t pairs = 0;
    double seconds = 0;
  };

  [[nodiscard]] pair_kind kind_for(const pair_request& asked, const pair_rules& rules) const;
  [[nodiscard]] bool wants_as_built(double threshold) const;
  [[nodiscard]] std::optional<std::size_t> layout_for(pair_kind kind) const;
  void cut_into_repetitions(pair_order& order, double threshold) const;
  void look_for_threads(const readings& taken);
  void choose_long_length(const pair_rules& rules);

  spending short_;
  spending long_;
  double least_cost_ = 0;
  double latest_cost_ = 0;
  std::optional<double> long_length_;
  /// Each side's quickest call, in seconds. Noise only adds.
  both<std::optional<double>> call_;

  /// The usual pairs take one layout after another.
  std::size_t layouts_ = 0;
  /// Of each pair of the builds themselves: candidate / baseline - 1.
  std::vector<double> as_built_changes_;

  std::size_t controls_ = 0;
  std::size_t next_control_ = 0;
  /// The seconds of the longest unpinned run; absent until both sides have worked unpinned.
  std::optional<double> longest_control_;
  /// Whether the last control showed threads in line for several cores.
  bool shows_threads_ = false;
  bool has_been_pinned_ = false;
  std::string why_unpinned_;
};

}  // namespace benchjudge::cli
