#pragma once

#include <benchjudge/report/detail/cells.hpp>

#include <algorithm>
#include <string>
#include <vector>

namespace benchjudge::detail {

/// Where a table's changes come from: said once where its rows agree, and otherwise on each row.
class change_basis {
 public:
  change_basis(const std::vector<const row*>& rows, double threshold) : threshold_(threshold) {
    for (const row* each : rows) {
      if (!has_change(*each)) continue;
      if (first_ == nullptr) first_ = each;
      const metric& measured = each->measured;
      mixed_metrics_ = mixed_metrics_ || measured.name != first_->measured.name;
      mixed_figures_ = mixed_figures_ || each->statistic != first_->statistic;
      mixed_runs_ = mixed_runs_ || kept_runs(*each) != kept_runs(*first_);
      const bool is_listed = std::count(rising_.begin(), rising_.end(), measured.name) > 0;
      if (measured.better == direction::higher_is_better && !is_listed)
        rising_.push_back(measured.name);
    }
  }

  /// Empty when the rows have different metrics, or no changes.
  [[nodiscard]] std::string common_metric() const {
    return first_ == nullptr || mixed_metrics_ ? "" : first_->measured.name;
  }

  /// What the row's change is of, as far as rows differ in that: "tail", "median throughput".
  [[nodiscard]] std::string of(const row& shown) const {
    if (!has_change(shown)) return {};
    std::string text =
        mixed_figures_ && shown.statistic != figure::percentile ? to_string(shown.statistic) : "";
    if (mixed_metrics_) extend(text, " ", shown.measured.name);
    return text;
  }

  /// How else the row departs from what the report says of all: "threshold 50%".
  [[nodiscard]] std::string exceptions(const row& shown) const {
    if (!has_change(shown)) return {};
    std::string text = mixed_runs_ ? kept_runs(shown) : "";
    const std::string own = percent(shown.threshold);
    if (shown.change && own != percent(threshold_)) extend(text, "; ", "threshold " + own);
    return text;
  }

  [[nodiscard]] std::string legend() const {
    if (first_ == nullptr) return {};
    std::string rising;
    for (const std::string& each : rising_) extend(rising, ", ", each);
    const metric& common = first_->measured;
    const std::string metrics =
        mixed_metrics_ ? "each row's own metric" + if_any(" (higher is better for {})", rising)
                       : fmt::format("{} ({})", common.name, direction_text(common.better));
    const std::string set_aside =
        set_aside_sentence(mixed_runs_ ? "fastest runs where a row says so" : kept_runs(*first_));
    return fmt::format(
        "Changes are in {}{}.{}", metrics,
        if_any(", judged by {}", mixed_figures_ ? "" : figure_meaning(first_->statistic)),
        if_any(" {}", set_aside));
  }

 private:
  double threshold_;
  const row* first_ = nullptr;
  bool mixed_metrics_ = false;
  bool mixed_figures_ = false;
  bool mixed_runs_ = false;
  /// The metrics for which higher is better.
  std::vector<std::string> rising_;
};

}  // namespace benchjudge::detail
