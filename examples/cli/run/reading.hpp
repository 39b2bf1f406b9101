#pragma once

#include <benchjudge/core/suite.hpp>

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "children.hpp"
#include "program.hpp"

// Turns what one execution measured into runs of a side.
namespace benchjudge::cli {

/// The row of a command that is timed as a whole.
inline constexpr const char* whole_command = "command";

/// By benchmark name.
using primary_metrics = std::map<std::string, metric>;

struct reading {
  execution ran;
  /// Empty when `ran.failure` is set, which an unreadable result also does.
  suite results;
};

reading read_execution(const program& measured, execution ran);

/// Adds one run to each benchmark of the reading, under a process tagged like `tag`. If the
/// execution failed, the benchmarks in `expected` get a failed run instead.
void add_paired_runs(suite& side, const reading& taken, const process& tag,
                     const primary_metrics& expected);

/// Adds the metrics by which `compare` tells that a benchmark is unfit for a shared core.
void add_solo_runs(suite& side, const reading& taken, const process& tag,
                   const std::optional<execution>& startup);

/// Adds the reader's remarks that are not yet among the notes.
void add_reader_notes(std::vector<note>& notes, const reading& taken);

}  // namespace benchjudge::cli
