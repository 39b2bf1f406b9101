#pragma once

#include <benchjudge/compare/options.hpp>
#include <benchjudge/core/detail/mode.hpp>
#include <benchjudge/core/detail/option_time.hpp>
#include <benchjudge/core/suite.hpp>
#include <benchjudge/experiment/checked.hpp>

#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace benchjudge {

/// The samples of races. Saved and loaded again, they compare as they did live.
struct race_record {
  suite baseline;
  suite candidate;
};

struct race_options {
  /// The threshold, the confidence and the tolerance for checked outputs.
  compare_options compare;
  /// A row name for each candidate; by default "candidate", or "candidate 1" and so on.
  std::vector<std::string> names;
  /// On the race's clock, set-up included. The race ends sooner once it is decided.
  detail::option_time budget = std::chrono::seconds(5);
  /// Calls are batched to about this length. The shorter it is, the more noise a pair shares.
  detail::option_time batch = std::chrono::microseconds(100);
  /// For the order within rounds.
  std::uint64_t seed = 0;
  /// Where to add the samples, if anywhere.
  race_record* record = nullptr;
};

namespace detail {

struct race_setting {
  std::function<double()> now;
  double tick;
  std::optional<bool> optimized;
};

struct race_entrant {
  /// Makes so many calls from the loop at one offset, and returns what they took, set-up aside.
  std::function<batch_time(std::size_t calls, std::size_t offset)> time;
  output_check output;
};

inline namespace BENCHJUDGE_MODE {
/// The first entrant is the baseline.
BENCHJUDGE_HEAVY comparison run_race(const race_options& options, const race_setting& setting,
                                     std::initializer_list<race_entrant> entrants);
}  // namespace BENCHJUDGE_MODE

/// The timing loop is compiled at each offset of a block, since a tight loop can take twice as long
/// at one as at another.
template <class Clock, class SetUp, class Callable>
auto timer_for(SetUp& set_up, Callable& callable) {
  if constexpr (std::is_pointer_v<Callable>) {
    return timer_for<Clock>(set_up, *callable);
  } else {
    return [&set_up, &callable](std::size_t calls, std::size_t offset) {
      constexpr std::array<batch_time (*)(SetUp&, Callable&, std::size_t), layouts_in_a_block>
          loops{time_batch<Clock, 0>, time_batch<Clock, 1>, time_batch<Clock, 2>,
                time_batch<Clock, 3>};
      const std::size_t at_once = can_batch<SetUp> ? calls : 1;
      batch_time all;
      for (std::size_t made = 0; made < calls; made += at_once) {
        const batch_time one = loops[offset](set_up, callable, at_once);
        all.seconds += one.seconds;
        all.allocations += one.allocations;
        all.allocated_bytes += one.allocated_bytes;
      }
      return all;
    };
  }
}

template <class SetUp, class Entrant>
constexpr bool can_be_raced() {
  return can_be_timed<SetUp,
                      std::remove_reference_t<decltype(callable_of(std::declval<Entrant&>()))>>();
}

/// A misuse stops at an assertion here, so that the compiler prints one short error.
template <class Clock, class SetUp, class Baseline, class... Candidates>
comparison start_race(const race_options& options, SetUp& set_up, Baseline& baseline,
                      Candidates&... candidates) {
  constexpr bool callable =
      (can_be_raced<SetUp, Baseline>() && ... && can_be_raced<SetUp, Candidates>());
  static_assert(callable || !std::is_same_v<SetUp, without_set_up>,
                "race needs things that it can call with no arguments: pass [&] { return f(x); }");
  static_assert(callable || std::is_same_v<SetUp, without_set_up>,
                "race_with_set_up needs a set-up with no arguments, then things that it can call "
                "with the set-up's result: pass [&] { return x; }, [](auto& x) { return f(x); }");
  static_assert(sizeof...(Candidates) > 0, "a race needs a baseline and at least one candidate");
  static_assert(!is_checked<std::decay_t<Baseline>>,
                "the baseline is the reference: wrap the candidate in checked() instead");
  constexpr bool can_check = !callable || is_checked<std::decay_t<Baseline>> ||
                             (can_be_checked<SetUp, Baseline, Candidates> && ...);
  static_assert(can_check,
                "checked() cannot compare these outputs: return one type from both callables, or "
                "pass checked(f, [](const auto& reference, const auto& output) { return ...; })");
  if constexpr (callable && can_check && !is_checked<std::decay_t<Baseline>>) {
    const auto now = [start = Clock::now()] { return to_number(Clock::now() - start); };
    return run_race(options, {now, observed_tick<Clock>(), BENCHJUDGE_DETAIL_OPTIMIZED},
                    {{timer_for<Clock>(set_up, baseline), {}},
                     {timer_for<Clock>(set_up, callable_of(candidates)),
                      check_entrant(set_up, baseline, candidates, options.compare.output)}...});
  } else {
    return {};
  }
}

template <class T>
using unless_race_options = std::enable_if_t<!std::is_same_v<std::decay_t<T>, race_options>, int>;

}  // namespace detail

/// Like `race`, with an untimed `set_up()` for every call. Its result, if any, is the call's
/// argument, which the call may change:
///
///     bj::race_with_set_up([&] { return shuffled; }, old_sort, bj::checked(new_sort));
template <class Clock = std::chrono::steady_clock, class SetUp, class Baseline, class... Candidates>
comparison race_with_set_up(const race_options& options, SetUp&& set_up, Baseline&& baseline,
                            Candidates&&... candidates) {
  return detail::start_race<Clock>(options, set_up, baseline, candidates...);
}

template <class Clock = std::chrono::steady_clock, class SetUp, class... Callables,
          detail::unless_race_options<SetUp> = 0>
comparison race_with_set_up(SetUp&& set_up, Callables&&... callables) {
  return detail::start_race<Clock>({}, set_up, callables...);
}

/// Times the first callable, the baseline, against each of the others in interleaved batches until
/// every verdict is decided or the budget ends. The result has a row for each candidate,
/// and two more if the program counts allocations (measure/count_allocations.hpp).
///
///     std::cout << bj::race(old_sort, new_sort);
///
/// What a callable returns is kept from the optimiser. Code that is not inlined into the callable
/// stays where it lies, which can bias the race: see docs/library.md.
template <class Clock = std::chrono::steady_clock, class... Callables>
comparison race(const race_options& options, Callables&&... callables) {
  detail::without_set_up none;
  return detail::start_race<Clock>(options, none, callables...);
}

template <class Clock = std::chrono::steady_clock, class Baseline, class... Candidates,
          detail::unless_race_options<Baseline> = 0>
comparison race(Baseline&& baseline, Candidates&&... candidates) {
  detail::without_set_up none;
  return detail::start_race<Clock>({}, none, baseline, candidates...);
}

}  // namespace benchjudge

#ifndef BENCHJUDGE_COMPILED
#include <benchjudge/experiment/detail/racing.hpp>
#endif
