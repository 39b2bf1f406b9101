#include <benchjudge/compare/compare.hpp>

#include "support.hpp"

namespace {

bj::suite action_history(const std::string& tool, const std::vector<std::string>& benches) {
  std::string list;
  for (const std::string& each : benches) list += (list.empty() ? "{" : ", {") + each + "}";
  return parsed(R"({"entries": {"suite": [{"tool": ")" + tool + R"(", "benches": [)" + list +
                "]}]}}");
}

std::string action_bench(const std::string& name, int value) {
  return R"("name": ")" + name + R"(", "unit": "s", "value": )" + std::to_string(value);
}

}  // namespace

TEST_CASE("in a data.js, Google Benchmark's statistics and complexities are no benchmarks") {
  const bj::suite loaded = action_history(
      "googlecpp", {action_bench("f", 1), action_bench("f", 3), action_bench("f_mean", 2),
                    action_bench("f_stddev", 1), action_bench("f_cv", 1), R"("name": "f_BigO")",
                    action_bench("g_mean", 5), action_bench("g_median", 4),
                    action_bench("g_stddev", 1), action_bench("find_mean", 7)});
  CHECK(names_of(loaded) == words{"f", "g", "find_mean"});
  check_samples(only_run(loaded, "f"), {1, 3});
  const bj::reported_summary given = only_run(loaded, "g").reported;
  CHECK((given.mean == 5.0 && given.median == 4.0 && given.deviation == 1.0));
}

TEST_CASE("in a data.js, Go's benchmarks get the names and metrics that its own output gives") {
  const auto row = [](const std::string& name, const std::string& unit, int value) {
    return R"("name": ")" + name + R"(", "unit": ")" + unit + R"(", "value": )" +
           std::to_string(value);
  };
  const bj::suite loaded = action_history(
      "go",
      {row("BenchmarkA (m/a)", "ns/op\\t 3 allocs/op", 2),
       row("BenchmarkA (m/a) - ns/op", "ns/op", 2),
       row("BenchmarkA (m/a) - allocs/op", "allocs/op", 3), row("BenchmarkB (m/a)", "ns/op", 4),
       row("BenchmarkB (m/b)", "ns/op", 5), row("BenchmarkB (m/b)", "ns/op", 6)});
  CHECK(names_of(loaded) == words{"BenchmarkA", "m/a.BenchmarkB", "m/b.BenchmarkB"});
  check_samples(only_run(loaded, "BenchmarkA"), {2e-9});
  check_samples(only_run(loaded, "BenchmarkA", "allocations"), {3});
  check_samples(only_run(loaded, "m/b.BenchmarkB"), {5e-9, 6e-9});
}

TEST_CASE("a data.js is ordered by when its commits were made, and then by when their jobs ended") {
  const auto entry = [](const std::string& id, char day, char date) {
    return R"({"commit": {"id": ")" + id + R"(", "timestamp": "2026-01-0)" + day +
           R"(T00:00:00Z"}, "date": )" + date + R"(, "benches": [{)" + action_bench("f", 1) + "}]}";
  };
  const bj::suite loaded = parsed(R"({"entries": {"suite": [)" + entry("c", '2', '5') + "," +
                                  entry("b", '2', '1') + "," + entry("a", '1', '9') + "]}}");
  std::string order;
  for (const bj::process& each : loaded.processes()) order += each.label;
  CHECK(order == "abc");
}

TEST_CASE("in a data.js, JMH's benchmarks get the names that its own files give") {
  const std::string bench =
      action_bench(R"(demo.Text.split ( {\"size\":\"8\",\"kind\":\"ascii\"} ))", 1);
  CHECK(names_of(action_history("jmh", {bench + R"(, "extra": "forks: 1\nthreads: 2")"})).at(0) ==
        names_of(bj::load(fixture("jmh.json"))).at(0));
}

TEST_CASE("a data.js's short Catch2 names match where they are clear, and no match is noted") {
  const bj::suite own = parsed("name,time_s\nsort/small,1\nsort/large,2\nhash/large,3\n");
  const bj::suite short_names =
      action_history("catch2", {action_bench("small", 1), action_bench("large", 2)});
  const bj::comparison result = bj::compare(short_names, own);
  CHECK(result.rows.at(0).baseline.has_value());
  CHECK(result.rows.at(1).verdict == bj::verdict::added);
  const auto notes_with = [&](const bj::suite& history) {
    return bj::compare(own, own, {}, history).notes;
  };
  const auto unused = bj::note_code::unused_history;
  CHECK_FALSE(bj::detail::has_note(notes_with(short_names), unused));
  CHECK(bj::detail::has_note(notes_with(action_history("catch2", {action_bench("elsewhere", 1)})),
                             unused));
}
