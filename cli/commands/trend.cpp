// `benchjudge trend`: where a history changed.
#include <benchjudge/history/trend.hpp>
#include <benchjudge/io/load.hpp>
#include <benchjudge/report/report.hpp>

#include "commands.hpp"
#include "output.hpp"
#include "values.hpp"

namespace benchjudge::cli {

exit_status trend_main(const arguments& given) {
  trend_options options;
  options.compare = compare_options_of(given);
  if (const auto since = last_value(given, "since")) options.since = since->text();
  const output reports(given, given.files);
  if (given.files.empty()) throw error("trend needs a file or a directory of results");
  load_options reading = load_options_of(given);
  reading.history = true;
  const trend_result result = trend(load(given.files, reading), options);
  reports.deliver(result);
  return result.gate_passed ? gate_passed : gate_failed;
}

}  // namespace benchjudge::cli
