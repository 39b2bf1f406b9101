// No harness: the commands are timed whole, or write their results to {output}.
#include <algorithm>
#include <initializer_list>
#include <utility>

#include "schedule/program.hpp"
#include "schedule/runs.hpp"

namespace benchjudge::cli {
namespace {

/// Whether a command's text or output shows a harness, which sets its own duration.
bool looks_like_harness(const std::string& command, const execution& ran) {
  const auto holds_any = [](const std::string& text, std::initializer_list<const char*> parts) {
    return std::any_of(parts.begin(), parts.end(),
                       [&](const char* part) { return holds(text, part); });
  };
  // The headings of Google Benchmark, Catch2, pytest-benchmark, hyperfine, JMH and pyperf, and the
  // unit of Go and nanobench.
  return holds_any(command, {"--benchmark_", "--benchmark-", "cargo bench", " -bench"}) ||
         holds_any(ran.output + ran.errors,
                   {"CPU Caches:", "CPU   Iterations", "benchmark name  ", "Name (time in ",
                    "Time (mean ", "# JMH version", "Mean +- std dev", " ns/op"});
}

suite timing_of(const execution& ran) {
  suite timing;
  timing.add_process();
  timing.add_run("command", {}, single_value(ran.wall_seconds));
  timing.add_run("command", cost_metric("cpu_time"), single_value(ran.cpu_seconds));
  return timing;
}

class plain_commands : public program_driver {
 public:
  plain_commands(const run_settings& settings, const launcher& shell)
      : program_driver(settings, shell),
        is_timed_(!holds(settings.sides[0].command, output_placeholder)) {
    if (is_timed_ == holds(settings.sides[1].command, output_placeholder)) {
      throw error("{output} must be in both commands, or in neither");
    }
  }

  [[nodiscard]] bool times_one_call() const override { return is_timed_; }

 private:
  [[nodiscard]] launch prepare(std::size_t side, const pair_order& /*order*/,
                               const std::string& results) const override {
    return command_of(side, results);
  }

  [[nodiscard]] reading read(std::size_t side, const pair_order& order, execution ran,
                             const std::string& results) override {
    if (!is_timed_ || !ran.failure.empty()) return read_results(std::move(ran), results);
    suite timing = timing_of(ran);
    const std::string typed = command_of(side).command;
    if (order.number == 0 && looks_like_harness(typed, ran)) {
      timing.add_note(note_of(note_code::timing_a_harness, typed));
    }
    return {std::move(ran), std::move(timing)};
  }

  bool is_timed_;
};

}  // namespace

std::unique_ptr<driver> open_plain_commands(const run_settings& settings, const launcher& shell,
                                            const compare_options& /*options*/) {
  return std::make_unique<plain_commands>(settings, shell);
}

}  // namespace benchjudge::cli
