#include <benchjudge/collect.hpp>

#include <iostream>
#include <numeric>
#include <vector>

int main() {
  benchjudge::recorder recorder;
  for (const unsigned size : {1000U, 100000U}) {
    const std::vector<double> values(size, 0.5);
    recorder.measure(benchjudge::name_of("sum", size),
                     [&] { return std::accumulate(values.begin(), values.end(), 0.0); });
  }
  std::cout << recorder;
}
