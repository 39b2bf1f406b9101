#include "bisect/search.hpp"

#include <benchjudge/core/detail/random.hpp>

#include <algorithm>

#include "../support/catch.hpp"
#include "simulated_trials.hpp"

namespace benchjudge::cli {
namespace {

constexpr std::size_t commits = 41;

/// Each process has one speed, within 1 ± `spread`.
noise_source jitter(double spread = 0.02, std::size_t samples = 1) {
  return [spread, samples, random = detail::random_source(1)](const std::string&) mutable {
    const auto draw = [&] { return std::vector(samples, 1 + spread * (2 * random.uniform() - 1)); };
    return std::array{draw(), draw()};
  };
}

simulated_range slowed_at(const std::set<std::size_t>& culprits, double change) {
  return {{{"work", steps_at(commits, culprits, change)}}};
}

search_result search(simulated_range range) {
  simulated_trials runner(std::move(range), jitter());
  return find_culprit(runner, {commits});
}

void check_result(const search_result& result, conclusion expected, std::size_t cleared,
                  std::size_t slow) {
  CHECK(result.conclusion == expected);
  CHECK(result.cleared == cleared);
  CHECK(result.slow == slow);
}

TEST_CASE("a culprit is found wherever it lies, with its change") {
  const auto culprit = GENERATE(as<std::size_t>{}, 1, 2, 17, 20, 39, 40);
  const search_result result = search(slowed_at({culprit}, 0.1));
  check_result(result, conclusion::found, culprit - 1, culprit);
  CHECK(result.steps.size() <= 6);
  CHECK(result.confirmed.at(0).interval->low < 0.1);
  CHECK(result.confirmed.at(0).interval->high > 0.1);
}

TEST_CASE("an improvement is followed where nothing is slower") {
  const search_result result = search(slowed_at({17}, -0.2));
  check_result(result, conclusion::found, 16, 17);
  CHECK(result.is_gain);
  CHECK(result.slower.at(0).verdict == verdict::improvement);
  CHECK(result.confirmed.at(0).verdict == verdict::improvement);
}

TEST_CASE("ends that do not differ end the search") {
  const search_result result = search(slowed_at({17}, GENERATE(0.0, 0.02)));
  check_result(result, conclusion::no_slowdown, 40, 40);
  CHECK(result.steps.empty());
}

TEST_CASE("a rate is slower when it falls") {
  simulated_range range = slowed_at({17}, -0.2);
  range.measured = {"throughput", "ops/s", direction::higher_is_better};
  check_result(search(range), conclusion::found, 16, 17);
}

TEST_CASE("a count that was zero is followed too") {
  simulated_range range{{{"work", std::vector<double>(commits, 3)}}};
  std::fill_n(range.factors["work"].begin(), 17, 0);
  range.measured = {"allocations", "", direction::lower_is_better, true};
  simulated_trials runner(range, jitter(0));
  check_result(find_culprit(runner, {commits}), conclusion::found, 16, 17);
}

TEST_CASE("slow calls that leave the median alone are followed") {
  simulated_range range = slowed_at({17}, 2);
  range.affected_samples = 3;
  simulated_trials runner(range, jitter(0.02, 10));
  check_result(find_culprit(runner, {commits}), conclusion::found, 16, 17);
}

TEST_CASE("commits that do not build or whose benchmark fails are skipped") {
  simulated_range range = slowed_at({17}, 0.1);
  range.broken = {19, 20, 21};
  range.factors["work"][10] = -1;
  const search_result result = search(range);
  check_result(result, conclusion::found, 16, 17);
  CHECK(result.steps.at(0).obstacle == "it does not build");
  CHECK(result.steps.at(1).obstacle == "the benchmark fails");
}

TEST_CASE("a commit whose parent does not build is not blamed") {
  simulated_range range = slowed_at({GENERATE(as<std::size_t>{}, 15, 16, 17)}, 0.1);
  range.broken = {15, 16};
  check_result(search(range), conclusion::unbuildable, 14, 17);
}

TEST_CASE("a gradual slowdown gives its range, however large its steps") {
  const search_result result =
      search(slowed_at({11, 12, 13, 14, 15, 16, 17, 18, 19, 20}, GENERATE(0.02, 0.1)));
  CHECK(result.conclusion == conclusion::gradual);
  CHECK(result.cleared <= 11);
  CHECK(result.slow >= 19);
  CHECK(result.slow - result.cleared < 20);
}

TEST_CASE("of two culprits one is named") {
  const auto first = GENERATE(as<std::size_t>{}, 2, 8, 15);
  const auto second = GENERATE(as<std::size_t>{}, 23, 30, 39);
  const search_result result = search(slowed_at({first, second}, 0.1));
  CHECK(result.conclusion == conclusion::found);
  CHECK((result.slow == first || result.slow == second));
}

TEST_CASE("a step that was misled blames nobody") {
  simulated_trials runner(slowed_at({30}, 0.1), jitter());
  runner.on_trial = [&](const trial& wanted) {
    runner.range.factors["work"][20] = wanted.purpose == purpose::step ? 1.1 : 1;
  };
  check_result(find_culprit(runner, {commits}), conclusion::unconfirmed, 0, 40);
}

TEST_CASE("the largest slowdown is followed, and the others are measured at its culprit") {
  const search_result result = search({{{"also", steps_at(commits, {17}, 0.1)},
                                        {"elsewhere", steps_at(commits, {30}, 0.1)},
                                        {"same", steps_at(commits, {}, 0)},
                                        {"worst", steps_at(commits, {17}, 0.4)}}});
  check_result(result, conclusion::found, 16, 17);
  CHECK(result.slower.size() == 3);
  REQUIRE(result.confirmed.size() == 3);
  CHECK(result.confirmed[0].name == "worst");
  CHECK(result.confirmed[1].verdict == verdict::regression);
  CHECK(result.confirmed[2].verdict == verdict::unchanged);
}

TEST_CASE("a spent budget leaves a range, and a second search goes on from it") {
  simulated_trials runner(slowed_at({17}, 0.1), jitter());
  const search_result first = find_culprit(runner, {commits, {}, 1.5});
  CHECK(first.conclusion == conclusion::budget);
  CHECK(first.cleared < 17);
  CHECK((first.slow >= 17 && first.slow <= 20));
  CHECK(static_cast<double>(runner.pairs) * simulated_trials::seconds_a_pair < 1.7);
  runner.on_trial = [](const trial& wanted) { CHECK(wanted.candidate < 20); };
  check_result(find_culprit(runner, {commits}), conclusion::found, 16, 17);
}

TEST_CASE("an interruption names nobody and loses no pair") {
  simulated_trials whole(slowed_at({17}, 0.1), jitter());
  find_culprit(whole, {commits});
  for (std::size_t at = 1; at + 1 < whole.pairs; at += 5) {
    simulated_trials runner(whole.range, jitter());
    runner.interrupt_at = at;
    const search_result first = find_culprit(runner, {commits});
    CHECK(first.conclusion == conclusion::interrupted);
    CHECK(runner.pairs == at);
    check_result(find_culprit(runner, {commits}), conclusion::found, 16, 17);
    CHECK(runner.pairs <= whole.pairs + 3);
  }
}

}  // namespace
}  // namespace benchjudge::cli
