#pragma once

#include <benchjudge/core/suite.hpp>
#include <benchjudge/io/detail/draft.hpp>
#include <benchjudge/io/detail/limits.hpp>
#include <benchjudge/io/detail/text/source.hpp>
#include <benchjudge/io/detail/text/text.hpp>
#include <benchjudge/io/detail/text/units.hpp>
#include <benchjudge/io/load_options.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

namespace benchjudge::detail {

/// The benchmark and process that numbers belong to, and their place in the input.
struct origin {
  std::size_t benchmark = 0;
  std::size_t process = 0;
  const char* at = nullptr;
  /// The value of their last written digit; 0 if they were not rounded.
  double resolution = 0;
  /// Each is an average over several calls.
  bool batched = false;
};

/// A hash by which copies of a document are found. The size fills what a 32-bit hash leaves empty.
inline std::uint64_t fingerprint(std::string_view document) {
  document = trim_space(document);
  return std::hash<std::string_view>()(document) ^ (std::uint64_t{document.size()} << 32U);
}

/// Records a fact about the machine, if the file gave one.
inline void set_fact(process& ran, const char* fact, std::string_view value) {
  value = trim_space(value);
  if (!value.empty()) ran.context[fact] = value.substr(0, 200);
}

/// For a fact that is a list.
inline void add_to_fact(process& ran, const char* fact, std::string_view item) {
  const auto found = ran.context.find(fact);
  set_fact(
      ran, fact,
      found == ran.context.end() ? std::string(item) : found->second + ", " + std::string(item));
}

/// Keeps two programs' benchmarks of one name apart. Its folder differs from checkout to checkout.
inline std::string program_prefix(const process& ran) {
  const auto found = ran.context.find("executable");
  if (found == ran.context.end()) return {};
  return found->second.substr(found->second.find_last_of("/\\") + 1) + ":";
}

/// "a b", or nothing if `b` is empty.
inline std::string fact_with(std::string_view a, std::string_view b) {
  return b.empty() ? std::string() : std::string(a).append(" ").append(b);
}

/// What a format's reader is given: one document of the input, and the side that it adds to.
class reading {
 public:
  reading(source& input, const load_options& options, draft& side)
      : input_(&input), options_(&options), side_(&side) {}

  [[nodiscard]] source& input() const noexcept { return *input_; }
  [[nodiscard]] std::string_view text() const noexcept { return input_->text(); }
  [[nodiscard]] const load_options& options() const noexcept { return *options_; }

  [[nodiscard]] draft& side() const noexcept { return *side_; }

  [[noreturn]] void fail(const char* at, const std::string& cause) const {
    input_->fail(at, cause);
  }

  /// Whether the document gave results, or repeated some that were read before.
  [[nodiscard]] bool found_results() const noexcept { return found_results_; }
  void count_result() noexcept { found_results_ = true; }
  [[nodiscard]] bool has_results_after(const char* at) const noexcept {
    return last_result_ != nullptr && last_result_ > at;
  }
  [[nodiscard]] bool is_unfinished() const noexcept { return unfinished_; }
  /// Whether the input says why some benchmarks have no results.
  [[nodiscard]] bool has_omissions() const noexcept { return has_omissions_; }
  /// The last remark, which may say why there were no results.
  [[nodiscard]] const std::string& last_remark() const noexcept { return last_remark_; }

  /// Starts on `document`, or says that it was read before. Identical documents that are known to
  /// be separate results are told apart by `occurrence`.
  bool begin_document(std::string_view document, std::size_t occurrence = 0) {
    document_ = fingerprint(document) + occurrence;
    document_processes_ = 0;
    start_name_scope();
    if (trimmed_size_ == 0) trimmed_size_ = trim_space(text()).size();
    const bool whole = trim_space(document).size() == trimmed_size_;
    const char* const at = whole ? nullptr : document.data();
    const std::string place = input_->place(at);
    for (;; ++document_) {
      const auto [earlier, fresh] = side_->documents.try_emplace(document_, known_document{place});
      known_ = &earlier->second;
      if (fresh) return true;
      // Only a copy repeats a time, but every run repeats an exact count.
      if (known_->holds_only_counts != true || known_->place == place) break;
    }
    remark(at, "the same results as " + known_->place + ", so they count once");
    found_results_ = true;
    return false;
  }

  /// Records a second extent of the current document, by which later copies are known.
  void remember_document(std::string_view document) {
    side_->documents.try_emplace(fingerprint(document),
                                 known_document{input_->place(document.data())});
  }

  /// A process with an identity that depends only on the document.
  std::size_t add_process(process added = {}) {
    added.id = std::to_string(document_) + "." + std::to_string(document_processes_++);
    return add_saved_process(std::move(added));
  }

  std::size_t add_saved_process(process added) {
    limit(side_->processes.size(), max_processes, "processes", nullptr);
    added.file = input_->name();
    side_->processes.push_back(std::move(added));
    return side_->processes.size() - 1;
  }

  process& process_at(std::size_t index) { return side_->processes[index]; }

  /// The benchmark with this key, which is added if it is new.
  std::size_t benchmark(benchmark_key key, const char* at) {
    std::string joined = join(key);
    limit(joined.size(), max_name_bytes, "bytes in a name", at);
    const auto [found, fresh] = side_->index.try_emplace(std::move(joined), side_->index.size());
    if (fresh) {
      limit(side_->benchmarks.size(), max_benchmarks, "benchmarks", at);
      side_->benchmarks.push_back({std::move(key), {}});
    }
    return found->second;
  }

  /// The same, except that a key which this process has used already gets a number.
  std::size_t distinct_benchmark(benchmark_key key, const char* at) {
    if (key.name.empty()) fail(at, "the benchmark has no name");
    const std::size_t index = benchmark(key, at);
    draft_benchmark& first = side_->benchmarks[index];
    if (std::exchange(first.scope, side_->scope) != side_->scope) first.uses = 0;
    if (++first.uses == 1) return index;
    const std::string name = std::exchange(key.name, key.name + " #" + std::to_string(first.uses));
    remark(at, "another benchmark is named " + excerpt(name) + ", so this one is shown as " +
                   excerpt(key.name));
    return benchmark(std::move(key), at);
  }

  /// Lets the next process use the same names again.
  void start_name_scope() { ++side_->scope; }

  series& series_of(std::size_t index, const metric& measured, const char* at) {
    draft_benchmark& owner = side_->benchmarks[index];
    for (series& existing : owner.metrics) {
      if (existing.measured.name != measured.name) continue;
      const std::string& per = existing.measured.per;
      if (!per.empty() && !measured.per.empty() && per != measured.per) {
        fail(at, excerpt(owner.key.name) + " is measured for one " + excerpt(measured.per) +
                     " here, and for one " + excerpt(per) + " before");
      }
      if (existing.measured.unit == measured.unit) return existing;
      fail(at, excerpt(owner.key.name) + " has incompatible units: " + excerpt(measured.unit) +
                   " here and " + excerpt(existing.measured.unit) + " before");
    }
    limit(owner.metrics.size(), max_metrics, "metrics of one benchmark", at);
    limit(measured.name.size() + measured.unit.size(), 512, "bytes in a metric's name", at);
    return owner.metrics.emplace_back(series{measured, {}});
  }

  run& add_run(series& values, std::size_t process_index, const char* at) {
    limit(side_->runs++, max_runs, "runs", at);
    found_results_ = true;
    values.runs.emplace_back().process_index = process_index;
    return values.runs.back();
  }

  /// A process's samples of one benchmark must come before the next process's.
  run& run_of(const origin& from, const metric& measured) {
    series& values = series_of(from.benchmark, measured, from.at);
    const bool fresh = values.runs.empty() || values.runs.back().process_index != from.process;
    run& target = fresh ? add_run(values, from.process, from.at) : values.runs.back();
    if (fresh || from.resolution < target.resolution) target.resolution = from.resolution;
    target.batched = target.batched || from.batched;
    last_result_ = from.at;
    return target;
  }

  /// An impossible value fails the run instead. Returns the run if the value was added to it.
  run* add_sample(const origin& from, const metric& measured, const double& value) {
    run& target = run_of(from, measured);
    if (!is_possible(target, from, measured, value)) return nullptr;
    // A run with two samples usually has ten or twenty, and growing by steps is slow.
    if (target.samples.size() == 1) target.samples.reserve(20);
    target.samples.push_back(value);
    return &target;
  }

  void add_summary(const origin& from, const metric& measured, reported_summary given) {
    run& target = run_of(from, measured);
    if (given.deviation && !is_finite(*given.deviation)) given.deviation.reset();
    for (const auto& figure : {given.mean, given.median, given.min, given.max, given.deviation}) {
      if (figure && !is_possible(target, from, measured, *figure)) return;
    }
    if (!given.mean && !given.median) mark_failed(target, from, "no samples, mean or median");
    target.reported = given;
  }

  /// Fails every metric that the benchmark has so far, or its time if it has none.
  void add_failure(const origin& from, std::string_view cause) {
    const std::vector<series>& metrics = side_->benchmarks[from.benchmark].metrics;
    if (metrics.empty()) series_of(from.benchmark, metric{}, from.at);
    for (const series& each : metrics) mark_failed(run_of(from, each.measured), from, cause);
  }

  /// Records that a process ended early, or the part of it whose benchmarks' names have `prefix`.
  void add_unfinished(const char* at, std::string_view cause, std::string prefix = {}) {
    unfinished_ = unfinished_ || prefix.empty();
    has_omissions_ = true;
    limit(side_->notes.size(), max_benchmarks, "notes", at);
    add_note(text_note(note_code::unfinished, std::move(prefix), with_place(cause, at)));
  }

  /// Adds an `input` note. After the first twenty, one note counts the rest.
  void remark(const char* at, const std::string& text) {
    constexpr std::size_t most = 20;
    last_remark_ = text;
    if (++remarks_ <= most + 1) {
      last_note_ = side_->notes.size();
      add_note(text_note(note_code::input, input_->place(at), text));
    } else {
      side_->notes[last_note_] = text_note(
          note_code::input, input_->name(),
          std::to_string(remarks_ - most) + " more remarks, of which the last is: " + text);
    }
  }

  void skip_benchmark(const char* at, std::string_view name, std::string_view reason) {
    has_omissions_ = true;
    remark(at, excerpt(name) + " was skipped" + (reason.empty() ? "" : ": " + excerpt(reason)));
  }

  void add_note(note added) { side_->notes.push_back(std::move(added)); }

  /// Takes text that stands beside the numbers, and so may forbid reading them as seconds.
  void heed(std::string_view beside) {
    for (std::string_view word; unit_beside_.empty() && !(word = take_word(beside)).empty();) {
      word.remove_prefix((std::min)(word.find_first_not_of("(["), word.size()));
      word = word.substr(0, word.find_last_not_of(")]:,") + 1);
      const unit_scale unit = parse_unit(word);
      if (unit.is_rate() || unit.divisor > 1) unit_beside_ = word;
    }
  }

  /// The unit of numbers that were written without one.
  unit_scale default_unit() {
    if (!options_->unit.empty()) return parse_unit(options_->unit);
    if (!unit_beside_.empty()) {
      fail(unit_beside_.data(), "the numbers have no unit, and this line speaks of " +
                                    excerpt(unit_beside_) + ": say what they are with --unit");
    }
    if (!std::exchange(assumed_seconds_, true)) {
      remark(nullptr,
             "numbers without a unit were read as seconds, on the assumption that they are times: "
             "give another with --unit");
    }
    return {"s"};
  }

 private:
  static std::string join(const benchmark_key& key) {
    if (key.prefix.empty() && key.suffix.empty() && key.variant.empty()) return key.name;
    return key.name + '\0' + key.prefix + '\0' + key.suffix + '\0' + key.variant;
  }

  void limit(std::size_t count, std::size_t most, const char* what, const char* at) const {
    if (count >= most) fail(at, "past the limit of " + std::to_string(most) + " " + what);
  }

  /// "cause (file:line)", on one line and with single spaces.
  std::string with_place(std::string_view cause, const char* at) {
    std::string text;
    cause = cause.substr(0, 1000);
    for (std::string_view word; !(word = take_word(cause)).empty();) text.append(word).append(" ");
    return text.append("(").append(input_->place(at)).append(")");
  }

  void mark_failed(run& target, const origin& from, std::string_view cause) {
    if (target.failure.empty()) target.failure = with_place(cause, from.at);
  }

  bool is_possible(run& target, const origin& from, const metric& measured, const double& value) {
    if (!is_finite(value)) {
      mark_failed(target, from, measured.name + " is not a finite number");
      return false;
    }
    if (known_ != nullptr && known_->holds_only_counts != false) {
      known_->holds_only_counts = !is_timed(measured) && value == std::floor(value);
    }
    if (value >= 0 || !is_timed(measured)) return true;
    mark_failed(target, from, measured.name + " is negative");
    return false;
  }

  source* input_;
  const load_options* options_;
  draft* side_;
  std::uint64_t document_ = 0;
  known_document* known_ = nullptr;
  std::size_t document_processes_ = 0;
  std::size_t trimmed_size_ = 0;
  std::size_t remarks_ = 0;
  std::size_t last_note_ = 0;
  std::string last_remark_;
  std::string_view unit_beside_;
  const char* last_result_ = nullptr;
  bool found_results_ = false;
  bool unfinished_ = false;
  bool has_omissions_ = false;
  bool assumed_seconds_ = false;
};

}  // namespace benchjudge::detail
