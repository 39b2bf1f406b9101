#pragma once

#include <benchjudge/report/detail/cells.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <vector>

// A row's causes in words, the same in every format that people read.
namespace benchjudge::detail {

inline constexpr std::size_t causes_shown = 5;

/// The names and the place are users' text. Any but the amount may be empty.
struct cause_line {
  std::string amount;
  std::string range{};
  std::string function{};
  std::string caller{};
  std::string place{};
  /// Our own words.
  std::string remark{};
};

/// "[31, 39]", in the unit that the change is given in.
inline std::string range_beside(double change, const interval& bounds) {
  double scale = 1;
  while (std::abs(change) * scale < 0.9995 && scale < 1e12) scale *= 1000;
  return fmt::format("[{}, {}]", significant(bounds.low * scale, 2),
                     significant(bounds.high * scale, 2));
}

/// The largest changes of either sign, and then the rest. Empty if no function got slower.
inline std::vector<cause_line> cause_lines(const row& shown) {
  if (shown.causes.empty() || shown.causes.front().change <= 0) return {};
  std::vector<cause> kept = shown.causes;
  while (kept.size() > causes_shown) {
    kept.erase(std::min_element(kept.begin() + 1, kept.end(), [](const cause& a, const cause& b) {
      return std::abs(a.change) < std::abs(b.change);
    }));
  }
  std::vector<cause_line> lines;
  double rest = shown.absolute_change.value_or(0);
  for (const cause& each : kept) {
    rest -= each.change;
    lines.push_back({signed_quantity(each.change, "s"), range_beside(each.change, each.interval),
                     each.function, each.caller,
                     each.line > 0 ? fmt::format("{}:{}", each.file, each.line) : "",
                     word_at(each.code, {"code changed", "same code", "new code", "code gone"})});
  }
  lines.push_back({signed_quantity(rest, "s"), {}, {}, {}, {}, "all the rest"});
  return lines;
}

/// What to make of a profiled row's causes, where they do not speak for themselves.
inline std::string cause_advice(const row& shown, const std::vector<note>& notes) {
  if (shown.stacks.empty()) return {};
  if (shown.causes.empty() || shown.causes.front().change <= 0)
    return "No function stands out from the noise. The added time may be spread out.";
  if (shown.causes.front().code != code_change::same) return {};
  return has_note(notes, note_code::layout_not_ruled_out)
             ? "Its instructions are the same: look at its callers, its data, or where it lies."
             : "Its instructions are the same: look at its callers or its data.";
}

}  // namespace benchjudge::detail
