#include <benchjudge/stats/corrections.hpp>

#include <vector>

#include "../support/catch.hpp"

namespace bj = benchjudge;

TEST_CASE("adjusted p-values come back in the order given") {
  const std::vector<double> raw{0.01, 0.04, 0.03, 0.005, 0.5, 0.04};
  // From the definition: the running maximum of 6 * 0.005, 5 * 0.01, 4 * 0.03, ...
  const std::vector<double> by_holm{0.05, 0.12, 0.12, 0.03, 0.5, 0.12};
  // scipy.stats.false_discovery_control
  const std::vector<double> by_hochberg{0.03, 0.048, 0.048, 0.03, 0.5, 0.048};
  for (std::size_t i = 0; i < raw.size(); ++i) {
    CHECK(bj::holm(raw).at(i) == Approx(by_holm[i]));
    CHECK(bj::benjamini_hochberg(raw).at(i) == Approx(by_hochberg[i]));
  }
}

TEST_CASE("the corrections stay within 1 and refuse what is no p-value") {
  CHECK(bj::holm({0.6, 0.9}) == std::vector<double>{1, 1});
  CHECK(bj::holm({}).empty());
  CHECK(bj::benjamini_hochberg({}).empty());
  CHECK(error_of([] { bj::holm({0.5, 1.5}); }) == "holm: p-value 2 is not between 0 and 1");
}
