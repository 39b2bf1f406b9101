#include <benchjudge/collect.hpp>
#include <benchjudge/compare/describe.hpp>
#include <benchjudge/report/report.hpp>

#include <chrono>
#include <sstream>
#include <string>
#include <vector>

#include "../support/catch.hpp"
#include "fixtures.hpp"

namespace bj = benchjudge;
using fixtures::fake_clock;
using namespace std::chrono_literals;

namespace {

/// Without the warning that depends on how the tests were built.
template <class Value>
std::string printed(const Value& value) {
  std::ostringstream stream;
  stream << value;
  const std::string text = stream.str();
  return text.substr(0, text.find("Warning: this program was built without"));
}

enum class order { sorted, shuffled };
struct point {};

}  // namespace

TEST_CASE("a recorder prints an aligned table, with the columns that were asked for") {
  fake_clock::reset(1ns, 0ns);
  bj::basic_recorder<fake_clock> recorder;
  for (const auto time : {1ms, 2ms, 6ms}) recorder.record("排序", time);
  CHECK(printed(recorder) ==
        "benchmark       max      mean    median        ops/s\n"
        "排序       6.000 ms  3.000 ms  2.000 ms  333.3 ops/s\n");

  bj::measure_options options;
  options.bytes_per_call = 1000;
  options.items_per_call = 10;
  recorder.measure(
      "copy\n", [] { fake_clock::advance(500us); }, options);
  recorder.count("排序", "allocations", 3);
  CHECK(printed(recorder) ==
        "benchmark       max      mean    median         ops/s     bytes/s         items/s   "
        "allocations\n"
        "排序       6.000 ms  3.000 ms  2.000 ms   333.3 ops/s           -               -         "
        "    3\n"
        "copy\\n     500.0 µs  500.0 µs  500.0 µs  2.000 kops/s  2.000 MB/s  20.00 kitems/s        "
        "     -\n");
  CHECK(printed(bj::recorder()).empty());
}

TEST_CASE("the table warns of an unoptimised build and of work that is gone") {
  std::vector<bj::detail::recording> recordings(2);
  recordings[0].name = "kept";
  recordings[0].add(40);
  recordings[1].name = "gone";
  recordings[1].add(0.3);
  const std::string table = bj::detail::table_of(recordings, true);
  CHECK(table.find("a call of gone takes under a nanosecond") != std::string::npos);
  CHECK(table.find("without optimisation") == std::string::npos);
  CHECK(bj::detail::table_of(recordings, false).find("without optimisation") != std::string::npos);
}

TEST_CASE("describe shows the rates that were asked for, and nothing for an empty recorder") {
  fake_clock::reset(1ns, 0ns);
  bj::basic_recorder<fake_clock> recorder;
  CHECK(bj::describe(recorder.to_suite()).entries.empty());
  bj::measure_options options;
  options.bytes_per_call = 1000;
  recorder.measure(
      "copy", [] { fake_clock::advance(500us); }, options);
  const bj::overview side = bj::describe(recorder.to_suite());
  CHECK(side.entries.at(0).bytes_per_second.value_or(0) == Approx(2e6));
  for (const std::string& report : {bj::to_text(side), bj::to_markdown(side), bj::to_html(side)}) {
    CHECK(report.find("MB/s") != std::string::npos);
    CHECK(report.find("tems/s |") == std::string::npos);
  }
  CHECK(bj::to_json(side).find("bytes_per_second") != std::string::npos);
}

TEST_CASE("a summary prints on one line") {
  CHECK(printed(bj::summarize(std::vector{1ms, 2ms, 6ms})) ==
        "max 6.000 ms, mean 3.000 ms, median 2.000 ms, 333.3 ops/s (3 samples)");
  CHECK(printed(bj::summary()) == "no samples");
}

TEST_CASE("a name is made of types and parameters") {
  CHECK(bj::name_of("sum") == "sum");
  CHECK(bj::name_of("sum", 1000, "random", std::string("a b")) == "sum/1000/random/a b");
  CHECK(bj::name_of("mix", 0.1, 0.1F, 2.0, 1e-9, -3, true, 'x', order::shuffled) ==
        "mix/0.1/0.1/2/1e-9/-3/true/x/1");
  CHECK(bj::name_of<float, double>("dot", 8U) == "dot<float, double>/8");
#ifdef __GNUC__
  CHECK(bj::name_of<std::vector<std::string>, point>("sort") ==
        "sort<std::vector<std::string>, point>");
#endif
}

TEST_CASE("under run the defaults are short, and what the program assigns wins") {
  fake_clock::reset(1ns, 0ns);
  const auto samples_with = [](const bj::measure_options& options) {
    return bj::measure<fake_clock>([] { fake_clock::advance(5ms); }, options).count;
  };
  CHECK(samples_with({}) == 100);
  const fixtures::scoped_variable length("BENCHJUDGE_MICROSECONDS", "10000");
  bj::measure_options options;
  CHECK(samples_with(options) == 2);
  CHECK(bj::detail::follows_asked_length(options));
  options.budget = 500ms;
  CHECK(samples_with(options) == 100);
  CHECK_FALSE(bj::detail::follows_asked_length(options));
}
