#include <benchjudge/report/codes.hpp>
#include <benchjudge/report/detail/table_line.hpp>

#include <cstddef>
#include <set>
#include <string>
#include <vector>

#include "../support/catch.hpp"
#include "files.hpp"

TEST_CASE("a note leaves out what it does not know, and never reads a user's text as a format") {
  using benchjudge::note_code;
  using benchjudge::detail::note_text;
  using benchjudge::detail::text_note;
  CHECK(note_text(text_note(note_code::accepted)) == "Accepted.");
  CHECK(note_text(text_note(note_code::accepted, {}, "{}[]{s}")) == "Accepted: {}[]{s}.");
}

TEST_CASE("every note code has its own wording, and a line in the manual") {
  const std::string manual = report_samples::manual();
  std::set<std::string> texts;
  for (int i = 0;; ++i) {
    const auto code = static_cast<benchjudge::note_code>(i);
    if (to_string(code) == "unknown") break;
    INFO(to_string(code));
    const std::string text =
        benchjudge::detail::note_text({code, 0.25, {{0.2, 0.3}}, 7, "side", "why"});
    CHECK(text.back() == '.');
    CHECK(texts.insert(text).second);
    CHECK(contains(manual, "| `" + to_string(code) + "` |"));
  }
  CHECK(texts.size() > static_cast<std::size_t>(benchjudge::note_code::input));
}

TEST_CASE("a note gives its number in its own terms") {
  using benchjudge::note_code;
  using benchjudge::detail::count_note;
  using benchjudge::detail::note_text;
  using benchjudge::detail::value_note;
  CHECK(contains(note_text(value_note(note_code::stall, 0.47, "candidate")), "stall of 470 ms"));
  CHECK(contains(note_text(value_note(note_code::stall, 470), ""), "stall of 470."));
  CHECK(
      contains(note_text(value_note(note_code::fixed_overhead, 50.2e-6)), "about 50 µs per call"));
  CHECK(
      contains(note_text(value_note(note_code::fixed_overhead, -50e-6)), "saving of about 50 µs"));
  CHECK(contains(note_text(count_note(note_code::too_few_samples, 4, 0.1)), "is 0.1). Take 4 or"));
  CHECK(contains(note_text(count_note(note_code::needs_runs, 1, 0.08)),
                 "Add at least 1 more run to each side"));
}

TEST_CASE("notes that differ only in their figures share a footnote, and each row keeps its own") {
  using benchjudge::note_code;
  using benchjudge::detail::value_note;
  benchjudge::overview side;
  side.entries.resize(4);
  side.entries[0].notes = {value_note(note_code::stall, 0.47, "candidate")};
  side.entries[1].notes = {value_note(note_code::stall, 0.2, "candidate"),
                           value_note(note_code::warming_up, 2, "baseline")};
  side.entries[3].notes = {value_note(note_code::warming_up, 2, "baseline")};
  auto lines = benchjudge::detail::lines_of(side);
  const std::vector<std::string> footnotes = number_notes(lines);
  std::string marks;
  for (const auto& each : lines) marks += each.marks + each.own_figures + ';';
  CHECK(marks == "[1]stall of 470 ms;[1,2]stall of 200 ms;;[2];");
  REQUIRE(footnotes.size() == 2);
  CHECK(contains(footnotes[0], "is a stall."));
  CHECK(contains(footnotes[1], "runs start 200% slower"));
}
