#pragma once

#include <benchjudge/core/suite.hpp>
#include <benchjudge/core/summary.hpp>
#include <benchjudge/io/save.hpp>
#include <benchjudge/measure/detail/driver.hpp>
#include <benchjudge/measure/detail/process.hpp>
#include <benchjudge/measure/detail/recording.hpp>
#include <benchjudge/measure/do_not_optimize.hpp>
#include <benchjudge/measure/measure.hpp>
#include <benchjudge/measure/print.hpp>

#include <atomic>
#include <chrono>
#include <cstddef>
#include <iosfwd>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace benchjudge {

/// Collects one process's samples by benchmark name. `Clock` needs only a static `now()` and a
/// `duration`. It is not thread-safe: give each thread its own, and `merge` them afterwards.
template <class Clock>
class basic_recorder {
 public:
  /// Records the time from its creation to `stop` or the end of its scope, however that is left.
  /// The recorder must stay in place until then.
  class [[nodiscard]] timer {
   public:
    timer(const timer&) = delete;
    timer& operator=(const timer&) = delete;
    BENCHJUDGE_DETAIL_INLINE ~timer() { stop(); }

    /// Later calls do nothing.
    BENCHJUDGE_DETAIL_INLINE void stop() {
      if (owner_ == nullptr) return;
      std::atomic_signal_fence(std::memory_order_seq_cst);
      const std::chrono::duration<double, std::nano> elapsed = Clock::now() - start_;
      std::exchange(owner_, nullptr)->recordings_[index_].add(elapsed.count());
    }

   private:
    friend basic_recorder;
    BENCHJUDGE_DETAIL_INLINE timer(basic_recorder* owner, std::size_t index)
        : owner_(owner), index_(index), start_(Clock::now()) {
      std::atomic_signal_fence(std::memory_order_seq_cst);
    }

    basic_recorder* owner_;
    std::size_t index_;
    decltype(Clock::now()) start_;
  };

  basic_recorder() = default;
  basic_recorder(const basic_recorder&) = default;
  basic_recorder(basic_recorder&&) noexcept = default;
  basic_recorder& operator=(const basic_recorder&) = default;
  basic_recorder& operator=(basic_recorder&&) noexcept = default;
  /// Under `benchjudge run`, hands over the results of a program that saves none itself.
  // NOLINTNEXTLINE(bugprone-exception-escape): only under `run`, which reports the crash.
  ~basic_recorder() { answer_driver(); }

  /// Starts one sample.
  BENCHJUDGE_DETAIL_INLINE timer time(std::string_view name) { return {this, index_of(name)}; }

  /// Adds one sample that was timed some other way.
  void record(std::string_view name, std::chrono::duration<double, std::nano> elapsed) {
    const std::size_t index = index_of(name);
    recordings_[index].add(elapsed.count());
  }

  template <class Number, std::enable_if_t<std::is_arithmetic_v<Number>, int> = 0>
  void record(std::string_view /*name*/, Number /*bare*/) {
    static_assert(!std::is_arithmetic_v<Number>,
                  "a time needs its unit: write std::chrono::milliseconds(100), or 100ms");
  }

  /// Adds one value of a counter of your own, such as the bytes that a call sent. Without a
  /// direction a change in it is reported, but is neither good nor bad.
  template <class Number>
  void count(std::string_view name, std::string_view counter, Number value,
             direction better = direction::unknown) {
    const detail::uncounted ours;
    const metric measured = detail::user_counter(counter, better);
    const std::size_t index = index_of(name);
    recordings_[index].values_of(measured).push_back(detail::to_number(value));
  }

  /// After this, up to `samples` samples of `name` are recorded without allocating.
  void reserve(std::string_view name, std::size_t samples) {
    const std::size_t index = index_of(name);
    std::vector<double>& times = recordings_[index].nanoseconds;
    const std::size_t taken = times.size();
    if (samples <= taken) return;
    times.resize(samples);  // Touches the pages now, so that the loop meets no page faults.
    times.resize(taken);
  }

  /// False when `benchjudge run` has no use for this benchmark now, so a loop can skip its work.
  [[nodiscard]] bool wants(std::string_view name) const {
    if (request_.listing) detail::list_benchmark(name);
    return request_.wants(name);
  }

  /// Records the samples of `benchjudge::measure`, if the benchmark is wanted, and each call's
  /// allocations if the program counts them (measure/count_allocations.hpp).
  template <class SetUp, class Callable, detail::unless_options<Callable> = 0>
  void measure(std::string_view name, SetUp&& set_up, Callable&& callable,
               const measure_options& options = {}) {
    constexpr bool is_callable =
        detail::can_be_timed<std::remove_reference_t<SetUp>, std::remove_reference_t<Callable>>();
    static_assert(is_callable, BENCHJUDGE_DETAIL_SET_UP_ADVICE);
    if (request_.listing && detail::follows_asked_length(options)) detail::list_free_length();
    if (!wants(name)) return;
    if constexpr (is_callable) {
      const detail::recording taken =
          detail::recording_of(detail::take_samples<Clock>(set_up, callable, options), options);
      const std::size_t index = index_of(name);
      recordings_[index].extend(taken);
    }
  }

  template <class Callable>
  void measure(std::string_view name, Callable&& callable, const measure_options& options = {}) {
    constexpr bool is_callable =
        detail::can_be_timed<detail::without_set_up, std::remove_reference_t<Callable>>();
    static_assert(is_callable, BENCHJUDGE_DETAIL_CALLABLE_ADVICE);
    if constexpr (is_callable) measure(name, detail::without_set_up{}, callable, options);
  }

  /// Saves what the benchmark computed, a number or a range of them, for `compare` to check against
  /// the other side's, as `check_output` would. It goes with the samples, so it must come before
  /// they are appended.
  template <class Values>
  void attach_output(std::string_view name, const Values& values) {
    saved_output output = detail::output_of(values);
    const std::size_t index = index_of(name);
    const std::string subject = "the output of '" + std::string(name) + "' ";
    if (output.values.size() > max_output_values) {
      detail::fail(subject + "has " + std::to_string(output.values.size()) +
                   " values, and at most " + std::to_string(max_output_values) +
                   " can be saved: attach a part of it");
    }
    for (std::size_t file = 0; file < files_.size(); ++file) {
      if (recordings_[index].written.to(file) > 0)
        detail::fail(subject + "must be attached before its samples are saved");
    }
    recordings_[index].output = std::move(output);
  }

  /// The run's label or commit, in place of the environment's BENCHJUDGE_LABEL.
  void set_label(std::string label) { label_ = std::move(label); }

  /// Adds another thread's samples to this recorder's. They remain one run.
  void merge(const basic_recorder& other) {
    if (&other == this) detail::fail("a recorder cannot be merged into itself");
    for (const detail::recording& each : other.recordings_) {
      const std::size_t index = index_of(each.name);
      recordings_[index].extend(each);
    }
  }

  /// Of the seconds per call. A name without samples is an error, unless `benchjudge run` had it
  /// skipped: then the summary is empty.
  [[nodiscard]] summary summarize(std::string_view name) const {
    const auto found = index_.find(name);
    if (found != index_.end() && !recordings_[found->second].nanoseconds.empty()) {
      return recordings_[found->second].summarize();
    }
    if (request_.wants(name)) detail::fail("nothing was recorded for '" + std::string(name) + "'");
    return {};
  }

  /// One run of each wanted benchmark, ready for `compare`.
  [[nodiscard]] suite to_suite() const { return suite_after(files_.size()); }

  /// Replaces the file with this run, atomically. A failed write is an error.
  void save_to(const std::string& path) {
    if (!prepare_to_save()) return;
    save(to_suite(), destination(path));
    mark_written(detail::number_of(destination(path), files_));
  }

  /// Adds this run to the file, even while other processes add theirs. Calling it again adds only
  /// the newer samples, to the same run.
  void append_to(const std::string& path) {
    if (!prepare_to_save()) return;
    const std::size_t file = detail::number_of(destination(path), files_);
    append(suite_after(file), destination(path));
    mark_written(file);
  }

  /// Prints a table of the benchmarks, and warns where its figures cannot be trusted.
  template <class Traits>
  friend std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& stream,
                                                      const basic_recorder& printed) {
    printed.answer_driver();  // The program may end in std::exit, which destroys no local.
    return stream << detail::table_of(printed.recordings_, BENCHJUDGE_DETAIL_OPTIMIZED);
  }

 private:
  /// The most values that `attach_output` takes for one benchmark.
  static constexpr std::size_t max_output_values = 1'000'000;

  /// Inlined, a literal name is compared in an instruction or two.
  BENCHJUDGE_DETAIL_INLINE std::size_t index_of(std::string_view name) {
    const bool as_expected = !recordings_.empty() && recordings_[expected_].name == name;
    latest_ = as_expected ? expected_ : look_up(name);
    expected_ = recordings_[latest_].successor;
    return latest_;
  }

  std::size_t look_up(std::string_view name) {
    if (name.empty()) detail::fail("a benchmark needs a name");
    const detail::uncounted ours;
    const std::size_t index = detail::number_of(name, index_);
    if (index == recordings_.size()) recordings_.emplace_back().name = name;
    recordings_[latest_].successor = index;
    return index;
  }

  /// What that file has not been given.
  [[nodiscard]] suite suite_after(std::size_t file) const {
    suite results;
    process current = detail::this_process();
    if (!label_.empty()) current.label = label_;
    results.add_process(std::move(current));
    for (const detail::recording& each : recordings_) {
      if (request_.wants(each.name)) each.add_to(results, file);
    }
    return results;
  }

  [[nodiscard]] bool holds_asked_benchmark() const { return index_.count(request_.filter) > 0; }

  void answer_driver() const {
    if (request_.listing) {
      // For loops that never ask `wants`.
      for (const detail::recording& each : recordings_) detail::list_benchmark(each.name);
    } else if (request_.expects_results && holds_asked_benchmark()) {
      detail::hand_over(to_suite(), request_.output);
    }
  }

  /// False where `benchjudge run` wants nothing saved. All of a program's files are one there, so a
  /// recorder of other benchmarks must leave it alone.
  [[nodiscard]] bool prepare_to_save() const {
    if (request_.listing) answer_driver();
    if (request_.listing || (request_.expects_results && !holds_asked_benchmark())) return false;
    if (request_.expects_results) detail::end_hand_over(request_.output);
    return true;
  }

  [[nodiscard]] const std::string& destination(const std::string& path) const {
    return request_.output.empty() ? path : request_.output;
  }

  void mark_written(std::size_t file) {
    for (detail::recording& each : recordings_) each.mark_written(file);
  }

  std::vector<detail::recording> recordings_;
  detail::name_index index_;
  std::size_t latest_ = 0;
  std::size_t expected_ = 0;
  detail::name_index files_;
  std::string label_;
  detail::driver_request request_;
};

using recorder = basic_recorder<std::chrono::steady_clock>;

}  // namespace benchjudge
