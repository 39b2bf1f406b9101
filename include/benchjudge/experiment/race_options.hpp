#pragma once

#include <benchjudge/compare/options.hpp>
#include <benchjudge/core/suite.hpp>

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

namespace benchjudge {

/// The samples of races. Saved and loaded again, they compare as they did live.
struct race_record {
  suite baseline;
  suite candidate;
};

struct race_options {
  /// The threshold, the confidence and the tolerance for checked outputs.
  compare_options compare;
  /// A row name for each candidate; by default "candidate", or "candidate 1" and so on.
  std::vector<std::string> names;
  /// On the race's clock, set-up included. The race ends sooner once it is decided.
  std::chrono::duration<double> budget = std::chrono::seconds(5);
  /// Calls are batched to about this length. The shorter it is, the more noise a pair shares.
  std::chrono::duration<double> batch = std::chrono::microseconds(100);
  /// For the order within rounds.
  std::uint64_t seed = 0;
  /// Where to add the samples, if anywhere.
  race_record* record = nullptr;
};

}  // namespace benchjudge
