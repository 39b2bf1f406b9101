#pragma once

#include <benchjudge/core/suite.hpp>

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "schedule/pair.hpp"

// Turns what one execution measured into the runs that the experiment is given.
namespace benchjudge::cli {

/// By benchmark name.
using primary_metrics = std::map<std::string, metric>;

metric cost_metric(const char* name, const char* unit = "s");
run single_value(double value);

/// Null when the benchmark has no such metric.
const series* series_named(const benchmark& entry, const std::string& name);

/// The most that a watched run can have waited, as a share of its CPU time. Wall time beyond that
/// was taken by other load.
double most_waiting(const execution& ran, const std::optional<execution>& startup);

/// The reading's runs, or if it failed, a failed run of each benchmark in `expected`. On a shared
/// core CPU time leads, and wall time means nothing.
suite paired_runs(const reading& taken, const pair_order& order, const std::string& label,
                  const primary_metrics& expected);

/// The metrics by which `compare` tells that a benchmark is unfit for a shared core.
suite solo_runs(const reading& taken, const pair_order& order, const std::string& label,
                const std::optional<execution>& startup);

/// Adds the reader's remarks that are not yet among the notes.
void add_reader_notes(std::vector<note>& notes, const reading& taken);

}  // namespace benchjudge::cli
