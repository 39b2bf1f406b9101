#include <benchjudge/stats/detail/t_test.hpp>

#include "../support/catch.hpp"

TEST_CASE("Welch-Satterthwaite's degrees of freedom lie between the lesser and the sum") {
  using benchjudge::detail::welch_satterthwaite;
  // By hand: (2 + 6)^2 / (2^2 / 4 + 6^2 / 9).
  CHECK(welch_satterthwaite({2, 4}, {6, 9}).degrees == Approx(12.8));
  CHECK(welch_satterthwaite({2, 4}, {6, 9}).variance == 8);
  CHECK(welch_satterthwaite({3, 5}, {3, 5}).degrees == Approx(10));
  CHECK(welch_satterthwaite({3, 5}, {0, 50}).degrees == Approx(5));
  CHECK(welch_satterthwaite({0, 5}, {0, 2}).degrees == 7);
}
