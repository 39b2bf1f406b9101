#pragma once

#include <benchjudge/compare/result.hpp>
#include <benchjudge/core/detail/text/printable.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>

namespace benchjudge::cli {

/// One side's stacks as flame graph viewers read them: the row and its functions between
/// semicolons, and the picoseconds a call, since some viewers take only whole numbers.
inline std::string folded_stacks(const comparison& result, std::size_t side) {
  const auto field = [](const std::string& name) {
    std::string text = detail::printable(name);
    std::replace(text.begin(), text.end(), ';', ',');
    return text;
  };
  std::string lines;
  for (const row& slower : result.rows) {
    for (const stack_time& each : slower.stacks) {
      const long long time = std::llround(1e12 * (side == 0 ? each.baseline : each.candidate));
      if (time == 0) continue;
      lines += field(slower.name);
      for (const std::string& function : each.functions) lines += ';' + field(function);
      lines += ' ' + std::to_string(time) + '\n';
    }
  }
  return lines;
}

}  // namespace benchjudge::cli
