#include <benchjudge/stats/detail/robust.hpp>

#include "../support/catch.hpp"

TEST_CASE("a trimmed mean and Yuen's variance ignore how large the trimmed values are") {
  // By hand: 1, 2, 3, 6, 6 have a sum of squares of 21.2 about their mean.
  const auto found = benchjudge::detail::trimmed_mean({1, 2, 3, 6, GENERATE(7.0, 1e9)}, 4);
  CHECK(found.mean == Approx(3));
  CHECK(found.variance == Approx(21.2 / 12));
}

TEST_CASE("Qn is the lower quartile of the distances, whatever an outlier's size") {
  // By hand: the distances start 1, 2, 3, and five values take the third.
  CHECK(benchjudge::detail::qn_scale({0, 1, 3, 7, GENERATE(15.0, 1e4)}) == Approx(2.2191 * 3));
}
