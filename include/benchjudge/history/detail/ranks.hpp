#pragma once

#include <benchjudge/history/detail/noise.hpp>
#include <benchjudge/stats/detail/distributions.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <set>
#include <utility>
#include <vector>

// Mann-Whitney with normal scores (van der Waerden's test) at every split of a stretch of values.
// Normal scores reward the few extreme values of a fresh step more than plain ranks do.
namespace benchjudge::detail::trends {

/// The scores of the longest series. A shorter stretch takes the nearest entries.
inline numbers normal_scores(std::size_t count) {
  numbers scores(count);
  for (std::size_t i = 0; i < count; ++i)
    scores[i] = normal_quantile(real(i + 1) / real(count + 1));
  return scores;
}

using index_list = std::vector<std::size_t>;

/// The indices of `y` in the order of their values, by bucket sort.
inline index_list ascending(const numbers& y) {
  const auto [lowest, highest] = std::minmax_element(y.begin(), y.end());
  const double low = *lowest / 2;  // Halved, so that no difference overflows.
  const double width = (std::max)(*highest / 2 - low, 1e-300);
  const auto bucket_of = [&](double value) {
    return static_cast<std::size_t>((value / 2 - low) / width * real(y.size()));
  };
  index_list ends(y.size() + 2);
  for (const double value : y) ++ends[bucket_of(value) + 1];
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  index_list indices(y.size());
  for (std::size_t t = 0; t < y.size(); ++t) indices[ends[bucket_of(y[t])]++] = t;
  std::size_t begin = 0;
  for (const std::size_t end : ends) {
    if (end - begin > 1) {
      std::sort(indices.data() + begin, indices.data() + end,
                [&](std::size_t a, std::size_t b) { return y[a] < y[b]; });
    }
    begin = end;
  }
  return indices;
}

/// The indices that lie in `within`. A branch on each would be mispredicted half the time.
inline index_list part_of(const index_list& indices, span within) {
  index_list part(within.size() + 1);
  std::size_t count = 0;
  for (const std::size_t each : indices) {
    part[count] = each;
    count += static_cast<std::size_t>(each - within.begin < within.size());
  }
  part.pop_back();
  return part;
}

/// The tests of one series, which is sorted once.
class rank_test {
 public:
  rank_test(const numbers& y, const numbers& scores)
      : y_(y), scores_(scores), order_(ascending(y)), scored_(y.size()) {}

  /// The z of the strongest split of `within` that leaves a level on each side.
  double best_z(span within) { return strongest(within, part_of(order_, within), inner(within)).z; }

  double z_at(span within, std::size_t at) {
    return strongest(within, part_of(order_, within), {at, at + 1}).z;
  }

  /// Seeded binary segmentation: windows of halving length that overlap by half, so that each step
  /// is alone in some window. The strongest split comes first, and windows that span it drop out.
  std::set<std::size_t> propose(double least_z, std::set<std::size_t> cuts) {
    std::vector<split> found = scan_windows(least_z);
    std::stable_sort(found.begin(), found.end(),
                     [](const split& a, const split& b) { return a.z > b.z; });
    for (const split& each : found) {
      const auto next = cuts.upper_bound(each.window.begin);
      if (next == cuts.end() || *next >= each.window.end) cuts.insert(each.at);
    }
    return cuts;
  }

 private:
  struct split {
    /// The first point after it.
    std::size_t at = 0;
    double z = 0;
    span window;
  };

  static span inner(span within) {
    return {within.begin + shortest_level, within.end - shortest_level + 1};
  }

  /// Each window filters the sorted indices of a window twice as long, and so needs no sort.
  std::vector<split> scan_windows(double least_z) {
    const std::size_t count = y_.size();
    std::vector<split> found;
    std::vector<index_list> longer{order_};
    for (std::size_t halves = 2; 2 * count >= halves * shortest_window; halves *= 2) {
      std::vector<index_list> layer;
      for (std::size_t i = 0; i + 1 < halves; ++i) {
        const span window{i * count / halves, (i + 2) * count / halves};
        layer.push_back(part_of(longer[(std::min)(i / 2, longer.size() - 1)], window));
        const split best = strongest(window, layer.back(), inner(window));
        if (best.z > least_z) found.push_back(best);
      }
      longer = std::move(layer);
    }
    return found;
  }

  /// Tied values share their mean score. The variance is that of the permutation distribution.
  split strongest(span within, const index_list& indices, span places) {
    split best{places.begin, 0, within};
    if (y_[indices.front()] == y_[indices.back()]) return best;
    const std::size_t count = within.size();
    // In fixed point, with 32 bits of fraction.
    const std::uint64_t stride = (std::uint64_t{scores_.size() + 1} << 32U) / (count + 1);
    const auto score_at = [&](std::size_t rank) {
      return scores_[static_cast<std::size_t>(((rank + 1) * stride - (1U << 31U)) >> 32U)];
    };
    double total = 0;
    double squares = 0;
    for (std::size_t first = 0, last = 0; first < count; first = last) {
      double sum = score_at(last++);
      while (last < count && y_[indices[last]] == y_[indices[first]]) sum += score_at(last++);
      const double score = last - first == 1 ? sum : sum / real(last - first);
      for (std::size_t i = first; i < last; ++i) scored_[indices[i]] = score;
      total += sum;
      squares += score * sum;
    }
    const double mean = total / real(count);
    double sum = 0;
    for (std::size_t at = within.begin + 1; at < places.end; ++at) {
      sum += scored_[at - 1] - mean;
      const double pairs = real((at - within.begin) * (within.end - at));
      if (at >= places.begin && sum * sum > best.z * pairs) best = {at, sum * sum / pairs, within};
    }
    best.z = std::sqrt(best.z * real(count) * real(count - 1) / (squares - total * mean));
    return best;
  }

  const numbers& y_;
  const numbers& scores_;
  index_list order_;
  numbers scored_;
};

}  // namespace benchjudge::detail::trends
