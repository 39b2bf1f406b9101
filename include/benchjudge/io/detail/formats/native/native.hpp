#pragma once

#include <benchjudge/core/suite.hpp>
#include <benchjudge/io/detail/formats/google/google_names.hpp>
#include <benchjudge/io/detail/formats/native/native_schema.hpp>
#include <benchjudge/io/detail/reading.hpp>
#include <benchjudge/io/detail/syntax/json_node.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

namespace benchjudge::detail {

inline std::optional<std::size_t> saved_count(reading& in, const json_node& node) {
  if (!node) return std::nullopt;
  const std::string_view digits = node.text();
  const std::optional<double> count = node.number();
  if (all_digits(digits) && *count < 0x1p53) return static_cast<std::size_t>(*count);
  if (!to_count(count)) in.fail(node.at(), "expected a whole number, found " + excerpt(digits));
  return to_count(count);
}

inline process saved_process(reading& in, const json_node& node) {
  process saved;
  saved.id = node["id"].text();
  saved.label = node["label"].text();
  saved.build = node["build"].text();
  if (node["optimized"]) saved.optimized = node["optimized"].text() == "true";
  saved.paired = value_of(node["paired"].text(), pairing_words);
  saved.pair_id = node["pair_id"].text();
  saved.bare = node["bare"].text() == "true";
  saved.lengthened = node["lengthened"].text() == "true";
  saved.time = node["time"].number();
  saved.link = node["link"].text();
  saved.placed = value_of(node["placed"].text(), placement_words);
  if (const std::optional<std::size_t> block = saved_count(in, node["block"])) {
    const std::size_t layout = *saved_count(in, node.required("layout"));
    if (layout >= layouts_in_a_block) in.fail(node.at(), "a block has only the layouts 0 to 3");
    saved.layout = *block * layouts_in_a_block + layout;
  }
  saved.samples_in_blocks = node["samples_in_blocks"].text() == "true";
  node["context"].each_member([&](std::string_view fact, const json_node& value) {
    saved.context[std::string(fact)] = value.text();
  });
  return saved;
}

inline note saved_note(reading& in, const json_node& node) {
  note saved;
  saved.code = note_code_of(node["code"].text());
  saved.value = node["value"].number();
  if (node["low"]) saved.range = interval{node.number_at("low"), node.number_at("high")};
  saved.count = saved_count(in, node["count"]).value_or(0);
  saved.subject = node["subject"].text();
  saved.detail = node["detail"].text();
  return saved;
}

inline run saved_run(reading& in, const json_node& node, const metric& measured) {
  run saved;
  saved.samples = node["samples"].numbers();
  saved.calls = node["calls"].numbers();
  if (!saved.calls.empty() && saved.calls.size() != saved.samples.size()) {
    in.fail(node.at(), "the run needs one call count for each sample");
  }
  for (const double& calls : saved.calls) {
    if (!is_finite(calls) || calls < 0)
      in.fail(node.at(), "a call count is negative or not finite");
  }
  saved.reported = {saved_count(in, node["count"]), node["min"].number(),
                    node["max"].number(),           node["mean"].number(),
                    node["median"].number(),        node["deviation"].number()};
  if (node["output"]) {
    saved.output = {node["output"].numbers(), node["output_exact"].text() == "true",
                    node["output_low_bits"].numbers()};
  }
  saved.resolution = node["resolution"].number().value_or(0);
  saved.batched = node["batched"].text() == "true";
  saved.failure = node["failure"].text();
  if (!saved.failure.empty()) return saved;
  saved.failure = flaw_of(saved, measured);
  if (!saved.failure.empty()) saved.failure += " (" + in.input().place(node.at()) + ")";
  return saved;
}

/// Adds the samples of a later append by the same process, which is still one run.
inline void continue_run(run& earlier, run later) {
  if (!earlier.calls.empty() || !later.calls.empty()) {
    earlier.calls.resize(earlier.samples.size(), 1);
    later.calls.resize(later.samples.size(), 1);
  }
  earlier.samples.insert(earlier.samples.end(), later.samples.begin(), later.samples.end());
  earlier.calls.insert(earlier.calls.end(), later.calls.begin(), later.calls.end());
  if (earlier.failure.empty()) earlier.failure = std::move(later.failure);
  if (later.output) earlier.output = std::move(later.output);
}

/// The processes of one saved suite. Those that an earlier suite has listed keep their index.
class saved_processes {
 public:
  saved_processes(reading& in, const json_node& list)
      : in_(&in), first_new_(in.side().processes.size()) {
    list.each([&](const json_node& each) {
      process saved = saved_process(in, each);
      std::string key = saved.id + '\0' + saved.label + '\0' + saved.build + '\0' + saved.pair_id;
      auto& known = in.side().saved_processes;
      const auto found = saved.id.empty() ? known.end() : known.find(key);
      const bool repeated = found != known.end() && found->second < first_new_;
      indices_.push_back(repeated ? found->second : in.add_saved_process(std::move(saved)));
      known.try_emplace(std::move(key), indices_.back());
    });
  }

  void add_run(const json_node& node, std::size_t benchmark_index, const metric& measured) {
    const std::size_t listed = *saved_count(*in_, node.required("process"));
    if (listed >= indices_.size())
      in_->fail(node.at(), "the run names a process that is not listed");
    run saved = saved_run(*in_, node, measured);
    const std::size_t index = saved.process_index = indices_[listed];
    series& values = in_->series_of(benchmark_index, measured, node.at());
    const auto [earlier, fresh] = in_->side().saved_runs.try_emplace(
        {benchmark_index, measured.name, index}, values.runs.size());
    in_->count_result();
    if (!fresh && index < first_new_ && !saved.samples.empty() &&
        !values.runs[earlier->second].samples.empty()) {
      continue_run(values.runs[earlier->second], std::move(saved));
    } else {
      in_->add_run(values, index, node.at()) = std::move(saved);
    }
  }

 private:
  reading* in_;
  std::size_t first_new_;
  std::vector<std::size_t> indices_;
};

/// Earlier releases left it to a benchmark's name to show that it is unfit for a shared core.
inline void migrate_solo_metrics(reading& in, std::size_t index, const char* at) {
  const draft_benchmark& saved = in.side().benchmarks[index];
  const char* const implied = solo_metric_in_name(saved.key.name);
  if (implied == nullptr) return;
  std::optional<std::size_t> solo_process;
  for (const series& each : saved.metrics) {
    if (each.measured.name == implied) return;
    if (each.measured.name == solo_cores) solo_process = each.runs.front().process_index;
  }
  if (solo_process) in.add_sample({index, *solo_process, at}, {implied, ""}, 1);
}

inline void read_saved_suite(reading& in, const json_node& node) {
  saved_processes processes(in, node.required("processes"));
  node.required("benchmarks").each([&](const json_node& each) {
    const benchmark_key key(each.required("name").text());
    std::optional<std::size_t> index;
    each.required("metrics").each([&](const json_node& saved) {
      const metric measured{
          std::string(saved.required("name").text()), std::string(saved.required("unit").text()),
          value_of(saved["better"].text(), direction_words), saved["exact"].text() == "true"};
      saved.required("runs").each([&](const json_node& one) {
        index = in.benchmark(key, each.at());
        processes.add_run(one, *index, measured);
      });
    });
    if (index) migrate_solo_metrics(in, *index, each.at());
  });
  node["notes"].each([&](const json_node& each) { in.add_note(saved_note(in, each)); });
}

/// Each suite counts as a document, so a file and a later copy of it share their common runs.
inline void read_native(reading& in, json_reader& json) {
  const json_node root(in.input(), json);
  json_reader version(in.input(), root.required("benchjudge").at());
  require_native_version(version, in.input());
  std::unordered_map<std::uint64_t, std::size_t> occurrences;
  json_reader suites(in.input(), root.required("suites").at());
  suites.elements([&] {
    const json_node node(in.input(), suites);
    const std::string_view text = text_between(node.at(), suites.position());
    if (in.begin_document(text, occurrences[fingerprint(text)]++)) {
      read_saved_suite(in, node);
    }
  });
}

}  // namespace benchjudge::detail
