#pragma once

#include <benchjudge/core/suite.hpp>
#include <benchjudge/io/fingerprint.hpp>
#include <benchjudge/io/json_node.hpp>
#include <benchjudge/io/native_schema.hpp>
#include <benchjudge/io/reading.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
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

inline process saved_process(const json_node& node) {
  process saved;
  saved.id = node["id"].text();
  saved.label = node["label"].text();
  saved.build = node["build"].text();
  if (node["optimized"]) saved.optimized = node["optimized"].text() == "true";
  saved.paired = value_of(node["paired"].text(), pairing_words);
  saved.pair_id = node["pair_id"].text();
  saved.bare = node["bare"].text() == "true";
  node["context"].each_member([&](std::string_view fact, const json_node& value) {
    saved.context[std::string(fact)] = value.text();
  });
  return saved;
}

inline note saved_note(reading& in, const json_node& node) {
  note saved;
  saved.code = value_of(node["code"].text(), note_words);
  saved.value = node["value"].number();
  if (node["low"]) saved.range = interval{node.number_at("low"), node.number_at("high")};
  saved.count = saved_count(in, node["count"]).value_or(0);
  saved.subject = node["subject"].text();
  saved.detail = node["detail"].text();
  return saved;
}

inline void read_saved_run(reading& in, const json_node& node, series& values,
                           const std::vector<std::size_t>& processes) {
  const std::size_t index = *saved_count(in, node.required("process"));
  if (index >= processes.size()) in.fail(node.at(), "the run names a process that is not listed");
  run& saved = in.add_run(values, processes[index], node.at());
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
  if (node["output"]) saved.output = node["output"].numbers();
  saved.failure = node["failure"].text();
  if (!saved.failure.empty()) return;
  saved.failure = flaw_of(saved, values.measured);
  if (!saved.failure.empty()) saved.failure += " (" + in.input().place(node.at()) + ")";
}

inline void read_saved_suite(reading& in, const json_node& node) {
  std::vector<std::size_t> processes;
  node.required("processes").each([&](const json_node& each) {
    processes.push_back(in.add_saved_process(saved_process(each)));
  });
  node.required("benchmarks").each([&](const json_node& each) {
    const benchmark_key key(each.required("name").text());
    each.required("metrics").each([&](const json_node& saved) {
      const metric measured{
          std::string(saved.required("name").text()), std::string(saved.required("unit").text()),
          value_of(saved["better"].text(), direction_words), saved["exact"].text() == "true"};
      saved.required("runs").each([&](const json_node& one) {
        series& values = in.series_of(in.benchmark(key, each.at()), measured, saved.at());
        read_saved_run(in, one, values, processes);
      });
    });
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
    if (in.begin_document(text, occurrences[fingerprint(in.input(), text)]++)) {
      read_saved_suite(in, node);
    }
  });
}

}  // namespace benchjudge::detail
