// Test cases for the example's program. With FAULTS set, some of them fail.
#if __has_include(<catch2/catch_all.hpp>)
#include <catch2/benchmark/catch_benchmark.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators_all.hpp>
#else
#include <catch2/catch.hpp>
#endif

#include <cstdlib>
#include <stdexcept>
#include <string>

namespace {

int faults() { return std::getenv("FAULTS") != nullptr ? 1 : 0; }

}  // namespace

TEST_CASE("#odd, \"name\" <[a]> & \\", "[odd][!benchmark]") {
  SECTION("part") {
    BENCHMARK("twice") { return faults(); };
    BENCHMARK("twice") { return faults(); };
  }
}

TEST_CASE("wrong", "[odd]") {
  BENCHMARK("checked later") { return faults(); };
  CHECK(faults() < 1);
}

TEST_CASE("allowed", "[odd][!mayfail]") {
  BENCHMARK("sound") { return faults(); };
  CHECK(faults() < 1);
}

TEST_CASE("throwing", "[odd]") {
  BENCHMARK("sound") { return faults(); };
  BENCHMARK("throws") { return faults() > 0 ? throw std::runtime_error("out of range") : 0; };
}

TEST_CASE("crash", "[fatal]") {
  if (faults() > 0) std::abort();
  BENCHMARK("never reached") { return faults(); };
}

TEST_CASE("plain", "[fatal]") { REQUIRE(faults() == 0); }

TEST_CASE("exclude:me", "[.][naming]") {
  BENCHMARK("kept") { return faults(); };
}

TEST_CASE("hid*", "[.][naming]") {
  BENCHMARK("kept") { return faults(); };
}

TEST_CASE("drawn", "[.][naming]") {
  BENCHMARK(std::to_string(GENERATE(take(1, random(0, 1000000))))) { return faults(); };
}

TEST_CASE("hidden", "[.]") { FAIL("only hidden benchmarks are to run"); }
