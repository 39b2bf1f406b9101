#include <string>
#include <vector>

#include "helpers.hpp"

TEST_CASE("tight runs that disagree with each other raise no alarm") {
  timings make;
  const bj::row row = first_row(make.lone({100, 93, 107}), make.lone({107, 100, 93}));
  CHECK(row.verdict == verdict::inconclusive);
  const bj::note advice = the_note(row.notes, note_code::needs_runs);
  CHECK(*advice.value > 0.1);
  CHECK(advice.count > 5);
}

TEST_CASE("a lone benchmark with three runs gets Welch's test on their logarithms") {
  bj::suite before;
  bj::suite after;
  for (const double level : {100, 103, 98}) timings::add_run(before, "b", {level});
  for (const double level : {121, 118, 124}) timings::add_run(after, "b", {level});
  const bj::row row = first_row(before, after);
  CHECK(row.verdict == verdict::regression);
  // scipy.stats.ttest_ind(log(after), log(before)), and scipy.stats.t.ppf(0.975, 4).
  CHECK(*row.p_value == Approx(0.00077298219));
  CHECK(row.interval->low == Approx(0.13976187));
  CHECK(row.interval->high == Approx(0.27605595));
  CHECK(*row.mann_whitney_p == Approx(0.1));
}

TEST_CASE("a stall in one run does not decide") {
  timings make;
  bj::suite after = make.lone({1, 1, 1, 1});
  std::vector<double> stalled = make.tight(1);
  stalled[9] = 200;
  timings::add_run(after, "b", stalled);
  const bj::row row = first_row(make.lone({1, 1, 1, 1, 1}), after);
  CHECK(row.verdict == verdict::unchanged);
  CHECK(the_note(row.notes, note_code::stall).value == 200);
}

TEST_CASE("one slow sample in every run is a tail") {
  timings make;
  bj::suite after;
  for (std::size_t run = 0; run < 5; ++run) {
    std::vector<double> samples = make.tight(1);
    samples[run] = 21;
    timings::add_run(after, "b", samples);
  }
  const bj::row row = first_row(make.lone({1, 1, 1, 1, 1}), after);
  CHECK(row.verdict == verdict::regression);
  CHECK(*row.change == Approx(0.5).margin(0.02));
  CHECK(find_note(row.notes, note_code::tail) != nullptr);
  CHECK(find_note(row.notes, note_code::stall) == nullptr);
}

TEST_CASE("a suite-wide slowdown is a regression for each, with one note") {
  timings make;
  std::vector<double> levels(12);
  for (std::size_t i = 0; i < levels.size(); ++i) levels[i] = 1e-3 * static_cast<double>(1U << i);
  const double factor = GENERATE(1.96, 1.08);
  const bj::comparison result = bj::compare(make.many(levels), make.many(scaled(levels, factor)));
  CHECK(result.count(verdict::regression) == 12);
  REQUIRE(result.notes.size() == 1);
  const bj::note moved = the_note(result.notes, note_code::suite_moved);
  CHECK(moved.range->low < factor - 1);
  CHECK(moved.range->high > factor - 1);
}

TEST_CASE("a drift of a few percent raises no alarm, and hides no real slowdown") {
  timings make;
  const std::vector<double> levels(12, 1);
  std::vector<double> drifted = scaled(levels, 1.04);
  drifted[0] = 1.06;
  drifted[1] = 1.25;
  const bj::comparison result = bj::compare(make.many(levels), make.many(drifted));
  CHECK(alarms(result) == 1);
  CHECK(result.rows[1].verdict == verdict::regression);
  CHECK(find_note(result.rows[0].notes, note_code::within_drift) != nullptr);
  CHECK(*the_note(result.notes, note_code::suite_drift).value == Approx(0.04).margin(0.003));
}

TEST_CASE("a fixed overhead is named as a time, not a percentage") {
  timings make;
  const std::vector<double> levels =
      GENERATE(std::vector{20e-6, 200e-6, 2e-3, 20e-3},
               std::vector{20e-6, 50e-6, 100e-6, 200e-6, 500e-6, 2e-3, 5e-3, 10e-3, 20e-3});
  std::vector<double> slower = levels;
  for (double& level : slower) level += 50e-6;
  const bj::suite before = make.many(levels);
  const bj::suite after = make.many(slower);
  const bj::comparison added = bj::compare(before, after);
  for (std::size_t i = 0; i < levels.size(); ++i) {
    CHECK(added.rows[i].verdict == (levels[i] < 1e-3 ? verdict::regression : verdict::unchanged));
  }
  REQUIRE(added.notes.size() == 1);
  const bj::note overhead = the_note(added.notes, note_code::fixed_overhead);
  CHECK(*overhead.value == Approx(50e-6).epsilon(0.02));
  CHECK(overhead.range->low < 50e-6);
  CHECK(overhead.range->high > 50e-6);
  const bj::note saving = the_note(bj::compare(after, before).notes, note_code::fixed_overhead);
  CHECK(*saving.value == Approx(-50e-6).epsilon(0.02));
}

TEST_CASE("neither a common factor nor one short benchmark passes for an overhead") {
  timings make;
  const std::vector<double> levels{20e-6, 50e-6, 100e-6, 200e-6, 500e-6, 2e-3, 5e-3, 10e-3, 20e-3};
  const bj::comparison factor = bj::compare(make.many(levels), make.many(scaled(levels, 1.03)));
  CHECK(find_note(factor.notes, note_code::fixed_overhead) == nullptr);
  CHECK(*the_note(factor.notes, note_code::suite_drift).value == Approx(0.03).margin(0.002));
  std::vector<double> one_slower = levels;
  one_slower[0] += 50e-6;
  CHECK(bj::compare(make.many(levels), make.many(one_slower)).notes.empty());
}

TEST_CASE("benchmarks with changes of their own neither fake an overhead nor hide one") {
  timings make;
  std::vector<double> levels(24);
  for (std::size_t i = 0; i < levels.size(); ++i) levels[i] = 1e-4 * std::pow(1.3, i);
  std::vector<double> changed = levels;
  for (std::size_t i = 12; i < changed.size(); i += 2) changed[i] /= 5;
  CHECK(bj::compare(make.many(levels), make.many(changed)).notes.empty());
  for (double& level : changed) level += 50e-6;
  const bj::comparison result = bj::compare(make.many(levels), make.many(changed));
  CHECK(*the_note(result.notes, note_code::fixed_overhead).value == Approx(50e-6).epsilon(0.02));
}

TEST_CASE("a few noisy benchmarks do not blind the quiet ones") {
  timings make;
  std::vector<double> levels(16, 1);
  bj::suite before = make.many(levels, 3);
  levels[0] = 1.1;
  bj::suite after = make.many(levels, 3);
  for (const char* name : {"x", "y", "z"}) {
    make.add_runs(before, name, {1, 1.8, 1.3});
    make.add_runs(after, name, {1.7, 1.1, 2});
  }
  const bj::comparison result = bj::compare(before, after);
  CHECK(result.rows[0].verdict == verdict::regression);
  CHECK(result.count(verdict::unchanged) == 15);
  CHECK(result.count(verdict::inconclusive) == 3);
}

TEST_CASE("runs that all met the machine's slow speed are not blamed on the code") {
  timings make;
  bj::suite before = make.lone({1, 1, 1});
  bj::suite after = make.lone({1.8, 1.8, 1.8});
  CHECK(first_row(before, after).verdict == verdict::regression);
  for (std::size_t i = 0; i < 20; ++i) {
    const std::vector<double> levels{1, 1, i % 4 == 0 ? 1 : 1.85};
    make.add_runs(before, std::to_string(i), levels);
    make.add_runs(after, std::to_string(i), levels);
  }
  CHECK(first_row(before, after).verdict == verdict::inconclusive);
}

TEST_CASE("on a machine with two speeds the fast runs show a slowdown") {
  timings make;
  bj::suite before;
  bj::suite after;
  for (std::size_t i = 0; i < 20; ++i) {
    std::vector<double> levels(10, 1);
    for (std::size_t slow = 0; slow < 1 + i % 4; ++slow) levels[slow] = 1.8;
    make.add_runs(before, std::to_string(i), levels);
    levels[9] = 1.8;
    make.add_runs(after, std::to_string(i), scaled(levels, i == 2 ? 1.2 : 1));
  }
  const bj::comparison result = bj::compare(before, after);
  CHECK(result.rows[2].verdict == verdict::regression);
  CHECK(*result.rows[2].change == Approx(0.2).margin(0.01));
  CHECK(result.count(verdict::unchanged) == 19);
}

TEST_CASE("a noisy history tempers three runs that happen to agree") {
  timings make;
  const bj::suite before = make.lone({1, 1, 1});
  const bj::suite after = make.lone({1.1, 1.1, 1.1});
  const bj::suite noisy = make.lone({1, 1.2, 0.9, 1.15, 0.85, 1, 1.25, 0.95, 1.1, 0.9, 1.2, 1});
  const bj::suite stepped = make.lone({2, 2, 2, 2, 2, 1, 1, 1, 1, 1, 1, 1});
  CHECK(bj::compare(before, after, {}, noisy).rows[0].verdict == verdict::inconclusive);
  CHECK(bj::compare(before, after, {}, stepped).rows[0].verdict == verdict::regression);
}

TEST_CASE("one tick of a coarse timer is no regression") {
  bj::suite before;
  bj::suite after;
  for (int run = 0; run < 5; ++run) {
    timings::add_run(before, "b", {3e-6, 3e-6, 3e-6, 4e-6, 4e-6, 3e-6, 4e-6});
    timings::add_run(after, "b", {3e-6, 3e-6, 4e-6, 4e-6, 4e-6, 3e-6, 4e-6});
  }
  const bj::row row = first_row(before, after);
  CHECK(row.verdict == verdict::inconclusive);
  CHECK(find_note(row.notes, note_code::timer_resolution) != nullptr);
}

TEST_CASE("runs that start slow get a warm-up note") {
  timings make;
  bj::suite after;
  for (int run = 0; run < 3; ++run) {
    std::vector<double> samples = make.tight(1);
    for (std::size_t i = 0; i < 10; ++i) samples[i] *= 1.3;
    timings::add_run(after, "b", samples);
  }
  const bj::note warning =
      the_note(first_row(make.lone({1, 1, 1}), after).notes, note_code::warming_up);
  CHECK(warning.subject == "candidate");
  CHECK(*warning.value == Approx(0.3).margin(0.02));
}

TEST_CASE("runs of different lengths from the same code raise no alarm") {
  std::size_t raised = 0;
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    timings make(seed);
    const auto record = [&](std::size_t count) {
      bj::suite side;
      for (int run = 0; run < 10; ++run) {
        std::vector<double> samples(count);
        for (double& sample : samples) sample = std::exp(0.3 * make.normal());
        timings::add_run(side, "b", samples);
      }
      return side;
    };
    const bj::suite long_runs = record(200);
    raised += alarms(bj::compare(long_runs, record(10)));
  }
  CHECK(raised <= 2);
}

namespace {

/// Five tight runs, each altered by `edit`.
template <class Edit>
bj::suite edited_runs(timings& make, double level, std::size_t count, Edit edit,
                      const bj::metric& measured = {}) {
  bj::suite side;
  for (int run = 0; run < 5; ++run) {
    std::vector<double> samples = make.tight(level, count);
    edit(samples);
    timings::add_run(side, "b", samples, measured);
  }
  return side;
}

}  // namespace

TEST_CASE("the same cold first call is no regression in shorter runs") {
  timings make;
  const auto cold = [](std::vector<double>& samples) { samples[0] = 3; };
  CHECK(first_row(edited_runs(make, 1, 100, cold), edited_runs(make, 1, 20, cold)).verdict ==
        verdict::unchanged);
}

TEST_CASE("a slow tail shows in throughput as it does in time") {
  timings make;
  const bj::metric rate{"throughput", "ops/s", bj::direction::higher_is_better};
  const auto tail = [](std::vector<double>& samples) { samples[5] = samples[25] = 10; };
  const bj::row row = first_row(edited_runs(
                                    make, 100, 40, [](auto&) {}, rate),
                                edited_runs(make, 100, 40, tail, rate));
  CHECK(row.verdict == verdict::regression);
  CHECK(*row.change == Approx(1 / 1.45 - 1).margin(0.01));
}

TEST_CASE("the fastest sample cannot overrule a median that moved the other way") {
  timings make;
  const bj::suite before = edited_runs(make, 100, 40, [](auto& samples) { samples[3] = 60; });
  const bj::suite after = edited_runs(make, 80, 40, [](auto& samples) { samples[3] = 70; });
  CHECK(first_row(before, after).verdict == verdict::improvement);
  CHECK(first_row(before, edited_runs(make, 120, 40, [](auto&) {})).statistic ==
        bj::figure::median);
}

TEST_CASE("a cap on a slowdown holds for its tail too") {
  timings make;
  bj::compare_options options;
  options.accepted = {{"b", 0.3, "intended"}};
  const bj::suite after = edited_runs(make, 1.25, 40, [](auto& samples) { samples[3] = 10; });
  CHECK(first_row(make.lone({1, 1, 1, 1, 1}), after, options).fails_gate);
}

TEST_CASE("runs that are far slower are not trimmed away in silence") {
  timings make;
  const bj::row row =
      first_row(make.lone(std::vector<double>(10, 1)), make.lone({1, 1, 1, 1, 1, 1, 1, 1, 10, 10}));
  CHECK(row.verdict == verdict::inconclusive);
  CHECK(find_note(row.notes, note_code::unsettled_tail) != nullptr);
}

TEST_CASE("values that never vary are judged by their printed precision") {
  const auto judge = [](double old_level, double new_level) {
    bj::suite before;
    bj::suite after;
    for (int run = 0; run < 5; ++run) {
      timings::add_run(before, "b", {old_level, old_level});
      timings::add_run(after, "b", {new_level, new_level});
    }
    return first_row(before, after);
  };
  CHECK(judge(100, 200).verdict == verdict::regression);
  CHECK(judge(100, 100).verdict == verdict::unchanged);
  CHECK(judge(100, 100).interval->high > 0.005);
  CHECK(judge(0, 0).verdict == verdict::inconclusive);
  CHECK(first_row(std::vector(40, 100), std::vector(40, 200)).verdict == verdict::regression);
}
