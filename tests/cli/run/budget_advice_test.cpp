#include "schedule/budget_advice.hpp"

#include <string>
#include <vector>

#include "../../support/live.hpp"

namespace benchjudge::cli {
namespace {

suite taking(const std::string& name, double seconds) {
  suite results;
  results.add_process();
  results.add_run(name, {}, single_value(seconds));
  return results;
}

struct advised_run {
  /// When each piece of advice came, and the budget that it named.
  std::vector<double> moments;
  std::vector<double> budgets;
  std::size_t undecided = 0;
};

/// Twenty unchanged jobs whose pairs cost a second each. From `calm_for` seconds on, each side
/// varies by up to `noise`.
advised_run run_with(double budget, double noise, double calm_for = 0) {
  std::vector<std::string> names;
  while (names.size() < 20) names.push_back(std::to_string(names.size()));
  std::vector<job> jobs(names.size());
  double now = 0;
  experiment_options plan;
  plan.budget = std::chrono::duration<double>(budget);
  plan.clock = [&] { return now; };
  experiment trial(names, plan);
  budget_advice advice(budget);
  detail::random_source random(1);
  advised_run made;
  while (const auto asked = trial.next()) {
    const double spread = ++now > calm_for ? noise : 0;
    const suite before = taking(names[asked->subject], live::jitter(random, spread));
    trial.add(*asked, before, taking(names[asked->subject], live::jitter(random, spread)));
    ++jobs[asked->subject].pairs;
    jobs[asked->subject].planner.add({}, {}, 1, {});
    if (const auto larger = advice.consider(now, jobs, trial)) {
      made.moments.push_back(now);
      made.budgets.push_back(*larger);
    }
  }
  made.undecided = trial.undecided();
  return made;
}

}  // namespace

TEST_CASE("the default budget grows with the number and the length of the benchmarks, to a cap") {
  const auto budget_for = [](std::size_t count, double pair_cost, double linking = 0) {
    std::vector<job> jobs(count);
    for (job& each : jobs) each.planner.add({}, {}, pair_cost, {});
    return fitted_budget(jobs, linking);
  };
  CHECK(budget_for(5, 0.03) == 60);
  CHECK(budget_for(50, 0.03) == 200);
  CHECK(budget_for(2, 4) == 240);
  CHECK(budget_for(5, 0.03, 150) == 150);
  CHECK(budget_for(1000, 4) == 600);
}

TEST_CASE("only a benchmark that looks like a regression goes on past a fitted budget") {
  const std::vector<std::string> names{"same", "slower"};
  double now = 0;
  experiment_options plan;
  plan.clock = [&] { return now; };
  experiment trial(names, plan);
  trial.set_budget(std::chrono::seconds(8), std::chrono::seconds(600));
  detail::random_source random(1);
  double last_of_same = 0;
  while (const auto asked = trial.next()) {
    const std::string& name = names[asked->subject];
    ++now;
    if (name == "same") last_of_same = now;
    const double factor = name == "same" ? 1 : 1.15;
    trial.add(*asked, taking(name, 1), taking(name, factor * live::jitter(random, 0.04)));
  }
  CHECK(last_of_same <= 8);
  CHECK(now < 100);
  CHECK(trial.result().rows.at(1).verdict == verdict::regression);
}

TEST_CASE("advice on the budget waits for three pairs a job, or a quarter of the time") {
  CHECK(run_with(100, 0).moments == std::vector<double>{25});
  CHECK(run_with(300, 0.3).moments.at(0) == 60);
  CHECK(run_with(700, 0.6).moments.at(0) == 70);
}

TEST_CASE("the advised budget will do, a third of it will not, and a generous one gets no advice") {
  const double noise = GENERATE(0.0, 0.04, 0.08);
  const advised_run tight = run_with(100 + 3000 * noise, noise);
  REQUIRE(tight.undecided > 0);
  REQUIRE_FALSE(tight.budgets.empty());
  CHECK(run_with(tight.budgets.back(), noise).undecided == 0);
  CHECK(run_with(2 * tight.budgets.back(), noise).budgets.empty());
  CHECK(run_with(tight.budgets.back() / 3, noise).undecided > 2);
}

TEST_CASE("advice on the budget is repeated only if it doubles") {
  const advised_run stirred = run_with(130, 0.6, 33);
  REQUIRE(stirred.budgets.size() >= 2);
  CHECK(stirred.budgets[1] > 1.8 * stirred.budgets[0]);
  CHECK(stirred.moments[1] == 2 * stirred.moments[0]);
  CHECK(run_with(120, 0.3, 100).budgets.size() == 1);
}

TEST_CASE("noise that comes too late for advice to save time gets none") {
  const advised_run late = run_with(300, 0.6, 120);
  REQUIRE(late.undecided > 0);
  CHECK(late.moments.empty());
}

}  // namespace benchjudge::cli
