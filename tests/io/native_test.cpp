#include <benchjudge/io/detail/file/system.hpp>
#include <benchjudge/io/detail/formats/native/native_writer.hpp>
#include <benchjudge/io/save.hpp>
#include <benchjudge/io/text.hpp>

#ifndef _WIN32
#include <sys/resource.h>
#include <sys/wait.h>
#endif

#include <chrono>
#include <csignal>
#include <thread>

#include "support.hpp"

namespace {

bj::suite one_sample(double value, const std::string& name = "a", const std::string& id = {}) {
  bj::suite made;
  bj::process ran;
  ran.id = id;
  bj::run taken;
  taken.process_index = made.add_process(ran);
  taken.samples = {value};
  made.add_run(name, {}, taken);
  return made;
}

}  // namespace

TEST_CASE("a file of version 1 opens with every field") {
  const bj::suite loaded = bj::load(fixture("native_1.json"));
  CHECK(names_of(loaded) == words{"parse\xFF", "crash"});
  const bj::process& ran = loaded.processes().at(0);
  CHECK(words{ran.id, ran.label, ran.build, ran.pair_id, ran.context.at("cpu")} ==
        words{"p1", "main", "b1", "x", "Z80"});
  CHECK((ran.optimized == true && ran.bare && ran.lengthened &&
         ran.paired == bj::pairing::same_core && ran.placed == bj::placement::control));
  const bj::run timed = only_run(loaded, "parse\xFF");
  CHECK(timed.samples == numbers{1e-5, 0.1 + 0.2});
  CHECK(timed.calls == numbers{2, 3});
  CHECK(bj::detail::is_nan(timed.output.value().values.at(1)));
  CHECK((timed.output->values.at(2) > 1e308 && timed.output->values.at(3) < -1e308));
  const bj::saved_output integers = only_run(loaded, "crash").output.value();
  CHECK((integers.exact && !timed.output->exact && integers.low_bits == numbers{1}));
  const bj::series hits = series_of(loaded, "parse\xFF", "hits");
  CHECK((hits.measured.exact && hits.measured.better == bj::direction::higher_is_better));
  const bj::reported_summary& given = hits.runs.at(0).reported;
  CHECK(given.count == 5U);
  CHECK(numbers{*given.min, *given.max, *given.mean, *given.median, *given.deviation} ==
        numbers{1, 9, 4, 3, 2});
  CHECK(only_run(loaded, "crash").failure == "it threw");
  const bj::note& noted = loaded.notes().at(0);
  CHECK((noted.code == bj::note_code::budget_spent && noted.value == 60.0 && noted.count == 3));
  CHECK((noted.range->high == 2 && noted.subject == "all" && noted.detail == "why"));
}

TEST_CASE("saving what was loaded gives the same bytes, and their version") {
  const temporary_files files;
  bj::save(bj::load(fixture("native_1.json")), files.path("again.json"));
  CHECK(contents_of(files.path("again.json")) == replaced(contents_of(fixture("native_1.json")),
                                                          "\"processes",
                                                          "\"version\": \"1.2\",\n  \"processes"));
}

TEST_CASE("the fields of version 1.1 open, and are saved again") {
  const bj::suite loaded = bj::load(fixture("native_1.1.json"));
  const bj::process& ran = loaded.processes().at(0);
  CHECK((ran.time == 1714558830.0 && ran.link == "https://example.org/c/1"));
  CHECK(ran.file == fixture("native_1.1.json"));
  CHECK((only_run(loaded, "a").batched && only_run(loaded, "a").resolution == 0.5));
  CHECK(loaded.notes().at(0).code == bj::note_code::unfinished);
  CHECK(bj::detail::with_suite({}, loaded, "out") ==
        replaced(contents_of(fixture("native_1.1.json")), "1.1", "1.2"));
}

TEST_CASE("the fields of version 1.2 open, and are saved again") {
  const std::string text = contents_of(fixture("native_1.2.json"));
  const bj::suite loaded = parsed(text);
  CHECK(loaded.processes().at(0).layout == 11U);
  CHECK((!loaded.processes().at(1).layout && loaded.processes().at(1).samples_in_blocks));
  CHECK(bj::detail::with_suite({}, loaded, "out") == text);
  CHECK_THROWS_AS(parsed(replaced(text, "\"layout\": 3", "\"layout\": 4")), bj::error);
}

TEST_CASE("any name survives saving, even one that cleaning would alter") {
  std::string name = "\xEF\xBB\xBF\xC2\xA0\x1B[31m 12:00:00 ";
  for (int byte = 0; byte < 256; ++byte) name += static_cast<char>(byte);
  CHECK(names_of(parsed(bj::detail::with_suite({}, one_sample(1, name), "out"))) == words{name});
}

TEST_CASE("a note of a later release's code opens as a remark on the input") {
  const std::string text = replaced(contents_of(fixture("native_1.json")), "budget_spent", "later");
  CHECK(parsed(text).notes().at(0).code == bj::note_code::input);
}

TEST_CASE("a note keeps its code when it is saved") {
  for (int i = 0; i <= static_cast<int>(bj::note_code::median_moved); ++i) {
    bj::suite saved = one_sample(1);
    bj::note noted;
    noted.code = static_cast<bj::note_code>(i);
    saved.add_note(noted);
    CHECK(parsed(bj::detail::with_suite({}, saved, "out")).notes().at(0).code == noted.code);
  }
}

TEST_CASE("a newer version is refused, and an unknown field passed over") {
  const std::string text = contents_of(fixture("native_1.json"));
  CHECK(contains(refusal_of(replaced(text, "\"benchjudge\": 1", "\"benchjudge\": 2")),
                 "in:1: the file has version '2'"));
  CHECK(refusal_of(replaced(text, "\"bare\"", "\"later\": [{}], \"bare\"")) == "no error");
  CHECK(contains(refusal_of(replaced(text, "\"process\": 0", "\"process\": 1")), "in:7: the run"));
}

TEST_CASE("append leaves alone any file that is damaged or in another format") {
  const temporary_files files;
  const std::string ours = contents_of(fixture("native_1.json"));
  for (const std::string& text :
       {contents_of(fixture("google/google.json")), std::string("1\n2\n"), ours.substr(0, 300),
        replaced(ours, "\"benchjudge\": 1", "\"benchjudge\": 2"),
        std::string(R"({"name": "benchjudge", "suites": []})")}) {
    const std::string path = files.write("theirs", text);
    CHECK(contains(error_of([&] { bj::append(one_sample(1), path); }), path));
    CHECK(contents_of(path) == text);
  }
}

TEST_CASE("threads that append at once lose nothing") {
  const temporary_files files;
  std::vector<std::thread> threads(4);
  for (std::thread& each : threads) {
    each = std::thread([&] {
      for (int i = 0; i < 5; ++i) bj::append(one_sample(1), files.path("runs.json"));
    });
  }
  for (std::thread& each : threads) each.join();
  CHECK(series_of(bj::load(files.path("runs.json")), "a").runs.size() == 20);
  CHECK(std::distance(std::filesystem::directory_iterator(files.path()), {}) == 1);
}

TEST_CASE("a process that appends twice is one run, and a file's earlier copy adds none") {
  const temporary_files files;
  const std::string path = files.path("runs.json");
  bj::append(one_sample(1, "a", "first"), path);
  bj::append(one_sample(2, "a", "second"), path);
  const std::string earlier = files.write("earlier.json", contents_of(path));
  bj::append(one_sample(3, "a", "first"), path);
  const bj::series values = series_of(bj::load({earlier, path}), "a");
  REQUIRE(values.runs.size() == 2);
  CHECK(values.runs[0].samples == numbers{1, 3});
}

#ifndef _WIN32  // These need links, modes and fork.

TEST_CASE("saving follows a link and keeps the file's permissions") {
  const temporary_files files;
  const std::string target = files.write("target.json", "");
  const auto owner_only = std::filesystem::perms::owner_read | std::filesystem::perms::owner_write;
  std::filesystem::permissions(target, owner_only);
  std::filesystem::create_symlink(target, files.path("link.json"));
  bj::append(one_sample(1), files.path("link.json"));
  CHECK(names_of(bj::load(target)) == words{"a"});
  CHECK(std::filesystem::status(target).permissions() == owner_only);
}

TEST_CASE("a failed write is an error, and the old file stays") {
  const temporary_files files;
  CHECK(contains(error_of([&] { bj::save(one_sample(1), files.path("no/such.json")); }),
                 "such.json: cannot be written: No such file"));
  const std::string path = files.write("kept.json", "old");
  const pid_t child = fork();
  if (child == 0) {
    const rlimit few_bytes{20, 20};
    static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
    setrlimit(RLIMIT_FSIZE, &few_bytes);
    _exit(contains(error_of([&] { bj::save(one_sample(1), path); }), "cannot be written") ? 0 : 1);
  }
  int status = 1;
  waitpid(child, &status, 0);
  CHECK(status == 0);
  CHECK(contents_of(path) == "old");
  CHECK(std::distance(std::filesystem::directory_iterator(files.path()), {}) == 1);
}

TEST_CASE("a save that is killed leaves nothing behind for good") {
  const temporary_files files;
  const std::string path = files.write("kept.json", "old");
  const auto count = [&] {
    return std::distance(std::filesystem::directory_iterator(files.path()), {});
  };
  const pid_t child = fork();
  if (child == 0) {
    const rlimit few_bytes{20, 20};
    static_cast<void>(std::signal(SIGXFSZ, [](int) { _exit(9); }));
    setrlimit(RLIMIT_FSIZE, &few_bytes);
    bj::save(one_sample(1), path);
    _exit(0);
  }
  int status = 0;
  waitpid(child, &status, 0);
  CHECK((status != 0 && contents_of(path) == "old"));

  // A recent temporary file may be another process's, so it stays.
  const std::string left = files.path("kept.json.0.tmp");
  bj::save(one_sample(1), path);
  CHECK(count() == 2);
  std::filesystem::last_write_time(left,
                                   std::filesystem::last_write_time(path) - std::chrono::hours(1));
  bj::save(one_sample(1), path);
  CHECK(count() == 1);
}

TEST_CASE("writing to an open stream keeps what is there, and what follows") {
  const temporary_files files;
  const std::string log = files.write("log", "");
  const bj::detail::open_file stream(log, "wb");
  const int descriptor = fileno(stream.get());
  REQUIRE(write(descriptor, "before ", 7) == 7);
  bj::write_text("/dev/fd/" + std::to_string(descriptor), "report");
  REQUIRE(write(descriptor, " after", 6) == 6);
  CHECK(contents_of(log) == "before report after");
}

#endif
