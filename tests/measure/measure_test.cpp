#include <benchjudge/collect.hpp>

#include <chrono>
#include <memory>

#include "../support/catch.hpp"
#include "fixtures.hpp"

namespace bj = benchjudge;
using fixtures::fake_clock;
using namespace std::chrono_literals;

TEST_CASE("measure batches calls that are shorter than the clock's tick") {
  fake_clock::reset(1ms, 1us);
  const bj::summary result = bj::measure<fake_clock>([] { fake_clock::advance(30us); });
  CHECK(result.min == Approx(30e-6).epsilon(0.011));
  CHECK(result.max == Approx(30e-6).epsilon(0.011));
}

TEST_CASE("measure throws the warm-up away") {
  fake_clock::reset();
  const auto cold_at_first = [] { fake_clock::advance(fake_clock::elapsed < 40ms ? 5ms : 2ms); };
  CHECK(bj::measure<fake_clock>(cold_at_first).max == Approx(2e-3));
}

TEST_CASE("measure stops at the budget or at the most samples") {
  fake_clock::reset();
  bj::measure_options options;
  options.budget = 100ms;
  const auto call = [] { fake_clock::advance(2ms); };
  CHECK(bj::measure<fake_clock>(call, options).count == 50);
  options.max_samples = 20;
  CHECK(bj::measure<fake_clock>(call, options).count == 20);
}

TEST_CASE("a stall cannot cut the samples short") {
  fake_clock::reset();
  bj::measure_options options;
  options.warm_up = 0s;
  int calls = 0;
  const bj::summary result =
      bj::measure<fake_clock>([&] { fake_clock::advance(++calls == 4 ? 9s : 2ms); }, options);
  CHECK(result.count == options.min_samples);
  CHECK(result.max == Approx(9));
  CHECK(result.median == Approx(2e-3));
}

TEST_CASE("a stall while warming up does not settle the batch size") {
  fake_clock::reset();
  bj::basic_recorder<fake_clock> recorder;
  int calls = 0;
  recorder.measure("short", [&] { fake_clock::advance(++calls == 1 ? 9s : 10us); });
  const double batch = recorder.to_suite().find("short")->metrics[0].runs[0].calls.at(0);
  CHECK(batch * 10us >= bj::measure_options{}.sample_time);
  CHECK(batch * 10us < 2 * bj::measure_options{}.sample_time);
}

TEST_CASE("each call gets a fresh input, made and destroyed outside the timing") {
  fake_clock::reset();
  const auto destroy = [](const int* value) {
    fake_clock::advance(7us);
    delete value;
  };
  const auto set_up = [&] {
    fake_clock::advance(50us);
    return std::unique_ptr<int, decltype(destroy)>(new int(0), destroy);
  };
  int reused = 0;
  const bj::summary result = bj::measure<fake_clock>(set_up, [&](auto& input) {
    reused += (*input)++;
    fake_clock::advance(20us);
  });
  CHECK(reused == 0);
  CHECK(result.max == Approx(20e-6));
}

TEST_CASE("a costly set-up limits how many inputs are held at once") {
  fake_clock::reset();
  bj::basic_recorder<fake_clock> recorder;
  const auto set_up = [] {
    fake_clock::advance(1ms);
    return true;
  };
  recorder.measure("tiny", set_up, [](bool& /*input*/) { fake_clock::advance(5ns); });
  // It would take 200,000 calls to fill a sample.
  const double batch = recorder.to_suite().find("tiny")->metrics[0].runs[0].calls.at(0);
  CHECK(batch > 1);
  CHECK(batch < 100);
}

TEST_CASE("a set-up that returns nothing runs before every call") {
  fake_clock::reset();
  int stock = 0;
  int shortages = 0;
  const auto refill = [&] {
    stock = 1;
    fake_clock::advance(1ms);
  };
  const bj::summary result = bj::measure<fake_clock>(refill, [&] {
    shortages += stock-- == 1 ? 0 : 1;
    fake_clock::advance(300us);
  });
  CHECK(shortages == 0);
  CHECK(result.median == Approx(300e-6));
}

TEST_CASE("measure ends even if the clock never moves") {
  fake_clock::reset(1ns, 0ns);
  CHECK(bj::measure<fake_clock>([] {}, [] {}).max == 0);
}

TEST_CASE("items and bytes become rates beside the time") {
  fake_clock::reset();
  bj::basic_recorder<fake_clock> recorder;
  bj::measure_options options;
  options.items_per_call = 10;
  options.bytes_per_call = 4000;
  const auto call = [] { fake_clock::advance(2ms); };
  recorder.measure("copy", call, options);
  const std::vector<bj::series> metrics = recorder.to_suite().find("copy")->metrics;
  REQUIRE(metrics.size() == 3);
  CHECK(metrics[0].measured.name == "time");
  CHECK(metrics[1].runs[0].samples[0] == Approx(5000));
  CHECK(metrics[2].measured.unit == "B/s");
  CHECK(metrics[2].measured.better == bj::direction::higher_is_better);
  CHECK(metrics[2].runs[0].samples[0] == Approx(2e6));
  CHECK(contains(error_of([&] { recorder.measure("copy", call); }), "other items or bytes"));
}

TEST_CASE("measure refuses options that make no sense") {
  bj::measure_options options;
  options.budget = -1s;
  CHECK(contains(error_of([&] { bj::measure([] {}, options); }), "not negative"));
  options = {};
  options.min_samples = 0;
  CHECK(contains(error_of([&] { bj::measure([] {}, options); }), "min_samples"));
}
