// No harness: the commands are timed whole, or write their results to {output}.
#include <algorithm>
#include <initializer_list>
#include <utility>

#include "harness/table.hpp"
#include "process/shell_words.hpp"
#include "schedule/runs.hpp"

namespace benchjudge::cli {
namespace {

/// Whether a command's text or output shows a harness, which sets its own duration.
bool looks_like_harness(const std::string& command, const execution& ran) {
  const auto holds_any = [](const std::string& text, std::initializer_list<const char*> parts) {
    return std::any_of(parts.begin(), parts.end(),
                       [&](const char* part) { return has_part(text, part); });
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

class command_harness : public harness {
 public:
  command_harness(const both<side_command>& sides, std::size_t side, const launcher& shell,
                  bool may_be_harness)
      : harness(sides, side, shell), may_be_harness_(may_be_harness) {}

  [[nodiscard]] bool times_one_call() const override {
    return !has_part(typed_.command, output_placeholder);
  }

  void require_profilable(const std::string& /*name*/) const override {
    const std::vector<fs::path> programs = executables_of(typed_.command, typed_.directory);
    if (!times_one_call() && std::none_of(programs.begin(), programs.end(), is_elf))
      throw error("the results do not come from a native program");
  }

  launch begin(const test_plan& plan) override {
    plan_ = plan;
    launch wanted = command_with("", plan.report);
    wanted.includes_background = times_one_call();
    return wanted;
  }

  test_report end(const execution& ran) override {
    if (!times_one_call() || !ran.failure.empty()) return read_results(plan_, ran);
    suite timing = timing_of(ran);
    if (std::exchange(is_first_, false) && looks_like_harness(typed_.command, ran)) {
      if (!may_be_harness_) {
        throw error(
            "the command looks like a benchmark harness, which sets its own duration, so its time "
            "says nothing of the code. Name the harness with --harness, or end both commands with "
            "'> {output}' to compare what they print. To time them anyway, give --harness "
            "command.");
      }
      timing.add_note(detail::text_note(note_code::timing_a_harness));
    }
    return {{{"", "", std::move(timing)}}, true};
  }

 private:
  test_plan plan_;
  bool may_be_harness_;
  bool is_first_ = true;
};

harness_pair open_commands(const both<side_command>& sides, const launcher& shell,
                           bool may_be_harness) {
  harness_pair opened = open_both<command_harness>(sides, shell, may_be_harness);
  if (opened[0]->times_one_call() != opened[1]->times_one_call()) {
    throw error("{output} must be in both commands, or in neither");
  }
  return opened;
}

}  // namespace

harness_pair open_command(const both<side_command>& sides, const launcher& shell) {
  return open_commands(sides, shell, true);
}

harness_pair open_unknown_command(const both<side_command>& sides, const launcher& shell) {
  return open_commands(sides, shell, false);
}

}  // namespace benchjudge::cli
