#include "schedule/turns.hpp"

#include <benchjudge/core/error.hpp>

#include <algorithm>
#include <chrono>
#include <map>
#include <set>
#include <thread>
#include <utility>

#include "process/cores.hpp"

namespace benchjudge::cli {
namespace {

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

void fail_unreported(const std::vector<std::string>& listed, std::vector<test_outcome>& outcomes) {
  for (const std::string& test : listed) {
    const auto accounts_for_it = [&](const test_outcome& each) {
      return lies_in(each.name, test) || (lies_in(test, each.name) && !each.failure.empty());
    };
    if (std::none_of(outcomes.begin(), outcomes.end(), accounts_for_it))
      outcomes.push_back({test, no_result});
  }
}

bool is_starting(const side_pass& pass) { return !pass.has_ended() && !pass.next(); }

/// A paused process's wait passes too. So both sides are run into each wait, and sit it out at
/// once.
void share_start(both<side_pass>& passes, const std::vector<double>& waits) {
  if (waits.empty()) return;
  for (side_pass& each : passes) each.wake();
  for (std::size_t i = 0; is_starting(passes[0]) && is_starting(passes[1]); ++i) {
    for (side_pass& each : passes) each.advance(tuning::starting_slice);
    if (i < waits.size()) std::this_thread::sleep_for(std::chrono::duration<double>(waits[i]));
  }
}

bool shows_threads(const readings& taken) {
  return std::any_of(taken.begin(), taken.end(), [](const auto& side) {
    return side && side->ran.cores > tuning::several_cores;
  });
}

}  // namespace

bool may_be_selected(const std::string& test, const compare_options& options) {
  const auto may_match = [&](const std::string& pattern) {
    const std::string start = pattern.substr(0, pattern.find('*'));
    return has_prefix(start, test) || has_prefix(test, start);
  };
  return options.filters.empty() || !options.renames.empty() ||
         std::any_of(options.filters.begin(), options.filters.end(), may_match);
}

/// The orders that one process of each side is to serve.
struct turn_taker::batch {
  /// Of each side: the names in order, and the place of each among the round's orders.
  both<std::vector<std::string>> names;
  both<std::map<std::string, std::size_t>> places;
  double length = tuning::full_run;
  /// Absent unless all are to be pinned.
  std::optional<int> core;
  std::optional<double> timeout;
  bool is_unpaused = false;

  void add(const pair_order& order, std::size_t place) {
    if ((names[0].empty() && names[1].empty()) || !order.core) core = order.core;
    length = std::min(length, order.length);
    timeout = std::max(timeout, order.timeout);
    for (const std::size_t side : {0U, 1U}) {
      const std::optional<std::string>& name = order.asked[side];
      if (name && places[side].emplace(*name, place).second) names[side].push_back(*name);
    }
  }
};

/// Gives both sides their turns at each benchmark of the batch, before either goes on to the next.
void turn_taker::alternate(both<side_pass>& passes, const batch& wanted,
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
                             !order.core && order.is_watched());
    }
  }
}

turn_taker::turn_taker(const harness_pair& sides, const launcher& shell, double timeout,
                       const compare_options& options)
    : sides_(sides), shell_(shell), timeout_(timeout) {
  const both<std::vector<test_outcome>> found = survey(options);
  for (const std::size_t side : {0U, 1U}) {
    benchmarks_[side] = rows_of(found[side], found[1 - side]);
    if (!benchmarks_[side].empty() || !options.filters.empty()) continue;
    const std::string cause = found[side].empty() ? "" : found[side].back().failure;
    const std::string finding = fmt::format("the {} command ran no benchmarks", side_names[side]);
    if (cause.empty() && benchmarks_[0].empty() && rows_of(found[1], {}).empty()) {
      throw no_benchmarks(finding);
    }
    throw error(finding + detail::if_any(": {}", cause));
  }
}

std::vector<readings> turn_taker::take(const std::vector<pair_order>& orders) {
  // One process gives all its benchmarks one length. And Go with two processors on one core spins
  // for milliseconds at each collection, so where starts are cheap the pinned orders get processes
  // of their own, which see one core.
  const bool starts_quickly = sides_[0]->starts_quickly();
  std::map<std::pair<bool, bool>, batch> batches;
  for (std::size_t place = 0; place < orders.size(); ++place) {
    const pair_order& order = orders[place];
    if (writes_while_timed(order)) continue;
    batches[{order.kind == pair_kind::lengthened, starts_quickly && order.core}].add(order, place);
  }
  std::vector<readings> taken(orders.size());
  for (const auto& each : batches) serve(each.second, orders, taken);
  // Those that have only now been seen to write are taken again.
  for (std::size_t place = 0; place < orders.size(); ++place) {
    if (!writes_while_timed(orders[place])) continue;
    batch alone;
    alone.is_unpaused = true;
    alone.add(orders[place], 0);
    std::vector<readings> own(1);
    serve(alone, {orders[place]}, own);
    taken[place] = std::move(own.front());
  }
  if (starts_quickly) confirm_threads(orders, taken);
  return taken;
}

bool turn_taker::writes_while_timed(const pair_order& order) const {
  return sides_[0]->writes_while_timed(order.asked[0].value_or("")) ||
         sides_[1]->writes_while_timed(order.asked[1].value_or(""));
}

side_pass turn_taker::pass_of(std::size_t side, test_plan plan, double timeout) const {
  plan.report = shell_.scratch_file("report-" + std::to_string(side));
  plan.is_short = sides_[0]->takes_length() && sides_[1]->takes_length() &&
                  plan.length.value_or(0) <= tuning::short_run;
  return {*sides_[side], std::move(plan), shell_, timeout};
}

both<std::vector<test_outcome>> turn_taker::survey(const compare_options& options) const {
  both<test_plan> plans;
  for (const std::size_t side : {0U, 1U}) {
    for (const std::string& each : sides_[side]->tests()) {
      if (may_be_selected(each, options)) plans[side].names.push_back(each);
    }
  }
  both<side_pass> passes{pass_of(0, plans[0], timeout_), pass_of(1, plans[1], timeout_)};
  share_start(passes, sides_[0]->starting_waits());
  for (side_pass& pass : passes) {
    for (pass.advance(); !pass.has_ended(); pass.advance()) pass.take_turn();
  }
  both<std::vector<test_outcome>> found{passes[0].outcomes(), passes[1].outcomes()};
  for (const std::size_t side : {0U, 1U}) {
    if (!sides_[side]->skips_silently()) fail_unreported(plans[side].names, found[side]);
  }
  return found;
}

void turn_taker::serve(const batch& wanted, const std::vector<pair_order>& orders,
                       std::vector<readings>& taken) {
  std::optional<core_pin> pin;
  if (wanted.core) pin.emplace(*wanted.core);
  const auto start = [&](std::size_t side) {
    // An order's time-out covers only its own turns, and a pass holds all of them and its start.
    const double timeout = wanted.timeout.value_or(timeout_) + tuning::hang_factor * longest_pass_;
    test_plan plan{wanted.names[side], wanted.length, {}, tuning::repetitions, pin.has_value()};
    plan.is_unpaused = wanted.is_unpaused;
    return pass_of(side, std::move(plan), std::min(timeout_, timeout));
  };
  both<side_pass> passes{start(0), start(1)};
  share_start(passes, sides_[0]->starting_waits());
  alternate(passes, wanted, orders);

  for (const std::size_t side : {0U, 1U}) {
    longest_pass_ = std::max(longest_pass_, passes[side].running_time());
    for (const auto& [name, place] : wanted.places[side]) {
      const auto best = best_time(taken[place][side].emplace(passes[side].reading_of(name)));
      if (!best || !wanted.core) continue;
      double& least = best_pinned_[side].emplace(name, *best).first->second;
      least = std::min(least, *best);
    }
  }
}

/// Takes a benchmark to use no more cores than it is faster than in any pinned run.
void turn_taker::limit_cores_to_gain(const pair_order& order, readings& taken) const {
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

/// A runtime's idle threads stand in line for a core, and look like workers. So a benchmark that
/// shows some is tried on one core after another, until it is as fast on one.
void turn_taker::confirm_threads(const std::vector<pair_order>& orders,
                                 std::vector<readings>& taken) {
  const std::vector<int> cores = usable_cores();
  for (std::size_t tries = 0;; ++tries) {
    batch suspects;
    for (std::size_t place = 0; place < orders.size(); ++place) {
      limit_cores_to_gain(orders[place], taken[place]);
      if (!shows_threads(taken[place])) continue;
      pair_order pinned = orders[place];
      pinned.core = cores[tries % cores.size()];
      pinned.timeout = tuning::hang_time;
      suspects.add(pinned, place);
    }
    if (!suspects.core || tries == tuning::pinned_tries) return;
    std::vector<readings> on_one(orders.size());
    serve(suspects, orders, on_one);
    if (std::any_of(on_one.begin(), on_one.end(), has_failed)) return;
  }
}

}  // namespace benchjudge::cli
