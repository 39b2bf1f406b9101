#pragma once

#include <benchjudge/core/suite.hpp>

#include <array>
#include <cstddef>
#include <functional>
#include <limits>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "bisect/trial.hpp"

namespace benchjudge::cli {

/// A range of commits whose speeds are known.
struct simulated_range {
  /// By benchmark, then by commit: what multiplies its samples. A negative one fails it.
  std::map<std::string, std::vector<double>> factors;
  std::set<std::size_t> broken{};
  metric measured{};
  /// How many samples of a process the factor applies to.
  std::size_t affected_samples = std::numeric_limits<std::size_t>::max();
};

/// The samples of two processes of a benchmark, in the order in which they ran.
using noise_source = std::function<std::array<std::vector<double>, 2>(const std::string&)>;

/// Runs the library's paired experiment on a fake clock.
class simulated_trials : public trial_runner {
 public:
  /// What a pair of short Google Benchmark processes takes.
  static constexpr double seconds_a_pair = 0.05;

  simulated_trials(simulated_range commits, noise_source noise);

  trial_outcome recall(const trial& wanted) override;
  trial_outcome measure(const trial& wanted, double seconds) override;

  simulated_range range;
  std::size_t pairs = 0;
  std::size_t interrupt_at = std::numeric_limits<std::size_t>::max();
  /// Told of each trial before its pairs are taken.
  std::function<void(const trial&)> on_trial = [](const trial&) {};

 private:
  [[nodiscard]] suite process_of(const std::string& name, std::size_t commit,
                                 std::vector<double> samples) const;

  noise_source noise_;
  std::map<std::tuple<purpose, std::size_t, std::size_t>, std::array<suite, 2>> kept_;
};

/// Factors for `commits` commits, of which each of `culprits` adds `change`.
std::vector<double> steps_at(std::size_t commits, const std::set<std::size_t>& culprits,
                             double change);

}  // namespace benchjudge::cli
