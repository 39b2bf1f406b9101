#pragma once

#include <benchjudge/report/detail/cause_lines.hpp>
#include <benchjudge/report/detail/text/terminal.hpp>

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

namespace benchjudge::detail {

/// A row's causes as printable lines, with their figures aligned. `notes` are the comparison's.
inline std::vector<std::string> text_causes(const terminal& out, const row& shown,
                                            const std::vector<note>& notes) {
  const std::vector<cause_line> causes = cause_lines(shown);
  std::size_t amounts = 0;
  std::size_t ranges = 0;
  for (const cause_line& each : causes) {
    amounts = (std::max)(amounts, display_width(each.amount));
    ranges = (std::max)(ranges, each.range.size());
  }
  std::vector<std::string> lines;
  for (const cause_line& each : causes) {
    std::string words = each.function + if_any(" in {}", each.caller);
    extend(words, "   ", each.place);
    extend(words, "   ", each.remark);
    lines.push_back(fmt::format("{}{} {:{}}   {}",
                                std::string(amounts - display_width(each.amount), ' '),
                                out.words(each.amount), each.range, ranges, out.name(words)));
  }
  if (std::string advice = cause_advice(shown, notes); !advice.empty()) lines.push_back(advice);
  return lines;
}

}  // namespace benchjudge::detail
