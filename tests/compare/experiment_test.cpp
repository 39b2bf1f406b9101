#include <benchjudge/compare/experiment.hpp>

#include "../support/live.hpp"

namespace live {
namespace {

bj::experiment_options on_fake_clock(double budget = 60) {
  bj::experiment_options options;
  options.budget = std::chrono::duration<double>(budget);
  options.clock = [] { return fake_clock::seconds; };
  return options;
}

/// What one process measured, which also takes that long.
bj::suite process_taking(const std::string& name, double seconds, const char* failure = "") {
  fake_clock::seconds += seconds;
  bj::suite results;
  results.add_process();
  bj::run timed;
  timed.samples = {seconds};
  timed.failure = failure;
  results.add_run(name, {}, timed);
  return results;
}

}  // namespace

TEST_CASE("an experiment measures each subject until it is decided, in balanced order") {
  bj::detail::random_source random(1);
  const std::vector<std::string> names{"same", "slower"};
  bj::experiment trial(names, on_fake_clock());
  std::vector<std::size_t> pairs(2);
  std::size_t candidate_first = 0;
  while (const auto next = trial.next()) {
    CHECK(next->number == pairs[next->subject]++);
    if (next->subject == 1 && next->number < 8 && next->candidate_first) ++candidate_first;
    const std::string& name = names[next->subject];
    const double factor = (next->subject == 1 ? 1.2 : 1) * jitter(random, 0.01);
    trial.add(*next, process_taking(name, 0.01), process_taking(name, 0.01 * factor));
  }
  CHECK(candidate_first == 4);
  CHECK(trial.undecided() == 0);
  CHECK(pairs[0] < pairs[1]);
  CHECK(pairs[1] < 12);
  for (const bj::comparison& each :
       {trial.result(), bj::compare(trial.baseline(), trial.candidate())}) {
    CHECK(each.rows.at(0).verdict == bj::verdict::unchanged);
    CHECK(each.rows.at(1).verdict == bj::verdict::regression);
  }
}

TEST_CASE("a slow subject cannot starve a quick one, and the budget is kept") {
  const std::vector<std::string> names{"slow", "quick"};
  const double start = fake_clock::seconds;
  bj::experiment trial(names, on_fake_clock(7));
  while (const auto next = trial.next()) {
    const std::string& name = names[next->subject];
    const double seconds = next->subject == 0 ? 1 : 0.01;
    trial.add(*next, process_taking(name, seconds), process_taking(name, seconds));
  }
  CHECK(fake_clock::seconds - start < 7);
  CHECK(trial.result().rows.at(0).verdict == bj::verdict::inconclusive);
  CHECK(trial.result().rows.at(1).verdict == bj::verdict::unchanged);
  CHECK(note_in(trial.result().notes, bj::note_code::budget_spent));
}

TEST_CASE("a likely slowdown gets the time to be shown, among many rows that are too noisy") {
  std::vector<std::string> names{"slower"};
  while (names.size() < 12) names.push_back("noisy " + std::to_string(names.size()));
  bj::experiment trial(names, on_fake_clock(6.5));
  while (const auto next = trial.next()) {
    const bool is_slower = next->subject == 0;
    const double factor = next->number % (is_slower ? 7 : 2) == 1 ? 1 / 1.3 : 1.3;
    const std::string& name = names[next->subject];
    const double seconds = is_slower ? 0.0135 : 0.01;
    trial.add(*next, process_taking(name, seconds), process_taking(name, seconds * factor));
  }
  CHECK(trial.result().rows.at(0).verdict == bj::verdict::regression);
}

TEST_CASE("a budget that is too small for all rows still decides the slower ones") {
  std::vector<std::string> names;
  while (names.size() < 16) names.push_back(std::to_string(names.size()));
  std::size_t caught = 0;
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    bj::detail::random_source random(seed);
    bj::experiment trial(names, on_fake_clock(10));
    while (const auto next = trial.next()) {
      const double noise = jitter(random, 0.08) * jitter(random, 0.08);
      const double factor = (next->subject < 2 ? 1.07 : 1) * noise;
      const std::string& name = names[next->subject];
      trial.add(*next, process_taking(name, 0.01), process_taking(name, 0.01 * factor));
    }
    const bj::comparison judged = trial.result();
    caught += judged.count(bj::verdict::regression);
  }
  CHECK(caught >= 35);  // Of 40.
}

TEST_CASE("a group holds the undecided subjects that may join it, which share its time") {
  const std::vector<std::string> names{"a", "b", "apart", "slower"};
  bj::experiment trial(names, on_fake_clock());
  const auto may_join = [](const std::vector<bj::pair_request>& group,
                           const bj::pair_request& offered) {
    return group[0].subject != 2 && offered.subject != 2;
  };
  std::vector<std::size_t> pairs(names.size());
  std::vector<std::size_t> sizes;
  for (auto group = trial.next_group(may_join); !group.empty();
       group = trial.next_group(may_join)) {
    sizes.push_back(group.size());
    std::vector<bj::suite> sides;
    for (const bj::pair_request& each : group) {
      CHECK(each.number == pairs[each.subject]++);
      CHECK(each.candidate_first == group[0].candidate_first);
      CHECK((each.subject != 2 || group.size() == 1));
      sides.push_back(process_taking(names[each.subject], 0.25));
      sides.push_back(process_taking(names[each.subject], each.subject == 3 ? 0.5 : 0.25));
    }
    for (std::size_t i = 0; i < group.size(); ++i)
      trial.add(group[i], sides[2 * i], sides[2 * i + 1]);
  }
  // Were each charged for its whole group, the one apart would get four pairs to their first.
  CHECK(std::vector(sizes.begin(), sizes.begin() + 4) == std::vector<std::size_t>{3, 1, 1, 3});
  CHECK(pairs[0] < pairs[3]);
  CHECK(trial.result().count(bj::verdict::unchanged) == 3);
  CHECK(trial.result().count(bj::verdict::regression) == 1);
}

TEST_CASE("past the budget, a round holds only the rows that look slower, until their third pair") {
  const std::vector<std::string> names{"same", "slower"};
  bj::experiment trial(names, on_fake_clock(0));
  std::vector<std::size_t> asked;
  for (auto round = trial.next_round(); !round.empty(); round = trial.next_round()) {
    for (const bj::pair_request& each : round) {
      const std::string& name = names[asked.emplace_back(each.subject)];
      trial.add(each, process_taking(name, 1), process_taking(name, name == "same" ? 1 : 3));
    }
  }
  CHECK(asked == std::vector<std::size_t>{0, 1, 1, 1});
}

TEST_CASE("a baseline that fails is tried again, but not for ever") {
  for (const std::size_t failures : {1U, 1000U}) {
    bj::experiment trial({"work"}, on_fake_clock());
    std::size_t pairs = 0;
    for (; const auto next = trial.next(); ++pairs) {
      trial.add(*next, process_taking("work", 0.01, pairs < failures ? "crashed" : ""),
                process_taking("work", 0.1));
    }
    CHECK((trial.result().rows.at(0).verdict == bj::verdict::regression) == (failures == 1));
    CHECK((pairs == 3) == (failures > 1));
  }
}

TEST_CASE("an experiment goes on from the pairs of an earlier one") {
  bj::race_record kept;
  for (const bj::verdict expected : {bj::verdict::inconclusive, bj::verdict::regression}) {
    bj::experiment trial({"work"}, on_fake_clock(16), kept.baseline, kept.candidate);
    while (const auto next = trial.next()) {
      trial.add(*next, process_taking("work", 1), process_taking("work", 2));
    }
    CHECK(trial.result().rows.at(0).verdict == expected);
    kept = {trial.baseline(), trial.candidate()};
  }
}

}  // namespace live
