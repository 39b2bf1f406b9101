#pragma once

#include <benchjudge/stats/distributions.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

namespace benchjudge::detail {

/// How often, across the suite, a run of one side was slower than its benchmark's fastest.
///
/// On a machine with two speeds, all runs of a benchmark can land on the slow one. They then agree
/// with each other, and no spread warns of it. The other benchmarks show how likely that is.
class slow_spells {
 public:
  void add(const std::vector<double>& rising_costs) {
    for (const double cost : rising_costs) delays_.push_back(cost - rising_costs.front());
  }

  /// Call once, after the last `add`.
  void sort() { std::sort(delays_.begin(), delays_.end()); }

  [[nodiscard]] double share_delayed_by(double delay) const {
    const auto first = std::lower_bound(delays_.begin(), delays_.end(), delay);
    return static_cast<double>(delays_.end() - first) / static_cast<double>(delays_.size());
  }

  /// The chance that all of `runs` runs, on either side, are delayed this much. Drawing them from
  /// a Polya urn allows for the share being an estimate.
  [[nodiscard]] double chance(double delay, std::size_t runs) const {
    const double share = share_delayed_by(delay);
    if (share <= 0) return 0;
    const auto seen = static_cast<double>(delays_.size());
    const auto drawn = static_cast<double>(runs);
    const double all_delayed = std::exp(log_gamma(share * seen + drawn) - log_gamma(share * seen) -
                                        log_gamma(seen + drawn) + log_gamma(seen));
    return (std::min)(1.0, 2 * all_delayed);
  }

  /// The largest delay that is likelier than `level`.
  [[nodiscard]] double likely_delay(double level, std::size_t runs) const {
    const auto unlikely = std::partition_point(
        delays_.begin(), delays_.end(), [&](double delay) { return chance(delay, runs) > level; });
    return unlikely == delays_.begin() ? 0 : *(unlikely - 1);
  }

 private:
  std::vector<double> delays_;
};

}  // namespace benchjudge::detail
