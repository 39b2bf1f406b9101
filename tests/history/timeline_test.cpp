// From processes to points.
#include <benchjudge/compare/describe.hpp>
#include <benchjudge/history/detail/timeline.hpp>

#include <optional>

#include "histories.hpp"

namespace {

bj::process ran_as(const std::string& label, std::optional<double> time = {},
                   const std::string& file = {}) {
  bj::process ran;
  ran.label = label;
  ran.time = time;
  ran.file = file;
  return ran;
}

texts points_of(const std::vector<bj::process>& processes,
                std::string bj::trend_point::*field = &bj::trend_point::label) {
  texts found;
  for (const auto& each : bj::detail::trends::timeline_of(processes).points) {
    found.push_back(each.*field);
  }
  return found;
}

std::vector<bj::process> from_files(const texts& files) {
  std::vector<bj::process> processes;
  for (const std::string& each : files) processes.push_back(ran_as({}, {}, each));
  return processes;
}

void add_point(bj::suite& history, const bj::process& ran, double value, const char* failure = "") {
  bj::run taken;
  taken.process_index = history.add_process(ran);
  taken.samples = {value};
  taken.failure = failure;
  history.add_run("b0", {}, taken);
}

}  // namespace

TEST_CASE(
    "points follow their times, or else the given order, and a repeat keeps its first place") {
  CHECK(points_of({ran_as("b", 2), ran_as("c", 3), ran_as("a", 1), ran_as("b", 4)}) ==
        texts{"a", "b", "c"});
  CHECK(points_of({ran_as("z"), ran_as("y"), ran_as("z"), ran_as("x")}) == texts{"z", "y", "x"});
  CHECK(points_of({ran_as("old"), ran_as("b", 2), ran_as("a", 1)}) == texts{"old", "a", "b"});
}

TEST_CASE("a run without a label is known by its file, or by its number") {
  CHECK(points_of(from_files({"h/v1.2.json", "h/v1.3.json"})) == texts{"v1.2", "v1.3"});
  CHECK(points_of(from_files({"h/mon/out.json", "h/tue/out.json"})) == texts{"mon", "tue"});
  CHECK(points_of(from_files({"runs.json", "runs.json"})) == texts{"#1", "#2"});
  const auto commits =
      from_files({"h/20260101-abc1234-1.txt", "h/20260101-abc1234-2.txt", "h/v2-5-g0012def.txt"});
  CHECK(points_of(commits, &bj::trend_point::commit) == texts{"abc1234", "0012def"});
  CHECK(points_of(from_files({"20260101.txt", "20260102.txt"}), &bj::trend_point::commit) ==
        texts{"", ""});
}

TEST_CASE("only a plain web address becomes a link") {
  std::vector<bj::process> processes;
  for (const char* link :
       {"https://example.org/c/@1", "javascript:alert(1)", "https://me:token@example.org/c"}) {
    processes.emplace_back().link = link;
  }
  CHECK(points_of(processes, &bj::trend_point::link) == texts{"https://example.org/c/@1", "", ""});
}

TEST_CASE("a commit's runs are one point at their median, and a failed one gives none") {
  bj::suite history = histories::of({values(12, 1)});
  add_point(history, ran_as(histories::label(3)), 2);
  add_point(history, ran_as(histories::label(3)), 50);
  add_point(history, ran_as("newest"), 7, "it threw");
  const bj::trend_series series = bj::trend(history).series.at(0);
  CHECK((series.values.size() == 12 && series.values[3] == 2));
  CHECK(the_note(series.notes, bj::note_code::harness_error).detail == "it threw");
}

TEST_CASE("a benchmark that keeps failing fails the gate") {
  bj::suite history = histories::of({values(12, 1)});
  add_point(history, ran_as("first"), 7, "it threw");
  CHECK(bj::trend(history, since(3)).gate_passed);
  add_point(history, ran_as("second"), 7, "it threw");
  CHECK_FALSE(bj::trend(history, since(3)).gate_passed);
  add_point(history, ran_as("mended"), 1);
  CHECK(bj::trend(history, since(3)).gate_passed);
}

TEST_CASE("describing a history says that it pools commits") {
  const auto notes_on = [](const std::vector<bj::process>& processes) {
    bj::suite side;
    for (bj::process each : processes) {
      each.build = each.label;
      add_point(side, each, 1);
    }
    return bj::describe(side).notes;
  };
  const std::vector<bj::note> notes = notes_on({ran_as("a"), ran_as("b"), ran_as("a")});
  CHECK((notes.size() == 1 && the_note(notes, bj::note_code::pooled_commits).count == 2));
  CHECK(notes_on(from_files({"abc1234.json", "def5678.json"})).size() == 1);
  CHECK(notes_on({ran_as("a"), ran_as("a"), ran_as("")}).empty());
  CHECK(notes_on(from_files({"1.json", "2.json"})).empty());
}
