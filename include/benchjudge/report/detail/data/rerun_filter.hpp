#pragma once

#include <benchjudge/report/detail/cells.hpp>
#include <benchjudge/report/detail/quoting.hpp>
#include <benchjudge/report/report.hpp>

#include <cstddef>
#include <set>
#include <string>
#include <vector>

namespace benchjudge {
namespace detail {

/// The name as the harness knows it, without the " [metric]" or " #2" that made it unique here.
inline std::string harness_name(const row& undecided) {
  std::string name(benchmark_name(undecided));
  const std::size_t mark = name.find_last_not_of("0123456789");
  if (mark != std::string::npos && mark > 1 && mark + 1 < name.size() &&
      name.compare(mark - 1, 2, " #") == 0) {
    name.resize(mark - 1);
  }
  return name;
}

/// `-k` matches parts of names and has no quoting, so a name is cut where its syntax would begin.
inline std::string pytest_keyword(const std::string& name) {
  const std::size_t scope = name.rfind("::", name.find('['));
  const std::string own = scope == std::string::npos ? name : name.substr(scope + 2);
  return own.substr(0, own.find_first_of(" \"#$%&'()*,;<=>?@^`{|}~!"));
}

/// One argument a line: test ids, or else `-k` and an expression.
inline std::string pytest_arguments(const std::vector<std::string>& names) {
  std::set<std::string> seen;
  std::string ids;
  std::string keywords;
  bool all_ids = true;
  for (const std::string& name : names) {
    const std::string id = printable(name);
    if (!seen.insert(id).second) continue;
    extend(ids, "\n", id);
    extend(keywords, " or ", pytest_keyword(id));
    // A line that starts with one of these is an option or a file to pytest, or a command to CI.
    all_ids = all_ids && id.find("::") != std::string::npos && id.find_first_of("-@: ") > 0;
  }
  return all_ids ? ids : fmt::format("-k\n({})", keywords);
}

}  // namespace detail

inline namespace BENCHJUDGE_MODE {

BENCHJUDGE_HEAVY std::string rerun_filter(const comparison& result, rerun_harness harness) {
  using namespace detail;
  const bool is_pytest = harness == rerun_harness::pytest;
  std::vector<std::string> names;
  for (const row& each : result.rows) {
    if (each.verdict != verdict::inconclusive) continue;
    names.push_back(harness_name(each));
    // One filter serves both sides, except that pytest refuses an id that it cannot find.
    for (const note& remark : each.notes) {
      if (remark.code == note_code::renamed && !is_pytest) names.push_back(remark.subject);
    }
  }
  if (is_pytest) return if_any("{}\n", pytest_arguments(names));
  return if_any("{}\n", harness == rerun_harness::go ? go_pattern(names) : google_pattern(names));
}

}  // namespace BENCHJUDGE_MODE
}  // namespace benchjudge
