#pragma once

#include <cstddef>
#include <iostream>
#include <vector>

#include "schedule/jobs.hpp"

namespace benchjudge::cli {

/// What the user is told on standard error while the pairs are taken.
class progress {
 public:
  progress(double budget, bool is_shown) : budget_(budget), is_shown_(is_shown) {}
  ~progress() { clear(); }
  progress(const progress&) = delete;
  progress& operator=(const progress&) = delete;

  void show(double elapsed, const std::vector<job>& jobs, std::size_t undecided) const {
    if (!is_shown_) return;
    std::cerr << '\r' << static_cast<long>(elapsed) << " s of " << budget_ << " s, "
              << pairs_of(jobs) << " pairs, " << undecided << " of " << jobs.size()
              << " undecided\x1b[K" << std::flush;
  }

  /// A budget that was fitted to the suite.
  void set_budget(double budget) { budget_ = budget; }

  void announce_budget() const {
    clear();
    std::cerr << "benchjudge: this takes up to " << budget_ << " s";
    if (budget_ < tuning::longest_run_budget)
      std::cerr << ", or " << tuning::longest_run_budget << " s while a benchmark looks slower";
    std::cerr << ". --budget sets another limit.\n";
  }

  void advise(double larger_budget, std::size_t jobs) const {
    clear();
    std::cerr << "benchjudge: at this pace, " << budget_
              << " s may leave benchmarks undecided. --budget " << static_cast<long>(larger_budget)
              << "s should do" << (jobs > 1 ? ", or run fewer with --filter.\n" : ".\n");
  }

 private:
  void clear() const {
    if (is_shown_) std::cerr << "\r\x1b[K" << std::flush;
  }

  double budget_;
  bool is_shown_;
};

}  // namespace benchjudge::cli
