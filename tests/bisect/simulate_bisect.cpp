// simulate_bisect SEARCHES SEED DIRECTORY...: scores the search on ranges with known culprits. Each
// directory is a recording: consecutive processes of one unchanged suite.
#include <benchjudge/core/detail/random.hpp>
#include <benchjudge/core/summary.hpp>
#include <benchjudge/io/load.hpp>

#include <algorithm>
#include <cstdio>
#include <exception>
#include <filesystem>

#include "bisect/search.hpp"
#include "simulated_trials.hpp"

namespace benchjudge::cli {
namespace {

/// GOOD and forty more.
constexpr std::size_t commits = 41;
constexpr std::size_t benchmarks = 4;
constexpr double most_wrong = 0.02;
/// Of the searches whose one culprit builds, as does its parent.
constexpr double least_right = 0.7;

struct scenario {
  const char* name;
  /// Each of so many commits in a row adds `change` to one benchmark.
  std::size_t culprits;
  double change;
  /// Each build is faster or slower by up to this much, as code layout makes it.
  double luck;
};

constexpr std::array<scenario, 6> scenarios{{
    {"one of 10%", 1, 0.10, 0},
    {"one of 30%", 1, 0.30, 0},
    {"one of 6%", 1, 0.06, 0},
    {"10%, luck 2%", 1, 0.10, 0.02},
    {"ten of 2%", 10, 0.02, 0},
    {"none, luck 2%", 0, 0, 0.02},
}};

struct puzzle {
  simulated_range range;
  std::string slowed;
  std::set<std::size_t> culprits;

  [[nodiscard]] bool is_solvable() const {
    if (culprits.size() != 1) return false;
    return range.broken.count(*culprits.begin()) + range.broken.count(*culprits.begin() - 1) == 0;
  }
};

puzzle make_puzzle(const scenario& wanted, const suite& recording, detail::random_source& random) {
  puzzle made;
  const std::size_t first = 1 + random.below(commits - std::max<std::size_t>(wanted.culprits, 1));
  for (std::size_t i = 0; i < wanted.culprits; ++i) made.culprits.insert(first + i);
  while (made.range.broken.size() < 2) made.range.broken.insert(1 + random.below(commits - 2));
  const std::vector<benchmark>& all = recording.benchmarks();
  while (made.range.factors.size() < std::min(benchmarks, all.size())) {
    made.slowed = all[random.below(all.size())].name;
    made.range.factors[made.slowed] = steps_at(commits, {}, 0);
  }
  made.range.factors[made.slowed] = steps_at(commits, made.culprits, wanted.change);
  for (auto& each : made.range.factors) {
    for (double& factor : each.second) factor *= 1 + wanted.luck * (2 * random.uniform() - 1);
  }
  return made;
}

noise_source noise_of(const suite& recording, detail::random_source& random) {
  return [&](const std::string& name) {
    const std::vector<run>& runs = recording.find(name)->metrics.front().runs;
    const std::size_t first = random.below(runs.size() - 1);
    return std::array{runs[first].samples, runs[first + 1].samples};
  };
}

/// The control: a search that is told the benchmark and the change, and believes ten pairs a step.
bool trusting_search_is_wrong(const puzzle& posed, const noise_source& noise) {
  const std::vector<double>& factors = posed.range.factors.at(posed.slowed);
  std::size_t cleared = 0;
  for (std::size_t slow = commits - 1; slow > cleared + 1;) {
    const std::size_t middle = (cleared + slow) / 2;
    std::vector<double> ratios(10);
    for (double& ratio : ratios) {
      const std::array<std::vector<double>, 2> taken = noise(posed.slowed);
      ratio = factors[middle] * detail::median_of(taken[1]) / detail::median_of(taken[0]);
    }
    (detail::median_of(ratios) > (factors.front() + factors.back()) / 2 ? slow : cleared) = middle;
  }
  return posed.culprits != std::set{cleared + 1};
}

struct tally {
  double searches = 0;
  double right = 0;
  double wrong = 0;
  /// Nobody is named, and the range that remains holds a culprit.
  double in_range = 0;
  double solvable = 0;
  double trusting_wrong = 0;
  std::vector<double> seconds;

  void add(const puzzle& posed, const search_result& result, bool control, std::size_t pairs) {
    ++searches;
    const auto suspect = posed.culprits.upper_bound(result.cleared);
    if (result.conclusion == conclusion::found) {
      ++(posed.culprits == std::set{result.slow} ? right : wrong);
    } else if (suspect != posed.culprits.end() && *suspect <= result.slow) {
      ++in_range;
    }
    solvable += posed.is_solvable() ? 1 : 0;
    trusting_wrong += control ? 1 : 0;
    seconds.push_back(simulated_trials::seconds_a_pair * static_cast<double>(pairs));
  }

  void print(const std::string& scenario_name, const std::string& recording_name) const {
    const double percent = 100 / searches;
    std::printf("%-15s%-18s%8.0f%8.1f%%%8.1f%%%9.1f%%%9.0f", scenario_name.c_str(),
                recording_name.c_str(), searches, right * percent, wrong * percent,
                in_range * percent, detail::median_of(seconds));
    if (solvable > 0) std::printf("%15.1f%%", 100 * trusting_wrong / solvable);
    std::puts("");
  }
};

bool simulate(const std::vector<std::string>& words) {
  std::map<std::string, suite> recordings;
  for (std::size_t i = 2; i < words.size(); ++i) {
    recordings[std::filesystem::path(words[i]).filename().string()] = load(words[i]);
  }
  std::printf("%33s%8s%9s%9s%10s%9s%16s\n", "", "searches", "right", "wrong", "in range", "seconds",
              "trusting wrong");
  detail::random_source random(std::stoull(words.at(1)));
  tally all;
  tally solvable;
  for (const scenario& wanted : scenarios) {
    for (const auto& [name, recording] : recordings) {
      tally here;
      for (int left = std::stoi(words.at(0)); left > 0; --left) {
        const puzzle posed = make_puzzle(wanted, recording, random);
        simulated_trials runner(posed.range, noise_of(recording, random));
        const search_result result = find_culprit(runner, {commits});
        const bool control =
            posed.is_solvable() && trusting_search_is_wrong(posed, noise_of(recording, random));
        for (tally* each : {&here, &all}) each->add(posed, result, control, runner.pairs);
        if (posed.is_solvable()) solvable.add(posed, result, control, runner.pairs);
      }
      here.print(wanted.name, name);
    }
  }
  solvable.print("solvable", "all");
  all.print("all", "all");
  return all.wrong <= most_wrong * all.searches &&
         solvable.right >= least_right * solvable.searches;
}

}  // namespace
}  // namespace benchjudge::cli

int main(int argc, char** argv) try {
  const bool holds = benchjudge::cli::simulate({argv + 1, argv + argc});
  std::puts(holds ? "every bar holds" : "a bar is missed");
  return holds ? 0 : 1;
} catch (const std::exception& refused) {
  std::printf("%s\n", refused.what());
  return 2;
}
