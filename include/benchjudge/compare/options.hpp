#pragma once

#include <benchjudge/compare/result.hpp>
#include <benchjudge/core/detail/finite.hpp>
#include <benchjudge/core/error.hpp>
#include <benchjudge/core/metric.hpp>
#include <benchjudge/stats/output_check.hpp>

#include <map>
#include <optional>
#include <string>
#include <vector>

// A pattern matches a whole name: `*` is any text, and every other character is itself.
// It covers the rows of the benchmarks that it matches, and any row whose own name it matches, as
// "* [allocations]" does. Shares are fractions, so 0.05 is 5%.
namespace benchjudge {

/// Other settings for the benchmarks that match. Where several rules match, the last one wins.
struct rule {
  std::string pattern;
  std::optional<double> threshold;
  std::optional<double> absolute_floor;
  std::optional<double> absolute_budget;
  std::optional<direction> better;
};

/// An intended slowdown. It is still shown as a regression, and passes the gate up to the cap.
struct acceptance {
  std::string pattern;
  double cap = 0;
  std::string reason;
};

struct compare_options {
  /// The smallest relative change that matters.
  double threshold = 0.05;
  /// Of each row's interval, and that unchanged code raises no alarm in the whole suite.
  double confidence = 0.95;
  /// Seconds. A smaller change of time never matters, whatever its percentage.
  double absolute_floor = 0;
  /// Seconds. A change of time this large always matters, whatever its percentage.
  std::optional<double> absolute_budget;
  /// With under three runs a side and no history: how far apart two runs of one build can be.
  double assumed_noise = 0.3;

  /// Patterns. When any is given, only the benchmarks that match one are compared.
  std::vector<std::string> filters;
  std::vector<std::string> excludes;
  /// From a name in the baseline and the history to its name in the candidate.
  std::map<std::string, std::string> renames;
  /// Patterns for the metrics to compare, a row each; empty means the primary metric. "p99", any
  /// other percentile and "max" are those of the primary metric's samples.
  std::vector<std::string> metrics;
  /// For the compared metrics that have no direction or, if they all have one, for them all.
  std::optional<direction> better;
  std::vector<rule> rules;
  std::vector<acceptance> accepted;
  /// For outputs that were saved with the runs.
  output_tolerance output;

  std::vector<verdict> fail_on{verdict::regression, verdict::failed};
  /// The gate fails when a larger share of the rows is `inconclusive`.
  std::optional<double> max_undecided;
};

namespace detail {

inline void require_amount(std::optional<double> amount, const char* name) {
  if (amount && (!is_finite(*amount) || *amount < 0)) {
    fail(std::string("the ") + name + " must be a finite number, zero or more");
  }
}

inline void validate(const compare_options& options) {
  require_amount(options.threshold, "threshold");
  require_amount(options.absolute_floor, "absolute floor");
  require_amount(options.absolute_budget, "absolute budget");
  require_amount(options.assumed_noise, "assumed noise");
  require_amount(options.max_undecided, "undecided share");
  if (options.max_undecided.value_or(0) > 1) {
    fail("the undecided share cannot be over 100%, which as a fraction is 1");
  }
  for (const rule& each : options.rules) {
    require_amount(each.threshold, "threshold of a rule");
    require_amount(each.absolute_floor, "absolute floor of a rule");
    require_amount(each.absolute_budget, "absolute budget of a rule");
  }
  for (const acceptance& each : options.accepted) {
    require_amount(each.cap, "cap of an accepted slowdown");
    if (each.reason.empty()) fail("the accepted slowdown of '" + each.pattern + "' needs a reason");
  }
  if (!is_finite(options.confidence) || options.confidence < 0.5 || options.confidence >= 1) {
    fail("the confidence must be at least 50% and below 100%");
  }
}

}  // namespace detail
}  // namespace benchjudge
