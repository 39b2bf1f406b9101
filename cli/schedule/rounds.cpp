#include "schedule/rounds.hpp"

#include <benchjudge/core/error.hpp>

#include <algorithm>
#include <chrono>
#include <map>
#include <set>
#include <thread>
#include <utility>

#include "process/cores.hpp"
#include "schedule/placing.hpp"
#include "schedule/side_pass.hpp"

namespace benchjudge::cli {
namespace {

/// Seconds that each side gets at a time, while both wait out their start.
constexpr double starting_slice = 0.03;

/// The turns of a run, where the harness can repeat a benchmark. Many short ones keep the sides
/// close. But each repeats the set-up and at least one call, so where those outlast a whole run
/// there are only enough to have a median. So too where threads are to be counted in them.
constexpr int many_repetitions = 9;
constexpr int few_repetitions = 3;

/// False when no benchmark of the test can pass the filters, as far as their starts show.
bool may_be_selected(const std::string& test, const compare_options& options) {
  const auto may_match = [&](const std::string& pattern) {
    const std::string start = pattern.substr(0, pattern.find('*'));
    return starts_with(start, test) || starts_with(test, start);
  };
  return options.filters.empty() || !options.renames.empty() ||
         std::any_of(options.filters.begin(), options.filters.end(), may_match);
}

bool holds_any(const std::string& test, const std::vector<test_outcome>& outcomes) {
  return std::any_of(outcomes.begin(), outcomes.end(), [&](const test_outcome& each) {
    return each.name != test && lies_in(each.name, test);
  });
}

/// The rows of one side. A test that failed stands for its benchmarks, which only the other side
/// may have reached, and is a row itself when it has none.
std::vector<std::string> rows_of(const std::vector<test_outcome>& own,
                                 const std::vector<test_outcome>& other) {
  std::vector<std::string> names;
  std::set<std::string> seen;
  const auto add = [&](const std::string& name) {
    if (!name.empty() && seen.insert(name).second) names.push_back(name);
  };
  for (const test_outcome& each : own) {
    if (!each.results.benchmarks().empty()) add(each.name);
    if (each.failure.empty()) continue;
    if (!holds_any(each.name, own) && !holds_any(each.name, other)) add(each.name);
    for (const test_outcome& theirs : other) {
      if (!theirs.results.benchmarks().empty() && lies_in(theirs.name, each.name)) add(theirs.name);
    }
  }
  return names;
}

std::optional<double> best_time(const reading& taken) {
  if (taken.results.benchmarks().empty()) return std::nullopt;
  const series& primary = taken.results.benchmarks().front().metrics.front();
  const std::vector<double>& samples = primary.runs.front().samples;
  if (primary.measured.unit != "s" || samples.empty()) return std::nullopt;
  return *std::min_element(samples.begin(), samples.end());
}

void keep_least(std::map<std::string, double>& by_name, const std::string& name, double value) {
  double& least = by_name.emplace(name, value).first->second;
  least = std::min(least, value);
}

bool is_starting(const side_pass& pass) { return !pass.has_ended() && !pass.next(); }

/// A paused process's wait passes too. So both sides are run into each wait, and sit it out at
/// once.
void share_start(both<side_pass>& passes, const std::vector<double>& waits) {
  if (waits.empty()) return;
  for (side_pass& each : passes) each.wake();
  for (std::size_t i = 0; is_starting(passes[0]) && is_starting(passes[1]); ++i) {
    for (side_pass& each : passes) each.advance(starting_slice);
    if (i < waits.size()) std::this_thread::sleep_for(std::chrono::duration<double>(waits[i]));
  }
}

/// The orders that one process of each side is to serve.
struct batch {
  /// Of each side: the names in order, and the place of each among the round's orders.
  both<std::vector<std::string>> names;
  both<std::map<std::string, std::size_t>> places;
  double length = full_run;
  int repetitions = 1;
  /// Absent unless all are to be pinned.
  std::optional<int> core;
  std::optional<double> patience;

  void add(const pair_order& order, std::size_t place) {
    if ((names[0].empty() && names[1].empty()) || !order.core) core = order.core;
    length = std::min(length, order.length);
    patience = std::max(patience, order.patience);
    for (const std::size_t side : {0U, 1U}) {
      const std::optional<std::string>& name = order.asked[side];
      if (name && places[side].emplace(*name, place).second) names[side].push_back(*name);
    }
  }
};

/// Gives both sides their turns at each benchmark of the batch, before either goes on to the next.
void alternate(both<side_pass>& passes, const batch& wanted,
               const std::vector<pair_order>& orders) {
  // Runs a side up to a benchmark that was ordered, and gives the place of that order.
  const auto reach_order = [&](std::size_t side) {
    side_pass& pass = passes[side];
    for (pass.advance(); !pass.has_ended(); pass.advance()) {
      const auto found = wanted.places[side].find(pass.next().value_or(""));
      if (found != wanted.places[side].end()) return found->second;
      pass.take_turn();
    }
    return orders.size();
  };
  // The side that ran last has the warmer caches, so the one to go first also gets ready first.
  std::size_t first = orders.front().candidate_first ? 1 : 0;
  for (;;) {
    both<std::size_t> reached{};
    for (const std::size_t side : {first, 1 - first}) reached[side] = reach_order(side);
    const std::size_t place = std::min(reached[0], reached[1]);
    if (place == orders.size()) return;
    const pair_order& order = orders[place];
    first = order.candidate_first ? 1 : 0;
    for (const std::size_t side : {first, 1 - first}) {
      if (reached[side] != place) continue;
      passes[side].take_turn(wanted.core ? std::nullopt : order.core,
                             !order.core && order.is_watched);
    }
  }
}

class turn_driver final : public driver {
 public:
  turn_driver(both<std::unique_ptr<test_runner>> runners, const run_settings& settings,
              const launcher& shell, const compare_options& options)
      : runners_(std::move(runners)), shell_(shell), timeout_(settings.timeout) {
    const both<std::vector<test_outcome>> found = survey(options);
    for (const std::size_t side : {0U, 1U}) {
      benchmarks_[side] = rows_of(found[side], found[1 - side]);
      if (!benchmarks_[side].empty() || !options.filters.empty()) continue;
      const std::string cause = found[side].empty() ? "" : found[side].back().failure;
      throw error(std::string("the ") + side_names[side] + " command ran no benchmarks" +
                  (cause.empty() ? "" : ": " + cause));
    }
  }

  [[nodiscard]] both<std::vector<std::string>> benchmarks() const override { return benchmarks_; }
  [[nodiscard]] bool takes_rounds() const override { return true; }
  [[nodiscard]] bool takes_length() const override {
    return runners_[0]->takes_length() && runners_[1]->takes_length();
  }

  std::vector<readings> take(const std::vector<pair_order>& orders) override {
    // Go with two processors on one core spins for milliseconds at each collection. So where starts
    // are cheap, the pinned orders get processes of their own, which see one core.
    std::map<std::pair<bool, int>, batch> batches;
    for (std::size_t place = 0; place < orders.size(); ++place) {
      const pair_order& order = orders[place];
      const bool is_apart = runners_[0]->starts_quickly();
      const int repetitions = is_apart ? repetitions_for(order) : 1;
      batch& joined = batches[{is_apart && order.core, repetitions}];
      joined.repetitions = repetitions;
      joined.add(order, place);
    }
    std::vector<readings> taken(orders.size());
    for (const auto& each : batches) serve(each.second, orders, taken);
    if (runners_[0]->starts_quickly()) confirm_threads(orders, taken);
    return taken;
  }

 private:
  [[nodiscard]] side_pass pass_of(std::size_t side, test_plan plan, double timeout) const {
    plan.pipe = shell_.scratch_file("report-" + std::to_string(side));
    plan.is_short = takes_length() && plan.length.value_or(0) <= short_run;
    return {*runners_[side], std::move(plan), shell_, timeout};
  }

  /// Only running a test shows which benchmarks it holds.
  [[nodiscard]] both<std::vector<test_outcome>> survey(const compare_options& options) const {
    both<test_plan> plans;
    for (const std::size_t side : {0U, 1U}) {
      for (const std::string& each : runners_[side]->tests()) {
        if (may_be_selected(each, options)) plans[side].names.push_back(each);
      }
    }
    both<side_pass> passes{pass_of(0, plans[0], timeout_), pass_of(1, plans[1], timeout_)};
    share_start(passes, runners_[0]->starting_waits());
    for (side_pass& pass : passes) {
      for (pass.advance(); !pass.has_ended(); pass.advance()) pass.take_turn();
    }
    return {passes[0].outcomes(), passes[1].outcomes()};
  }

  [[nodiscard]] int repetitions_for(const pair_order& order) const {
    const auto is_cheap = [&](std::size_t side) {
      const auto found = turn_costs_[side].find(order.asked[side].value_or(""));
      return found != turn_costs_[side].end() && found->second < short_run;
    };
    return order.length <= short_run && !order.is_watched && is_cheap(0) && is_cheap(1)
               ? many_repetitions
               : few_repetitions;
  }

  void serve(const batch& wanted, const std::vector<pair_order>& orders,
             std::vector<readings>& taken) {
    std::optional<core_pin> pin;
    if (wanted.core) pin.emplace(*wanted.core);
    const auto start = [&](std::size_t side) {
      // An order's patience covers only its own turns, and a pass holds all of them and its start.
      const double patience = wanted.patience.value_or(timeout_) + 20 * longest_pass_;
      return pass_of(side,
                     {wanted.names[side], wanted.length, {}, wanted.repetitions, pin.has_value()},
                     std::min(timeout_, patience));
    };
    both<side_pass> passes{start(0), start(1)};
    share_start(passes, runners_[0]->starting_waits());
    alternate(passes, wanted, orders);

    for (const std::size_t side : {0U, 1U}) {
      longest_pass_ = std::max(longest_pass_, passes[side].running_time());
      for (const auto& [name, place] : wanted.places[side]) {
        const reading& read = taken[place][side].emplace(passes[side].reading_of(name));
        keep_least(turn_costs_[side], name, read.ran.wall_seconds / wanted.repetitions);
        const std::optional<double> best = best_time(read);
        if (best && wanted.core) keep_least(best_pinned_[side], name, *best);
      }
    }
  }

  /// Takes it to use no more cores than it is faster than in any pinned run. One such run would not
  /// do, since the machine may have been slow just then.
  void limit_cores_to_gain(const pair_order& order, readings& taken) const {
    for (const std::size_t side : {0U, 1U}) {
      std::optional<reading>& own = taken[side];
      if (!own) continue;
      const auto pinned = best_pinned_[side].find(order.asked[side].value_or(""));
      const std::optional<double> unpinned = best_time(*own);
      if (pinned != best_pinned_[side].end() && unpinned) {
        own->ran.cores = std::min(own->ran.cores, pinned->second / *unpinned);
      }
    }
  }

  static bool shows_threads(const readings& taken) {
    return std::any_of(taken.begin(), taken.end(),
                       [](const auto& side) { return side && side->ran.cores > several_cores; });
  }

  /// A runtime's idle threads stand in line for a core, and look like workers. So a benchmark that
  /// shows some is tried on one core after another, until it is as fast on one.
  void confirm_threads(const std::vector<pair_order>& orders, std::vector<readings>& taken) {
    constexpr std::size_t most_tries = 4;
    const std::vector<int> cores = usable_cores();
    for (std::size_t tries = 0;; ++tries) {
      batch suspects;
      suspects.repetitions = few_repetitions;
      for (std::size_t place = 0; place < orders.size(); ++place) {
        limit_cores_to_gain(orders[place], taken[place]);
        if (!shows_threads(taken[place])) continue;
        pair_order pinned = orders[place];
        pinned.core = cores[tries % cores.size()];
        pinned.patience = placing().patience();
        suspects.add(pinned, place);
      }
      if (!suspects.core || tries == most_tries) return;
      std::vector<readings> on_one(orders.size());
      serve(suspects, orders, on_one);
      if (std::any_of(on_one.begin(), on_one.end(), has_failed)) return;
    }
  }

  both<std::unique_ptr<test_runner>> runners_;
  const launcher& shell_;
  double timeout_;
  both<std::vector<std::string>> benchmarks_;
  /// By benchmark: the fewest seconds that one of its turns has taken.
  both<std::map<std::string, double>> turn_costs_;
  /// And the fewest that a call has taken on one core.
  both<std::map<std::string, double>> best_pinned_;
  double longest_pass_ = 0;
};

}  // namespace

std::unique_ptr<driver> take_turns(both<std::unique_ptr<test_runner>> runners,
                                   const run_settings& settings, const launcher& shell,
                                   const compare_options& options) {
  if (settings.same_core) {
    throw error("--same-core compares CPU time, which this harness does not measure");
  }
  return std::make_unique<turn_driver>(std::move(runners), settings, shell, options);
}

}  // namespace benchjudge::cli
