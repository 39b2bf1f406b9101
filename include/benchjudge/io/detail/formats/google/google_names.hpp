#pragma once

#include <benchjudge/core/detail/solo_metrics.hpp>
#include <benchjudge/io/detail/text/text.hpp>

#include <string_view>

namespace benchjudge::detail {

/// The solo metric that Google Benchmark's name for a benchmark implies, with a value of 1; null if
/// it implies none.
inline const char* solo_metric_in_name(std::string_view name) {
  if (has_part(name, "/manual_time")) return solo_own_time;
  return has_part(name, "/threads:") && !has_suffix(name, "/threads:1") ? solo_threaded : nullptr;
}

}  // namespace benchjudge::detail
