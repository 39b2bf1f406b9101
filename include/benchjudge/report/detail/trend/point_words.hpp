#pragma once

#include <benchjudge/history/result.hpp>
#include <benchjudge/report/detail/numbers.hpp>
#include <benchjudge/report/detail/quoting.hpp>

#include <array>
#include <cmath>
#include <ctime>
#include <string>

// How the reports name the points of a history.
namespace benchjudge::detail {

inline std::string short_label(const trend_point& point) {
  return point.commit.empty() ? point.label : point.commit.substr(0, 7);
}

/// In UTC; empty if it has no time between 1970 and 3000.
inline std::string date_of(const trend_point& point, const char* shape = "%Y-%m-%d") {
  const double time = point.time.value_or(-1);
  if (time < 0 || time > 3.25e10) return {};
  const auto seconds = static_cast<std::time_t>(time);
  std::tm parts{};
#ifdef _WIN32
  gmtime_s(&parts, &seconds);
#else
  gmtime_r(&seconds, &parts);
#endif
  std::array<char, 32> text{};
  return {text.data(), std::strftime(text.data(), text.size(), shape, &parts)};
}

/// The search for a slowdown's commit, in one benchmark or, for null, in all. It is empty for any
/// other change, for a creep, which has no one commit, and where the labels are not commits.
inline std::string bisect_line(const trend_result& result, const trend_shift& shift,
                               const trend_series* of) {
  if (shift.verdict != verdict::regression || shift.gradual) return {};
  const std::string& good = result.points[shift.earliest - 1].commit;
  const std::string& bad = result.points[shift.latest].commit;
  if (good.empty() || bad.empty() || good == bad) return {};
  // `bisect` would pass over a slowdown near its own threshold, of 5%.
  const double size = std::abs(shift.change.value_or(1));
  return fmt::format(
      "benchjudge bisect {}..{}{}{}{} --build BUILD --command COMMAND", good, bad,
      if_any(" --filter {}",
             of != nullptr ? shell_quoted(of->filter.empty() ? of->benchmark : of->filter) : ""),
      if_any(" --metric {}",
             of != nullptr && !of->is_primary ? shell_quoted(of->measured.name) : ""),
      if_any(" --threshold {}", size < 0.1 ? percent(size / 2, 1) : ""));
}

}  // namespace benchjudge::detail
