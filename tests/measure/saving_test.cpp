#include <benchjudge/collect.hpp>
#include <benchjudge/io/load.hpp>

#ifndef _WIN32
#include <sys/wait.h>
#include <unistd.h>
#endif

#include <chrono>
#include <cstdio>
#include <fstream>
#include <sstream>

#include "../support/catch.hpp"
#include "fixtures.hpp"

namespace bj = benchjudge;
using namespace std::chrono_literals;

namespace {

std::vector<bj::run> runs_in(const std::string& path, const char* name) {
  const bj::suite loaded = bj::load(path);
  REQUIRE(loaded.find(name) != nullptr);
  return loaded.find(name)->metrics.at(0).runs;
}

}  // namespace

TEST_CASE("appends from one process are one run, with each sample once") {
  const fixtures::scratch_directory directory;
  const std::string path = directory.file("runs.json");
  bj::recorder recorder;
  recorder.record("parse", 1s);
  recorder.append_to(path);
  recorder.append_to(path);
  recorder.record("parse", 2s);
  recorder.append_to(path);
  bj::recorder second;
  second.record("parse", 3s);
  second.record("print", 4s);
  second.append_to(path);
  REQUIRE(runs_in(path, "parse").size() == 1);
  CHECK(runs_in(path, "parse")[0].samples == std::vector<double>{1, 2, 3});
  CHECK(runs_in(path, "print").size() == 1);
  CHECK(bj::load(path).processes().at(0).time > 1.7e9);  // Seconds since 1970, from 2023 on.

  recorder.append_to(directory.file("copy.json"));
  CHECK(runs_in(directory.file("copy.json"), "parse").at(0).samples.size() == 2);
  CHECK(contains(error_of([&] { recorder.attach_output("parse", 1); }), "before"));
}

TEST_CASE("save_to replaces the file, and a failed write loses nothing") {
  const fixtures::scratch_directory directory;
  const std::string path = directory.file("later/runs.json");
  bj::recorder recorder;
  recorder.record("parse", 1s);
  CHECK(contains(error_of([&] { recorder.append_to(path); }), path));
  std::filesystem::create_directory(directory.file("later"));
  recorder.append_to(path);
  CHECK(runs_in(path, "parse").at(0).samples.size() == 1);
  bj::recorder other;
  other.record("print", 1s);
  other.save_to(path);
  CHECK(bj::load(path).find("parse") == nullptr);
}

TEST_CASE("the environment picks one benchmark and the file to save it in") {
  const fixtures::scratch_directory directory;
  const fixtures::scoped_variable filter("BENCHJUDGE_FILTER", "sort/1.5");
  const fixtures::scoped_variable output("BENCHJUDGE_OUTPUT", directory.file("asked.json"));
  bj::recorder recorder;
  CHECK(recorder.wants("sort/1.5"));
  CHECK_FALSE(recorder.wants("sort/1.50"));
  int calls = 0;
  recorder.measure("skipped", [&] { ++calls; });
  CHECK(calls == 0);
  recorder.record("sort/1.5", 1s);
  recorder.record("never asked", 1s);
  recorder.append_to(directory.file("own.json"));
  CHECK_FALSE(std::filesystem::exists(directory.file("own.json")));
  CHECK(bj::load(directory.file("asked.json")).benchmarks().size() == 1);
}

#ifndef _WIN32  // These fork.

namespace {

template <class Action>
pid_t start_child(Action action) {
  static_cast<void>(std::fflush(nullptr));
  const pid_t child = fork();
  if (child == 0) _exit(error_of(action) == "no error" ? 0 : 1);
  return child;
}

bool succeeds(pid_t child) {
  int status = 1;
  return waitpid(child, &status, 0) == child && status == 0;
}

}  // namespace

TEST_CASE("processes that append at once each add one run") {
  const fixtures::scratch_directory directory;
  const std::string path = directory.file("runs.json");
  bj::recorder recorder;
  recorder.record("parse", 1ms);
  recorder.append_to(path);
  std::vector<pid_t> children(6);
  for (pid_t& child : children) {
    child = start_child([&] {
      bj::recorder own;
      own.record("parse", 1ms);
      own.append_to(path);
    });
  }
  for (const pid_t child : children) CHECK(succeeds(child));
  CHECK(runs_in(path, "parse").size() == 7);
}

TEST_CASE("listing prints each name once, and neither measures nor saves") {
  const fixtures::scratch_directory directory;
  const fixtures::scoped_variable listing("BENCHJUDGE_LIST", "1");
  CHECK(succeeds(start_child([&] {
    if (std::freopen(directory.file("listed.txt").c_str(), "w", stdout) == nullptr) _exit(1);
    for (int i = 0; i < 2; ++i) {
      bj::recorder recorder;
      if (recorder.wants("a b")) _exit(1);
      recorder.measure("measured", [] { _exit(1); });
      recorder.time("timed").stop();
      recorder.append_to(directory.file("runs.json"));
      recorder.save_to(directory.file("runs.json"));
    }
  })));
  std::ostringstream printed;
  printed << std::ifstream(directory.file("listed.txt")).rdbuf();
  CHECK(printed.str() ==
        "\nbenchjudge-benchmark: a b\n\nbenchjudge-benchmark: measured\n\nbenchjudge-benchmark: "
        "timed\n");
  CHECK_FALSE(std::filesystem::exists(directory.file("runs.json")));
  CHECK(contains(error_of([] { static_cast<void>(bj::recorder().wants("a\nb")); }), "line break"));
}

TEST_CASE("run gets each sample once, however the program keeps its recorders") {
  const fixtures::scratch_directory directory;
  const std::string path = directory.file("asked.json");
  const fixtures::scoped_variable filter("BENCHJUDGE_FILTER", "parse");
  const fixtures::scoped_variable output("BENCHJUDGE_OUTPUT", path);
  const fixtures::scoped_variable length("BENCHJUDGE_MICROSECONDS", "10000");
  const auto recorded = [](const char* name, int samples) {
    bj::recorder recorder;
    for (int i = 0; i < samples; ++i) recorder.record(name, std::chrono::seconds(1));
    return recorder;
  };
  const auto samples_after = [&](const auto& program) {
    std::filesystem::remove(path);
    REQUIRE(succeeds(start_child(program)));
    const auto runs = runs_in(path, "parse");
    REQUIRE(runs.size() == 1);
    return runs[0].samples.size();
  };
  CHECK(samples_after([&] { recorded("parse", 3); }) == 3);
  CHECK(samples_after([&] {
          const std::vector<bj::recorder> threads(2, recorded("parse", 2));
          bj::recorder all;
          for (const bj::recorder& each : threads) all.merge(each);
        }) == 4);
  CHECK(samples_after([&] {
          const bj::recorder recorder = recorded("parse", 3);
          std::ostringstream() << recorder << recorder.summarize("skipped");
          _exit(0);
        }) == 3);
  // What a program saves itself is its choice, and a recorder of other benchmarks leaves it alone.
  CHECK(samples_after([&] {
          recorded("parse", 5);
          recorded("parse", 2).append_to("own.json");
          recorded("parse", 7);
          recorded("print", 1).save_to("other.json");
        }) == 2);
}

#endif
