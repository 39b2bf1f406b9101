#include <benchjudge/compare/detail/causes.hpp>

#include <map>
#include <numeric>

#include "helpers.hpp"

namespace {

using bj::detail::frame_owner;
using stage_times = std::vector<double>;

double sum_of(const stage_times& times) { return std::accumulate(times.begin(), times.end(), 0.0); }

/// 300 samples of stages "f0", "f1" and so on, each of whose times is off by `noise` in this run.
bj::detail::profile sampled(timings& make, stage_times times, double noise) {
  for (double& each : times) each *= std::exp(noise * make.normal());
  std::partial_sum(times.begin(), times.end(), times.begin());
  std::map<std::ptrdiff_t, double> counts;
  for (int i = 0; i < 300; ++i)
    ++counts[std::lower_bound(times.begin(), times.end(), make.uniform() * times.back()) -
             times.begin()];
  bj::detail::profile run;
  for (const auto& [stage, count] : counts)
    run.push_back({{{"f" + std::to_string(stage)}, {"main"}}, count});
  return run;
}

bj::row slower_by(double before, double change, double margin) {
  bj::row slower;
  slower.absolute_change = change;
  slower.change = change / before;
  slower.absolute_interval = {change - margin, change + margin};
  return slower;
}

bj::detail::profiles profiles_of(timings& make, const stage_times& before, const stage_times& after,
                                 double noise = 0.05, int pairs = 8) {
  bj::detail::profiles taken;
  for (int pair = 0; pair < pairs; ++pair) {
    taken.runs[0].push_back(sampled(make, before, noise));
    taken.runs[1].push_back(sampled(make, after, noise));
  }
  return taken;
}

bj::row profiled(const stage_times& before, const stage_times& after) {
  timings make;
  bj::row slower = slower_by(sum_of(before), sum_of(after) - sum_of(before), sum_of(before) / 50);
  add_causes(slower, profiles_of(make, before, after), 0.95);
  return slower;
}

}  // namespace

TEST_CASE("a small stage that grew is the one cause, and the stacks add up to the row") {
  const bj::row slower = profiled({100, 10, 30, 50, 20}, {100, 40, 30, 50, 20});
  REQUIRE(slower.causes.size() == 1);
  CHECK(slower.causes[0].function == "f1");
  CHECK((slower.causes[0].interval.low < 30 && slower.causes[0].interval.high > 30));
  double change = 0;
  for (const bj::stack_time& each : slower.stacks) change += each.candidate - each.baseline;
  CHECK(change == Approx(30));
  CHECK(slower.stacks[0].functions == std::vector<std::string>{"main", "f0"});
}

TEST_CASE("a change that is spread over many functions has no cause, and one function has it all") {
  const bj::row spread = profiled(stage_times(60, 1), stage_times(60, 1.08));
  CHECK((spread.causes.empty() && !spread.stacks.empty()));
  CHECK(profiled({100}, {108}).causes.at(0).change == Approx(8));
}

TEST_CASE("unchanged functions are blamed in at most 5% of profiles") {
  const double noise = GENERATE(0.0, 0.1, 0.3);
  const int pairs = GENERATE(3, 8);
  timings make;
  stage_times before{10, 100, 50, 30, 20};
  before.resize(20, 2);
  stage_times after = before;
  after[0] = 60;
  int blamed = 0;
  for (int trial = 0; trial < 200; ++trial) {
    // The row's estimate is off too, and its interval holds 95 times in 100.
    bj::row slower = slower_by(sum_of(before), 50 + 4 * make.normal(), 8);
    add_causes(slower, profiles_of(make, before, after, noise, pairs), 0.95);
    const auto is_steady = [](const bj::cause& each) { return each.function != "f0"; };
    blamed += std::any_of(slower.causes.begin(), slower.causes.end(), is_steady) ? 1 : 0;
  }
  INFO("noise " << noise << ", " << pairs << " pairs");
  CHECK(blamed <= 10);
}

TEST_CASE("set-up that the harness did not time is not blamed") {
  timings make;
  bj::detail::profiles taken = profiles_of(make, {80, 20}, {80, 40});
  taken.may_hold_set_up = true;
  bj::row slower = slower_by(20, 20, 1);
  add_causes(slower, taken, 0.95);
  REQUIRE(slower.causes.size() == 1);
  CHECK(slower.causes[0].function == "f1");
}

TEST_CASE("the system's time goes to the user's nearest function, and the harness's to none") {
  const bj::detail::frame own{"encode"};
  const auto charged = [](std::vector<bj::detail::frame> frames) {
    const auto found = bj::detail::attribution_of({std::move(frames)});
    return found ? found->function + " in " + found->caller : "nobody";
  };
  CHECK(charged({{"_int_malloc", frame_owner::system}, {"malloc", frame_owner::system}, own}) ==
        "malloc in encode");
  CHECK(charged({{"std::max", frame_owner::system, true}, own, {"main"}}) == "encode in ");
  CHECK(charged({{"clock_gettime", frame_owner::system},
                 {"benchmark::Run", frame_owner::harness},
                 {"main"}}) == "nobody");
}
