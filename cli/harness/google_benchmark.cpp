// A Google Benchmark program, which flags drive.
#include <cstdlib>
#include <utility>

#include "harness/table.hpp"
#include "tuning.hpp"

namespace benchjudge::cli {
namespace {

class google_harness : public harness {
 public:
  google_harness(const both<side_command>& sides, std::size_t side, const launcher& shell)
      : harness(sides, side, shell) {
    if (!is_given("benchmark_min_time", "BENCHMARK_MIN_TIME")) length_unit_ = "s";
    execution listing = list();
    if (length_unit_ &&
        (!listing.failure.empty() || has_part(listing.errors, "expected to be a double"))) {
      length_unit_ = "";  // Before version 1.8 the value has none.
      listing = list();
    }
    keep_listing(std::move(listing), "", "Google Benchmark");
  }

  launch begin(const test_plan& plan) override {
    plan_ = plan;
    std::string flags;
    if (plan.repetitions > 1)
      flags = " --benchmark_repetitions=" + std::to_string(plan.repetitions);
    flags += length_flag(plan.length.value_or(0) / plan.repetitions) +
             " --benchmark_filter=" + shell_quoted(detail::google_pattern(plan.names)) +
             " --benchmark_out_format=json --benchmark_out=" + shell_quoted(plan.report);
    return command_with(flags, plan.report);
  }

  test_report end(const execution& ran) override {
    const std::string& name = plan_.names.front();
    if (!has_part(ran.errors, "Failed to match any benchmarks against regex")) {
      return read_results(plan_, ran);
    }
    test_outcome nothing{name};
    nothing.results.add_note(detail::text_note(
        note_code::input, {},
        "'" + name + "' was in the list of benchmarks but is none, and was left out."));
    return {{nothing}, true};
  }

  [[nodiscard]] bool takes_length() const override { return length_unit_.has_value(); }

  [[nodiscard]] bool reads_cpu_clock() const override { return true; }

  void require_profilable(const std::string& name) const override {
    if (has_part(name, "/manual_time")) throw error("the benchmark sets its own time");
  }

  /// A benchmark that sets its own length or repetitions has that in its name.
  [[nodiscard]] bool takes_repetitions(const std::string& name) const override {
    return takes_length() && !is_given("benchmark_repetitions", "BENCHMARK_REPETITIONS") &&
           !has_part(name, "/min_time:") && !has_part(name, "/iterations:") &&
           !has_part(name, "/repeats:");
  }

 private:
  /// Whether the user has set one of its flags, or the variable that stands for it.
  [[nodiscard]] bool is_given(const std::string& flag, const std::string& variable) const {
    return has_part(typed_.command, "--" + flag) || has_part(typed_.command, variable + "=") ||
           std::getenv(variable.c_str()) != nullptr;
  }

  [[nodiscard]] std::string length_flag(double seconds) const {
    return length_unit_ ? " --benchmark_min_time=" + std::to_string(seconds) + *length_unit_ : "";
  }

  [[nodiscard]] execution list() const {
    return execute(command_with(length_flag(tuning::short_run) +
                                " --benchmark_format=console --benchmark_list_tests=true"));
  }

  /// Absent where the length is the user's.
  std::optional<std::string> length_unit_;
  test_plan plan_;
};

}  // namespace

harness_pair open_google_benchmark(const both<side_command>& sides, const launcher& shell) {
  return open_both<google_harness>(sides, shell);
}

}  // namespace benchjudge::cli
