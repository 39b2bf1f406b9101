#include "harness/test_runner.hpp"

#include <benchjudge/core/error.hpp>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <utility>

#include "schedule/runs.hpp"

namespace benchjudge::cli {

test_runner::test_runner(const run_settings& settings, std::size_t side, const launcher& shell)
    : typed_(trimmed_command(settings, side)), side_(side_names[side]), shell_(shell) {}

launch test_runner::command_with(const std::string& added) const {
  return {typed_.command + added, {}, true, typed_.directory};
}

execution test_runner::execute(const launch& wanted) const {
  return shell_.execute({wanted}).front();
}

std::string test_runner::scratch_file(const std::string& name) const {
  return shell_.scratch_file(side_.substr(0, 4) + "-" + name);
}

void test_runner::refuse(const std::string& cause) const {
  throw error("cannot list the " + side_ + "'s benchmarks: " + cause);
}

test_outcome test_runner::outcome_of(const std::string& name, std::string_view text) const {
  const std::string path = scratch_file("result");
  std::ofstream(path) << text;
  const reading taken = read_results({}, path);
  std::filesystem::remove(path);
  test_outcome named{name, taken.ran.failure};
  if (taken.results.benchmarks().empty()) return named;
  for (const process& each : taken.results.processes()) named.results.add_process(each);
  for (const series& values : taken.results.benchmarks().front().metrics) {
    for (run each : values.runs) {
      // A mean of calls in a row is one sample, as a repetition is in any other harness.
      if (each.samples.empty()) each = single_value(each.reported.mean.value_or(0));
      named.results.add_run(name, values.measured, std::move(each));
    }
  }
  return named;
}

void prepend_entry(launch& wanted, const std::string& variable, const std::string& entry,
                   char separator) {
  const char* const inherited = std::getenv(variable.c_str());
  const bool is_set = inherited != nullptr && *inherited != '\0';
  wanted.environment[variable] = is_set ? entry + separator + inherited : entry;
  const std::string setting = variable + "=";
  for (std::size_t at = 0; (at = wanted.command.find(setting, at)) != std::string::npos;) {
    at += setting.size();
    wanted.command.insert(at, shell_word(entry) + separator);
  }
}

bool lies_in(std::string_view name, std::string_view parent) {
  if (!starts_with(name, parent)) return false;
  name.remove_prefix(parent.size());
  return parent.empty() || name.empty() || starts_with(name, "/") || starts_with(name, "::");
}

std::optional<std::string> take_line(std::string& text) {
  const std::size_t end = text.find('\n');
  if (end == std::string::npos) return std::nullopt;
  std::string line = text.substr(0, end);
  text.erase(0, end + 1);
  return line;
}

}  // namespace benchjudge::cli
