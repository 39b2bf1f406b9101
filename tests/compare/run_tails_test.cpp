#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "helpers.hpp"

namespace {

/// One benchmark whose runs are `edit(run number, tight samples)`.
template <class Edit>
bj::suite runs_with(timings& make, std::size_t runs, std::size_t count, Edit edit) {
  bj::suite side;
  for (std::size_t run = 0; run < runs; ++run) {
    std::vector<double> samples = make.tight(std::exp(0.01 * make.normal()), count);
    edit(run, samples);
    timings::add_run(side, "b", samples);
  }
  return side;
}

void leave_alone(std::size_t /*run*/, std::vector<double>& /*samples*/) {}

/// Of 200 comparisons of one code, which stay within 5% unless the method is at fault.
template <class Edit>
std::size_t false_alarms_with(std::size_t runs, std::size_t old_count, std::size_t new_count,
                              Edit edit) {
  timings make(runs);
  const auto edit_run = [&](std::size_t, std::vector<double>& samples) { edit(make, samples); };
  std::size_t raised = 0;
  for (int trial = 0; trial < 200; ++trial) {
    const bj::suite before = runs_with(make, runs, old_count, edit_run);
    raised += alarms(bj::compare(before, runs_with(make, runs, new_count, edit_run)));
  }
  return raised;
}

}  // namespace

TEST_CASE("a slow sample that both sides have, now larger and now smaller, raises no alarm") {
  const std::size_t runs = GENERATE(3U, 5U, 10U);
  const auto cold_start = [](timings& draw, std::vector<double>& samples) {
    samples[0] *= 5 * std::exp(0.3 * draw.normal());
  };
  const auto pause = [](timings& draw, std::vector<double>& samples) {
    if (draw.uniform() < 0.8) samples[4] *= 4;
  };
  CHECK(false_alarms_with(runs, 10, 10, cold_start) <= 10);
  CHECK(false_alarms_with(runs, 10, 10, pause) <= 10);
}

TEST_CASE("more repetitions on one side meet more slow samples, and raise no alarm") {
  const auto two_speeds = [](timings& draw, std::vector<double>& samples) {
    for (double& sample : samples) sample *= draw.uniform() < 0.2 ? 1.8 : 1;
  };
  CHECK(false_alarms_with(10, GENERATE(1U, 3U), 10, two_speeds) <= 10);
}

TEST_CASE("samples saved in order of size are compared across their whole range") {
  timings make;
  const auto spread = [](std::size_t, std::vector<double>& samples) {
    const auto count = static_cast<double>(samples.size());
    for (std::size_t i = 0; i < samples.size(); ++i) {
      samples[i] = samples.back() * (1 + (static_cast<double>(i) + 0.5) / count);
    }
  };
  const bj::suite long_runs = runs_with(make, 5, 200, spread);
  CHECK(alarms(bj::compare(long_runs, runs_with(make, 5, 20, spread))) == 0);
}

TEST_CASE("a tail that strikes only some runs is neither cleared nor praised") {
  timings make;
  const double level = GENERATE(1.0, 0.92);
  const bj::suite before = runs_with(make, 10, 10, leave_alone);
  const bj::suite after = runs_with(make, 10, 10, [&](std::size_t run, auto& samples) {
    samples = scaled(samples, level);
    if (run < 3) samples[run] *= 10;
  });
  const bj::row row = first_row(before, after);
  CHECK(row.verdict == verdict::inconclusive);
  // Two of the ten means are 1.9 times their medians, once one stall is forgiven.
  CHECK(*the_note(row.notes, note_code::unsettled_tail).value ==
        Approx(level * std::pow(1.9, 0.2) - 1).margin(0.015));
}

TEST_CASE("a tail beyond the length of the baseline's runs is not cleared") {
  timings make;
  const bj::suite before = runs_with(make, 5, 10, leave_alone);
  const bj::suite after = runs_with(make, 5, 100, [](std::size_t, auto& run) { run[70] *= 30; });
  CHECK(first_row(before, after).verdict == verdict::inconclusive);
}

TEST_CASE("one stall does not keep a faster version from its praise") {
  timings make;
  const bj::suite before = runs_with(make, 5, 10, leave_alone);
  const bj::suite after = runs_with(make, 5, 10, [](std::size_t run, auto& samples) {
    samples = scaled(samples, 0.8);
    if (run == 2) samples[5] *= 200;
  });
  CHECK(first_row(before, after).verdict == verdict::improvement);
}

TEST_CASE("stalls that the baseline has as often are no tail") {
  timings make;
  bj::suite before;
  bj::suite after;
  for (std::size_t i = 0; i < 12; ++i) {
    for (bj::suite* side : {&before, &after}) {
      const bool stalls = i < 6 && (side == &before) == (i < 3);
      for (std::size_t run = 0; run < 10; ++run) {
        std::vector<double> samples = make.tight(1, 10);
        if (stalls && run < 2) samples[3] *= side == &before ? 30 : 20;
        timings::add_run(*side, std::to_string(i), samples);
      }
    }
  }
  CHECK(bj::compare(before, after).count(verdict::unchanged) == 12);
}

TEST_CASE("bare samples with a better median and a worse mean are not praised") {
  timings make;
  std::vector<double> after = make.tight(0.9);
  after[3] = after[17] = after[30] = 10;
  const bj::row row = first_row(make.tight(1), after);
  CHECK(row.verdict == verdict::inconclusive);
  CHECK(find_note(row.notes, note_code::unsettled_tail) != nullptr);
}
