#include "../../support/catch.hpp"
#include "harness/google_shape.hpp"

namespace benchjudge::cli {
namespace {

shape_finder benchmark_costing(double call, double set_up = 0) {
  shape_finder finder;
  for (const std::size_t side : {0U, 1U}) finder.add(side, {call, call, set_up});
  return finder;
}

}  // namespace

TEST_CASE("a repetition lasts as long as its set-up, which leaves the caches cold") {
  CHECK(benchmark_costing(1e-9).cut(0.05, false).lengths[0] == 1e-3);
  CHECK(benchmark_costing(1e-9, 4e-3).cut(0.05, false).lengths[0] == 4e-3);
}

TEST_CASE("company does not make a quick benchmark last far longer than it needs") {
  const shape_finder quick = benchmark_costing(1e-9);
  const shape_finder similar = benchmark_costing(25e-6);
  const shape_finder slower = benchmark_costing(35e-6);
  CHECK(shape_finder::together({&quick, &similar}, 0.05));
  CHECK(shape_finder::together({&similar, &slower}, 0.05));
  CHECK_FALSE(shape_finder::together({&quick, &slower}, 0.05));
}

}  // namespace benchjudge::cli
