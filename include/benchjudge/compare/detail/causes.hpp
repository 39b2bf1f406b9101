#pragma once

#include <benchjudge/compare/result.hpp>
#include <benchjudge/core/summary.hpp>
#include <benchjudge/stats/detail/t_test.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

// From sampled stacks to the functions that made a row slower. A profile gives only shares, since
// sampling slows a program and the machine's speed varies. A function's time is its share of the
// figure that the verdict measured, so the functions' changes add up to the row's.
namespace benchjudge::detail {

enum class frame_owner { user, system, harness };

struct frame {
  std::string function;
  frame_owner owner = frame_owner::user;
  bool is_inlined = false;
  std::string file{};
  std::size_t line = 0;
};

struct stack_sample {
  /// The innermost first.
  std::vector<frame> frames;
  /// Threads that run at once share one sample.
  double weight = 1;
};

/// The samples of one run.
using profile = std::vector<stack_sample>;

struct profiles {
  /// The baseline's runs, then the candidate's. Each side needs two.
  std::array<std::vector<profile>, 2> runs;
  /// Whether they can hold work that the harness did not time.
  bool may_hold_set_up = false;
};

/// Who is charged with a sample.
struct attribution {
  std::string function;
  std::string caller;
  const frame* place = nullptr;
};

/// Absent for the harness's own work. System code that was inlined counts as its caller's.
inline std::optional<attribution> attribution_of(const stack_sample& sample) {
  const frame* callee = nullptr;
  for (const frame& each : sample.frames) {
    if (each.owner == frame_owner::harness) return std::nullopt;
    if (each.owner == frame_owner::system) {
      if (!each.is_inlined) callee = &each;
      continue;
    }
    if (callee == nullptr) return attribution{each.function, {}, &each};
    return attribution{callee->function, each.function, &each};
  }
  if (sample.frames.empty()) return std::nullopt;
  return attribution{sample.frames.front().function, {}};
}

/// From the user's outermost function inwards, without the harness's.
inline std::vector<std::string> call_chain(const stack_sample& sample) {
  const auto is_users = [](const frame& each) { return each.owner == frame_owner::user; };
  auto outermost = std::find_if(sample.frames.rbegin(), sample.frames.rend(), is_users);
  if (outermost == sample.frames.rend()) outermost = sample.frames.rbegin();
  std::vector<std::string> chain;
  for (auto each = outermost; each != sample.frames.rend(); ++each) {
    if (each->owner != frame_owner::harness) chain.push_back(each->function);
  }
  return chain;
}

/// Adds up the samples of both sides.
class profile_tally {
 public:
  /// One function's share of one side.
  struct share {
    double mean = 0;
    variance_estimate error;
  };

  struct function_tally {
    /// By side and run.
    std::array<std::vector<double>, 2> weights;
    std::array<std::map<std::pair<std::string, std::size_t>, double>, 2> lines;
  };

  explicit profile_tally(const profiles& taken) {
    for (const std::size_t side : {0U, 1U}) {
      totals_[side].resize(taken.runs[side].size());
      for (std::size_t run = 0; run < totals_[side].size(); ++run) {
        for (const stack_sample& each : taken.runs[side][run]) add(each, side, run);
      }
    }
  }

  /// Whether each side has two runs with samples, and so shows its noise.
  [[nodiscard]] bool is_enough() const {
    return std::all_of(totals_.begin(), totals_.end(), [](const std::vector<double>& side) {
      return std::count_if(side.begin(), side.end(), [](double each) { return each > 0; }) > 1;
    });
  }

  [[nodiscard]] double total(std::size_t side) const {
    return mean_of(totals_[side]) * static_cast<double>(totals_[side].size());
  }

  /// Its variance is that between the runs, but no less than sampling alone gives.
  [[nodiscard]] share share_of(const function_tally& counted, std::size_t side) const {
    std::vector<double> weights = counted.weights[side];
    weights.resize(totals_[side].size());
    std::vector<double> shares;
    for (std::size_t run = 0; run < weights.size(); ++run) {
      if (totals_[side][run] > 0) shares.push_back(weights[run] / totals_[side][run]);
    }
    const auto runs = static_cast<double>(shares.size());
    const double mean = mean_of(shares);
    const double by_sampling = (mean * (1 - mean) + 1 / total(side)) / total(side);
    return {mean, {(std::max)(variance_of(shares) / runs, by_sampling), runs - 1}};
  }

  /// By function and caller.
  std::map<std::pair<std::string, std::string>, function_tally> functions;
  std::map<std::vector<std::string>, std::array<double, 2>> stacks;

 private:
  void add(const stack_sample& sample, std::size_t side, std::size_t run) {
    const std::optional<attribution> charged = attribution_of(sample);
    if (!charged) return;
    function_tally& counted = functions[{charged->function, charged->caller}];
    counted.weights[side].resize(run + 1);
    counted.weights[side][run] += sample.weight;
    if (const frame* const place = charged->place; place != nullptr && place->line > 0)
      counted.lines[side][{place->file, place->line}] += sample.weight;
    stacks[call_chain(sample)][side] += sample.weight;
    totals_[side][run] += sample.weight;
  }

  std::array<std::vector<double>, 2> totals_;
};

inline void place_cause(cause& found, const profile_tally::function_tally& counted) {
  const auto& lines = counted.lines[found.change > 0 ? 1 : 0];
  const auto busiest = std::max_element(
      lines.begin(), lines.end(), [](const auto& a, const auto& b) { return a.second < b.second; });
  if (busiest == lines.end()) return;
  found.file = busiest->first.first;
  found.line = busiest->first.second;
}

/// Gives a row that has a ratio and an interval its stacks, and its causes but for their `code`.
/// It stays without either if the samples are too few.
inline void add_causes(row& slower, const profiles& taken, double confidence) {
  const profile_tally tally(taken);
  if (!tally.is_enough() || !slower.change || !slower.absolute_change || !slower.absolute_interval)
    return;
  const double before = *slower.absolute_change / *slower.change;
  const double after = before + *slower.absolute_change;
  const interval range = *slower.absolute_interval;
  for (const auto& [chain, weights] : tally.stacks) {
    slower.stacks.push_back(
        {chain, before * weights[0] / tally.total(0), after * weights[1] / tally.total(1)});
  }
  const double alpha = (1 - confidence) / static_cast<double>(tally.functions.size());
  critical_values critical;
  for (const auto& [names, counted] : tally.functions) {
    const profile_tally::share old = tally.share_of(counted, 0);
    const profile_tally::share now = tally.share_of(counted, 1);
    cause found{names.first, names.second, {}, 0, before * old.mean, after * now.mean};
    found.change = found.candidate - found.baseline;
    const variance_estimate error =
        welch_satterthwaite({before * before * old.error.variance, old.error.degrees},
                            {after * after * now.error.variance, now.error.degrees});
    const double margin = critical(alpha, error.degrees) * std::sqrt(error.variance);
    // The row's own change is uncertain too, and each function has its share of that.
    found.interval = {now.mean * (before + range.low) - found.baseline - margin,
                      now.mean * (before + range.high) - found.baseline + margin};
    if (found.interval.low <= 0 && found.interval.high >= 0) continue;
    // Untimed work seems to grow with the row, but it is the only growth whose share falls.
    const double share_margin = critical(1 - confidence, error.degrees) *
                                std::sqrt(old.error.variance + now.error.variance);
    if (taken.may_hold_set_up && found.change > 0 && now.mean < old.mean - share_margin) continue;
    place_cause(found, counted);
    slower.causes.push_back(std::move(found));
  }
  std::stable_sort(slower.causes.begin(), slower.causes.end(),
                   [](const cause& a, const cause& b) { return a.change > b.change; });
}

}  // namespace benchjudge::detail
