// layouts [TRIALS]: the error rates over blocks of layouts, under the looks of a live experiment.
// Fails unless they hold.
#include <benchjudge/compare/experiment.hpp>
#include <benchjudge/core/detail/random.hpp>
#include <benchjudge/experiment/detail/block_order.hpp>

#include <array>
#include <cmath>
#include <cstdio>
#include <string>
#include <vector>

namespace {

namespace bj = benchjudge;
using bj::detail::random_source;

constexpr std::size_t rows = 12;
constexpr std::size_t slowed_rows = 2;
constexpr double pairs_a_row = 80;

struct machine {
  const char* name;
  /// How far a run varies, and how often it is 1.7 times slower.
  double spread;
  double disturbed;
};

struct tally {
  double alarms = 0;
  double caught = 0;
  double hidden = 0;
  double cleared = 0;
};

/// One side of one benchmark: its cost at each offset, and their order in the current block.
struct code {
  std::array<double, 4> costs{};
  std::array<std::size_t, 4> order{};
};

bj::suite run_of(code& side, const std::string& name, std::size_t layout, const machine& on,
                 random_source& random) {
  if (layout % 4 == 0) side.order = bj::detail::block_order(random);
  bj::process ran;
  ran.layout = layout;
  bj::run taken;
  taken.samples = {side.costs[side.order[layout % 4]] * (1 + on.spread * random.uniform()) *
                   (random.uniform() < on.disturbed ? 1.7 : 1)};
  bj::suite results;
  results.add_process(ran);
  results.add_run(name, {}, taken);
  return results;
}

/// The candidate's code is the baseline's, moved. Its first `slowed` benchmarks do 10% more work.
bj::comparison one_trial(const machine& on, double effect, std::size_t slowed,
                         random_source& random) {
  std::vector<std::string> names;
  std::vector<std::array<code, 2>> sides(rows);
  for (auto& [before, after] : sides) {
    const double factor = names.size() < slowed ? 1.1 : 1;
    const std::size_t shift = 1 + random.below(3);
    names.push_back(std::to_string(names.size()));
    for (std::size_t offset = 0; offset < 4; ++offset) {
      before.costs[offset] = 1 + (random.uniform() < 0.5 ? effect * random.uniform() : 0);
      after.costs[(offset + shift) % 4] = factor * before.costs[offset];
    }
  }
  double pairs = 0;
  bj::experiment_options options;
  options.budget = std::chrono::duration<double>(pairs_a_row * rows);
  options.clock = [&] { return pairs; };
  bj::experiment trial(names, options);
  while (const auto next = trial.next()) {
    auto& [before, after] = sides[next->subject];
    const bj::suite baseline = run_of(before, names[next->subject], next->number, on, random);
    ++pairs;
    trial.add(*next, baseline, run_of(after, names[next->subject], next->number, on, random));
  }
  return trial.result();
}

void add_trial(tally& sum, const bj::comparison& result) {
  bool has_alarm = false;
  for (const bj::row& each : result.rows) {
    const bool is_worse = each.verdict == bj::verdict::regression;
    const bool is_better = each.verdict == bj::verdict::improvement;
    const bool is_cleared = each.verdict == bj::verdict::unchanged;
    if (std::stoul(each.name) < slowed_rows) {
      sum.caught += is_worse ? 1 : 0;
      sum.hidden += is_better || is_cleared ? 1 : 0;
    } else {
      has_alarm = has_alarm || is_worse || is_better;
      sum.cleared += is_cleared ? 1 : 0;
    }
  }
  sum.alarms += has_alarm ? 1 : 0;
}

bool holds_on(const machine& on, double effect, int trials) {
  random_source random(1);
  tally sum;
  for (int i = 0; i < trials; ++i) add_trial(sum, one_trial(on, effect, slowed_rows, random));
  const double slowed = 1.0 * slowed_rows * trials;
  const double rest = 1.0 * (rows - slowed_rows) * trials;
  std::printf("| %s | %.0f%% | %.1f%% | %.1f%% | %.1f%% | %.1f%% |\n", on.name, 100 * effect,
              100 * sum.alarms / trials, 100 * sum.caught / slowed, 100 * sum.hidden / slowed,
              100 * sum.cleared / rest);
  const bool decides =
      on.disturbed > 0 || (sum.caught >= 0.8 * slowed && sum.cleared >= 0.8 * rest);
  return sum.alarms <= 0.05 * trials && sum.hidden <= 0.05 * slowed && decides;
}

}  // namespace

int main(int argc, char** argv) try {
  const int trials = argc > 1 ? std::stoi(argv[1]) : 200;
  std::puts("| Machine | Layout effects up to | False alarms | Caught | Hidden | Cleared |");
  bool holds = true;
  for (const machine& on : {machine{"quiet", 0.02, 0}, machine{"two-speed", 0.06, 0.1}}) {
    for (const double effect : {0.0, 0.25, 1.0}) holds = holds_on(on, effect, trials) && holds;
  }
  return holds ? 0 : 1;
} catch (const std::exception& problem) {
  static_cast<void>(std::fprintf(stderr, "%s\n", problem.what()));
  return 2;
}
