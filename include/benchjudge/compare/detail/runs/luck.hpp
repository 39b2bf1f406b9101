#pragma once

#include <benchjudge/compare/detail/runs/trimming.hpp>
#include <benchjudge/stats/detail/u_distribution.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

// Where there are two speeds, all runs of a side can land on the slow one. Their variance is then
// small, and a t test is misled. The other benchmarks show how likely that is.
namespace benchjudge::detail {

/// Of `runs` runs that were seen, `delayed` were slow.
struct delay_tally {
  double delayed = 0;
  double runs = 0;

  /// That all of k further runs, on either side, are slow: twice the product over i < k of
  /// (delayed + i) / (runs + i). This Polya urn allows for the share being an estimate.
  [[nodiscard]] double chance_of_all(double k) const {
    if (delayed <= 0) return 0;
    return (std::min)(1.0, 2 * std::exp(log_gamma(delayed + k) - log_gamma(delayed) -
                                        log_gamma(runs + k) + log_gamma(runs)));
  }
};

/// The machine's two speeds: how often a run of one side lagged its benchmark's fastest.
class slow_periods {
 public:
  slow_periods(const peer_group& peers, bool of_candidate) {
    for (const figure_test* each : peers) {
      const std::vector<double>& side = (of_candidate ? each->candidate : each->baseline).raw;
      const std::vector<double>& other = (of_candidate ? each->baseline : each->candidate).rising;
      for (const double cost : side) {
        delays_.push_back(cost - side.front());
        other_spreads_.push_back(other.back() - other.front());
        lesser_of_both_.push_back((std::min)(delays_.back(), other_spreads_.back()));
      }
    }
    for (auto* values : {&delays_, &other_spreads_, &lesser_of_both_}) {
      std::sort(values->begin(), values->end());
    }
  }

  /// Whether most benchmarks show such a delay on the other side, so that the machine is its cause.
  [[nodiscard]] bool is_common(double delay) const {
    return 2 * reaching(other_spreads_, delay) >= static_cast<double>(other_spreads_.size());
  }

  /// `other` is the other side of the benchmark asked about, in rising order. Benchmarks that show
  /// such a delay on both sides are noisy in themselves. While they are the minority, they say
  /// nothing of the rest, and each of them is judged by its own runs.
  [[nodiscard]] delay_tally count(double delay, const std::vector<double>& other) const {
    const delay_tally all{reaching(delays_, delay), static_cast<double>(delays_.size())};
    if (is_common(delay)) return all;
    if (other.back() - other.front() >= delay) {
      return {reaching(other, other.front() + delay), static_cast<double>(other.size())};
    }
    return {all.delayed - reaching(lesser_of_both_, delay),
            all.runs - reaching(other_spreads_, delay)};
  }

 private:
  static double reaching(const std::vector<double>& rising, double least) {
    return static_cast<double>(rising.end() -
                               std::lower_bound(rising.begin(), rising.end(), least));
  }

  // One entry for each run.
  std::vector<double> delays_;
  std::vector<double> other_spreads_;
  std::vector<double> lesser_of_both_;
};

/// A benchmark's own two speeds. Once in the D ways to deal its runs to the sides, each side gets
/// one speed, which looks just like a change. So each benchmark whose runs fall into two such
/// groups that are not the sides stands for 1 / (D - 2) false changes. It is a permutation test,
/// pooled over the suite and cut to its extreme.
class look_alikes {
 public:
  explicit look_alikes(const peer_group& peers) {
    for (const figure_test* each : peers) add(*each);
    std::sort(splits_.begin(), splits_.end(), [](const split& a, const split& b) {
      return a.size < b.size || (a.size == b.size && a.clarity < b.clarity);
    });
  }

  /// How many benchmarks chance alone would split about as far and as clearly as this one.
  [[nodiscard]] double expected(const figure_test& tested) const {
    const std::size_t stride = splits_.size() / tuning::most_look_alikes + 1;
    const double least = tuning::look_alike_share * std::abs(tested.change);
    double count = 0;
    for (std::size_t i = stride / 2; i < splits_.size(); i += stride) {
      const split& each = splits_[i];
      if (each.size >= least && each.clarity * tested.error >= least) count += each.odds;
    }
    return count * static_cast<double>(stride);
  }

 private:
  struct split {
    double size;
    /// The size over its error.
    double clarity;
    double odds;
  };

  void add(const figure_test& other) {
    const std::vector<double>& before = other.baseline.rising;
    const std::vector<double>& after = other.candidate.rising;
    if (before.back() <= after.front() || after.back() <= before.front()) return;
    std::vector<double> all(before.size() + after.size());
    std::merge(before.begin(), before.end(), after.begin(), after.end(), all.begin());
    const double deals = choose(all.size(), before.size());
    for (const std::size_t faster : {before.size(), after.size()}) {
      const double* cut = all.data() + faster;
      const trimmed_change apart =
          trim_sides({cut - faster, cut}, {cut, cut + (all.size() - faster)}, 10, other);
      if (apart.change < other.limit()) continue;
      splits_.push_back({apart.change, apart.change / std::sqrt(apart.variance), 1 / (deals - 2)});
    }
  }

  std::vector<split> splits_;
};

}  // namespace benchjudge::detail
