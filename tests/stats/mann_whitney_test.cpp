#include <benchjudge/stats/mann_whitney.hpp>

#include <algorithm>
#include <array>
#include <chrono>
#include <limits>

#include "../support/catch.hpp"
#include "draws.hpp"

namespace bj = benchjudge;
using draws::numbers;

namespace {

/// U when the values marked 1 form the first sample.
double u_by_counting(const numbers& pooled, const std::vector<int>& in_first) {
  double u = 0;
  for (std::size_t i = 0; i < pooled.size(); ++i) {
    for (std::size_t j = 0; j < pooled.size() && in_first[i] == 1; ++j) {
      if (in_first[j] == 0 && pooled[i] >= pooled[j]) u += pooled[i] > pooled[j] ? 1 : 0.5;
    }
  }
  return u;
}

}  // namespace

TEST_CASE("exact Mann-Whitney agrees with enumerating every split") {
  draws::random_source random(2);
  for (int trial = 0; trial < 120; ++trial) {
    const std::size_t levels = trial % 3 == 0 ? 1000000 : 2 + random.below(6);
    const numbers a = draws::whole(1 + random.below(6), levels, random);
    const numbers b = draws::whole(1 + random.below(6), levels, random);
    numbers pooled = a;
    pooled.insert(pooled.end(), b.begin(), b.end());
    std::vector<int> in_first(a.size(), 1);
    in_first.resize(pooled.size(), 0);
    const double observed = u_by_counting(pooled, in_first);
    double splits = 0;
    double at_most = 0;
    double at_least = 0;
    do {
      const double u = u_by_counting(pooled, in_first);
      ++splits;
      at_most += u <= observed ? 1 : 0;
      at_least += u >= observed ? 1 : 0;
    } while (std::prev_permutation(in_first.begin(), in_first.end()));

    const bj::mann_whitney_result result = bj::mann_whitney(a, b);
    CHECK(result.exact);
    CHECK(result.u == observed);
    CHECK(result.p_value == Approx(std::min(1.0, 2 * std::min(at_most, at_least) / splits)));
    CHECK(bj::mann_whitney(a, b, bj::alternative::less).p_value == Approx(at_most / splits));
    CHECK(bj::mann_whitney(a, b, bj::alternative::greater).p_value == Approx(at_least / splits));
  }
}

TEST_CASE("ties within each of two separate samples do not depend on argument order") {
  const numbers slow{115, 114, 115, 115, 115};
  const numbers fast(5, 78.8);
  // One of the 252 splits is as extreme, on either side.
  CHECK(bj::mann_whitney(slow, fast).p_value == Approx(0.0079365));
  CHECK(bj::mann_whitney(fast, slow).p_value == Approx(0.0079365));
  CHECK(bj::mann_whitney(slow, fast).cliffs_delta == -1);
  CHECK(bj::mann_whitney(fast, slow).cliffs_delta == 1);
}

TEST_CASE("ties across the samples keep the p-value exact") {
  const numbers a = draws::tabulated(10, [](int i) { return i + 1; });
  const numbers b = draws::tabulated(12, [](int i) { return 2 * (i + 1); });
  CHECK(bj::mann_whitney(a, b).u == 22.5);
  CHECK(bj::mann_whitney(a, b).cliffs_delta == Approx(0.625));
  // 3881 of the 646646 splits, by enumeration.
  CHECK(bj::mann_whitney(a, b, bj::alternative::less).p_value == Approx(0.0060017));
  CHECK(bj::mann_whitney(a, b).p_value == Approx(0.0120035));
}

TEST_CASE("samples that are all one value give p = 1") {
  for (const std::size_t count : {6U, 600U}) {
    const numbers same(count, 100);
    CHECK(bj::mann_whitney(same, same).p_value == 1);
    CHECK(bj::mann_whitney(same, same, bj::alternative::less).p_value == 1);
    CHECK(bj::mann_whitney(same, same).cliffs_delta == 0);
  }
}

TEST_CASE("larger samples agree with scipy.stats.mannwhitneyu") {
  const numbers a = draws::tabulated(60, [](int i) { return i * 37 % 101; });
  const numbers b = draws::tabulated(45, [](int i) { return i * 53 % 89 + 12; });
  const bj::mann_whitney_result result = bj::mann_whitney(a, b);
  CHECK_FALSE(result.exact);
  CHECK(result.u == 1213.5);
  CHECK(result.p_value == Approx(0.3784833861997938));
  CHECK(bj::mann_whitney(a, b, bj::alternative::less).p_value == Approx(0.1892416930998969));
  CHECK(bj::mann_whitney(a, b, bj::alternative::greater).p_value == Approx(0.8125062657127748));

  const auto largest_exact =
      bj::mann_whitney(draws::tabulated(31, [](int i) { return 2 * i; }),
                       draws::tabulated(32, [](int i) { return 2 * i + 13; }));
  CHECK(largest_exact.exact);
  CHECK(largest_exact.p_value == Approx(0.006589192997828123).epsilon(1e-12));
}

TEST_CASE("Mann-Whitney mirrors when the sides swap and ignores the unit") {
  draws::random_source random(3);
  for (const std::size_t count : {4U, 25U, 300U}) {
    const numbers a = draws::whole(count, 40, random);
    const numbers b = draws::whole(count + 3, 50, random);
    const auto forward = bj::mann_whitney(a, b, bj::alternative::less);
    const auto backward = bj::mann_whitney(b, a, bj::alternative::greater);
    CHECK(forward.p_value == Approx(backward.p_value));
    CHECK(forward.cliffs_delta == -backward.cliffs_delta);
    CHECK(bj::mann_whitney(draws::scaled(a, 1e-9), draws::scaled(b, 1e-9)).p_value ==
          bj::mann_whitney(a, b).p_value);
  }
}

TEST_CASE("a p-value is never zero") {
  CHECK(bj::mann_whitney(numbers(5000, 1), numbers(5000, 2)).p_value > 0);
}

TEST_CASE("the smallest p-value is that of fully separate samples") {
  CHECK(bj::detail::smallest_mann_whitney_p(3, 3) == Approx(2.0 / 20));
  CHECK(bj::detail::smallest_mann_whitney_p(4, 6) == Approx(2.0 / 210));
  CHECK(bj::detail::smallest_mann_whitney_p(1, 1) == 1);
  CHECK(bj::detail::smallest_mann_whitney_p(1000000, 1000000) > 0);
}

TEST_CASE("Mann-Whitney takes durations and refuses unusable samples") {
  using std::chrono::milliseconds;
  const std::array<milliseconds, 2> durations{milliseconds(1), milliseconds(3)};
  CHECK(bj::mann_whitney(durations, numbers{0.002}).u == 1);
  CHECK(error_of([] { bj::mann_whitney(numbers{}, numbers{1}); }) ==
        "mann_whitney: the first range has no samples");
  const numbers broken{1, std::numeric_limits<double>::quiet_NaN()};
  CHECK(error_of([&] { bj::mann_whitney(numbers{1}, broken); }) ==
        "mann_whitney: the second range: sample 2 is not a finite number");
}
