#include <benchjudge/core/suite.hpp>

#include <string>
#include <vector>

#include "../support/catch.hpp"

namespace bj = benchjudge;

namespace {

bj::suite one_run(const std::string& name, const std::vector<double>& samples,
                  const bj::metric& measured = {}) {
  bj::suite result;
  bj::run added;
  added.process_index = result.add_process();
  added.samples = samples;
  result.add_run(name, measured, added);
  return result;
}

}  // namespace

TEST_CASE("merged suites keep their processes apart") {
  bj::suite all = one_run("a", {1});
  all.merge(one_run("b", {2}));
  all.merge(one_run("a", {3}));
  REQUIRE(all.benchmarks().size() == 2);
  const auto& runs = all.find("a")->metrics.front().runs;
  REQUIRE(runs.size() == 2);
  CHECK(runs[0].process_index == 0);
  CHECK(runs[1].process_index == 2);
  CHECK(all.find("c") == nullptr);
}

TEST_CASE("a negative time is kept as a failed run") {
  const bj::suite spoiled = one_run("a", {1, -1});
  CHECK(contains(spoiled.find("a")->metrics.front().runs.front().failure, "sample 2"));
}

TEST_CASE("one metric in two units is an error") {
  bj::suite all = one_run("a", {1});
  CHECK(contains(error_of([&] { all.merge(one_run("a", {1}, {"time", "B"})); }), "incompatible"));
}
