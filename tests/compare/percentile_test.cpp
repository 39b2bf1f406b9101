#include <benchjudge/compare/experiment.hpp>
#include <benchjudge/compare/race.hpp>
#include <benchjudge/report/text.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "../support/live.hpp"
#include "helpers.hpp"

namespace {

/// One call in fifty is `slow`, and the rest are `usual`: microseconds, within 1%.
std::vector<double> latencies(timings& draw, double usual, double slow, std::size_t count = 2000) {
  std::vector<double> samples = draw.tight(1e-6, count);
  for (std::size_t i = 0; i < count; ++i) samples[i] *= i % 50 == 0 ? slow : usual;
  return samples;
}

bj::suite suite_of_runs(const std::vector<std::vector<double>>& runs) {
  bj::suite side;
  for (const std::vector<double>& each : runs) timings::add_run(side, "request", each);
  return side;
}

std::vector<std::vector<double>> requests(timings& draw, double usual, double slow,
                                          std::size_t runs = 6, std::size_t count = 2000) {
  std::vector<std::vector<double>> all(runs);
  for (std::vector<double>& each : all) each = latencies(draw, usual, slow, count);
  return all;
}

bj::suite served(timings& draw, double usual, double slow, std::size_t runs = 6,
                 std::size_t count = 2000) {
  return suite_of_runs(requests(draw, usual, slow, runs, count));
}

bj::compare_options of_metrics(std::vector<std::string> metrics) {
  bj::compare_options options;
  options.metrics = std::move(metrics);
  return options;
}

}  // namespace

TEST_CASE("one call in fifty twice as slow is a regression of p99, and not of the time") {
  timings draw;
  const bj::comparison result =
      bj::compare(served(draw, 50, 50), served(draw, 50, 100), of_metrics({"p99", "time", "p90"}));
  REQUIRE(result.rows.size() == 3);
  CHECK(result.rows[0].name == "request");
  CHECK(result.rows[0].verdict != verdict::regression);
  const bj::row& tail = result.rows[1];
  CHECK(tail.name == "request [p99]");
  CHECK(tail.verdict == verdict::regression);
  CHECK(tail.statistic == bj::figure::percentile);
  CHECK(std::abs(*tail.change - (100 / 50.49 - 1)) < 0.01);   // The middle of 1%, over its top.
  CHECK(std::abs(*tail.mann_whitney_p - 2.0 / 924) < 1e-12);  // Two of the 12-choose-6 orders.
  CHECK(result.rows[2].verdict == verdict::unchanged);
  CHECK(result.notes.empty());
  CHECK_FALSE(result.gate_passed);
}

TEST_CASE("a time row whose tail went the other way says so, unasked") {
  timings draw;
  const bj::suite steady = served(draw, 50, 50);
  const bj::suite spiky = served(draw, 37, 250);
  const bj::comparison result = bj::compare(steady, spiky);
  const bj::note said = the_note(result.rows.at(0).notes, note_code::opposite_tail);
  CHECK(said.subject == "p99");
  CHECK(std::abs(*said.value - 3.95) < 0.05);
  CHECK(contains(bj::to_text(result), "--metric p99"));
  CHECK(the_note(first_row(spiky, steady).notes, note_code::opposite_tail).value < -0.75);

  CHECK_FALSE(find_note(first_row(steady, spiky, of_metrics({"time", "p99"})).notes,
                        note_code::opposite_tail));
  CHECK_FALSE(find_note(first_row(spiky, served(draw, 18, 125)).notes, note_code::opposite_tail));
  std::vector<std::vector<double>> once = requests(draw, 37, 37);
  once[2] = latencies(draw, 37, 250);
  CHECK_FALSE(find_note(first_row(steady, suite_of_runs(once)).notes, note_code::opposite_tail));
}

TEST_CASE("interruptions that both sides have are no opposite tail") {
  timings draw;
  const auto interrupted = [&](const std::vector<std::ptrdiff_t>& calls, std::size_t length) {
    std::vector<std::vector<double>> runs = requests(draw, 50, 50, calls.size(), length);
    for (std::size_t i = 0; i < runs.size(); ++i) std::fill_n(runs[i].begin(), calls[i], 170e-6);
    return suite_of_runs(runs);
  };
  const auto is_noted = [](const bj::suite& before, const bj::suite& after) {
    return find_note(first_row(before, after).notes, note_code::opposite_tail) != nullptr;
  };
  CHECK_FALSE(is_noted(interrupted({8, 7, 9}, 1000), interrupted({12, 13, 11}, 1000)));
  CHECK_FALSE(is_noted(interrupted({0, 0, 0, 0}, 200), interrupted({0, 0, 15, 0}, 200)));
  CHECK(is_noted(interrupted({0, 0, 0, 0}, 200), interrupted({3, 3, 3, 3}, 200)));
}

TEST_CASE("one stall moves no row, and a spike in every run moves the maximum") {
  timings draw;
  const bj::compare_options options = of_metrics({"p99", "p99.9", "max"});
  for (const std::size_t runs : {1U, 2U, 3U, 6U}) {
    INFO(runs << " runs");
    const bj::suite steady = served(draw, 50, 50, runs, 6000);
    std::vector<std::vector<double>> changed = requests(draw, 50, 50, runs, 6000);
    changed[0][700] = 0.5;
    CHECK(alarms(bj::compare(steady, suite_of_runs(changed), options)) == 0);
    CHECK(alarms(bj::compare(suite_of_runs(changed), steady, options)) == 0);
    if (runs < 3) continue;
    CHECK(first_row(steady, suite_of_runs(changed), of_metrics({"max"})).verdict ==
          verdict::unchanged);
    std::vector<std::vector<double>> spiky = requests(draw, 50, 50, runs, 6000);
    for (std::vector<double>& each : spiky) each[900] = 1e-3;
    const bj::comparison spiked = bj::compare(steady, suite_of_runs(spiky), options);
    CHECK(spiked.rows[1].verdict == verdict::unchanged);
    CHECK(spiked.rows[2].verdict == verdict::regression);
    // Stalls on both sides look like a spike, and of three runs none can be set aside.
    spiky[1][300] = 0.5;
    CHECK(first_row(suite_of_runs(changed), suite_of_runs(spiky), of_metrics({"max"})).verdict ==
          (runs > 3 ? verdict::regression : verdict::inconclusive));
  }
}

TEST_CASE("a machine's slower speed, met by both sides, is no change of a percentile") {
  timings draw;
  const auto side = [&](const std::vector<double>& speeds) {
    bj::suite made;
    for (const double each : speeds) timings::add_run(made, "request", draw.tight(each, 100));
    return made;
  };
  CHECK(first_row(side({1, 1, 1, 1, 1.33, 1.33}), side({1.01, 1.3, 1.3, 1.3, 1.3, 1.3}),
                  of_metrics({"p90"}))
            .verdict == verdict::inconclusive);
}

TEST_CASE("longer runs do not make the maximum worse") {
  timings draw;
  const auto side = [&](std::size_t count) {
    std::vector<std::vector<double>> runs(8, std::vector<double>(count));
    for (std::vector<double>& each : runs) {
      for (double& sample : each) sample = 1e-3 * std::exp(draw.normal());
    }
    return suite_of_runs(runs);
  };
  CHECK(alarms(bj::compare(side(50), side(5000), of_metrics({"max"}))) == 0);
}

TEST_CASE("a percentile that the samples cannot give is inconclusive, and says why") {
  timings draw;
  const bj::comparison few = bj::compare(served(draw, 50, 50, 6, 200), served(draw, 99, 99, 6, 200),
                                         of_metrics({"p99.9"}));
  CHECK(few.rows.at(0).verdict == verdict::inconclusive);
  CHECK(the_note(few.rows[0].notes, note_code::too_few_samples).count == 5000);
  CHECK(contains(bj::to_text(few), "p99.9. Take 5000 or more"));

  bj::run odd;
  note_code reason = note_code::batched_samples;
  SECTION("batches of a known size") {
    odd.samples = latencies(draw, 50, 100);
    odd.calls.assign(odd.samples.size(), 8);
  }
  SECTION("batches of an unknown size") {
    odd.samples = latencies(draw, 50, 100);
    odd.batched = true;
  }
  SECTION("a summary") {
    odd.reported.mean = 1e-4;
    reason = note_code::no_raw_samples;
  }
  bj::suite side;
  side.add_process();
  side.add_run("request", {}, odd);
  const bj::row judged = first_row(served(draw, 50, 50), side, of_metrics({"p99"}));
  CHECK(judged.verdict == verdict::inconclusive);
  CHECK(find_note(judged.notes, reason));
  CHECK_FALSE(judged.candidate->median);
  CHECK(find_note(bj::describe(side, of_metrics({"p99"})).entries.at(0).notes, reason));
}

TEST_CASE("runs of one sample each, and bare lists, have percentiles too") {
  timings draw;
  const auto one_by_one = [&](double slow) {
    bj::suite side;
    for (const double each : latencies(draw, 50, slow, 800)) timings::add_run(side, "job", {each});
    return side;
  };
  const bj::compare_options options = of_metrics({"p99"});
  CHECK(first_row(one_by_one(50), one_by_one(100), options).verdict == verdict::regression);
  CHECK(first_row(one_by_one(50), one_by_one(50), options).verdict == verdict::unchanged);
  CHECK(first_row(latencies(draw, 50, 100), latencies(draw, 50, 115), options).verdict ==
        verdict::regression);
}

TEST_CASE("with one run a side, a percentile's noise is the history's or the assumed") {
  timings draw;
  const bj::compare_options options = of_metrics({"p99"});
  const bj::suite before = served(draw, 50, 100, 1);
  const bj::suite after = served(draw, 50, 115, 1);
  const bj::comparison alone = bj::compare(before, after, options);
  CHECK(alone.rows.at(0).verdict == verdict::inconclusive);
  CHECK(the_note(alone.notes, note_code::few_runs).subject == "default");
  CHECK(first_row(before, served(draw, 50, 200, 1), options).verdict == verdict::regression);
  CHECK(bj::compare(before, after, options, served(draw, 50, 100)).rows.at(0).verdict ==
        verdict::regression);
}

TEST_CASE("a drift of the whole suite does not lift its percentiles over the threshold") {
  timings draw;
  bj::suite before;
  bj::suite after;
  for (int i = 0; i < 10; ++i) {
    const double factor = i == 0 ? 1.06 : i == 1 ? 1.3 : 1.04;
    for (int run = 0; run < 4; ++run) {
      timings::add_run(before, std::to_string(i), draw.tight(1e-3, 100));
      timings::add_run(after, std::to_string(i), draw.tight(factor * 1e-3, 100));
    }
  }
  const bj::comparison result = bj::compare(before, after, of_metrics({"p90"}));
  CHECK(find_note(result.rows[0].notes, note_code::within_drift));
  CHECK(result.rows[1].verdict == verdict::regression);
  CHECK(alarms(result) == 1);
}

TEST_CASE("describe gives each run's percentile, and a metric of that name comes first") {
  bj::suite side;
  for (const double top : {1001.0, 3001.0, 2001.0}) {
    std::vector<double> samples(1001);
    for (std::size_t i = 0; i < samples.size(); ++i) samples[i] = top - static_cast<double>(i);
    timings::add_run(side, "request", samples);
  }
  timings::add_run(side, "request", {7}, {"max", "", bj::direction::unknown});
  const bj::overview shown = bj::describe(side, of_metrics({"p99", "P12.55", "max"}));
  REQUIRE(shown.entries.size() == 3);
  CHECK(shown.entries[0].name == "request [p99]");
  CHECK(shown.entries[0].figures.min == 991);  // By hand, as NumPy's percentile gives them.
  CHECK(shown.entries[0].figures.median == 1991);
  CHECK(std::abs(*shown.entries[1].figures.max - 2126.5) < 1e-9);
  CHECK(shown.entries[2].figures.median == 7);
  for (const char* name : {"p", "p101", "p9.9.9", "p99x"}) {
    CHECK_THROWS_AS(bj::describe(side, of_metrics({name})), bj::error);
  }
}

TEST_CASE("pairs of processes share the machine's speed in their percentiles too") {
  timings draw;
  const auto judged = [&](double slow, int pairs) {
    live::paired_sides sides;
    for (int i = 0; i < pairs; ++i) {
      const double speed = 1 + draw.uniform();
      sides.add(bj::pairing::adjacent, latencies(draw, 50 * speed, 100 * speed, 500),
                latencies(draw, 50 * speed, slow * speed, 500));
    }
    return sides.judged(of_metrics({"p99"})).verdict;
  };
  CHECK(judged(110, 12) == verdict::regression);
  CHECK(judged(100, 12) == verdict::unchanged);
  CHECK(judged(900, 4) == verdict::regression);
}

TEST_CASE("an experiment goes on until its percentile has the samples, and then stops") {
  timings draw;
  bj::experiment_options options;
  options.compare = of_metrics({"p99"});
  double seconds = 0;
  options.clock = [&] { return seconds; };
  options.rule_out_tail = true;
  bj::experiment trial({"request"}, options);
  for (; const auto asked = trial.next(); seconds += 1) {
    trial.add(*asked, served(draw, 50, 100, 1, 100), served(draw, 50, 150, 1, 100));
  }
  CHECK(trial.result().rows.at(0).verdict == verdict::regression);
  CHECK(seconds < 40);
}

TEST_CASE("a race times single calls for its percentiles, and its record compares alike") {
  bj::detail::random_source random(1);
  const auto handler = [&](double usual, double slow) {
    return [=, &random, calls = 0]() mutable {
      live::fake_clock::seconds += (++calls % 50 == 0 ? slow : usual) * live::jitter(random, 0.01);
    };
  };
  bj::race_record record;
  bj::race_options options;
  options.compare.metrics = {"time", "p99"};
  options.names = {"spiky", "same"};
  options.record = &record;
  const bj::comparison result = bj::race<live::fake_clock>(
      options, handler(4e-6, 4e-6), handler(2e-6, 20e-6), handler(4e-6, 4e-6));
  REQUIRE(result.rows.size() == 4);
  CHECK(result.rows[1].name == "spiky [p99]");
  CHECK(result.rows[1].verdict == verdict::regression);
  CHECK(std::abs(*result.rows[1].change - 3.95) < 0.1);
  CHECK(result.rows[3].verdict == verdict::unchanged);
  const bj::comparison again = bj::compare(record.baseline, record.candidate, options.compare);
  for (std::size_t i = 0; i < 4; ++i) {
    CHECK(again.rows.at(i).verdict == result.rows[i].verdict);
    CHECK(again.rows.at(i).change == result.rows[i].change);
  }
}

TEST_CASE("a race says what it lacks for a metric") {
  bj::detail::random_source random(1);
  const auto slow = live::costing(0.02, random);
  bj::race_options options;
  options.compare.metrics = {"p99"};
  const bj::comparison result = bj::race<live::fake_clock>(options, slow, slow);
  CHECK(the_note(result.rows.at(0).notes, note_code::too_few_samples).count > 1000);
  CHECK(find_note(result.notes, note_code::budget_spent));
  options.compare.metrics = {"time", "allocations"};
  CHECK(contains(error_of([&] { bj::race<live::fake_clock>(options, slow, slow); }),
                 "BENCHJUDGE_COUNT_ALLOCATIONS()"));
}
