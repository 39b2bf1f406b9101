#pragma once

#include <benchjudge/core/detail/mode.hpp>
#include <benchjudge/core/suite.hpp>
#include <benchjudge/io/load_options.hpp>

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace benchjudge {

inline namespace BENCHJUDGE_MODE {

/// Reads one side from files and directories, in any format that their content shows; "-" is
/// standard input. Each file is one process unless its format says otherwise, and a file given
/// twice counts once. Bad input, or a file with no benchmarks, is an error with its place.
BENCHJUDGE_HEAVY suite load(const std::vector<std::string>& paths,
                            const load_options& options = {});

/// Reads input that holds both sides: a pull-request bot's table, two variants, two columns
/// or hyperfine's two commands. The first is the baseline. Any other sides, the options must name.
BENCHJUDGE_HEAVY sides load_sides(const std::string& path, const load_options& options = {});

}  // namespace BENCHJUDGE_MODE

namespace detail {
inline namespace BENCHJUDGE_MODE {

/// `load` for text that is in no file. Messages call it `name`.
BENCHJUDGE_HEAVY suite load_text(const std::string& name, std::string_view text,
                                 const load_options& options);

}  // namespace BENCHJUDGE_MODE
}  // namespace detail

inline suite load(const std::string& path, const load_options& options = {}) {
  return load(std::vector<std::string>{path}, options);
}

/// Without this, `load({"a", "b"})` would take its two literals for a range of characters.
inline suite load(std::initializer_list<std::string> paths, const load_options& options = {}) {
  return load(std::vector<std::string>(paths), options);
}

}  // namespace benchjudge

#ifndef BENCHJUDGE_COMPILED
#include <benchjudge/io/detail/loading.hpp>
#endif
