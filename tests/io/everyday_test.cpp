#include <benchjudge/io/detail/syntax/json_writer.hpp>

#include <benchjudge/stats/output_check.hpp>

#include <clocale>
#include <cstdlib>
#include <map>

#include "support.hpp"

namespace {

words every_format() {
  return {"google/google.json",
          "google/google.csv",
          "google/google.txt",
          "catch2/catch2.xml",
          "catch2/catch2_3.xml",
          "pytest.json",
          "hyperfine/hyperfine.json",
          "hyperfine/hyperfine_2.json",
          "go.txt",
          "go.jsonl",
          "jmh.json",
          "pyperf.json",
          "nanobench/nanobench.json",
          "native_1.json",
          "action_custom.json",
          "action_history.js",
          "long.csv",
          "list.txt",
          "../torchrl/gpu.txt",
          "bot_table.md",
          "criterion/fib/new/sample.json",
          "catch2/catch2_console.txt",
          "nanobench/nanobench.md",
          "nanobench/nanobench.csv",
          "nvbench.json",
          "hyperfine/hyperfine.md"};
}

/// Every name and number, without the places and identities that depend on the file's bytes.
std::string names_and_values(const bj::suite& loaded) {
  bj::detail::json_writer out;
  out.begin_array();
  for (const bj::benchmark& each : loaded.benchmarks()) {
    for (const bj::series& values : each.metrics) {
      out.string(each.name).string(values.measured.name).string(values.measured.unit);
      for (const bj::run& one : values.runs) {
        out.integer(one.process_index).boolean(one.failure.empty()).number(one.reported.mean);
        for (const double sample : one.samples) out.number(sample);
      }
    }
  }
  return out.end_array().take();
}

std::string around_lines(const std::string& text, const std::string& before,
                         const std::string& after) {
  std::string all;
  for (std::string_view rest = text; !rest.empty();) {
    all.append(before).append(bj::detail::take_line(rest)).append(after).append("\n");
  }
  return all;
}

/// The fixtures hold nothing beyond Latin-1 except the Greek mu, so two bytes of UTF-8 are enough.
std::string as_utf16(const std::string& text, bool big_endian) {
  std::string bytes;
  for (std::size_t i = 0; i < text.size(); ++i) {
    unsigned code = static_cast<unsigned char>(text[i]);
    if (code >= 0x80) code = (code & 0x1FU) << 6U | (static_cast<unsigned char>(text[++i]) & 0x3FU);
    bytes += static_cast<char>(big_endian ? code >> 8U : code & 0xFFU);
    bytes += static_cast<char>(big_endian ? code & 0xFFU : code >> 8U);
  }
  return bytes;
}

std::map<std::string, std::string> saved_again(const std::string& text) {
  return {
      {"byte order mark", "\xEF\xBB\xBF" + text},
      {"PowerShell", "\xFF\xFE" + as_utf16(replaced(text, "\n", "\r\n"), false)},
      {"UTF-16, big-endian", "\xFE\xFF" + as_utf16(text, true)},
      {"CRLF", replaced(text, "\n", "\r\n")},
      {"CR", replaced(text, "\n", "\r")},
      {"blank lines", "\n" + replaced(text, "\n", "\n\n")},
      {"no-break spaces", replaced(text, " ", "\xC2\xA0")},
      {"colours", around_lines(text, "\x1B[0;32m", "\x1B[m")},
      {"GitHub's log", around_lines(text, "2024-05-01T10:20:30.1234567Z ", "")},
      {"gh run view", around_lines(text, "bench\tRun it\t2024-05-01T10:20:30.1234567Z ", "")},
      {"Jenkins's log", around_lines(text, "[2024-05-01T10:20:30.123Z] ", "")},
      {"ctest -V", "test 12\n" + around_lines(text + "\n", "12: ", "")},
      {"Docker Compose", around_lines(text + "\n", "bench-1  | ", "")},
      {"log lines", "$ make bench\n[1/2] Building CXX object\n{\"level\":\"info\"}\n" + text +
                        "\nDone in 3 seconds.\n"},
      {"a Markdown fence", "```\n" + text + "\n```\n"},
  };
}

}  // namespace

TEST_CASE("a file saved in any everyday way gives the same result") {
  for (const std::string& name : every_format()) {
    const std::string text = contents_of(fixture(name));
    const std::string expected = names_and_values(parsed(text));
    for (const auto& [way, saved] : saved_again(text)) {
      INFO(name << ", " << way);
      CHECK(names_and_values(parsed(saved)) == expected);
    }
  }
}

TEST_CASE("a byte order mark says how text is encoded, beyond the basic plane too") {
  using namespace std::string_literals;
  const std::string bytes =
      GENERATE("\xFF\xFE\x3D\xD8\x00\xDE,\0\x31\0"s, "\xFE\xFF\xD8\x3D\xDE\x00\0,\0\x31"s,
               "\xFF\xFE\0\0\x00\xF6\x01\0,\0\0\0\x31\0\0\0"s,
               "\0\0\xFE\xFF\0\x01\xF6\x00\0\0\0,\0\0\0\x31"s);
  CHECK(names_of(parsed(bytes)) == words{"\xF0\x9F\x98\x80"});
}

TEST_CASE("no other encoding is guessed: its bytes stay, or the error names it as the cause") {
  const std::string shift_jis = "\x83\x65\x83\x58\x83\x67";
  check_samples(only_run(parsed("name,time (\xB5s)\n" + shift_jis + ",2\n"), shift_jis), {2e-6});
  check_samples(only_run(parsed("2 \xB5s\n"), "samples"), {2e-6});
  for (const std::string cell : {"5 \xB1 1", "5\xA0ms"}) {
    const std::string refusal = refusal_of("name,time\na,1\nb," + cell + "\nc,1\n");
    CHECK((contains(refusal, "in:3:") && contains(refusal, "save the file as UTF-8")));
  }
  CHECK(contains(refusal_of(as_utf16("a,1\n", false)), "with a byte order mark"));
}

TEST_CASE("a timestamp is found whatever tabs and years follow it") {
  const std::string line = "BenchmarkA\t\t20000000\t 2 ns/op\n";
  check_samples(only_run(parsed(line + "2024-05-01T10:20:30Z " + line), "BenchmarkA"),
                {2e-9, 2e-9});
  CHECK(names_of(parsed("name\ttime\tdate\na\t1\t2024-05-01T10:20:30Z\n")) == words{"a"});
}

TEST_CASE("the process's locale changes nothing") {
  const std::string text = contents_of(fixture("google/google.json"));
  const std::string expected = names_and_values(parsed(text));
  if (std::setlocale(LC_ALL, "de_DE.UTF-8") == nullptr) {
    REQUIRE(std::getenv("LOCPATH") == nullptr);
    WARN("no locale with a decimal comma");
  }
  const std::string found = names_and_values(parsed(text));
  const double overflow = bj::detail::parse_number("1.5e999").value();
  const std::string cause = bj::check_output(1.5, 2.25e30).cause;
  static_cast<void>(std::setlocale(LC_ALL, "C"));
  CHECK(contains(cause, "2.25e+30 instead of 1.5"));
  CHECK(found == expected);
  CHECK(overflow > 1e308);
}

TEST_CASE("JSON and XML that are cut short anywhere are errors with a line") {
  for (const std::string& name : every_format()) {
    if (!contains(name, ".json") && !contains(name, ".xml")) continue;
    if (name == "go.jsonl") continue;  // Each line is whole in itself.
    const std::string text = contents_of(fixture(name));
    const std::size_t first = contains(name, ".xml") ? 60 : 1;
    for (std::size_t size = first; size + 2 < text.size(); size += 1 + text.size() / 60) {
      const std::string refusal = refusal_of(text.substr(0, size));
      INFO(name << " cut at " << size << ": " << refusal);
      CHECK((refusal.size() > 4 && bj::detail::is_ascii_digit(refusal[3])));
    }
  }
}

TEST_CASE("runs that are concatenated stay separate processes") {
  const std::string name =
      GENERATE("google/google.json", "google/google.csv", "google/google.txt", "catch2/catch2.xml",
               "pytest.json", "go.txt", "nanobench/nanobench.json", "long.csv",
               "catch2/catch2_console.txt", "nanobench/nanobench.md", "nanobench/nanobench.csv");
  const std::string text = contents_of(fixture(name));
  const bj::suite once = parsed(text);
  const bj::suite twice = parsed(text + replaced(replaced(text, "7", "8"), "400", "401"));
  INFO(name);
  CHECK(twice.processes().size() == 2 * once.processes().size());
  CHECK(names_of(twice) == names_of(once));
}
