#pragma once

#include <benchjudge/core/interval.hpp>

#include <cstddef>
#include <vector>

// Estimates of location and scale that outliers do not move. Values are given in rising order.
namespace benchjudge::detail {

struct mean_estimate {
  double mean = 0;
  double variance = 0;
};

/// The mean of the h lowest values, h being two or more. Its variance is Yuen's (1974): the
/// winsorized sum of squares, over h (h - 1).
inline mean_estimate trimmed_mean(const std::vector<double>& rising, double h) {
  const auto kept = static_cast<std::size_t>(h);
  const double cap = rising[kept - 1];
  double sum = 0;
  double squares = 0;
  for (std::size_t i = 0; i < kept; ++i) {
    sum += rising[i] - cap;
    squares += (rising[i] - cap) * (rising[i] - cap);
  }
  const auto count = static_cast<double>(rising.size());
  return {cap + sum / h, (squares - sum * sum / count) / (h * (h - 1))};
}

/// Qn of Rousseeuw and Croux (1993): the lower quartile of the distances between values, scaled to
/// a normal deviation. It is found by bisection, and has no correction for small samples.
inline double qn_scale(const std::vector<double>& rising) {
  const std::size_t half = rising.size() / 2 + 1;
  interval range{0, rising.back() - rising.front()};
  for (int step = 0; step < 40; ++step) {
    const double middle = (range.low + range.high) / 2;
    std::size_t pairs = 0;
    for (std::size_t first = 0, last = 0; last < rising.size(); ++last) {
      while (rising[last] - rising[first] > middle) ++first;
      pairs += last - first;
    }
    (pairs >= half * (half - 1) / 2 ? range.high : range.low) = middle;
  }
  return 2.2191 * range.high;
}

}  // namespace benchjudge::detail
