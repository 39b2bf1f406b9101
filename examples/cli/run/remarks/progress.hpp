#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <iostream>
#include <vector>

#include "../jobs.hpp"

namespace benchjudge::cli {

/// What the user is told on standard error while the pairs are taken.
class progress {
 public:
  explicit progress(const run_settings& settings) : settings_(settings) {}
  ~progress() { clear(); }
  progress(const progress&) = delete;
  progress& operator=(const progress&) = delete;

  void show(double elapsed, const std::vector<job>& jobs, std::size_t undecided) {
    std::size_t pairs = 0;
    for (const job& each : jobs) pairs += each.pairs;
    // Sooner, the first pairs would mislead. Later, the advice would save little.
    const double due = settings_.budget / (pairs >= 3 * jobs.size() ? 10 : 4);
    if (may_advise_ && elapsed >= due) {
      advise(elapsed, jobs, undecided);
      may_advise_ = elapsed < 0.75 * settings_.budget;
    }
    if (!settings_.shows_progress) return;
    std::cerr << '\r' << static_cast<long>(elapsed) << " s of " << settings_.budget << " s, "
              << pairs << " pairs, " << undecided << " of " << jobs.size() << " undecided\x1b[K"
              << std::flush;
  }

 private:
  void clear() const {
    if (settings_.shows_progress) std::cerr << "\r\x1b[K" << std::flush;
  }

  /// The seconds that an undecided job still needs; zero before any has been measured. It goes by
  /// the median, since a few rows near the threshold would ask for any budget.
  static double seconds_for_a_job(const std::vector<job>& jobs) {
    // What a row takes in the suites of docs/figures.md, until it can tell for itself. With fewer
    // its interval spans nearly all its pairs, and asks for ten times too many.
    constexpr std::size_t usual_pairs = 16;
    std::vector<std::size_t> needs;
    double costs = 0;
    for (const job& each : jobs) {
      if (each.pairs == 0) continue;
      needs.push_back(each.pairs < usual_pairs ? usual_pairs - each.pairs : each.pairs_needed);
      costs += each.lengths.cost();
    }
    if (needs.empty()) return 0;
    std::sort(needs.begin(), needs.end());
    return static_cast<double>(needs[needs.size() / 2]) * costs / static_cast<double>(needs.size());
  }

  void advise(double elapsed, const std::vector<job>& jobs, std::size_t undecided) {
    const double left = static_cast<double>(undecided) * seconds_for_a_job(jobs);
    if (left == 0 || elapsed + left <= settings_.budget) return;
    // Half as much again, for long pairs and bad luck, in round figures.
    const double wanted = 1.5 * (elapsed + left);
    // The noise is known only after some pairs, so the first estimate can be far too low.
    if (wanted < 2 * advised_) return;
    advised_ = wanted;
    const double step = std::max(std::pow(10, std::floor(std::log10(wanted / 2))), 1.0);
    clear();
    std::cerr << "benchjudge: at this pace, " << settings_.budget
              << " s is likely to leave benchmarks undecided. --budget "
              << static_cast<long>(std::ceil(wanted / step) * step) << "s should do"
              << (jobs.size() > 1 ? ", or run fewer with --filter.\n" : ".\n");
  }

  const run_settings& settings_;
  bool may_advise_ = settings_.advises;
  double advised_ = 0;
};

}  // namespace benchjudge::cli
