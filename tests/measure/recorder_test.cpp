#include <benchjudge/collect.hpp>
#include <benchjudge/core/detail/random.hpp>

#include <chrono>
#include <thread>
#include <vector>

#include "../support/catch.hpp"
#include "fixtures.hpp"

namespace bj = benchjudge;
using fixtures::fake_clock;
using namespace std::chrono_literals;

TEST_CASE("a timer records its scope, or up to stop") {
  fake_clock::reset(1ns, 0ns);
  bj::basic_recorder<fake_clock> recorder;
  for (const auto length : {1ms, 2ms, 6ms}) {
    auto whole = recorder.time("whole");
    auto part = recorder.time("part");
    fake_clock::advance(length);
    part.stop();
    fake_clock::advance(10ms);
    part.stop();
  }
  const bj::suite results = recorder.to_suite();
  REQUIRE(results.benchmarks().size() == 2);
  CHECK(results.benchmarks()[0].name == "whole");
  CHECK(results.find("whole")->metrics[0].runs[0].samples == std::vector<double>{.011, .012, .016});
  CHECK(recorder.summarize("part").count == 3);
  CHECK(recorder.summarize("part").median == Approx(0.002));
  CHECK(recorder.summarize("part").ops_per_second == Approx(3 / 0.009));
}

TEST_CASE("samples reach their own names in any order") {
  bj::recorder recorder;
  bj::detail::random_source random(1);
  for (int i = 0; i < 500; ++i) {
    const std::size_t number = random.below(9);
    recorder.record(std::to_string(number), std::chrono::seconds(number));
  }
  for (int number = 0; number < 9; ++number) {
    CHECK(recorder.summarize(std::to_string(number)).min == number);
    CHECK(recorder.summarize(std::to_string(number)).max == number);
  }
}

TEST_CASE("ops/s weighs batches and single calls alike") {
  fake_clock::reset();
  bj::basic_recorder<fake_clock> recorder;
  bj::measure_options options;
  options.max_samples = 10;
  recorder.record("mixed", 1s);
  recorder.measure(
      "mixed", [] { fake_clock::advance(500us); }, options);
  recorder.record("mixed", 1s);
  CHECK(recorder.summarize("mixed").ops_per_second == Approx(22 / 2.01));
}

TEST_CASE("recorders from several threads merge into one run") {
  std::vector<bj::recorder> recorders(3);
  std::vector<std::thread> threads;
  threads.reserve(recorders.size());
  for (bj::recorder& own : recorders) {
    threads.emplace_back([&own] {
      for (int i = 0; i < 100; ++i) own.record("shared", 1ms);
    });
  }
  for (std::thread& each : threads) each.join();
  recorders[2].record("own", 2ms);
  recorders[0].merge(recorders[1]);
  recorders[0].merge(recorders[2]);
  CHECK(recorders[0].summarize("shared").count == 300);
  CHECK(recorders[0].summarize("own").count == 1);
  CHECK(recorders[0].to_suite().find("shared")->metrics[0].runs.size() == 1);
  CHECK(contains(error_of([&] { recorders[0].merge(recorders[0]); }), "itself"));
}

TEST_CASE("an output is kept with its run, up to the limit") {
  bj::recorder recorder;
  recorder.record("kernel", 1ms);
  recorder.attach_output("kernel", std::vector<float>{1.5, 2});
  recorder.attach_output("untimed", 7);
  const bj::suite results = recorder.to_suite();
  CHECK(results.find("kernel")->metrics[0].runs[0].output.value().values ==
        std::vector<double>{1.5, 2});
  CHECK(contains(results.find("untimed")->metrics[0].runs[0].failure, "no samples"));
  const std::vector<char> too_much(1'000'001);
  CHECK(contains(error_of([&] { recorder.attach_output("kernel", too_much); }),
                 "'kernel' has 1000001 values, and at most 1000000"));
}

TEST_CASE("a run says which process, build and machine made it") {
  const fixtures::scoped_variable label("BENCHJUDGE_LABEL", "from the environment");
  bj::recorder recorder;
  const bj::process first = recorder.to_suite().processes().at(0);
  CHECK(first.label == "from the environment");
  CHECK(first.optimized.has_value());
  CHECK(first.context.count("compiler") == 1);
  CHECK(first.context.count("os") == 1);
#ifdef __linux__
  CHECK(first.build.size() == 16);
#endif
  recorder.set_label("abc123");
  CHECK(recorder.to_suite().processes().at(0).label == "abc123");
  CHECK(bj::recorder().to_suite().processes().at(0).id == first.id);
}

TEST_CASE("a recorder's misuse is an error, and a backward clock a failed run") {
  bj::recorder recorder;
  recorder.reserve("unused", 10);
  CHECK(recorder.to_suite().benchmarks().empty());
  CHECK(error_of([&] { static_cast<void>(recorder.summarize("unused")); }) ==
        "nothing was recorded for 'unused'");
  CHECK(error_of([&] { recorder.record("", 1s); }) == "a benchmark needs a name");
  recorder.record("backward", -1s);
  CHECK(contains(recorder.to_suite().find("backward")->metrics[0].runs[0].failure, "negative"));
}
