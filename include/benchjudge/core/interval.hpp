#pragma once

#include <benchjudge/version.hpp>

namespace benchjudge {

/// A closed range with `low <= high`. Where the data gives no bound, the interval is absent.
struct interval {
  double low = 0;
  double high = 0;
};

}  // namespace benchjudge
