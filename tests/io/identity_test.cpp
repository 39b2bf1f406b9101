// Which rows are one benchmark, and which numbers are times.
#include <benchjudge/compare/compare.hpp>

#include "support.hpp"

namespace {

std::string nanobench_table(const words& times, const std::string& unit = "op") {
  std::string text =
      "| ns/" + unit + " | " + unit + "/s | err% | total | benchmark\n|--:|--:|--:|--:|:--\n";
  for (const std::string& each : times) text += "| " + each + " | 1.00 | 0.3% | 0.01 | `blend`\n";
  return text;
}

std::string google_console(const std::string& program, const words& names) {
  std::string text = "Running " + program + "\nRun on (4 X 3000 MHz CPU s)\n" +
                     "Benchmark      Time        CPU   Iterations\n";
  for (const std::string& each : names) text += each + "     100 ns     100 ns       7000\n";
  return text;
}

std::string markdown_table(const std::string& unit, const std::string& value) {
  return "| Name | Time [" + unit + "] |\n|:--|--:|\n| pack | " + value + " |\n\n";
}

}  // namespace

TEST_CASE("a name that nanobench repeats is another benchmark, unless a new process shows") {
  const words two{"blend", "blend #2"};
  CHECK(names_of(parsed(nanobench_table({"62", "619"}))) == two);
  CHECK(names_of(parsed("## 64\n" + nanobench_table({"62"}) + "## 256\n" +
                        nanobench_table({"619"}))) == two);
  CHECK(series_of(parsed(nanobench_table({"62"}) + nanobench_table({"63"})), "blend").runs.size() ==
        2);
}

TEST_CASE("nanobench's table of complexities is passed over") {
  CHECK(
      names_of(parsed(nanobench_table({"62"}) + "\n| coefficient | err% | complexity\n|--:|--:|--\n"
                                                "| 6.1e-10 | 0.2% | O(n)\n")) == words{"blend"});
}

TEST_CASE("times for different units of work are not compared") {
  const bj::comparison result =
      bj::compare(parsed(nanobench_table({"12.5"}, "elem")), parsed(nanobench_table({"125000"})));
  CHECK_FALSE(result.rows.at(0).change);
  CHECK(result.rows.at(0).notes.at(0).subject == "elem");
  CHECK_FALSE(result.gate_passed);
}

TEST_CASE("two programs' benchmarks of one name stay apart, and one program's are runs") {
  CHECK(names_of(parsed(google_console("./plain", {"dot"}) + google_console("./sse", {"dot"}))) ==
        words{"plain:dot", "sse:dot"});
  CHECK(
      series_of(parsed(google_console("a/sse", {"dot"}) + google_console("b/sse", {"dot"})), "dot")
          .runs.size() == 2);
  const auto catch2 = [](const std::string& program) {
    return "<Catch name=\"" + program +
           "\"><TestCase name=\"t\"><BenchmarkResults name=\"b\">"
           "<mean value=\"5\"/></BenchmarkResults></TestCase></Catch>\n";
  };
  CHECK(names_of(parsed(catch2("one") + catch2("two"))) == words{"one:t/b", "two:t/b"});
}

TEST_CASE("rows of Google Benchmark's console are repetitions only if their mean follows") {
  CHECK(names_of(parsed(google_console("./a", {"dot", "dot"}))) == words{"dot", "dot #2"});
  CHECK(names_of(parsed(google_console("./a", {"dot", "dot", "dot_mean", "dot_median"}))) ==
        words{"dot"});
}

TEST_CASE("each table of a file has its own header, and its heading says whose rows it holds") {
  const bj::suite sizes =
      parsed("### small\n" + markdown_table("ms", "61.5") + "### large\n" +
             markdown_table("s", "1.18") + "### small\n" + markdown_table("ms", "62"));
  CHECK(names_of(sizes) == words{"pack", "pack #2"});
  CHECK(series_of(sizes, "pack").runs.size() == 2);
  check_samples(only_run(sizes, "pack #2"), {1.18});
  CHECK(names_of(parsed("# n = 1\nname,ms\na,1\n# n = 2\nname,ms\na,2\n")) == words{"a", "a #2"});
  CHECK(names_of(parsed("## Run 1\n" + markdown_table("ms", "1") + "## Run 2\n" +
                        markdown_table("ms", "2"))) == words{"pack"});
}

TEST_CASE("no number is taken for seconds while the text beside it says otherwise") {
  for (const char* text :
       {"Queue:\n119900 ops/ms\n354 ns RTT\n", "parse 1200 cycles\nprint 900 cycles\n",
        "Measured in ops/ms on my laptop\nname,value\nqueue,119900\n",
        "119900\n120100\nboth are ops/ms\n"}) {
    INFO(text);
    CHECK(contains(refusal_of(text), "--unit"));
  }
  CHECK(contains(refusal_of("name,iterations,total_ns\na,70,875000\n"), "sum of its iterations"));
  CHECK(contains(
      refusal_of("group,function,sample_measured_value,unit,iteration_count\nh,,8750,ns,70\n"),
      "criterion"));
}

TEST_CASE("a lone number above a table is not its only sample") {
  CHECK(names_of(parsed("8\nname,time_ms\na,1\n")) == words{"a"});
}

TEST_CASE("a file is read from a directory as it is when named, unless it is no result") {
  const temporary_files files;
  files.write("run.md", markdown_table("ms", "20"));
  files.write("run.results", "name,ms\nopen,5\n");
  files.write("plot.py", "x,y\n1,2,3\n");
  const bj::suite loaded = bj::load(files.path());
  CHECK(names_of(loaded) == words{"pack", "open"});
  CHECK(contains(remarks_of(loaded), "plot.py: not read"));
}

TEST_CASE("a Catch2 test that failed as expected fails no benchmark") {
  std::string text = contents_of(fixture("catch2/catch2_console.txt"));
  text = text.substr(0, text.find("test cases:")) +
         "test cases: 4 | 2 passed | 2 failed as expected\n";
  CHECK(only_run(parsed(text), "wrong answer/large").failure.empty());
}

TEST_CASE("a Go program's own lines between a name and its result change nothing") {
  const std::string own = GENERATE("100 items are ready\n", "start\nsize: 1\n", "start\nready ");
  const bj::suite loaded = parsed("BenchmarkA-4 \t" + own + "   100\t 5 ns/op\nBenchmarkA-4 \t" +
                                  replaced(own, "1", "2") + "   100\t 6 ns/op\nPASS\n");
  CHECK(names_of(loaded) == words{"BenchmarkA"});
  check_samples(only_run(loaded, "BenchmarkA"), {5e-9, 6e-9});
}
