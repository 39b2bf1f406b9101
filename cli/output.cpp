#include "output.hpp"

#include <benchjudge/report/detail/headline.hpp>
#include <benchjudge/report/report.hpp>

#include <algorithm>
#include <iostream>
#include <utility>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include "destinations.hpp"
#include "values.hpp"

namespace benchjudge::cli {

bool is_terminal(std::FILE* stream) {
#ifdef _WIN32
  return _isatty(_fileno(stream)) != 0;
#else
  return isatty(fileno(stream)) != 0;
#endif
}

void print(const std::string& text) {
  std::cout << text << std::flush;
  if (!std::cout) throw error("standard output cannot be written");
}

output::output(const arguments& given, std::vector<std::string> inputs,
               std::vector<std::string> destinations)
    : settings_(report_settings_of(given, is_terminal(stdout))) {
  for (const report_file& each : settings_.files) destinations.push_back(each.path);
  for (std::string& each : all_texts(given, "config")) inputs.push_back(std::move(each));
  check_destinations(destinations, inputs);
}

exit_status output::deliver_verdicts(comparison result) const {
  // Here a percentage is written with its sign, so a large one is meant.
  const auto is_meant = [](const note& each) { return each.code == note_code::large_share; };
  std::vector<note>& notes = result.notes;
  notes.erase(std::remove_if(notes.begin(), notes.end(), is_meant), notes.end());
  if (settings_.explained) {
    print(explain(result, *settings_.explained, settings_.options));
  } else if (settings_.rerun) {
    print(rerun_filter(result, *settings_.rerun));
  } else {
    print(render(result, settings_.format, settings_.options));
  }
  write_files(result);
  const note* const unjudged = detail::find_note(notes, note_code::not_judged);
  const auto fails = [](const row& each) { return each.fails_gate; };
  if (unjudged != nullptr && std::none_of(result.rows.begin(), result.rows.end(), fails)) {
    // The report may be in a file, or in a format for machines.
    const detail::headline first =
        detail::unjudged_headline(*unjudged, detail::ranked_rows(result));
    throw error(first.sentence() + ' ' + first.caveat);
  }
  return result.gate_passed ? gate_passed : gate_failed;
}

}  // namespace benchjudge::cli
