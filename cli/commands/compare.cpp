// `benchjudge compare`: judges saved results.
#include <benchjudge/compare/compare.hpp>
#include <benchjudge/io/load.hpp>

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "commands.hpp"
#include "output.hpp"
#include "values.hpp"

namespace benchjudge::cli {
namespace {

sides load_both_sides(const arguments& given, const load_options& options) {
  const std::vector<std::string> baseline = all_texts(given, "baseline");
  const std::vector<std::string> candidate = all_texts(given, "candidate");
  const std::vector<std::string>& files = given.files;
  if (files.empty() && !baseline.empty() && !candidate.empty()) {
    return {load(baseline, options), load(candidate, options)};
  }
  if (baseline.empty() && candidate.empty()) {
    if (files.size() == 2) return {load(files[0], options), load(files[1], options)};
    if (files.size() == 1 && std::filesystem::exists(files[0] + "/candidate.json")) {
      // What `run --save` kept.
      return {load(files[0] + "/baseline.json", options),
              load(files[0] + "/candidate.json", options)};
    }
    if (files.size() == 1) return load_sides(files[0], options);
  }
  throw error(
      "compare needs OLD NEW, or one file that holds both sides, or --baseline FILE... with "
      "--candidate FILE...");
}

}  // namespace

exit_status compare_main(const arguments& given) {
  const compare_options options = compare_options_of(given);
  std::vector<std::string> inputs = given.files;
  for (const char* flag_name : {"baseline", "candidate", "history"}) {
    for (std::string& each : all_texts(given, flag_name)) inputs.push_back(std::move(each));
  }
  const output reports(given, inputs);
  load_options reading = load_options_of(given);
  const sides loaded = load_both_sides(given, reading);
  reading.history = true;
  const std::vector<std::string> history = all_texts(given, "history");
  return reports.deliver_verdicts(compare(loaded.baseline, loaded.candidate, options,
                                          history.empty() ? suite{} : load(history, reading)));
}

}  // namespace benchjudge::cli
