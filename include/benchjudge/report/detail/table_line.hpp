#pragma once

#include <benchjudge/report/detail/basis.hpp>
#include <benchjudge/report/detail/notes.hpp>

#include <algorithm>
#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace benchjudge::detail {

/// A row of a comparison, or an entry of an overview, as a table shows it.
struct table_line {
  std::string_view name;
  std::string_view unit;
  direction better = direction::unknown;
  const std::vector<note>* notes = nullptr;
  /// An overview's only side is the candidate, and it has no `judged`.
  const side_summary* candidate = nullptr;
  const side_summary* baseline = nullptr;
  const row* judged = nullptr;
  const overview::entry* described = nullptr;
  /// What `change_basis` leaves to the row.
  std::string basis{};
  std::string exceptions{};
  /// The numbers of its footnotes, such as "[1,3]", and the figures that those leave to the line.
  std::string marks{};
  std::string own_figures{};
  /// How many footnotes the table has up to here.
  std::size_t footnotes = 0;
};

inline std::vector<table_line> lines_of(const std::vector<const row*>& rows,
                                        const change_basis& basis) {
  std::vector<table_line> lines(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const row& shown = *rows[i];
    table_line& line = lines[i];
    line.name = shown.name;
    line.unit = shown.measured.unit;
    line.better = shown.measured.better;
    line.notes = &shown.notes;
    line.candidate = pointer_to(shown.candidate);
    line.baseline = pointer_to(shown.baseline);
    line.judged = &shown;
    line.basis = basis.of(shown);
    line.exceptions = basis.exceptions(shown);
  }
  return lines;
}

inline std::vector<table_line> lines_of(const overview& side) {
  std::vector<table_line> lines(side.entries.size());
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const overview::entry& each = side.entries[i];
    lines[i] = {each.name, each.measured.unit, each.measured.better, &each.notes, &each.figures};
    lines[i].described = &each;
  }
  return lines;
}

/// Marks the lines, and gives their footnotes in order. Notes that differ only in their figures
/// share one sentence without them, and each line keeps its own.
inline std::vector<std::string> number_notes(std::vector<table_line>& lines) {
  std::map<std::string, std::size_t> places;
  std::vector<std::string> texts;
  const auto number = [&](table_line& line) {
    line.marks.clear();
    line.own_figures = line.exceptions;
    for (const note& each : *line.notes) {
      const placed_note placed{each, line.unit, line.judged};
      const wording words = wording_of(placed);
      const std::string text = filled(words.sentence, placed);
      const std::string shared = filled(words.sentence, placed, words.own_figures == nullptr);
      const std::size_t place = places.emplace(shared, texts.size()).first->second;
      if (place == texts.size()) texts.push_back(text);
      extend(line.marks, ",", std::to_string(place + 1));
      if (texts[place] == text) continue;
      texts[place] = shared;
      // A list of optional parts may have lost its first.
      const std::string own = filled(words.own_figures, placed);
      extend(line.own_figures, "; ",
             own.substr((std::min)(own.find_first_not_of(",; "), own.size())));
    }
    if (!line.marks.empty()) line.marks = fmt::format("[{}]", line.marks);
  };
  for (table_line& line : lines) {
    number(line);
    line.footnotes = texts.size();
  }
  // Only now is it known which footnotes can keep their figures.
  for (table_line& line : lines) number(line);
  return texts;
}

}  // namespace benchjudge::detail
