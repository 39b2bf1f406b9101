#include "schedule/pair_planner.hpp"

#include <benchjudge/core/summary.hpp>

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "process/cores.hpp"

namespace benchjudge::cli {

pair_kind pair_planner::kind_for(const pair_request& asked, const pair_rules& rules) const {
  const bool is_pinned = rules.pins && why_unpinned_.empty();
  const auto has_doubt = [&](note_code code) { return detail::has_note(asked.doubts, code); };
  if (is_pinned && (!longest_control_ || shows_threads_)) return pair_kind::control;
  // Where both lengths are wanted, they share the time.
  const bool wants_long = has_doubt(note_code::long_runs_differ) &&
                          (!has_doubt(note_code::needs_runs) || long_.seconds <= short_.seconds);
  if (long_length_ && (long_.pairs == 0 || wants_long)) return pair_kind::lengthened;
  if (rules.has_layouts && wants_as_built(rules.threshold)) return pair_kind::as_built;
  const bool wants_control =
      has_doubt(note_code::unpinned_runs_differ) && controls_ <= asked.number / 2;
  return is_pinned && (asked.number >= next_control_ || wants_control) ? pair_kind::control
                                                                       : pair_kind::usual;
}

/// After the first block. While the builds differ by the threshold, a few more pairs show that it
/// is no noise.
bool pair_planner::wants_as_built(double threshold) const {
  const std::size_t count = as_built_changes_.size();
  if (layouts_ < detail::layouts_in_a_block || count >= tuning::most_as_built_pairs) return false;
  return count == 0 || std::abs(quantile(as_built_changes_, 0.5)) >= threshold;
}

/// A long pair or a control is held against the usual pair of its layout, so it takes one that has
/// had that. The first control comes before all others.
std::optional<std::size_t> pair_planner::layout_for(pair_kind kind) const {
  if (kind == pair_kind::as_built) return std::nullopt;
  if (kind == pair_kind::usual) return layouts_;
  return (kind == pair_kind::control ? controls_ : long_.pairs) %
         std::max<std::size_t>(layouts_, 1);
}

pair_order pair_planner::plan(const pair_request& asked, const pair_rules& rules,
                              bool may_repeat) const {
  const bool is_pinned = rules.pins && why_unpinned_.empty();
  pair_order order{{}, asked.number, asked.candidate_first, kind_for(asked, rules)};
  order.at_once = rules.same_core;
  if (rules.has_layouts) order.layout = layout_for(order.kind);
  if (order.at_once || (is_pinned && order.kind != pair_kind::control)) {
    // Asked each time, since a container's cores can be taken away.
    const std::vector<int> cores = usable_cores();
    order.core = cores[(asked.subject + asked.number) % cores.size()];
  }
  if (order.placed() == placement::pinned && !has_been_pinned_) {
    order.timeout = tuning::hang_time + tuning::hang_factor * longest_control_.value_or(0);
  }
  if (order.kind == pair_kind::lengthened) {
    order.length = longest_run();
  } else if (may_repeat && !order.at_once) {
    cut_into_repetitions(order, rules.threshold);
  }
  return order;
}

void pair_planner::cut_into_repetitions(pair_order& order, double threshold) const {
  if (!call_[0] && !call_[1]) return;
  const double call = std::max(call_[0].value_or(0), call_[1].value_or(0));
  const double needed =
      std::max(tuning::calls_in_a_repetition * call, threshold > 0 ? call / threshold : 0);
  const double each = std::clamp(needed, tuning::shortest_repetition, tuning::short_run);
  if (tuning::repetitions * each <= tuning::short_run) order.repetitions = tuning::repetitions;
  order.length = order.repetitions * each;
}

void pair_planner::add(const pair_order& order, const readings& taken, double seconds,
                       const pair_rules& rules) {
  has_been_pinned_ = has_been_pinned_ || order.placed() == placement::pinned;
  if (order.kind == pair_kind::control) {
    ++controls_;
    if (order.number >= next_control_) {
      next_control_ = tuning::control_spacing * std::max<std::size_t>(next_control_, 1);
    }
    look_for_threads(taken);
  }
  both<double> calls{};
  for (const std::size_t side : {0U, 1U}) {
    const std::optional<double> call = taken[side] ? best_time(*taken[side]) : std::nullopt;
    if (call) call_[side] = std::min(*call, call_[side].value_or(*call));
    calls[side] = call.value_or(0);
  }
  if (order.kind == pair_kind::usual && order.layout) pass_over(*order.layout);
  if (order.kind == pair_kind::as_built) {
    // Results that are no single time may hold a row that differs, and so count as differing.
    const bool is_one_time = calls[0] > 0 && taken[0]->results.benchmarks().size() == 1;
    as_built_changes_.push_back(is_one_time ? calls[1] / calls[0] - 1 : 1);
  }
  spending& spent = order.kind == pair_kind::lengthened ? long_ : short_;
  spent = {spent.pairs + 1, spent.seconds + seconds};
  if (order.kind == pair_kind::lengthened) return;
  latest_cost_ = seconds;
  least_cost_ = short_.pairs == 1 ? seconds : std::min(least_cost_, seconds);
  if (short_.pairs == tuning::pairs_before_a_long_one) choose_long_length(rules);
}

void pair_planner::look_for_threads(const readings& taken) {
  const bool showed_threads = std::exchange(shows_threads_, false);
  for (const auto& side : taken) {
    if (!side || !side->ran.failure.empty()) continue;
    const execution& ran = side->ran;
    if (!has_failed(taken)) {
      longest_control_ = std::max(longest_control_.value_or(0), ran.wall_seconds);
    }
    // CPU time is proof, but other load can hide it. Threads in line for a core must be seen twice.
    shows_threads_ = shows_threads_ || ran.cores > tuning::several_cores;
    if (ran.cpu_seconds > tuning::several_cores * ran.wall_seconds ||
        (showed_threads && shows_threads_)) {
      unpin("uses several cores");
    }
  }
}

/// By the measured cost, because untimed set-up can make a run take many times its length. At the
/// least each side takes twice its length, since the harness must find out how many calls fill it.
void pair_planner::choose_long_length(const pair_rules& rules) {
  const double growing = std::max(least_cost_ - rules.startup, 4 * tuning::short_run);
  const double factor = (rules.long_pair_cost - rules.startup) / growing;
  if (factor < tuning::least_lengthening) return;
  long_length_ = std::min(factor * tuning::short_run, tuning::full_run);
}

}  // namespace benchjudge::cli
