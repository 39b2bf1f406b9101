#pragma once

#include <benchjudge/core/suite.hpp>
#include <benchjudge/io/detail/text/text.hpp>

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <utility>
#include <vector>

namespace benchjudge::detail {

/// What tells a benchmark from all others. The parts besides `name` are shown only where two
/// benchmarks would otherwise look alike, so that names match across machines and formats.
struct benchmark_key {
  explicit benchmark_key(std::string_view plain = {}) : name(plain) {}

  std::string name;
  /// A Go package or a program, with its separator.
  std::string prefix;
  /// Such as Go's "-8".
  std::string suffix;
  /// Which of the alternatives in one file, such as "before" or "after".
  std::string variant;
  /// Left out unless its variant is asked for.
  bool on_request = false;
  /// The file's benchmarks are alternatives to be compared, as hyperfine's commands are.
  bool is_alternative = false;
};

struct draft_benchmark {
  benchmark_key key;
  std::vector<series> metrics;
  /// How often the key has been used in the last `draft::scope` that used it.
  std::size_t uses = 0;
  std::size_t scope = 0;
};

struct known_document {
  std::string place;
  /// Whether all its values are whole numbers, and no times. Absent until it has one.
  std::optional<bool> holds_only_counts{};
};

/// Everything read for one side, before variants and display names are chosen.
struct draft {
  std::vector<draft_benchmark> benchmarks;
  std::vector<process> processes;
  std::vector<note> notes;
  std::unordered_map<std::string, std::size_t> index;
  /// By fingerprint.
  std::unordered_map<std::uint64_t, known_document> documents;
  /// A process that appended more than once is known again by its identity, and its runs by their
  /// benchmark, metric and process.
  std::unordered_map<std::string, std::size_t> saved_processes;
  std::map<std::tuple<std::size_t, std::string, std::size_t>, std::size_t> saved_runs;
  /// Why a file gave no benchmarks. It is an error only if no other file gives any.
  std::optional<error> no_benchmarks;
  std::size_t runs = 0;
  /// Changes with each process that may use the same names again.
  std::size_t scope = 0;
};

/// What selects the benchmark in its own harness, which knows no variant or prefix.
inline std::string harness_filter(const benchmark_key& key, std::string shown) {
  const std::string variant = " [" + key.variant + "]";
  if (shown.size() > key.name.size() && has_suffix(shown, variant))
    shown.resize(shown.size() - variant.size());
  if (!has_prefix(shown, key.prefix + key.name) || key.prefix.empty()) return shown;
  return shown.replace(0, key.prefix.size(), "*");
}

/// The shortest names that keep the benchmarks apart.
inline std::vector<std::string> display_names(const std::vector<draft_benchmark>& benchmarks) {
  struct name_group {
    const benchmark_key* first;
    bool prefixes_differ;
    bool suffixes_differ;
    bool variants_differ;
  };
  std::unordered_map<std::string_view, name_group> groups(benchmarks.size());
  for (const draft_benchmark& each : benchmarks) {
    const benchmark_key& key = each.key;
    name_group& group = groups.try_emplace(key.name, name_group{&key, {}, {}, {}}).first->second;
    group.prefixes_differ = group.prefixes_differ || key.prefix != group.first->prefix;
    group.suffixes_differ = group.suffixes_differ || key.suffix != group.first->suffix;
    group.variants_differ = group.variants_differ || key.variant != group.first->variant;
  }
  std::vector<std::string> names;
  names.reserve(benchmarks.size());
  for (const draft_benchmark& each : benchmarks) {
    const benchmark_key& key = each.key;
    const name_group& group = groups.at(key.name);
    std::string& name = names.emplace_back(group.prefixes_differ ? key.prefix : std::string());
    name += key.name;
    if (group.suffixes_differ) name += key.suffix;
    if (group.variants_differ && !key.variant.empty()) name += " [" + key.variant + "]";
  }
  return names;
}

/// A suite of `chosen`, with the processes that ran them.
inline suite assemble(std::vector<draft_benchmark> chosen, const std::vector<process>& processes) {
  std::vector<bool> used(processes.size());
  for (const draft_benchmark& each : chosen) {
    for (const series& values : each.metrics) {
      for (const run& one : values.runs) used[one.process_index] = true;
    }
  }
  suite result;
  std::vector<std::size_t> renumbered(processes.size());
  for (std::size_t i = 0; i < processes.size(); ++i) {
    if (used[i]) renumbered[i] = result.add_process(processes[i]);
  }
  std::vector<std::string> names = display_names(chosen);
  std::vector<std::string_view> plain_names;
  for (std::size_t i = 0; i < chosen.size(); ++i) {
    // "a" with the suffix "-8" is not the benchmark "a-8".
    const benchmark* taken = nullptr;
    while ((taken = result.find(names[i])) != nullptr &&
           plain_names[static_cast<std::size_t>(taken - result.benchmarks().data())] !=
               chosen[i].key.name) {
      names[i] += " #2";
    }
    for (series& values : chosen[i].metrics) {
      for (run& one : values.runs) {
        one.process_index = renumbered[one.process_index];
        result.add_run(names[i], values.measured, std::move(one));
      }
    }
    if (names[i] != chosen[i].key.name && result.find(names[i]) != nullptr)
      result.set_filter(names[i], harness_filter(chosen[i].key, names[i]));
    plain_names.resize(result.benchmarks().size(), chosen[i].key.name);
    chosen[i].metrics = std::vector<series>();
  }
  return result;
}

}  // namespace benchjudge::detail
