#include <benchjudge/compare/race.hpp>
#include <benchjudge/report/report.hpp>

#include <memory>

#include "../support/live.hpp"

namespace live {
namespace {

using bj::verdict;

std::size_t pairs_in(const bj::row& raced) { return raced.baseline->runs.front().samples.size(); }

void fixed_millisecond() { fake_clock::seconds += 1e-3; }

}  // namespace

TEST_CASE("a race stops as soon as it is decided") {
  bj::detail::random_source random(1);
  const auto result = bj::race<fake_clock>(costing(1e-3, random), costing(1.2e-3, random));
  const bj::row& raced = result.rows.at(0);
  CHECK(raced.verdict == verdict::regression);
  CHECK(raced.change.value_or(0) == Approx(0.2).margin(0.01));
  CHECK(pairs_in(raced) < 100);  // The budget has room for over 2,000.
  CHECK_FALSE(result.gate_passed);
}

TEST_CASE("unchanged waits until a tail is ruled out") {
  const auto result = bj::race<fake_clock>(fixed_millisecond, &fixed_millisecond);
  CHECK(result.rows.at(0).verdict == verdict::unchanged);
  CHECK(pairs_in(result.rows.at(0)) > 180);
  CHECK(pairs_in(result.rows.at(0)) < 250);
}

TEST_CASE("50 microseconds off 5 ms is shown, and matters only with an absolute budget") {
  bj::detail::random_source random(2);
  const auto before = costing(5e-3, random);
  const auto after = costing(4.95e-3, random);
  const bj::row usual = bj::race<fake_clock>(before, after).rows.at(0);
  CHECK(usual.verdict == verdict::unchanged);
  CHECK(usual.absolute_change.value_or(0) == Approx(-50e-6).margin(10e-6));
  REQUIRE(usual.absolute_interval);
  CHECK(usual.absolute_interval->low < -50e-6);
  CHECK(usual.absolute_interval->high < 0);

  bj::race_options options;
  options.compare.absolute_budget = 20e-6;
  CHECK(bj::race<fake_clock>(options, before, after).rows.at(0).verdict == verdict::improvement);
}

TEST_CASE("a call of under a nanosecond is pointed out") {
  const auto notes_at = [](double before, double after) {
    paired_sides sides;
    sides.add(bj::pairing::samples, std::vector(300, before), std::vector(300, after));
    return sides.judged().notes;
  };
  const std::vector<bj::note> both = notes_at(298e-12, 298e-12);
  REQUIRE(both.size() == 1);
  CHECK((both[0].code == bj::note_code::too_fast && both[0].subject.empty()));
  CHECK(notes_at(1e-6, 298e-12).at(0).subject == "candidate");
  CHECK(notes_at(298e-12, 1e-6).at(0).subject == "baseline");
  CHECK(notes_at(2e-9, 2e-9).empty());
}

TEST_CASE("a stall does not decide a race, and a recurring tail does") {
  bj::detail::random_source random(3);
  const auto usual = costing(1e-3, random);
  int calls = 0;
  const auto stalls_once = [&] { fake_clock::seconds += ++calls == 20 ? 0.47 : 1e-3; };
  CHECK(bj::race<fake_clock>(usual, stalls_once).rows.at(0).verdict == verdict::unchanged);

  for (const double call : {1e-3, 1e-5}) {
    for (int trial = 0; trial < 10; ++trial) {
      const auto tailed = [&] { fake_clock::seconds += call * (random.uniform() < 0.05 ? 10 : 1); };
      CHECK(bj::race<fake_clock>(costing(call, random), tailed).rows.at(0).verdict ==
            verdict::regression);
    }
  }
}

TEST_CASE("noise that strikes both sides alike raises no alarm") {
  bj::detail::random_source random(4);
  const auto disturbed = [&] {
    const double speed = std::fmod(fake_clock::seconds, 0.1) < 0.05 ? 1 : 1.8;
    const double stall = random.uniform() < 0.02 ? 4e-3 : 0;
    fake_clock::seconds += 1e-4 * speed * jitter(random, 0.02) + stall;
  };
  bj::race_options options;
  options.compare.threshold = 0.01;
  for (options.seed = 0; options.seed < 10; ++options.seed) {
    CHECK(bj::race<fake_clock>(options, disturbed, disturbed).rows.at(0).verdict ==
          verdict::unchanged);
  }
}

TEST_CASE("the budget ends an undecided race, which says what it lacks") {
  bj::detail::random_source random(5);
  const double start = fake_clock::seconds;
  const auto result = bj::race<fake_clock>(costing(0.1, random), costing(0.1, random));
  CHECK(fake_clock::seconds - start == Approx(5).margin(0.25));
  CHECK(result.rows.at(0).verdict == verdict::inconclusive);
  REQUIRE(note_in(result.rows.at(0).notes, bj::note_code::needs_samples));
  CHECK(note_in(result.rows.at(0).notes, bj::note_code::needs_samples)->count > 150);
  CHECK(note_in(result.notes, bj::note_code::budget_spent));
}

TEST_CASE("short calls are batched, alike on every side") {
  bj::detail::random_source random(6);
  const bj::row raced =
      bj::race<fake_clock>(costing(1e-7, random), costing(2e-7, random)).rows.at(0);
  const std::vector<double>& calls = raced.baseline->runs.front().calls;
  CHECK(calls == raced.candidate->runs.front().calls);
  CHECK(calls.front() == Approx(500).margin(100));
  CHECK(raced.baseline->median.value_or(0) == Approx(1e-7).epsilon(0.01));
}

TEST_CASE("every side precedes every other equally often, in no fixed pattern") {
  bj::detail::balanced_order order(3, 1);
  std::set<std::string> patterns;
  for (int block = 0; block < 50; ++block) {
    std::string pattern;
    for (int round = 0; round < 4; ++round) {
      order.start_round();
      const std::vector<std::size_t> sides{order[0], order[1], order[2]};
      const auto place = [&](std::size_t side) {
        return std::find(sides.begin(), sides.end(), side);
      };
      pattern += place(0) < place(2) ? 'a' : 'b';
    }
    CHECK(std::count(pattern.begin(), pattern.end(), 'a') == 2);
    patterns.insert(pattern);
  }
  CHECK(patterns.size() == 6);
}

TEST_CASE("each side takes every offset once in a block, in an order of its own") {
  std::array<std::vector<std::size_t>, 2> offsets;
  // The candidate is the baseline, moved by one offset.
  const auto entrant = [&](std::size_t side) {
    return bj::detail::race_entrant{
        [&offsets, side](std::size_t calls, std::size_t offset) {
          offsets[side].push_back(offset);
          const double each = 1e-4 * std::array{1.0, 1.3, 2.0, 1.0}[(offset + side) % 4];
          fake_clock::seconds += each * static_cast<double>(calls);
          return bj::detail::batch_time{each * static_cast<double>(calls)};
        },
        {}};
  };
  const bj::row raced = bj::detail::run_race({}, {[] { return fake_clock::seconds; }, 1e-9, true},
                                             {entrant(0), entrant(1)})
                            .rows.at(0);
  CHECK(raced.verdict == verdict::unchanged);
  CHECK(offsets[0] != offsets[1]);
  for (const std::vector<std::size_t>& taken : offsets) {
    const auto first = taken.end() - static_cast<long>(pairs_in(raced));
    CHECK(std::set(first, first + 4).size() == 4);
  }
}

TEST_CASE("each candidate has its row, and a decided one leaves the race") {
  bj::detail::random_source random(7);
  bj::race_options options;
  options.names = {"slow", "same", "fast"};
  const auto result = bj::race<fake_clock>(options, costing(1e-3, random), costing(2e-3, random),
                                           costing(1e-3, random), costing(5e-4, random));
  REQUIRE(result.rows.size() == 3);
  CHECK(result.rows[0].name == "slow");
  CHECK(result.rows[0].verdict == verdict::regression);
  CHECK(result.rows[1].verdict == verdict::unchanged);
  CHECK(result.rows[2].verdict == verdict::improvement);
  CHECK(pairs_in(result.rows[0]) < pairs_in(result.rows[1]));
}

TEST_CASE("set-up is untimed, and fresh for every call") {
  const auto make = [] {
    fake_clock::seconds += 1e-4;
    return std::make_unique<int>(0);
  };
  int reused = 0;
  const auto use = [&](std::unique_ptr<int>& input) {
    reused += (*input)++;
    fake_clock::seconds += 1e-5;
  };
  const bj::row with_input = bj::race_with_set_up<fake_clock>(make, use, use).rows.at(0);
  CHECK(with_input.baseline->median.value_or(0) == Approx(1e-5).epsilon(0.001));

  std::unique_ptr<int> shared;
  const auto use_shared = [&] { use(shared); };
  const bj::row with_state =
      bj::race_with_set_up<fake_clock>([&] { shared = make(); }, use_shared, use_shared).rows.at(0);
  CHECK(with_state.baseline->median.value_or(0) == Approx(1e-5).epsilon(0.001));
  CHECK(reused == 0);
}

TEST_CASE("faster but wrong is failed, now and when the samples are judged again") {
  const auto computing = [](double seconds, double second_element) {
    return [=] {
      fake_clock::seconds += seconds;
      return std::vector<double>{3, second_element};
    };
  };
  bj::race_record record;
  bj::race_options options;
  options.record = &record;
  const auto result =
      bj::race<fake_clock>(options, computing(1e-3, 4), bj::checked(computing(1e-4, 4.005)),
                           bj::checked(computing(1e-4, 4.5)),
                           bj::checked(computing(1e-4, 4.5), bj::output_tolerance{1, 0, 10}),
                           bj::checked(computing(1e-4, 4.005), std::equal_to<>()));
  const auto again = bj::compare(record.baseline, record.candidate);
  for (const bj::comparison& each : {result, again}) {
    CHECK(each.rows.at(0).verdict == verdict::improvement);
    CHECK(each.rows.at(1).verdict == verdict::failed);
    CHECK(each.rows.at(2).verdict == verdict::improvement);
    CHECK(each.rows.at(3).verdict == verdict::failed);
    CHECK_FALSE(each.gate_passed);
  }
  CHECK(again.rows[0].change == result.rows[0].change);
  CHECK(again.rows[0].p_value == result.rows[0].p_value);
  const bj::note* wrong = note_in(result.rows[1].notes, bj::note_code::wrong_output);
  REQUIRE(wrong);
  CHECK(wrong->value.value_or(0) == Approx(20));
  CHECK(wrong->detail == "element 1 is 4.5 instead of 4");
}

TEST_CASE("a race's own verdicts are those of compare, under any options") {
  bj::detail::random_source random(9);
  bj::race_record record;
  bj::race_options options;
  options.record = &record;
  options.names = {"slow", "meant", "same", "left out"};
  options.compare.excludes = {"left*", "misspelt"};
  options.compare.accepted = {{"meant", 2, "why"}, {"same", 0.5, "stale"}};
  const auto live =
      bj::race<fake_clock>(options, costing(1e-3, random), costing(2e-3, random),
                           costing(2e-3, random), costing(1e-3, random), costing(1e-3, random));
  CHECK(live.rows.size() == 3);
  CHECK(bj::to_json(live) ==
        bj::to_json(bj::compare(record.baseline, record.candidate, options.compare)));
}

TEST_CASE("a race without options reports what one with the default options does") {
  const auto slower = [] {
    fixed_millisecond();
    fixed_millisecond();
  };
  const auto plain = bj::race<fake_clock>(fixed_millisecond, slower);
  CHECK(plain.rows.at(0).verdict == verdict::regression);
  CHECK(bj::to_text(plain) ==
        bj::to_text(bj::race<fake_clock>(bj::race_options{}, fixed_millisecond, slower)));
}

TEST_CASE("work done in place is checked on one and the same input") {
  bj::detail::random_source random(8);
  const auto draw = [&] { return std::vector<double>{random.uniform() + 1, random.uniform()}; };
  const auto leave = [](std::vector<double>& /*values*/) { fixed_millisecond(); };
  const auto sort = [](std::vector<double>& values) {
    fixed_millisecond();
    std::sort(values.begin(), values.end());
  };
  const auto result =
      bj::race_with_set_up<fake_clock>(draw, sort, bj::checked(sort), bj::checked(leave));
  CHECK(result.rows.at(0).verdict == verdict::unchanged);
  CHECK(result.rows.at(1).verdict == verdict::failed);
}

TEST_CASE("a misused race is an error") {
  const auto problem = [](const bj::race_options& options) {
    return error_of([&] { bj::race<fake_clock>(options, fixed_millisecond, fixed_millisecond); });
  };
  bj::race_options options;
  options.names = {"old", "new"};
  CHECK(contains(problem(options), "the baseline none"));
  options = {};
  options.budget = std::chrono::seconds(-1);
  CHECK(contains(problem(options), "budget"));
}

}  // namespace live
