#pragma once

#include "harness/harness.hpp"
#include "schedule/pair.hpp"

namespace benchjudge::cli {

/// Takes pairs in a harness that starts each side anew for every run.
class separate_runs {
 public:
  separate_runs(const harness_pair& sides, const launcher& shell) : sides_(sides), shell_(shell) {}

  readings take(const pair_order& order);

 private:
  const harness_pair& sides_;
  const launcher& shell_;
  bool prints_much_ = false;
};

}  // namespace benchjudge::cli
