#pragma once

#include <benchjudge/compare/options.hpp>

#include <map>
#include <string>
#include <vector>

#include "harness/harness.hpp"
#include "schedule/pair.hpp"
#include "schedule/side_pass.hpp"

namespace benchjudge::cli {

/// False when no benchmark of the test can pass the filters, as far as their starts show.
bool may_be_selected(const std::string& test, const compare_options& options);

/// Takes pairs in a harness that starts too slowly for a process a run. Each round starts both
/// sides once, and they take turns, benchmark by benchmark. So a benchmark's two runs are moments
/// apart, and each of its pairs still comes from fresh processes.
class turn_taker {
 public:
  /// Runs each test once, since only that shows which benchmarks it holds.
  turn_taker(const harness_pair& sides, const launcher& shell, double timeout,
             const compare_options& options);

  [[nodiscard]] const both<std::vector<std::string>>& benchmarks() const { return benchmarks_; }
  /// Gives the readings of each order.
  std::vector<readings> take(const std::vector<pair_order>& orders);

 private:
  struct batch;

  /// A pause would then be part of its time, so it gets processes of its own, one after the other.
  [[nodiscard]] bool writes_while_timed(const pair_order& order) const;
  [[nodiscard]] side_pass pass_of(std::size_t side, test_plan plan, double timeout) const;
  [[nodiscard]] both<std::vector<test_outcome>> survey(const compare_options& options) const;
  void serve(const batch& wanted, const std::vector<pair_order>& orders,
             std::vector<readings>& taken);
  static void alternate(both<side_pass>& passes, const batch& wanted,
                        const std::vector<pair_order>& orders);
  void limit_cores_to_gain(const pair_order& order, readings& taken) const;
  void confirm_threads(const std::vector<pair_order>& orders, std::vector<readings>& taken);

  const harness_pair& sides_;
  const launcher& shell_;
  double timeout_;
  both<std::vector<std::string>> benchmarks_;
  /// By benchmark: the fewest seconds that a call has taken on one core.
  both<std::map<std::string, double>> best_pinned_;
  double longest_pass_ = 0;
};

}  // namespace benchjudge::cli
