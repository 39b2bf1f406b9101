#pragma once

#include <benchjudge/history/detail/track.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

// One job measures a whole suite, so much of each benchmark's noise is the runner's. The other
// benchmarks' residuals at that point estimate it. No benchmark takes part in its
// own estimate, so none can cancel its own change.
namespace benchjudge::detail::trends {

class runner_noise {
 public:
  runner_noise(const std::vector<track*>& tracks, std::size_t point_count)
      : residuals_(tracks.size(), numbers(point_count, absent)), middles_(point_count) {
    for (std::size_t i = 0; i < tracks.size(); ++i) {
      const track& each = *tracks[i];
      const numbers fitted = each.fit.values();
      for (std::size_t t = 0; t < fitted.size(); ++t) {
        residuals_[i][each.points[t]] = each.y[t] - fitted[t];
      }
    }
  }

  /// How fast the job's machine was: the median of all the others, at each point of track `i`.
  numbers of_suite(std::size_t i, const track& own) {
    numbers noise;
    noise.reserve(own.points.size());
    for (const std::size_t point : own.points) {
      const middle_values& middle = middle_at(point);
      const auto without_own = [&](std::size_t rank) {
        return middle.values[middle.values[rank] < residuals_[i][point] ? rank : rank + 1];
      };
      noise.push_back((without_own(0) + without_own(middle.count % 2)) / 2);
    }
    return noise;
  }

  /// A machine's speed also changes during a job: the median of the two benchmarks measured before
  /// track `i` and the two after it.
  numbers of_neighbours(std::size_t i, const track& own) {
    const std::size_t end = (std::min)((std::max)(i + 3, std::size_t{5}), residuals_.size());
    const std::size_t begin = end - (std::min)(end, std::size_t{5});
    numbers noise;
    noise.reserve(own.points.size());
    for (const std::size_t point : own.points) {
      double count = 0;
      double sum = 0;
      double lowest = absent;
      double highest = -absent;
      for (std::size_t other = begin; other < end; ++other) {
        const double value = residuals_[other][point];
        if (other == i || value == absent) continue;
        ++count;
        sum += value;
        lowest = (std::min)(lowest, value);
        highest = (std::max)(highest, value);
      }
      noise.push_back(count > 2 ? (sum - lowest - highest) / (count - 2) : 0);
    }
    return noise;
  }

 private:
  /// Marks a missing value. No logarithm comes near it, and NaN is lost under -ffast-math.
  static constexpr double absent = 1e300;

  /// The three values in the middle of a point's residuals, ascending; zeros if they are too few.
  struct middle_values {
    std::array<double, 3> values{};
    std::size_t count = 0;
  };

  const middle_values& middle_at(std::size_t point) {
    middle_values& middle = middles_[point];
    if (middle.count > 0) return middle;
    numbers column;
    column.reserve(residuals_.size());
    for (const numbers& each : residuals_) {
      if (each[point] != absent) column.push_back(each[point]);
    }
    middle.count = column.size();
    if (column.size() < fewest_for_suite) return middle;
    double* const first = &column[column.size() / 2 - 1];
    double* const end = column.data() + column.size();
    std::nth_element(column.data(), first, end);
    std::partial_sort(first + 1, first + 3, end);
    std::copy(first, first + 3, middle.values.begin());
    return middle;
  }

  std::vector<numbers> residuals_;
  std::vector<middle_values> middles_;
};

struct weighted {
  double value = 0;
  double weight = 0;
};

/// Uses quickselect, which halves the range each time.
inline double weighted_median(std::vector<weighted> all) {
  double half = 0;
  for (const weighted& each : all) half += each.weight / 2;
  auto first = all.begin();
  for (auto last = all.end(); last - first > 1;) {
    const auto middle = first + (last - first) / 2;
    std::nth_element(first, middle, last,
                     [](const weighted& a, const weighted& b) { return a.value < b.value; });
    double below = 0;
    for (auto each = first; each != middle; ++each) below += each->weight;
    if (below >= half) {
      last = middle;
    } else {
      half -= below;
      first = middle;
    }
  }
  return first->value;
}

inline double total_variation(const numbers& y) {
  double sum = 0;
  for (std::size_t t = 1; t < y.size(); ++t) sum += std::abs(y[t] - y[t - 1]);
  return sum;
}

/// `y` less its share of `noise`, if that lowers its total variation. The share is the slope of
/// least absolute deviations between their differences, which steps cannot bias.
inline std::optional<numbers> without_noise(numbers y, const numbers& noise) {
  std::vector<weighted> slopes;
  slopes.reserve(y.size());
  for (std::size_t t = 1; t < y.size(); ++t) {
    const double moved = noise[t] - noise[t - 1];
    if (moved != 0) slopes.push_back({(y[t] - y[t - 1]) / moved, std::abs(moved)});
  }
  if (slopes.size() < 2 * shortest_level) return std::nullopt;
  const double share = (std::max)(weighted_median(std::move(slopes)), 0.0);
  const double before = total_variation(y);
  for (std::size_t t = 0; t < y.size(); ++t) y[t] -= share * noise[t];
  if (total_variation(y) >= before) return std::nullopt;
  return y;
}

}  // namespace benchjudge::detail::trends
