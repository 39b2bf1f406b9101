#pragma once

#include <benchjudge/report/options.hpp>
#include <benchjudge/report/report.hpp>

#include <string>
#include <vector>

#include "bisect/search.hpp"
#include "build/revisions.hpp"

// Words a search's progress and its result.
namespace benchjudge::cli {

struct findings {
  /// From GOOD to BAD, by the positions that `result` gives.
  const std::vector<commit>& commits;
  const search_result& result;
};

/// One sentence.
std::string headline_of(const findings& found);

/// What the latest step showed or, before the first, how the ends differ.
std::vector<std::string> progress_of(const findings& found);

std::string findings_text(const findings& found, const report_options& options);
std::string findings_json(const findings& found);

/// JSON, or else text.
inline std::string render(const findings& found, report_format format,
                          const report_options& options) {
  return format == report_format::json ? findings_json(found) : findings_text(found, options);
}

}  // namespace benchjudge::cli
