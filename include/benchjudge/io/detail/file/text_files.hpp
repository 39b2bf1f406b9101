#pragma once

#include <benchjudge/io/detail/file/atomic_file.hpp>
#include <benchjudge/io/detail/file/paths.hpp>
#include <benchjudge/io/text.hpp>

namespace benchjudge {
inline namespace BENCHJUDGE_MODE {

BENCHJUDGE_HEAVY std::string read_text(const std::string& path) {
  return detail::clean_text(detail::read_file(path), detail::input_name(path));
}

BENCHJUDGE_HEAVY void write_text(const std::string& path, std::string_view text) {
  detail::write_atomically(path, text);
}

BENCHJUDGE_HEAVY std::vector<std::string> result_files(const std::string& directory) {
  std::vector<std::string> files;
  for (const auto& each : detail::files_under(directory)) {
    std::error_code ignored;
    if (!detail::may_hold_results(each) || !std::filesystem::exists(each, ignored)) continue;
    if (!detail::is_own_report(detail::read_file(each.string()))) files.push_back(each.string());
  }
  return files;
}

BENCHJUDGE_HEAVY std::optional<double> parse_seconds(std::string_view text) {
  auto given = detail::parse_quantity(text);
  if (given && given->unit.base == "m") given->unit = {"s", 60};
  if (!given || given->unit.base != "s") return std::nullopt;
  return given->in_base();
}

}  // namespace BENCHJUDGE_MODE
}  // namespace benchjudge
