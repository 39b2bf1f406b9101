#pragma once

// Opt-in; for Catch2 2.13 and 3.x. With version 2, define CATCH_CONFIG_ENABLE_BENCHMARKING for the
// whole program, and include this header in the file that defines CATCH_CONFIG_MAIN.
#if __has_include(<catch2/catch_all.hpp>)
#include <catch2/benchmark/detail/catch_benchmark_stats.hpp>
#include <catch2/reporters/catch_reporter_event_listener.hpp>
#include <catch2/reporters/catch_reporter_registrars.hpp>
#else
#include <catch2/catch.hpp>
#if !defined(CATCH_CONFIG_ENABLE_BENCHMARKING) || !defined(CATCH_CONFIG_EXTERNAL_INTERFACES)
#error "With Catch2 2, define CATCH_CONFIG_ENABLE_BENCHMARKING and CATCH_CONFIG_MAIN first"
#endif
#endif

#include <benchjudge/adapters/detail/harness_results.hpp>
#include <benchjudge/core/detail/samples.hpp>

#include <string>
#include <utility>
#include <vector>

namespace benchjudge {
namespace detail {

#if __has_include(<catch2/catch_all.hpp>)
using catch2_listener_base = Catch::EventListenerBase;
using catch2_text = Catch::StringRef;
#else
using catch2_listener_base = Catch::TestEventListenerBase;
using catch2_text = const std::string&;
#endif

/// `bool` in version 2, and `void` in 3.
using catch2_assertion_reply = decltype(std::declval<catch2_listener_base&>().assertionEnded(
    std::declval<const Catch::AssertionStats&>()));

}  // namespace detail

/// Adds the raw samples of every BENCHMARK, which Catch2's own files drop, as one run to the file
/// that BENCHJUDGE_OUTPUT names, or else to benchjudge.json:
///
///     using benchjudge::catch2_listener;
///     CATCH_REGISTER_LISTENER(catch2_listener)
///
/// A failed assertion fails the benchmarks of its test case, whose code is then in doubt.
class catch2_listener : public detail::catch2_listener_base {
 public:
  using detail::catch2_listener_base::catch2_listener_base;

  // The outermost section is the test case.
  void sectionStarting(const Catch::SectionInfo& section) override {
    sections_.push_back(section.name);
  }
  void sectionEnded(const Catch::SectionStats& /*stats*/) override { sections_.pop_back(); }

  void benchmarkPreparing(detail::catch2_text name) override {
    std::string path;
    for (const std::string& section : sections_) path.append(section).append("/");
    name_ = results_.distinct(path + std::string(name));
  }

  void benchmarkEnded(const Catch::BenchmarkStats<>& stats) override {
    run taken;
    taken.samples = detail::to_numbers(stats.samples);
    // Catch2 subtracts the clock's cost, which can take a very short call below zero.
    for (double& seconds : taken.samples) seconds = seconds < 0 ? 0 : seconds;
    taken.calls.assign(taken.samples.size(), stats.info.iterations);
    test_.benchmarks.push_back({name_, std::move(taken)});
  }

  void benchmarkFailed(detail::catch2_text message) override {
    run failed;
    failed.failure = "the benchmark failed: " + std::string(message);
    test_.benchmarks.push_back({name_, std::move(failed)});
    test_.has_thrown = true;
  }

  detail::catch2_assertion_reply assertionEnded(const Catch::AssertionStats& stats) override {
    const Catch::AssertionResult& result = stats.assertionResult;
    // Version 3 reports a benchmark's exception again, after that benchmark has been marked failed.
    const bool is_repeated =
        test_.has_thrown && result.getResultType() == Catch::ResultWas::ThrewException;
    if (!result.isOk() && !is_repeated && test_.first_failure.empty()) {
      test_.first_failure =
          result.hasMessage() ? std::string(result.getMessage()) : result.getExpressionInMacro();
    }
    return detail::catch2_listener_base::assertionEnded(stats);
  }

  void testCaseEnded(const Catch::TestCaseStats& stats) override {
    // The totals leave out what a test tagged [!mayfail] is allowed.
    const bool in_doubt = stats.totals.assertions.failed > 0 && !test_.first_failure.empty();
    for (named_run& each : test_.benchmarks) {
      if (in_doubt && each.taken.failure.empty()) {
        each.taken.failure = "its test case failed: " + test_.first_failure;
      }
      results_.add(each.name, {}, std::move(each.taken));
    }
    test_ = {};
  }

  void testRunEnded(const Catch::TestRunStats& /*stats*/) override {
    results_.append_to("benchjudge.json");
  }

 private:
  struct named_run {
    std::string name;
    run taken;
  };

  /// Held back until the test case ends, since an assertion may follow a benchmark.
  struct test_case {
    std::vector<named_run> benchmarks;
    bool has_thrown = false;
    std::string first_failure;
  };

  detail::harness_results results_{"Catch2"};
  test_case test_;
  std::vector<std::string> sections_;
  std::string name_;
};

}  // namespace benchjudge
