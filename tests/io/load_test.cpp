#include <cstdio>

#include "support.hpp"

TEST_CASE("each file is a process, and the same file twice is one") {
  const temporary_files files;
  const std::string text = contents_of(fixture("google/google.json"));
  const std::string first = files.write("first.json", text);
  const bj::suite loaded =
      bj::load({first, files.write("second.json", replaced(text, "T04:", "T05:")), first,
                files.write("copy.json", "log line\n" + text + text)});
  CHECK(series_of(loaded, "find_mean").runs.size() == 2);
  CHECK(loaded.processes().at(0).id != loaded.processes().at(1).id);
  CHECK(contains(remarks_of(loaded), "copy.json:2: the same results as " + first));
}

TEST_CASE("a directory gives its shards in natural order, and says what it passed over") {
  const temporary_files files;
  files.write("job-10/out.txt", "BenchmarkTen 1 2 ns/op\n");
  files.write("job-2/out.txt", "BenchmarkTwo 1 2 ns/op\n");
  files.write(".cache/out.txt", "BenchmarkHidden 1 2 ns/op\n");
  files.write("job-2/console.log", "Time (mean +- s): 1.0 ms\n");
  files.write("README.md", "Results of 2 jobs\n");
  const bj::suite loaded = bj::load(files.path());
  CHECK(names_of(loaded) == words{"BenchmarkTwo", "BenchmarkTen"});
  CHECK(contains(remarks_of(loaded), "README.md: not read"));
  files.write("job-3/out.json", "");
  CHECK(contains(error_of([&] { bj::load(files.path()); }), "out.json: the file is empty"));
  std::filesystem::create_directory(files.path("none"));
  CHECK(contains(error_of([&] { bj::load(files.path("none")); }), "holds no benchmark results"));
}

TEST_CASE("standard input is named by a dash") {
  REQUIRE(std::freopen(fixture("list.txt").c_str(), "rb", stdin) != nullptr);
  CHECK(only_run(bj::load("-"), "samples").samples.size() == 3);
  CHECK(error_of([] { bj::load("-"); }) == "standard input: the file is empty");
}

TEST_CASE("a large file is read whole, with its line numbers") {
  const temporary_files files;
  const std::string row =
      R"({"name": "a", "real_time": 2, "time_unit": "s"},)" + std::string(999, '\n');
  std::string text = "{\"benchmarks\": [";
  for (int i = 0; i < 2500; ++i) text += row;
  text += R"({"name": "b", "real_time": NaN, "time_unit": "s"}]})";
  const std::string path = files.write("large.json", text);
  const bj::suite loaded = bj::load({path, path});
  CHECK(only_run(loaded, "a").samples == numbers(2500, 2));
  CHECK(contains(only_run(loaded, "b").failure, "large.json:2497501"));
}

TEST_CASE("two commands of one file are its sides, and patterns choose among more") {
  const bj::sides two = bj::load_sides(fixture("hyperfine/hyperfine.json"));
  CHECK(names_of(two.baseline) == words{"sleep 0.01 vs sleep 0.02"});
  CHECK(two.baseline.processes().size() == 3);
  check_samples(two.baseline.benchmarks().at(0).metrics.at(0).runs.at(0), {0.011845207});

  const std::string text =
      "sort/8,1\nsort/64,2\nsort_new/64,3\nsort_new/8,4\nsort_new/9,5\nhash,6\n";
  CHECK(contains(error_of([&] { parsed_sides(text); }), "--sides"));
  bj::load_options options;
  options.baseline = "sort*";
  options.candidate = "sort_new*";
  const bj::sides named = parsed_sides(text, options);
  CHECK(names_of(named.baseline) == words{"sort/8 vs sort_new/8", "sort/64 vs sort_new/64"});
  check_samples(only_run(named.candidate, "sort/8 vs sort_new/8"), {4});
  CHECK(named.candidate.find("sort_new/9") != nullptr);
  options.candidate = "typo";
  CHECK(contains(error_of([&] { parsed_sides(text, options); }), "nothing matches 'typo'"));
}

TEST_CASE("two benchmarks of a suite are sides only when they are named as such") {
  const std::string suite = "BenchmarkParse 1 9 ns/op\nBenchmarkPrint 1 2 ns/op\n";
  CHECK(contains(error_of([&] { parsed_sides(suite); }),
                 "--sides 'BenchmarkParse' 'BenchmarkPrint'"));
  CHECK(contains(error_of([&] { parsed_sides("parse,1\nprint,2\n"); }), "give a second file"));
  bj::load_options options;
  options.baseline = "*Parse";
  options.candidate = "*Print";
  CHECK(names_of(parsed_sides(suite, options).baseline) ==
        words{"BenchmarkParse vs BenchmarkPrint"});
  CHECK(names_of(parsed_sides("new,1\nold,2\n").baseline) == words{"old vs new"});
  CHECK(names_of(parsed_sides("gcc,clang\n1,2\n3,4\n").baseline) == words{"gcc vs clang"});
}

TEST_CASE("a format can be forced") {
  bj::load_options options;
  options.format = "table";
  const std::string like_go = "name\tid\ttime\tnote\nBenchmarkA\t5\t7\tx-y\n";
  CHECK(series_of(parsed(like_go), "BenchmarkA").measured.unit == "x-y");
  CHECK(series_of(parsed(like_go, options), "BenchmarkA").measured.unit == "s");
  options.format = "yaml";
  CHECK(contains(error_of([&] { parsed("1", options); }), "choose from benchjudge, google"));
}

TEST_CASE("input without results is refused with its cause") {
  CHECK(contains(error_of([] { bj::load("no/such.json"); }),
                 "no/such.json: cannot be read: No such"));
  CHECK(refusal_of(" \n") == "in: the file is empty");
  CHECK(contains(refusal_of(R"({"context": {"num_cpus": 2}, "benchmarks": []})"), "no benchmarks"));
  CHECK(contains(refusal_of("goos: linux\n--- SKIP: BenchmarkA\n"), "'BenchmarkA' was skipped"));
  for (const char* text :
       {"Hello there.\n", "{\n\"a\": 1,\n\"b\": 2\n}\nbye\n", "[]", "[[1, 2]]"}) {
    CHECK(contains(refusal_of(text), "no benchmark results were found"));
  }
  CHECK(contains(refusal_of("name,time\na,1 s\na,1 kB\na,2 widgets\na,3 gadgets\n"),
                 "in:5: 'a' has incompatible units"));
}

TEST_CASE("output that is not read is named, with what to do") {
  CHECK(contains(refusal_of("\x1F\x8B\x08"), "gzip -dc"));
  CHECK(contains(refusal_of("test a ... bench:  22 ns/iter (+/- 2)\n"), "libtest"));
  CHECK(contains(refusal_of(R"({"metadata": {"catch2-version": "3.5.0"}})"), "--reporter xml"));
  CHECK(contains(refusal_of(R"({"Title": "", "HostEnvironmentInfo": {}})"), "BenchmarkDotNet"));
  CHECK(contains(refusal_of(R"({"a": {"latency": {"value": 1}}})"), "Bencher"));
  CHECK(contains(refusal_of(R"({"benchmarks": [{"name": "a", "verdict": "added"}]})"), "a report"));
  CHECK(contains(refusal_of("  Time (mean +- s):  1.0 ms\n"), "--export-json"));
}

TEST_CASE("a whole file of another format is never called damaged") {
  const std::string text = GENERATE(
      R"({"results": {"a": [1, 2]}, "version": 2})", R"({"benchmarks": [{"name": "a", "ns": 4}]})",
      R"({"benchmarks": [{"name": "a", "runs": 4}]})",
      R"({"results": [{"name": "a", "times": 3}]})", R"({"commit_hash": "a", "results": {}})",
      R"([{"name": "a", "value": {"mean": 1}}])", "<results><bench name=\"a\">1</bench></results>",
      "a:\n  - 1, 2\n  - \"3, 4\nb: x\n");
  const std::string refusal = refusal_of(text);
  INFO(text << " gave " << refusal);
  CHECK((!refusal.empty() && !contains(refusal, "malformed") && !contains(refusal, "cut short")));
}

#ifndef _WIN32  // This needs links.
TEST_CASE("a link to a directory is followed, once") {
  const temporary_files files;
  files.write("shard/out.txt", "BenchmarkFar 1 2 ns/op\n");
  files.write("side/out.txt", "BenchmarkNear 1 2 ns/op\n");
  for (const auto& [link, target] :
       {std::pair("side/more", "../shard"), std::pair("side/loop", "."),
        std::pair("side/lost.json", "../none")}) {
    std::filesystem::create_symlink(target, files.path(link));
  }
  const bj::suite loaded = bj::load(files.path("side"));
  CHECK(names_of(loaded) == words{"BenchmarkFar", "BenchmarkNear"});
  CHECK(remarks_of(loaded) ==
        files.path("side/lost.json") + ": not read: the link leads nowhere\n");
}
#endif

TEST_CASE("running out of memory names the file") {
  CHECK(error_of([] { bj::detail::within_memory("big.json", [] { throw std::bad_alloc(); }); }) ==
        "big.json: there is not enough memory for this file");
}

TEST_CASE("input past the limits is refused") {
  CHECK(refusal_of(std::string(1000000, '[')) == "in:1: the JSON is nested over 100 deep");
  std::string sections = "<Catch>";
  for (int i = 0; i < 200; ++i) sections += "<Section>";
  CHECK(contains(refusal_of(sections), "nested over 100 deep"));
  CHECK(contains(refusal_of("Benchmark" + std::string(9000, 'A') + " 1 2 ns/op\n"),
                 "bytes in a name"));
  const std::string long_name(9000, 'A');
  for (const auto& [name, part] :
       {std::pair("nanobench/nanobench.md", "fnv"), std::pair("nanobench/nanobench.csv", "fnv"),
        std::pair("nvbench.json", "copy"), std::pair("catch2/catch2_console.txt", "throws")}) {
    CHECK(contains(refusal_of(replaced(contents_of(fixture(name)), part, long_name)),
                   "bytes in a name"));
  }
  const temporary_files files;
  const std::string sparse = files.write("sparse", "");
  std::filesystem::resize_file(sparse, std::uintmax_t{4} << 30U);
  CHECK(contains(error_of([&] { bj::load(sparse); }), "larger than the limit of 1 GiB"));
  std::filesystem::resize_file(sparse, 1000);
  CHECK(contains(error_of([&] { bj::load(sparse); }), "not text"));
}
