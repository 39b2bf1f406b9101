#include "support.hpp"

// Expected numbers are those that stand in the fixtures.
namespace {

std::string google_file(const std::string& rows) { return "{\"benchmarks\": [\n" + rows + "]}"; }

/// A row from before version 1.5, which has no run_type.
std::string old_row(const std::string& name, const std::string& time,
                    const std::string& more = {}) {
  return R"({"name": ")" + name + R"(", "iterations": 7, "real_time": )" + time +
         R"(, "cpu_time": 1, "time_unit": "s")" + more + "}";
}

}  // namespace

TEST_CASE("Google Benchmark's three reporters give the same benchmarks") {
  const std::string name = GENERATE("google/google.json", "google/google.csv", "google/google.txt");
  const bj::suite loaded = bj::load(fixture(name));
  CHECK(names_of(loaded) ==
        words{"sum/64/repeats:3", "sum/4096/repeats:3", "find_mean", "broken<int, \"a\">"});
  CHECK(loaded.processes().size() == 1);
  CHECK_FALSE(loaded.processes().front().optimized);
  CHECK(only_run(loaded, "sum/64/repeats:3", "cpu_time").samples.size() == 3);
  check_samples(only_run(loaded, "sum/64/repeats:3", "cache hits"), {7, 7, 7});
  CHECK(only_run(loaded, "sum/64/repeats:3", "bytes_per_second").samples.at(0) ==
        Approx(name == "google/google.csv" ? 1.51895e10 : 14.2865 * 0x1p30).epsilon(1e-5));
  CHECK(
      contains(only_run(loaded, "broken<int, \"a\">").failure, "no input (" + fixture(name) + ":"));
}

TEST_CASE("Google Benchmark's times are read in each row's unit") {
  check_samples(only_run(bj::load(fixture("google/google.json")), "sum/64/repeats:3"),
                {16.782599845579146e-9, 16.607384206145266e-9, 16.711035120023801e-9});
  check_samples(only_run(bj::load(fixture("google/google.csv")), "find_mean"), {0.000315967e-6});
  const bj::suite console = bj::load(fixture("google/google.txt"));
  check_samples(only_run(console, "sum/4096/repeats:3"), {1278e-9, 1252e-9, 1236e-9});
  CHECK(contains(remarks_of(console), "'find_mean' was rounded to zero"));
}

TEST_CASE("Google Benchmark's iterations are kept on request, one for each sample") {
  const temporary_files files;
  const std::string path = files.write(
      "in", google_file(old_row("a", "1") + "," + old_row("a", "-1") + "," + old_row("a", "2")));
  CHECK(only_run(bj::load(path), "a").calls.empty());
  bj::load_options options;
  options.keep_calls = true;
  CHECK(only_run(bj::load(path, options), "a").calls == numbers{7, 7});
  CHECK(only_run(bj::load(path, options), "a", "cpu_time").calls == numbers{7, 7, 7});
}

TEST_CASE("aggregates stand in when there are no repetitions") {
  const bj::suite loaded = bj::load(fixture("google/google_aggregates.txt"));
  CHECK(names_of(loaded) == words{"sum/64/repeats:3"});
  const bj::reported_summary given = only_run(loaded, "sum/64/repeats:3").reported;
  CHECK(given.count == 3U);
  CHECK(numbers{*given.mean, *given.median, *given.deviation} ==
        numbers{16.9 / 1e9, 17 / 1e9, 0.119 / 1e9});
  CHECK(only_run(loaded, "sum/64/repeats:3", "cache hits").reported.mean == 7.0);

  const auto aggregate = [](const std::string& kind, const std::string& time, const char* unit) {
    return old_row("a_" + kind, time,
                   R"(, "run_name": "a", "run_type": "aggregate", "aggregate_name": ")" + kind +
                       R"(", "aggregate_unit": ")" + unit + "\"");
  };
  const bj::run typed = only_run(parsed(google_file(aggregate("mean", "2", "time") + "," +
                                                    aggregate("cv", "0.1", "percentage") + "," +
                                                    aggregate("max", "5", "time"))),
                                 "a");
  CHECK((typed.reported.mean == 2.0 && typed.reported.max == 5.0 && typed.reported.count == 7U));
}

TEST_CASE("in old files only the rows beside it make a name an aggregate") {
  const bj::suite loaded = parsed(
      google_file(old_row("a", "1") + "," + old_row("a", "3") + "," + old_row("a_mean", "2") + "," +
                  old_row("a_stddev", "1.4") + "," + old_row("b", "4") + "," +
                  old_row("b_max", "5") + "," + old_row("c_mean", "6")));
  CHECK(names_of(loaded) == words{"a", "b", "b_max", "c_mean"});
  check_samples(only_run(loaded, "a"), {1, 3});
}

TEST_CASE("two registrations of one name stay distinct") {
  const bj::suite loaded = parsed(google_file(old_row("a", "1", R"(, "family_index": 0)") + "," +
                                              old_row("a", "9", R"(, "family_index": 1)")));
  CHECK(names_of(loaded) == words{"a", "a #2"});
  check_samples(only_run(loaded, "a #2"), {9});
}

TEST_CASE("a bad value fails only what it measures, and a skip is no failure") {
  const bj::suite loaded = parsed(google_file(
      old_row("counter", "1", R"(, "ratio": NaN, "real_time": 50, "time": 3, "label": "NaN")") +
      ",\n" + old_row("negative", "-1") + ",\n" + old_row("endless", "Infinity") + ",\n" +
      old_row("skip", "0", R"(, "skipped": true, "skip_message": "no GPU")")));
  CHECK(names_of(loaded) == words{"counter", "negative", "endless"});
  check_samples(only_run(loaded, "counter"), {1});
  check_samples(only_run(loaded, "counter", "counter:time"), {3});
  CHECK(only_run(loaded, "counter", "ratio").failure == "ratio is not a finite number (in:2)");
  CHECK(only_run(loaded, "negative").failure == "time is negative (in:3)");
  CHECK(only_run(loaded, "endless").failure == "time is not a finite number (in:4)");
  CHECK(remarks_of(loaded) == "in:5: 'skip' was skipped: 'no GPU'\n");
}

TEST_CASE("Google Benchmark's CSV may pass through a spreadsheet with decimal commas") {
  const bj::suite loaded = parsed(
      "Name;Iterations;Real_time;Cpu_time;Time_unit;error_occurred;error_message\n"
      "a;10;1,5;1,25;ms;;\nb;;;;;false;not today\n");
  CHECK(names_of(loaded) == words{"a"});
  check_samples(only_run(loaded, "a"), {0.0015});
}

TEST_CASE("an old console's unnamed rates are binary, and a header may start a process") {
  const std::string once =
      "Benchmark      Time     CPU Iterations\n"
      "copy big     36 ns   36 ns   191   2.5MB/s   3k items/s 17\n";
  const bj::suite loaded = parsed(once + once);
  CHECK(loaded.processes().size() == 2);
  check_samples(series_of(loaded, "copy big", "bytes_per_second").runs.at(1), {2.5 * 0x1p20});
  check_samples(series_of(loaded, "copy big", "items_per_second").runs.at(1), {3072});
  CHECK(contains(refusal_of(once + "next     36 ns   3"), "in:3: expected a name, two times"));
}

TEST_CASE("Google Benchmark's reporters say the same of the machine") {
  const bj::process console = bj::load(fixture("google/google.txt")).processes().at(0);
  const bj::process json = bj::load(fixture("google/google.json")).processes().at(0);
  CHECK(contains(console.context.at("caches"), "L2 Unified 1024 KiB, L3 Unified 32768 KiB"));
  for (const char* fact : {"caches", "cores", "executable", "harness_build"}) {
    CHECK(console.context.at(fact) == json.context.at(fact));
  }
}

TEST_CASE("a dry run is no measurement, and a locale's marks in JSON are named") {
  const std::string rows = "\"benchmarks\": [" + old_row("a", "1") + "]}";
  CHECK(contains(refusal_of(R"({"context": {"dry_run": "true"}, )" + rows), "a dry run"));
  const std::string console = "Run on (2 X 1 MHz CPU s)\ndry_run: true\na   9 ns   9 ns   1\n";
  check_samples(only_run(parsed(console + "Run on (2 X 1 MHz CPU s)\na   2 ns   2 ns   50\n"), "a"),
                {2e-9});
  for (const char* time : {"1,048,576", "4,5e+01", "1.048.576"}) {
    CHECK(contains(refusal_of(google_file(old_row("a", time))),
                   "in:2: a number has thousands marks"));
  }
}
