// Includes the whole library, and calls its heavy functions.
#include <benchjudge/benchjudge.hpp>

#include <iostream>
#include <vector>

int main() try {
  const std::vector<double> before{100, 101, 99, 102, 98, 100.5, 99.5, 101.5};
  const std::vector<double> after{150, 151, 149, 152, 148, 150.5, 149.5, 151.5};
  const benchjudge::comparison result = benchjudge::compare(before, after);
  std::cout << result << benchjudge::to_junit(result);
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
