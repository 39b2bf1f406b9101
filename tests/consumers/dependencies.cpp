// Needs our headers, Boost.Math and fmt, and is far quicker to build than verdict.cpp.
#include <benchjudge/report/report.hpp>
#include <benchjudge/stats/mann_whitney.hpp>

#include <iostream>
#include <vector>

int main() try {
  const std::vector<double> before{100, 101, 99, 102, 98, 100.5};
  const std::vector<double> after{150, 151, 149, 152, 148, 150.5};
  benchjudge::comparison result;
  result.rows.emplace_back().verdict = benchjudge::mann_whitney(before, after).p_value < 0.01
                                           ? benchjudge::verdict::regression
                                           : benchjudge::verdict::unchanged;
  std::cout << benchjudge::to_junit(result);
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
