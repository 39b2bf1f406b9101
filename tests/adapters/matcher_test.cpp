#include <benchjudge/adapters/catch2_matchers.hpp>

#include "../support/live.hpp"

namespace live {

TEST_CASE("the matcher follows the gate, and describes the race") {
  bj::detail::random_source random(1);
  CHECK_THAT(costing(1e-3, random), bj::not_slower_than<fake_clock>(costing(1e-3, random)));

  const auto matcher = bj::not_slower_than<fake_clock>(costing(1e-3, random, 0));
  CHECK_FALSE(matcher.match(costing(1.5e-3, random, 0)));
  CHECK(contains(matcher.describe(), "+50.0%"));

  const auto too_slow_to_judge = costing(1, random);
  CHECK_FALSE(bj::not_slower_than<fake_clock>(too_slow_to_judge).match(too_slow_to_judge));

  const auto too_slow_to_clear = costing(0.1, random);
  CHECK(bj::not_slower_than<fake_clock>(too_slow_to_clear).match(too_slow_to_clear));
  bj::race_options strict;
  strict.compare.fail_on.push_back(bj::verdict::inconclusive);
  CHECK_FALSE(bj::not_slower_than<fake_clock>(too_slow_to_clear, strict).match(too_slow_to_clear));
}

}  // namespace live
