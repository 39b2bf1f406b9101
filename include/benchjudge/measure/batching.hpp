#pragma once

#include <benchjudge/core/detail/finite.hpp>
#include <benchjudge/core/detail/option_time.hpp>
#include <benchjudge/core/detail/samples.hpp>
#include <benchjudge/core/error.hpp>
#include <benchjudge/measure/detail/allocations.hpp>
#include <benchjudge/measure/detail/environment.hpp>
#include <benchjudge/measure/do_not_optimize.hpp>

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <ctime>
#include <type_traits>
#include <vector>

// The loop that turns a callable into samples.
namespace benchjudge {

/// Under `benchjudge run`, which takes many short runs, the defaults follow the length that it asks
/// for. Whatever the program assigns still wins.
struct measure_options {
  /// Sampling ends once this much time has passed since the warm-up, set-up included...
  detail::option_time budget = detail::asked_length().value_or(std::chrono::milliseconds(500));
  /// ...but never with fewer samples than this, so that one stall cannot use the budget up. Under
  /// `run`, the other pairs guard against that.
  std::size_t min_samples = detail::asked_length() ? 1 : 10;
  std::size_t max_samples = 1000;
  /// Calls are made and thrown away for this long first. Two batches always are.
  detail::option_time warm_up =
      detail::asked_length().value_or(std::chrono::milliseconds(500)) / 10;
  /// Calls are batched until a sample lasts this long, and at least 100 ticks of the clock.
  detail::option_time sample_time =
      detail::asked_length() ? std::chrono::microseconds(250) : std::chrono::microseconds(1000);
  /// What one call processes. Each that is set adds a rate to the saved run.
  double items_per_call = 0;
  double bytes_per_call = 0;
  /// Times each call on its own, as percentiles need. A sample then includes one reading of the
  /// clock, some tens of nanoseconds.
  bool single_calls = false;
};

namespace detail {

/// Stands for the set-up of a callable that needs none.
struct without_set_up {};

inline void check_options(const measure_options& options) {
  for (const double amount :
       {options.budget.count(), options.warm_up.count(), options.sample_time.count(),
        options.items_per_call, options.bytes_per_call}) {
    if (!is_finite(amount) || amount < 0) {
      fail("measure: times, items and bytes must be finite and not negative");
    }
  }
  if (options.min_samples == 0) fail("measure: min_samples must be at least 1");
}

inline bool follows_asked_length(const measure_options& options) {
  return asked_length() && options.budget.count() == measure_options().budget.count();
}

/// The CPU time of all this process's threads, or 0 where it cannot be read finely.
inline double process_cpu_seconds() noexcept {
#if defined(CLOCK_PROCESS_CPUTIME_ID) && !defined(_WIN32)
  timespec now{};
  if (clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now) == 0) {
    return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
  }
#endif
  return 0;
}

/// The smallest step that the clock was seen to take. For a clock that does not advance by
/// itself, such as a fake one, it is the nominal period.
template <class Clock>
double observed_tick() {
  double smallest = 0;
  auto previous = Clock::now();
  for (int reads = 0, steps = 0; reads < 2'000'000 && steps < 5; ++reads) {
    const auto now = Clock::now();
    const double step = to_number(now - previous);
    previous = now;
    if (step <= 0) continue;
    smallest = steps++ == 0 ? step : (std::min)(smallest, step);
  }
  return smallest > 0 ? smallest : to_number(typename Clock::duration(1));
}

struct batch_time {
  double seconds = 0;
  double cpu_seconds = 0;
  /// Zero unless the program counts them.
  double allocations = 0;
  double allocated_bytes = 0;
};

/// Moves the code that follows to `Offset` times 16 bytes into a 64-byte line, where the compiler
/// takes GNU assembly. A negative one leaves it where it is.
template <int Offset>
BENCHJUDGE_DETAIL_INLINE inline void move_to_offset() {
#if defined(__GNUC__) && (defined(__x86_64__) || defined(__aarch64__))
  if constexpr (Offset >= 0) __asm__ __volatile__(".p2align 6");
  if constexpr (Offset >= 1) __asm__ __volatile__("nop\n\t.p2align 4");
  if constexpr (Offset >= 2) __asm__ __volatile__("nop\n\t.p2align 4");
  if constexpr (Offset >= 3) __asm__ __volatile__("nop\n\t.p2align 4");
#endif
}

template <class Clock, int Offset, class Loop>
batch_time time_loop(Loop loop) {
  constexpr bool is_real = std::is_same_v<Clock, std::chrono::steady_clock>;
  const double cpu_start = is_real ? process_cpu_seconds() : 0;
  const allocation_tally before = allocations_so_far();
  move_to_offset<Offset>();
  const auto start = Clock::now();
  loop();
  const auto end = Clock::now();
  const allocation_tally after = allocations_so_far();
  return {to_number(end - start), is_real ? process_cpu_seconds() - cpu_start : 0,
          to_number(after.count - before.count), to_number(after.bytes - before.bytes)};
}

/// A set-up that returns nothing resets shared state, so its calls cannot be batched.
template <class SetUp, class = void>
inline constexpr bool can_batch = true;
template <class SetUp>
inline constexpr bool
    can_batch<SetUp, std::enable_if_t<std::is_void_v<std::invoke_result_t<SetUp&>>>> = false;

/// Each `Offset` is a loop of its own, with a copy of all that is inlined into it.
template <class Clock, int Offset = -1, class SetUp, class Callable>
batch_time time_batch(SetUp& set_up, Callable& callable, std::size_t calls) {
  // What the callable captured may now change between calls, so its work cannot be hoisted.
  if constexpr (std::is_class_v<Callable>) do_not_optimize(callable);
  if constexpr (std::is_same_v<SetUp, without_set_up>) {
    return time_loop<Clock, Offset>([&] {
      for (std::size_t i = 0; i < calls; ++i) {
        do_not_optimize(i);  // Keeps the calls from being folded into one.
        call_and_keep(callable);
      }
    });
  } else if constexpr (can_batch<SetUp>) {
    struct input {
      std::decay_t<decltype(set_up())> value;
    };
    std::vector<input> inputs;
    inputs.reserve(calls);
    for (std::size_t i = 0; i < calls; ++i) inputs.push_back({set_up()});
    do_not_optimize(inputs);
    return time_loop<Clock, Offset>([&] {
      for (input& each : inputs) call_and_keep(callable, each.value);
      do_not_optimize(inputs);
    });
  } else {
    set_up();
    return time_loop<Clock, Offset>([&] { call_and_keep(callable); });
  }
}

/// Warms up, and returns the calls to put in each sample.
template <class Clock, class SetUp, class Callable>
std::size_t warm_up(SetUp& set_up, Callable& callable, const measure_options& options) {
  const double wanted = (std::max)(options.sample_time.count(), 100 * observed_tick<Clock>());
  constexpr bool holds_inputs = !std::is_same_v<SetUp, without_set_up>;
  const std::size_t most_calls =
      !can_batch<SetUp> || options.single_calls ? 1 : std::size_t{1} << (holds_inputs ? 20U : 30U);
  const auto start = Clock::now();
  std::size_t calls = 1;
  // One long batch may be a stall or a cold start, so it takes two in a row to settle the size.
  // Time that the set-up takes also ends the growth, and with it the memory that inputs hold.
  for (int long_enough = 0; long_enough < 2 || Clock::now() - start < options.warm_up;) {
    const auto before = Clock::now();
    const double timed = time_batch<Clock>(set_up, callable, calls).seconds;
    const double in_all = to_number(Clock::now() - before);
    const bool full = timed >= wanted || in_all >= 10 * wanted || calls == most_calls;
    long_enough = full ? long_enough + 1 : 0;
    if (!full) calls *= 2;
    if (full && in_all <= 0) break;  // The clock does not see this work, and never will.
  }
  return calls;
}

/// Each figure is per call.
struct batched_samples {
  std::vector<double> seconds;
  /// Empty where the clock is the user's own, or the batches too short to read CPU time around.
  std::vector<double> cpu_seconds;
  /// Empty unless the program counts them.
  std::vector<double> allocations;
  std::vector<double> allocated_bytes;
  double calls_per_sample = 1;
};

/// Public functions assert this themselves, so that a misuse gives one short error.
template <class SetUp, class Callable>
constexpr bool can_be_timed() {
  [[maybe_unused]] constexpr bool is_plain = !std::is_member_pointer_v<std::decay_t<Callable>>;
  if constexpr (std::is_same_v<SetUp, without_set_up> || !can_batch<SetUp>) {
    return is_plain && std::is_invocable_v<Callable&>;
  } else if constexpr (std::is_invocable_v<SetUp&>) {
    return is_plain && std::is_invocable_v<Callable&, std::decay_t<std::invoke_result_t<SetUp&>>&>;
  } else {
    return false;
  }
}

template <class Clock, class SetUp, class Callable>
batched_samples take_samples(SetUp& set_up, Callable& callable, const measure_options& options) {
  check_options(options);
  const std::size_t calls = warm_up<Clock>(set_up, callable, options);
  batched_samples taken;
  taken.calls_per_sample = static_cast<double>(calls);
  bool cpu_time_is_usable = true;
  const bool counted = allocations_are_counted();
  const auto start = Clock::now();
  while (taken.seconds.size() < options.min_samples ||
         (taken.seconds.size() < options.max_samples && Clock::now() - start < options.budget)) {
    const batch_time batch = time_batch<Clock>(set_up, callable, calls);
    taken.seconds.push_back(batch.seconds / taken.calls_per_sample);
    taken.cpu_seconds.push_back(batch.cpu_seconds / taken.calls_per_sample);
    cpu_time_is_usable = cpu_time_is_usable && batch.cpu_seconds > 0 && batch.seconds > 20e-6;
    if (!counted) continue;
    taken.allocations.push_back(batch.allocations / taken.calls_per_sample);
    taken.allocated_bytes.push_back(batch.allocated_bytes / taken.calls_per_sample);
  }
  if (!cpu_time_is_usable) taken.cpu_seconds.clear();
  return taken;
}

}  // namespace detail
}  // namespace benchjudge
