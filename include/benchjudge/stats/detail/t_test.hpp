#pragma once

#include <benchjudge/stats/detail/distributions.hpp>

#include <cmath>
#include <map>
#include <utility>

// The parts of Student's and Welch's t tests.
namespace benchjudge::detail {

struct variance_estimate {
  double variance = 0;
  double degrees = 1;
};

/// The sum of two independent estimates, with its degrees of freedom (Satterthwaite, 1946; Welch,
/// 1947). Where both are zero, the degrees add up.
inline variance_estimate welch_satterthwaite(const variance_estimate& a,
                                             const variance_estimate& b) {
  const double total = a.variance + b.variance;
  if (total <= 0) return {0, a.degrees + b.degrees};
  return {total, 1 / (std::pow(a.variance / total, 2) / a.degrees +
                      std::pow(b.variance / total, 2) / b.degrees)};
}

/// For a two-sided test. Student's t quantiles are slow to compute and a suite needs only a few, so
/// the degrees of freedom are rounded down to a quarter.
class critical_values {
 public:
  double operator()(double alpha, double degrees) {
    const auto [entry, is_new] = known_.try_emplace({alpha, rounded(degrees)}, 0);
    if (is_new) entry->second = -t_quantile(alpha / 2, rounded(degrees));
    return entry->second;
  }

  static double rounded(double degrees) { return std::floor(4 * degrees + 1e-6) / 4; }

 private:
  std::map<std::pair<double, double>, double> known_;
};

inline double two_sided_p(double t, double degrees) {
  return 2 * t_cdf(-std::abs(t), critical_values::rounded(degrees));
}

}  // namespace benchjudge::detail
