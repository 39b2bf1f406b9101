#include "harness/recognition.hpp"

#include <benchjudge/io/detail/file/read_file.hpp>

#include <set>

#include "process/shell_words.hpp"

namespace benchjudge::cli {
namespace {

bool holds_mark(std::string_view text, std::string_view marks) {
  while (!marks.empty()) {
    if (has_part(text, detail::take_until(marks, ' '))) return true;
  }
  return false;
}

bool starts_pytest(const std::string& command) {
  const std::vector<std::string> words = words_of(command);
  return std::any_of(words.begin(), words.end(), [](const std::string& word) {
    return detail::is_one_of(fs::path(word).filename().string(), "pytest pytest-3 py.test");
  });
}

}  // namespace

std::optional<harness_entry> recognize_harness(const side_command& side) {
  if (has_part(side.command, output_placeholder)) return std::nullopt;
  std::vector<std::string> lines{side.command};
  std::set<fs::path> seen;
  // A script that is met joins the list.
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (starts_pytest(lines[i])) return harness_named("pytest");
    for (const fs::path& program : executables_of(lines[i], side.directory)) {
      if (!seen.insert(program).second || fs::file_size(program) > detail::max_file_bytes) continue;
      const std::string bytes = detail::read_file(program);
      if (is_script(program)) {
        lines.push_back(bytes);
        continue;
      }
      for (const harness_entry& each : harnesses) {
        if (holds_mark(bytes, each.marks)) return each;
      }
    }
  }
  return std::nullopt;
}

}  // namespace benchjudge::cli
