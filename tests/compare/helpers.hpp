#pragma once

#include <benchjudge/compare/compare.hpp>

#include <vector>

#include "../support/catch.hpp"
#include "../support/suites.hpp"

namespace bj = benchjudge;
using bj::note_code;
using bj::verdict;

template <class Side>
bj::row first_row(const Side& baseline, const Side& candidate,
                  const bj::compare_options& options = {}) {
  return bj::compare(baseline, candidate, options).rows.front();
}

inline std::vector<double> scaled(std::vector<double> values, double factor) {
  for (double& value : values) value *= factor;
  return values;
}

inline std::size_t alarms(const bj::comparison& result) {
  return result.count(verdict::regression) + result.count(verdict::improvement);
}
