#pragma once

#include <benchjudge/compare/result.hpp>
#include <benchjudge/core/detail/mode.hpp>
#include <benchjudge/report/codes.hpp>
#include <benchjudge/report/options.hpp>

#include <ostream>
#include <string>

namespace benchjudge {
inline namespace BENCHJUDGE_MODE {

/// The report for a terminal: the answer, the rows that need attention, and their footnotes.
BENCHJUDGE_HEAVY std::string to_text(const comparison& result, const report_options& options = {});

BENCHJUDGE_HEAVY std::string to_text(const overview& side, const report_options& options = {});

}  // namespace BENCHJUDGE_MODE

inline std::ostream& operator<<(std::ostream& stream, const comparison& result) {
  return stream << to_text(result);
}

inline std::ostream& operator<<(std::ostream& stream, const overview& side) {
  return stream << to_text(side);
}

inline std::ostream& operator<<(std::ostream& stream, verdict value) {
  return stream << to_string(value);
}

}  // namespace benchjudge

#ifndef BENCHJUDGE_COMPILED
#include <benchjudge/report/detail/text/text_report.hpp>
#endif
