#include <benchjudge/stats/outliers.hpp>

#include <vector>

#include "../support/catch.hpp"

using benchjudge::label_outliers;
using benchjudge::outlier;

TEST_CASE("outliers are labelled in place by Tukey's fences") {
  // The quartiles are 99 and 105 (numpy.quantile), so the fences are 81, 90, 114 and 123.
  const std::vector<double> samples{124, 99, 100, 101, 80, 102, 103, 115, 104, 89, 105, 90, 114};
  std::vector<outlier> expected(samples.size(), outlier::none);
  expected[0] = outlier::high_severe;
  expected[4] = outlier::low_severe;
  expected[7] = outlier::high_mild;
  expected[9] = outlier::low_mild;
  CHECK(label_outliers(samples) == expected);
}

TEST_CASE("the timer's next tick is no outlier, but a stall among ties is") {
  const std::vector<outlier> labels = label_outliers(std::vector<int>{7, 7, 7, 7, 7, 7, 7, 8, 470});
  CHECK(labels[7] == outlier::none);
  CHECK(labels[8] == outlier::high_severe);
  CHECK(label_outliers(std::vector<int>{1, 2, 1000}) == std::vector<outlier>(3, outlier::none));
}
