#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>

#include "schedule/driver.hpp"

namespace benchjudge::cli {

/// What the long pairs of one job may cost, in seconds.
struct long_pair_allowance {
  /// Zero where the runs' length is not ours to choose.
  double each = 0;
  /// The part of any pair that does not grow with its length.
  double startup = 0;
};

/// How long one job's runs are, and what its pairs have cost.
class pace {
 public:
  /// The fourth pair is long, since no row is cleared sooner. Later ones are long on request.
  [[nodiscard]] bool next_is_long() const { return owes_long() || (long_length_ && wants_long_); }
  [[nodiscard]] bool owes_long() const { return long_length_ && long_.pairs == 0; }
  /// Of the next pair's runs.
  [[nodiscard]] double next_length() const { return next_is_long() ? longest() : short_run; }
  [[nodiscard]] double longest() const { return long_length_.value_or(short_run); }
  /// The seconds that the last short pair took. The first few cost more than the rest will.
  [[nodiscard]] double cost() const { return latest_; }

  /// Where both lengths are wanted, they share the time.
  void request(bool more_short, bool more_long) {
    wants_long_ = more_long && (!more_short || long_.total <= short_.total);
  }

  /// Notes what the next pair took.
  void add(double seconds, const long_pair_allowance& allowed) {
    spending& kind = next_is_long() ? long_ : short_;
    kind = {kind.pairs + 1, kind.total + seconds};
    if (&kind == &short_) latest_ = seconds;
    quickest_ = short_.pairs == 1 ? seconds : (std::min)(quickest_, seconds);
    if (&kind != &short_ || short_.pairs != 3) return;
    // Measured, because untimed set-up can make a run take many times its length. At the least
    // each side takes twice that, since the harness must find out how many calls fill it.
    const double growing = (std::max)(quickest_ - allowed.startup, 4 * short_run);
    const double factor =
        (std::min)((allowed.each - allowed.startup) / growing, full_run / short_run);
    if (factor < 3) return;  // Hardly longer, and the budget is tight.
    long_length_ = factor * short_run;
  }

 private:
  struct spending {
    std::size_t pairs = 0;
    double total = 0;
  };

  spending short_;
  spending long_;
  double quickest_ = 0;
  double latest_ = 0;
  std::optional<double> long_length_;
  bool wants_long_ = false;
};

}  // namespace benchjudge::cli
