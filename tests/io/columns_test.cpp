#include "support.hpp"

TEST_CASE("a rate is known under any usual title, in a table or above a list") {
  const auto [title, scale] = GENERATE(table<std::string, double>({{"ops per second", 1},
                                                                   {"req_s", 1},
                                                                   {"Throughput", 1},
                                                                   {"GFLOPS", 1e9},
                                                                   {"opsPerSec", 1},
                                                                   {"Requests/sec", 1},
                                                                   {"tokens_per_s", 1},
                                                                   {"MB_s", 1e6},
                                                                   {"bandwidth (GiB/s)", 0x1p30},
                                                                   {"QPS", 1},
                                                                   {"kops", 1e3},
                                                                   {"per_second", 1},
                                                                   {"Mbps", 1e6},
                                                                   {"read throughput", 1},
                                                                   {"items per ms", 1e3},
                                                                   {"ops_per_sec_total", 1}}));
  INFO(title);
  for (const bj::suite& loaded :
       {parsed("name," + title + "\nsamples,2\n"), parsed(title + "\n2\n")}) {
    CHECK(series_of(loaded, "samples").measured.better == bj::direction::higher_is_better);
    check_samples(only_run(loaded, "samples"), {2 * scale});
  }
}

TEST_CASE("a time is known by its unit or its words, and a neutral title is assumed to be one") {
  const auto [title, scale] =
      GENERATE(table<std::string, double>({{"ns_per_op", 1e-9},
                                           {"ms per frame", 1e-3},
                                           {"request_ms", 1e-3},
                                           {"process_s", 1},
                                           {"timeMs", 1e-3},
                                           {"time\xEF\xBC\x88ms\xEF\xBC\x89", 1e-3},
                                           {"Time (min)", 60},
                                           {"ns/byte", 1e-9},
                                           {"time in us", 1e-6},
                                           {"parse time", 1},
                                           {"value", 1},
                                           {"p99", 1}}));
  INFO(title);
  const bj::suite loaded = parsed("name," + title + "\na,2\n");
  CHECK(series_of(loaded, "a").measured.name == "time");
  check_samples(only_run(loaded, "a"), {2 * scale});
  CHECK(contains(remarks_of(loaded), "assumption") == (scale == 1 && title != "process_s"));
}

TEST_CASE("a title that the manual does not list is never taken for a time") {
  const std::string title = GENERATE("goodput", "speed", "val", "current");
  CHECK(contains(refusal_of("name," + title + "\na,2.5\n"), "nothing says what"));
}

TEST_CASE("a column that says nothing is refused by name, until a flag settles it") {
  const std::string title = GENERATE("score", "widgets", "widgets_s", "speedup", "error rate");
  const std::string text = "name," + title + "\na,2.5\n";
  CHECK(contains(refusal_of(text), "in:1: nothing says what '" + title + "' measures"));
  bj::load_options options;
  options.better = bj::direction::higher_is_better;
  CHECK(series_of(parsed(text, options), "a").measured.better == options.better);
  options = {};
  options.unit = "ms";
  check_samples(only_run(parsed(text, options), "a"), {0.0025});
  CHECK(contains(refusal_of("score\n1\n2\n"), "nothing says what 'score' measures"));
}

TEST_CASE("a sweep's parameters are part of the names, and never samples") {
  const std::string sweep =
      "N,threads,cpu_ms,gpu_ms,speedup\n256,4,10.0,1.0,10.0\n512,4,40.0,4.0,10.0\n";
  CHECK(names_of(parsed(sweep)) == words{"cpu/N=256/threads=4", "gpu/N=256/threads=4",
                                         "cpu/N=512/threads=4", "gpu/N=512/threads=4"});
  bj::load_options options;
  options.columns = {"gpu_ms"};
  check_samples(only_run(parsed(sweep, options), "samples/N=512/threads=4"), {0.004});
  options.columns = {"gpu_us"};
  CHECK(contains(error_of([&] { parsed(sweep, options); }), "among 'N', 'threads', 'cpu_ms'"));
  for (const std::string title : {"bytes", "density", "n"}) {
    CHECK(names_of(parsed("name," + title + ",mean_ms\na,1,5\na,2,6\n")) ==
          words{"a/" + title + "=1", "a/" + title + "=2"});
  }
  CHECK(names_of(parsed("name,load,total_ms\na,0.5,5\na,0.9,6\n")) ==
        words{"a/load=0.5", "a/load=0.9"});
  for (const char* open : {"width,cost\n1,2.5\n2,4.5\n", "width,cost\n1,20\n2,19\n4,40\n"}) {
    CHECK(
        contains(refusal_of(open), "any of 'width', 'cost' could be a measurement or a parameter"));
  }
  CHECK(contains(refusal_of("name,1,2,4\na,8.5,4.5,2.5\n"), "nothing says what '1', '2', '4'"));
}

TEST_CASE("of a time and a rate the first is judged, with a note, unless it is a setting") {
  const auto [titles, first, metric] = GENERATE(
      table<std::string, std::string, std::string>({{"throughput,latency_ms", "900", "throughput"},
                                                    {"time_ms,gflops", "2", "time"},
                                                    {"duration_s,rps", "10", "throughput"},
                                                    {"duration_s,rps", "9.5", "time"},
                                                    {"ops,time_s", "1000", "time"}}));
  INFO(titles);
  const bj::suite loaded = parsed("name," + titles + "\na," + first + ",2.5\n");
  CHECK(series_of(loaded, "a").measured.name == metric);
  CHECK(contains(remarks_of(loaded), "is judged: choose another with --column"));
}

TEST_CASE("a counter for each byte is no size, and a status of numbers keeps rows apart") {
  CHECK(series_of(parsed("name,cycles/byte\na,1.5\n"), "a").measured.name == "cycles");
  CHECK(names_of(parsed("name,status,time\na,200,1\na,404,2\n")) ==
        words{"a/status=200", "a/status=404"});
}

TEST_CASE("a sweep's names outlast a data frame and a column of remarks") {
  CHECK(names_of(parsed("size,time,Remarks\n256.0,1.5,checked\n")) == words{"samples/size=256"});
}

TEST_CASE("Markdown tables that are pooled say so") {
  const std::string table = "| name | time |\n|-|-|\n| a | 1 ms |\n";
  CHECK(
      contains(remarks_of(parsed(table + "\n## Run 2\n" + table)), "taken for runs of one suite"));
}

TEST_CASE("a cell with a deviation is a summary, and the rounds beside it its count") {
  const std::string cell =
      GENERATE("100+-2", "100.0 \xC2\xB1 2.0", "0.1 s +/- 2 ms", "100 (\xC2\xB1 2%)");
  INFO(cell);
  const bj::reported_summary given =
      only_run(parsed("kernel;size;rounds;total_ms\nblur;512;5;" + cell + "\n"), "blur/size=512")
          .reported;
  CHECK((given.mean == 0.1 && given.count == 5U));
  CHECK(given.deviation.value() == Approx(0.002));
}

TEST_CASE("titles may stand behind a hash, but a comment is no header") {
  for (const char* text : {"# name, evals, median_ms\na, 11, 2\n", "#name,median_ms\na,2\n",
                           "# by a script\n# name  median_ms\na  2\n"}) {
    CHECK(only_run(parsed(text), "a").reported.median == 0.002);
  }
  CHECK(names_of(parsed("# size,time_ms\n256,1.5\n512,2.5\n")) ==
        words{"samples/size=256", "samples/size=512"});
  CHECK(series_of(parsed("# name,time\na,1\n# name,time\na,2\n"), "a").runs.size() == 2);
  CHECK(names_of(parsed("# by hand, in May\na,1\n")) == words{"a"});
}

TEST_CASE("a separator inside cells, and titles like a console's, do not mislead") {
  CHECK(only_run(parsed("name,median,outliers,ops\nt[1],1e-06,5;268,348942.7\n"), "t[1]")
            .reported.median == 1e-6);
  CHECK(names_of(parsed("\"a;1;b\",2\n\"c;2;d\",3\n")) == words{"a;1;b", "c;2;d"});
  CHECK(only_run(parsed("benchmark name,samples,iterations,mean_ns\na,100,10,4.5\n"), "a")
            .reported.mean == 4.5e-9);
}

TEST_CASE("a count's mark is one for thousands") {
  for (const char* text :
       {"name;count;mean_ms\na;2.000;1.234,5\n", "name,count,mean_ms\na,\"2,000\",1234.5\n",
        "name,count,mean_ms\na,2000.0,1234.5\n"}) {
    const bj::reported_summary given = only_run(parsed(text), "a").reported;
    CHECK((given.count == 2000U && given.mean == 1.2345));
  }
}

TEST_CASE("a bot's table of two rates holds both sides, and its change is neither") {
  const bj::sides both = parsed_sides(
      "### Results\n\n| Benchmark | PR ops | main ops | Change |\n| --- | ---: | ---: | ---: |\n"
      "| `push` | 40.25 | 400.10 | -89.94% |\n\nSome words\n| `pop` | 1,812.00 | 810.00 | "
      "**+124%** |\n");
  CHECK(series_of(both.baseline, "push").measured.better == bj::direction::higher_is_better);
  check_samples(only_run(both.baseline, "push"), {400.1});
  check_samples(only_run(both.candidate, "pop"), {1812});
}

TEST_CASE("a number's last digit is its resolution") {
  CHECK(only_run(parsed("name,time_ms\na,1.50\na,2\n"), "a").resolution == Approx(1e-5));
  CHECK(only_run(parsed("1,5e-3 s\n2,5e-3 s\n"), "samples").resolution == Approx(1e-4));
  CHECK(only_run(parsed("BenchmarkA 1 25 ns/op\n"), "BenchmarkA").resolution == Approx(1e-9));
  CHECK(only_run(bj::load(fixture("google/google.txt")), "sum/64/repeats:3").resolution ==
        Approx(1e-10));
}
