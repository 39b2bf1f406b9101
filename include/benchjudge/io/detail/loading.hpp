#pragma once

#include <benchjudge/io/detail/draft.hpp>
#include <benchjudge/io/detail/file/paths.hpp>
#include <benchjudge/io/detail/variants.hpp>
#include <benchjudge/io/load.hpp>

#include <string>
#include <utility>
#include <vector>

namespace benchjudge {
inline namespace BENCHJUDGE_MODE {

BENCHJUDGE_HEAVY suite load(const std::vector<std::string>& paths, const load_options& options) {
  detail::draft side = detail::read_paths(paths, options);
  return detail::within_memory(
      paths.front(), [&] { return detail::to_suite(std::move(side), options, paths.front()); });
}

BENCHJUDGE_HEAVY sides load_sides(const std::string& path, const load_options& options) {
  return detail::within_memory(
      path, [&] { return detail::to_sides(detail::read_paths({path}, options), options, path); });
}

}  // namespace BENCHJUDGE_MODE

BENCHJUDGE_HEAVY suite detail::BENCHJUDGE_MODE::load_text(const std::string& name,
                                                          std::string_view text,
                                                          const load_options& options) {
  draft side;
  read_source(name, std::string(text), options, side);
  return to_suite(std::move(side), options, name);
}

}  // namespace benchjudge
