#pragma once

#include <benchjudge/core/interval.hpp>

#include <cstddef>
#include <string>
#include <vector>

// Where a regression's time went, as `benchjudge run` finds it. Times are seconds a call.
namespace benchjudge {

/// Of a function's instructions, addresses aside.
enum class code_change { changed, same, added, gone };

/// A function whose own time changed beyond noise.
struct cause {
  std::string function;
  /// Where `function` is the system's: the nearest of the user's own. The place and the code are
  /// then that one's.
  std::string caller;
  /// Where it spends most; empty and zero without debug information.
  std::string file;
  std::size_t line = 0;
  double baseline = 0;
  double candidate = 0;
  double change = 0;
  /// The intervals of all functions hold together.
  benchjudge::interval interval{};
  code_change code = code_change::same;
};

/// The time in the last of a chain of calls.
struct stack_time {
  std::vector<std::string> functions;
  double baseline = 0;
  double candidate = 0;
};

}  // namespace benchjudge
