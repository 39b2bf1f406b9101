#include <every_header.hpp>

#include <vector>

std::vector<double> tight_samples(double centre) {
  benchjudge::detail::random_source random(1);
  std::vector<double> samples(40);
  for (double& sample : samples) sample = centre * (0.99 + 0.02 * random.uniform());
  return samples;
}
