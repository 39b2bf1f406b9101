#include <benchjudge/compare/detail/judge.hpp>
#include <benchjudge/compare/detail/paired/paired.hpp>
#include <benchjudge/compare/detail/paired/paired_stop.hpp>
#include <benchjudge/io/detail/formats/native/native_writer.hpp>
#include <benchjudge/io/load.hpp>

#include "../support/live.hpp"

namespace live {
namespace {

using bj::pairing;
using bj::verdict;

/// Pairs of one-sample processes on a machine whose speed differs widely from pair to pair.
paired_sides process_pairs(int count, double factor, pairing kind = pairing::adjacent,
                           const bj::metric& measured = {}) {
  bj::detail::random_source random(7);
  paired_sides sides;
  for (int i = 0; i < count; ++i) {
    const double speed = jitter(random, 0.4);
    sides.add(kind, {speed * jitter(random, 0.01)}, {factor * speed * jitter(random, 0.01)}, "work",
              measured);
  }
  return sides;
}

/// Samples near `level`, of which every `period`th is ten times as long.
std::vector<double> samples_near(double level, bj::detail::random_source& random,
                                 std::size_t count = 400, std::size_t period = 1'000'000) {
  std::vector<double> samples(count);
  for (std::size_t i = 0; i < count; ++i) {
    samples[i] = level * jitter(random, 0.005) * ((i + 1) % period == 0 ? 10 : 1);
  }
  return samples;
}

paired_sides races_at(const std::vector<double>& factors) {
  bj::detail::random_source random(3);
  paired_sides sides;
  for (const double factor : factors) {
    sides.add(pairing::samples, samples_near(1, random), samples_near(factor, random));
  }
  return sides;
}

/// Twelve short pairs that change by `factor`, and a long pair for each of the other factors.
bj::row with_long_pairs(double factor, const std::vector<double>& long_factors,
                        const bj::metric& measured = {}) {
  paired_sides sides = process_pairs(12, factor, pairing::adjacent, measured);
  sides.lengthened = true;
  for (const double each : long_factors)
    sides.add(pairing::adjacent, {1}, {each}, "work", measured);
  return sides.judged();
}

void add_solo(bj::suite& side, const char* name, const char* unit, double value,
              const std::string& benchmark = "work") {
  bj::run alone;
  alone.samples = {value};
  alone.process_index = side.add_process();
  side.add_run(benchmark, {name, unit}, alone);
}

}  // namespace

TEST_CASE("pairing cancels the machine's changes of speed") {
  const bj::row slower = process_pairs(12, 1.1).judged();
  CHECK(slower.verdict == verdict::regression);
  CHECK(slower.change.value_or(0) == Approx(0.1).margin(0.01));
  CHECK(process_pairs(12, 1 / 1.1).judged().verdict == verdict::improvement);
  CHECK(process_pairs(7, 1).judged().verdict == verdict::unchanged);
  CHECK(process_pairs(12, 1.1, pairing::none).judged().verdict == verdict::inconclusive);
  const bj::metric rate{"throughput", "ops/s", bj::direction::higher_is_better};
  CHECK(process_pairs(12, 0.9, pairing::adjacent, rate).judged().verdict == verdict::regression);
}

TEST_CASE("too few pairs say how many more are needed") {
  const bj::row few = process_pairs(3, 1).judged();
  CHECK(few.verdict == verdict::inconclusive);
  REQUIRE(note_in(few.notes, bj::note_code::needs_runs));
  CHECK(note_in(few.notes, bj::note_code::needs_runs)->count == 4);
}

TEST_CASE("the pairs that a noisy row asks for are about as many as it then takes") {
  const std::size_t asked_at = GENERATE(5U, 8U, 12U);
  bj::detail::random_source random(5);
  std::vector<double> advised;
  double taken = 0;
  for (int trial = 0; trial < 60; ++trial) {
    paired_sides sides;
    for (std::size_t pairs = 1; pairs < 200; ++pairs) {
      // Most pairs are within the threshold, and a few far beyond it.
      sides.add(pairing::adjacent, {1}, {jitter(random, random.uniform() < 0.8 ? 0.08 : 0.3)});
      if (pairs < asked_at) continue;
      const bj::row judged = sides.judged();
      const bj::note* advice = note_in(judged.notes, bj::note_code::needs_runs);
      if (pairs == asked_at && advice != nullptr)
        advised.push_back(static_cast<double>(pairs + advice->count));
      if (judged.verdict == verdict::inconclusive) continue;
      if (pairs > asked_at) taken += static_cast<double>(pairs);
      break;
    }
  }
  const double ratio = bj::detail::median_of(advised) * static_cast<double>(advised.size()) / taken;
  CHECK(ratio > 0.7);
  CHECK(ratio < 2);
}

TEST_CASE("a row whose long runs disagree gets the time of one that looks slower") {
  const double slower = bj::detail::share_of_time(process_pairs(3, 1.04).judged());
  CHECK(slower > bj::detail::share_of_time(process_pairs(3, 0.96).judged()));
  bj::row doubted = with_long_pairs(1, {2});
  REQUIRE(note_in(doubted.notes, bj::note_code::long_runs_differ));
  const double share = bj::detail::share_of_time(doubted);
  for (bj::note& each : doubted.notes) {
    if (each.code == bj::note_code::long_runs_differ) each.code = bj::note_code::input;
  }
  CHECK(share > bj::detail::share_of_time(doubted));
}

TEST_CASE("a plain change is called from three pairs on, but stops no measuring") {
  for (int count = 1; count < 8; ++count) {
    bj::detail::random_source random(4);
    paired_sides sides;
    for (int i = 0; i < count; ++i) {
      sides.add(pairing::adjacent, {0.5 * jitter(random, 0.01)}, {1.5 * jitter(random, 0.01)});
    }
    INFO(count << " pairs");
    const bj::comparison result = bj::compare(sides.baseline, sides.candidate);
    CHECK(result.rows.at(0).verdict == (count < 3 ? verdict::inconclusive : verdict::regression));
    CHECK(result.rows.at(0).change.value_or(0) == Approx(2).margin(0.06));
    const bj::comparison look =
        bj::detail::judge(sides.baseline, sides.candidate, {}, {}, bj::detail::estimate_pairs);
    CHECK_FALSE(bj::detail::is_settled(look.rows.at(0)));
    std::swap(sides.baseline, sides.candidate);
    CHECK(sides.judged().verdict == (count < 3 ? verdict::inconclusive : verdict::improvement));
  }
}

TEST_CASE("few pairs of identical commands keep to the rate of false alarms") {
  bj::detail::random_source random(6);
  // One process in five meets a machine that is 1.8 times slower.
  const auto time = [&] { return jitter(random, 0.1) * (random.uniform() < 0.2 ? 1.8 : 1); };
  for (const int count : {3, 5, 7}) {
    int alarms = 0;
    for (int trial = 0; trial < 200; ++trial) {
      paired_sides sides;
      for (int i = 0; i < count; ++i) {
        const double before = time();
        sides.add(pairing::adjacent, {before}, {time()});
      }
      const verdict given = sides.judged().verdict;
      if (given == verdict::regression || given == verdict::improvement) ++alarms;
    }
    CHECK(alarms <= 10);
  }
}

TEST_CASE("a larger suite asks more of each row") {
  paired_sides sides = process_pairs(9, 1.1);
  CHECK(sides.judged().verdict == verdict::regression);
  for (int other = 1; other < 48; ++other) {
    sides.add(pairing::adjacent, {1}, {1}, "other " + std::to_string(other));
  }
  const bj::row among_many = sides.judged();
  CHECK(among_many.verdict == verdict::inconclusive);
  REQUIRE(note_in(among_many.notes, bj::note_code::needs_runs));
  CHECK(note_in(among_many.notes, bj::note_code::needs_runs)->count == 14 - 9);
}

TEST_CASE("one stalled process decides nothing, and recurring ones are not cleared") {
  paired_sides sides = process_pairs(30, 1);
  sides.add(pairing::adjacent, {1}, {200});
  CHECK(sides.judged().verdict == verdict::unchanged);
  sides.add(pairing::adjacent, {1}, {10});
  CHECK(sides.judged().verdict == verdict::inconclusive);
  CHECK(note_in(sides.judged().notes, bj::note_code::unsettled_tail));
}

TEST_CASE("good news waits while the long pairs disagree") {
  CHECK(with_long_pairs(1, {1.02}).verdict == verdict::unchanged);
  const bj::row held = with_long_pairs(1, {2});
  CHECK(held.verdict == verdict::inconclusive);
  REQUIRE(note_in(held.notes, bj::note_code::long_runs_differ));
  CHECK(note_in(held.notes, bj::note_code::long_runs_differ)->value.value_or(0) == Approx(1));
  CHECK_FALSE(bj::detail::is_settled(held));
  CHECK(with_long_pairs(1, {2, 1, 1.01}).verdict == verdict::unchanged);
  CHECK(with_long_pairs(1, {0.5}).verdict == verdict::inconclusive);
  // Work that is only put off is no gain.
  CHECK(with_long_pairs(0.5, {1}).verdict == verdict::inconclusive);
  CHECK(with_long_pairs(0.5, {0.6}).verdict == verdict::improvement);
  CHECK(with_long_pairs(1.5, {1}).verdict == verdict::regression);
}

TEST_CASE("a long pair does not disagree with short ones that are too noisy to say") {
  paired_sides sides;
  for (int i = 0; i < 8; ++i) sides.add(pairing::adjacent, {1}, {i % 2 == 0 ? 0.7 : 1.4});
  sides.lengthened = true;
  sides.add(pairing::adjacent, {1}, {1.2});
  CHECK(sides.judged().verdict == verdict::inconclusive);
  CHECK_FALSE(note_in(sides.judged().notes, bj::note_code::long_runs_differ));
}

TEST_CASE("enough long pairs show a change that the short ones never reach") {
  const bj::row slower = with_long_pairs(1, std::vector<double>(10, 2));
  CHECK(slower.verdict == verdict::regression);
  CHECK(slower.change.value_or(0) == Approx(1));
  CHECK(with_long_pairs(0.5, std::vector<double>(10, 2)).verdict == verdict::regression);
  const bj::metric rate{"throughput", "ops/s", bj::direction::higher_is_better};
  CHECK(with_long_pairs(1, std::vector<double>(10, 0.5), rate).verdict == verdict::regression);
}

TEST_CASE("a tail within every process is caught by their means") {
  bj::detail::random_source random(5);
  paired_sides tailed;
  paired_sides stalled;
  for (int i = 0; i < 12; ++i) {
    tailed.add(pairing::adjacent, samples_near(1, random, 100), samples_near(1, random, 100, 20));
    stalled.add(pairing::adjacent, samples_near(1, random, 100), samples_near(1, random, 100, 99));
  }
  CHECK(tailed.judged().verdict == verdict::regression);
  CHECK(tailed.judged().statistic == bj::figure::mean);
  CHECK(stalled.judged().verdict == verdict::unchanged);
}

TEST_CASE("a tail is shown by what it adds to the mean, and mirrors when the sides swap") {
  bj::detail::random_source random(9);
  paired_sides sides;
  sides.add(pairing::samples, samples_near(1, random, 1000), samples_near(1, random, 1000, 20));
  const bj::row gained = sides.judged();
  CHECK(gained.verdict == verdict::regression);
  CHECK(gained.change.value_or(0) == Approx(0.45).margin(0.005));
  CHECK(note_in(gained.notes, bj::note_code::tail));
  std::swap(sides.baseline, sides.candidate);
  CHECK(sides.judged().verdict == verdict::improvement);
  CHECK(sides.judged().change.value_or(0) == Approx(1 / 1.45 - 1).margin(0.005));
}

TEST_CASE("calls that are unusually fast on one side are no vast tail on the other") {
  bj::detail::random_source random(4);
  std::vector<double> cached = samples_near(8, random, 1000);
  for (std::size_t i = 0; i < cached.size(); ++i) cached[i] /= i % 5 < 2 ? 16 : 1;
  paired_sides sides;
  sides.add(pairing::samples, samples_near(8, random, 1000), cached);
  // Two calls in five save 7.5 of 8.
  CHECK(sides.judged().verdict == verdict::improvement);
  CHECK(sides.judged().absolute_change.value_or(0) == Approx(-3).margin(0.1));
  std::swap(sides.baseline, sides.candidate);
  CHECK(sides.judged().absolute_change.value_or(0) == Approx(3).margin(0.1));
}

TEST_CASE("a noisy shift below the threshold is not mistaken for a tail") {
  bj::detail::random_source random(2);
  std::vector<double> before(5000);
  std::vector<double> after(5000);
  for (double& each : before) each = jitter(random, 0.2);
  for (double& each : after) each = 1.03 * jitter(random, 0.2);
  paired_sides sides;
  sides.add(pairing::samples, before, after);
  CHECK(sides.judged().verdict == verdict::unchanged);
}

TEST_CASE("among several races the process is the unit") {
  CHECK(races_at({1.08}).judged().verdict == verdict::regression);
  CHECK(races_at({1.08, 1.09, 0.99}).judged().verdict == verdict::inconclusive);
  CHECK(note_in(races_at({1.08, 1.09, 0.99}).judged().notes, bj::note_code::needs_runs));
  CHECK(races_at({1.08, 1.09, 1.2}).judged().verdict == verdict::regression);
  CHECK(races_at({1.01, 0.98, 1}).judged().verdict == verdict::unchanged);
  std::vector<double> one_odd(15, 1.1);
  one_odd[3] = 0.99;
  CHECK(races_at(one_odd).judged().verdict == verdict::regression);
}

TEST_CASE("a run whose partner is missing is left out") {
  paired_sides sides = process_pairs(8, 1);
  bj::process tag;
  tag.paired = pairing::adjacent;
  tag.pair_id = "orphan";
  bj::run orphan;
  orphan.samples = {50};
  orphan.process_index = sides.candidate.add_process(tag);
  sides.candidate.add_run("work", {}, orphan);
  CHECK(sides.judged().change == process_pairs(8, 1).judged().change);
}

TEST_CASE("pairs with a zero baseline are judged by their differences") {
  paired_sides sides;
  for (int i = 0; i < 10; ++i) sides.add(pairing::adjacent, {0}, {3.0 + i % 2}, "work", {"n", "B"});
  CHECK(sides.judged().verdict == verdict::regression);
  CHECK(sides.judged().absolute_change == 3.5);
}

TEST_CASE("what a shared core cannot measure is never unchanged") {
  struct solo {
    const char* name;
    const char* unit;
    double harmless;
    double telling;
    const char* reason;
  };
  for (const solo& sign : {solo{bj::detail::solo_waiting, "", 0.01, 0.5, "waiting"},
                           solo{bj::detail::solo_cores, "", 1, 1.9, "threads"},
                           solo{bj::detail::solo_cache, "", 0.1, 0.8, "working set"},
                           solo{bj::detail::solo_cpu_time, "s", 1, 0.3, "working set"}}) {
    paired_sides fit = process_pairs(10, 1, pairing::same_core);
    paired_sides unfit = fit;
    add_solo(fit.candidate, bj::detail::solo_cores, "", 1);
    add_solo(unfit.candidate, bj::detail::solo_cores, "", 1);
    add_solo(fit.candidate, sign.name, sign.unit, sign.harmless);
    add_solo(unfit.candidate, sign.name, sign.unit, sign.telling);
    CHECK(fit.judged().verdict == verdict::unchanged);
    const bj::row judged = unfit.judged();
    CHECK(judged.verdict == verdict::inconclusive);
    REQUIRE(note_in(judged.notes, bj::note_code::unfit_for_same_core));
    CHECK(contains(note_in(judged.notes, bj::note_code::unfit_for_same_core)->detail, sign.reason));
  }
}

TEST_CASE("waiting that only a long run reaches is unfit for a shared core") {
  paired_sides sides = process_pairs(10, 1, pairing::same_core);
  add_solo(sides.candidate, bj::detail::solo_cores, "", 1);
  add_solo(sides.candidate, bj::detail::solo_waiting, "", 0);
  bj::process tag;
  tag.lengthened = true;
  bj::run alone;
  alone.samples = {1.4};
  alone.process_index = sides.candidate.add_process(tag);
  sides.candidate.add_run("work", {bj::detail::solo_waiting, ""}, alone);
  CHECK(sides.judged().verdict == verdict::inconclusive);
  CHECK(note_in(sides.judged().notes, bj::note_code::unfit_for_same_core));
}

TEST_CASE("saved pairs of a threaded or self-timed benchmark stay unfit for a shared core") {
  for (const std::string name : {"work/threads:1", "work/threads:12", "work/manual_time"}) {
    paired_sides sides;
    for (int i = 0; i < 10; ++i) sides.add(pairing::same_core, {1}, {1}, name);
    add_solo(sides.candidate, bj::detail::solo_cores, "", 1, name);
    // Earlier releases saved only the name.
    sides.candidate =
        bj::detail::load_text("saved", bj::detail::with_suite({}, sides.candidate, "saved"), {});
    CHECK((sides.judged().verdict == verdict::unchanged) == (name == "work/threads:1"));
  }
}

TEST_CASE("a change is settled only once its whole interval is beyond the threshold") {
  const bj::row near = process_pairs(12, 1.055).judged();
  CHECK(near.verdict == verdict::regression);
  CHECK_FALSE(bj::detail::is_settled(near));
  CHECK(bj::detail::is_settled(process_pairs(12, 1.1).judged()));
}

}  // namespace live
