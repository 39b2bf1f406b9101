#include "../../support/catch.hpp"
#include "harness/google_load.hpp"

namespace benchjudge::cli {
namespace {

/// A process that was pre-empted for as long as its one call worked.
reading interrupted_run(const std::string& name = "work") {
  reading taken;
  taken.ran.wall_seconds = 3;
  taken.ran.cpu_seconds = 1.5;
  taken.ran.preemptions = 1;
  taken.results.add_process();
  taken.results.add_run(name, cost_metric("time"), single_value(2));
  taken.results.add_run(name, cost_metric("cpu_time"), single_value(1));
  return taken;
}

/// The times that count, of an interrupted baseline and of this candidate.
both<double> times_beside(const reading& candidate, bool was_watched = true) {
  readings taken{interrupted_run(), candidate};
  other_load().remove_from(taken, was_watched, {1, 1}, {});
  const auto time_of = [](const std::optional<reading>& side) {
    return side ? samples_of(*side, "time").at(0) : 0;
  };
  return {time_of(taken[0]), time_of(taken[1])};
}

}  // namespace

TEST_CASE("the waits of a start are neither a cold listing's, a lucky run's nor a sleeper's") {
  const auto usual_of = [](std::initializer_list<long> counts) {
    starting_waits seen;
    for (const long each : counts) seen.add(each);
    return seen.usual();
  };
  CHECK(usual_of({16, 4, 4}) == 4);
  CHECK(usual_of({4, 2, 4}) == 4);
  CHECK(usual_of({4, 5, 5}) == 4);
}

TEST_CASE("time that other load took is left out of both sides") {
  CHECK(times_beside(interrupted_run()) == both<double>{1, 1});
}

TEST_CASE("wall time stands on both sides wherever one may have lost it by itself") {
  reading candidate = interrupted_run();
  bool was_watched = true;
  SECTION("it was seen asleep") { candidate.ran.asleep = 0.1; }
  SECTION("its one call gave up the core, too briefly to be seen") { candidate.ran.waits = 1; }
  SECTION("it has threads") { candidate.ran.cores = 2; }
  SECTION("its process lost less than that") { candidate.ran.wall_seconds = 2; }
  SECTION("it sets its own times") { candidate = interrupted_run("work/manual_time"); }
  SECTION("it was never watched") { was_watched = false; }
  CHECK(times_beside(candidate, was_watched) == both<double>{2, 2});
}

}  // namespace benchjudge::cli
