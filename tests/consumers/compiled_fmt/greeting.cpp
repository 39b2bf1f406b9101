// A file that chose the compiled fmt before it met benchjudge.
#include <fmt/core.h>

#include <benchjudge/report/report.hpp>

#ifdef FMT_HEADER_ONLY
#error "benchjudge changed how this program uses fmt"
#endif

std::string greeting(benchjudge::verdict given) {
  return fmt::format("{} after {:.1f} s", benchjudge::to_string(given), 1.5);
}
