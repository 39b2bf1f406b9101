#pragma once

#include <benchjudge/compare/options.hpp>
#include <benchjudge/compare/result.hpp>

#include <string>
#include <vector>

// Bisect's decision rule. It makes no test of its own: it holds the intervals that the library gave
// against shares of the whole slowdown, and so has their error rates.
namespace benchjudge::cli {

/// Where a change lies, against some share of the whole slowdown.
enum class interval_position {
  undecided,
  below,
  /// Closer to that share than to none or all. Pairs without end might not tell the side.
  near_it,
  above,
};

/// The regression of one row between the ends of a range, by which other changes of that row are
/// measured. Shares are of the log ratio, in which the changes of successive commits add up.
class slowdown {
 public:
  explicit slowdown(row whole);

  [[nodiscard]] const row& whole() const { return whole_; }
  /// 0 for no change, 1 for the whole, whichever direction is better.
  [[nodiscard]] double share_of(const row& part) const;
  /// The share that the user's threshold is.
  [[nodiscard]] double threshold_share() const;
  /// Whether the whole is surely more than `part`.
  [[nodiscard]] bool exceeds(const row& part) const;

  /// Options that select this benchmark, with `share` of the slowdown as the threshold.
  [[nodiscard]] compare_options options_for(double share, compare_options users) const;
  /// `part` was judged with those options. `is_final` says that its measuring ended by itself: a
  /// slow tail is ruled out only then.
  [[nodiscard]] interval_position place(const row& part, double share, bool is_final) const;

 private:
  [[nodiscard]] double share_of(double change) const;

  row whole_;
};

/// Whether a regression is known to within half, so that other changes can be held against it.
bool is_clear(const row& regressed);

/// Whether the candidate ran past the time-out, which is a slowdown of no known size.
bool has_timed_out(const row& judged);

/// With the rows that timed out. The clear ones come first, and among those the one that is surely
/// the largest.
std::vector<row> regressions_of(const comparison& judged);

/// As if the other direction were better, so that an improvement can be followed as a regression
/// is.
row reversed(row judged);

/// Whether an undecided row looks like a regression, or has too few pairs to look like anything.
bool may_be_slower(const row& judged);

/// Null when there is none.
const row* row_named(const comparison& judged, const std::string& name);

/// What `--filter` knows the row by.
std::string benchmark_of(const row& judged);

}  // namespace benchjudge::cli
