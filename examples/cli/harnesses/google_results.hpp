#pragma once

#include <benchjudge/io/text.hpp>

#include <cstddef>
#include <cstdlib>
#include <map>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "../run/program.hpp"

// Takes the results of a pair of Google Benchmark's processes apart, by benchmark.
namespace benchjudge::cli {

/// The calls of a repetition, which `load` does not keep. Zero where they are unknown.
class call_counts {
 public:
  /// `results` are those of the file at `path`. They replace the side's earlier ones.
  void keep(std::size_t side, const suite& results, const std::string& path) {
    constexpr std::string_view key = "\"iterations\":";
    by_name_[side].clear();
    auto entry = results.benchmarks().begin();
    std::string name_line;
    std::optional<std::string> counted;
    std::istringstream lines(results.benchmarks().empty() ? "" : read_text(path));
    for (std::string line; entry != results.benchmarks().end() && std::getline(lines, line);) {
      if (holds(line, "\"run_name\":")) name_line = line;
      const std::size_t at = line.find(key);
      if (at == std::string::npos || std::exchange(counted, name_line) == name_line) continue;
      by_name_[side][entry++->name] = std::strtod(&line[at + key.size()], nullptr);
    }
  }

  [[nodiscard]] double of(const reading& taken, std::size_t side) const {
    if (taken.results.benchmarks().empty()) return 0;
    const auto found = by_name_[side].find(taken.results.benchmarks().front().name);
    return found == by_name_[side].end() ? 0 : found->second;
  }

  [[nodiscard]] both<double> of(const readings& taken) const {
    return {taken[0] ? of(*taken[0], 0) : 0, taken[1] ? of(*taken[1], 1) : 0};
  }

 private:
  both<std::map<std::string, double>> by_name_;
};

/// What one order asked for; absent on a side that did not measure it.
inline readings part_for(const pair_order& order, const readings& whole) {
  readings part;
  for (const std::size_t side : {0U, 1U}) {
    const std::optional<reading>& all = whole[side];
    if (!all) continue;
    for (const benchmark& entry : all->results.benchmarks()) {
      if (entry.name != order.asked[side]) continue;
      suite& results = part[side].emplace(reading{all->ran, {}}).results;
      for (const process& each : all->results.processes()) results.add_process(each);
      for (const series& each : entry.metrics) {
        for (const run& kept : each.runs) results.add_run(entry.name, each.measured, kept);
      }
    }
  }
  return part;
}

/// The candidate's failure, where the baseline worked, with the benchmarks that the process held.
inline std::optional<reading> failure_of_company(const readings& whole,
                                                 const std::vector<std::string>& names) {
  std::optional<reading> failed = whole[1];
  if (!failed || has_failed({whole[0], std::nullopt})) return std::nullopt;
  std::string company;
  for (const std::string& each : names) company += (company.empty() ? "'" : ", '") + each + "'";
  failed->ran.failure.insert(0, "in one process for " + company + ": ");
  return failed;
}

}  // namespace benchjudge::cli
