#pragma once

#include <benchjudge/compare/result.hpp>
#include <benchjudge/core/detail/random.hpp>
#include <benchjudge/core/suite.hpp>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

/// Makes up seeded timings, and suites of them.
class timings {
 public:
  explicit timings(std::uint64_t seed = 1) : random_(seed) {}

  double uniform() { return random_.uniform(); }

  /// Box and Muller's transform.
  double normal() {
    const double radius = std::sqrt(-2 * std::log(1 - uniform()));
    return radius * std::cos(6.283185307179586 * uniform());
  }

  /// Within 1% of `level`.
  std::vector<double> tight(double level, std::size_t count = 40) {
    std::vector<double> samples(count);
    for (double& sample : samples) sample = level * (0.99 + 0.02 * uniform());
    return samples;
  }

  static void add_run(benchjudge::suite& side, const std::string& name, std::vector<double> samples,
                      const benchjudge::metric& measured = {}) {
    benchjudge::run added;
    added.process_index = side.add_process();
    added.samples = std::move(samples);
    side.add_run(name, measured, std::move(added));
  }

  /// A tight run at each level.
  void add_runs(benchjudge::suite& side, const std::string& name, const std::vector<double>& levels,
                const benchjudge::metric& measured = {}) {
    for (const double level : levels) add_run(side, name, tight(level), measured);
  }

  void add_runs(benchjudge::suite& side, const std::string& name, double level,
                std::size_t runs = 5) {
    add_runs(side, name, std::vector<double>(runs, level));
  }

  /// One benchmark, named "b".
  benchjudge::suite lone(const std::vector<double>& levels) {
    benchjudge::suite side;
    add_runs(side, "b", levels);
    return side;
  }

  /// Benchmarks "b0", "b1" and so on, each at its level in every run.
  benchjudge::suite many(const std::vector<double>& levels, std::size_t runs = 5) {
    benchjudge::suite side;
    for (std::size_t i = 0; i < levels.size(); ++i) {
      add_runs(side, "b" + std::to_string(i), levels[i], runs);
    }
    return side;
  }

 private:
  benchjudge::detail::random_source random_;
};

using benchjudge::detail::find_note;

/// For a note that must be there.
inline benchjudge::note the_note(const std::vector<benchjudge::note>& notes,
                                 benchjudge::note_code code) {
  if (const benchjudge::note* found = find_note(notes, code)) return *found;
  throw std::runtime_error("the expected note is missing");
}
