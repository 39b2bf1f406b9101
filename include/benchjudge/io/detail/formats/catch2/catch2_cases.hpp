#pragma once

#include <benchjudge/io/detail/reading.hpp>

#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// What Catch2's reporters share: a mean and a deviation for each benchmark, within test cases.
namespace benchjudge::detail {

/// Catch2 divides by n, and writes 0 when its analysis is turned off.
inline std::optional<double> catch2_deviation(double given, std::optional<std::size_t> count) {
  if (given == 0 || count.value_or(0) < 2) return std::nullopt;
  const auto n = static_cast<double>(*count);
  return given * std::sqrt(n / (n - 1));
}

/// The test cases of one process, one after the other.
class catch2_cases {
 public:
  catch2_cases(reading& in, std::string_view version, std::string_view program = {})
      : in_(&in), process_(in.add_process()) {
    set_fact(in.process_at(process_), "executable",
             program.empty() ? "" : "./" + std::string(program));
    set_fact(in.process_at(process_), "harness", fact_with("Catch2", version));
  }

  /// `path` is the test case, then its sections.
  template <class Path>
  origin benchmark(const Path& path, std::string_view name, const char* at) {
    benchmark_key key;
    for (const auto& each : path) key.name.append(each).append("/");
    key.name += name;
    key.prefix = program_prefix(in_->process_at(process_));
    return {in_->distinct_benchmark(key, at), process_, at};
  }

  void add_summary(const origin& from, const reported_summary& summary) {
    in_->add_summary(from, {}, summary);
    measured_.push_back(from.benchmark);
  }

  void add_failure(const origin& from, std::string_view cause) {
    in_->add_failure(from, cause.empty() ? "the benchmark failed" : cause);
    benchmark_failed_ = true;
  }

  /// A failed assertion fails the benchmarks beside it, whose code is then in doubt, and may have
  /// kept others from running. `failed_at` is null if the case passed.
  void end_case(std::string_view name, const char* failed_at) {
    if (failed_at != nullptr) {
      if (benchmark_failed_) measured_.clear();
      for (const std::size_t each : measured_) {
        in_->add_failure({each, process_, failed_at}, "its test case failed");
      }
      in_->add_unfinished(failed_at, "the test case " + excerpt(name) + " failed",
                          std::string(name) + "/");
    }
    measured_.clear();
    benchmark_failed_ = false;
  }

 private:
  reading* in_;
  std::size_t process_;
  std::vector<std::size_t> measured_;
  /// A benchmark of this test case failed, which explains the case's failure.
  bool benchmark_failed_ = false;
};

}  // namespace benchjudge::detail
