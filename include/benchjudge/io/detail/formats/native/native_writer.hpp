#pragma once

#include <benchjudge/core/suite.hpp>
#include <benchjudge/io/detail/formats/native/native_schema.hpp>
#include <benchjudge/io/detail/syntax/json_reader.hpp>
#include <benchjudge/io/detail/syntax/json_writer.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// A native file is a list of suites, one for each save or append, so that adding a run leaves the
// earlier bytes as they are. Fields that hold their default are left out.
namespace benchjudge::detail {

inline void write_saved_text(json_writer& out, std::string_view key, const std::string& text) {
  if (!text.empty()) out.key(key).string(text);
}

/// NaN and the infinities go in quotes, which keeps the file strict JSON.
inline void write_saved_number(json_writer& out, const double& value) {
  if (is_finite(value)) {
    out.number(value);
  } else if (is_nan(value)) {
    out.string("NaN");
  } else {
    out.string((bits_of(value) & sign_bit) != 0 ? "-Infinity" : "Infinity");
  }
}

inline void write_saved_figure(json_writer& out, std::string_view key,
                               const std::optional<double>& value) {
  if (value) write_saved_number(out.key(key), *value);
}

inline void write_saved_numbers(json_writer& out, std::string_view key,
                                const std::vector<double>& values) {
  out.key(key).begin_array();
  for (const double& value : values) write_saved_number(out, value);
  out.end_array();
}

inline void write_saved(json_writer& out, const process& saved) {
  write_saved_text(out, "id", saved.id);
  write_saved_text(out, "label", saved.label);
  write_saved_text(out, "build", saved.build);
  if (saved.optimized) out.key("optimized").boolean(*saved.optimized);
  if (saved.paired != pairing::none) out.key("paired").string(word_of(saved.paired, pairing_words));
  write_saved_text(out, "pair_id", saved.pair_id);
  if (saved.bare) out.key("bare").boolean(true);
  if (saved.lengthened) out.key("lengthened").boolean(true);
  write_saved_figure(out, "time", saved.time);
  write_saved_text(out, "link", saved.link);
  if (saved.placed != placement::any)
    out.key("placed").string(word_of(saved.placed, placement_words));
  if (saved.layout) {
    out.key("block").integer(*saved.layout / layouts_in_a_block);
    out.key("layout").integer(*saved.layout % layouts_in_a_block);
  }
  if (saved.samples_in_blocks) out.key("samples_in_blocks").boolean(true);
  out.key("context").begin_object();
  for (const auto& [fact, value] : saved.context) out.key(fact).string(value);
  out.end_object();
}

inline void write_saved(json_writer& out, const run& saved) {
  out.key("process").integer(saved.process_index);
  write_saved_text(out, "failure", saved.failure);
  if (saved.reported.count) out.key("count").integer(*saved.reported.count);
  write_saved_figure(out, "min", saved.reported.min);
  write_saved_figure(out, "max", saved.reported.max);
  write_saved_figure(out, "mean", saved.reported.mean);
  write_saved_figure(out, "median", saved.reported.median);
  write_saved_figure(out, "deviation", saved.reported.deviation);
  if (!saved.samples.empty()) write_saved_numbers(out, "samples", saved.samples);
  if (!saved.calls.empty()) write_saved_numbers(out, "calls", saved.calls);
  if (saved.resolution > 0) write_saved_number(out.key("resolution"), saved.resolution);
  if (saved.batched) out.key("batched").boolean(true);
  if (!saved.output) return;
  const saved_output& output = *saved.output;
  write_saved_numbers(out, "output", output.values);
  if (output.exact) out.key("output_exact").boolean(true);
  if (!output.low_bits.empty()) write_saved_numbers(out, "output_low_bits", output.low_bits);
}

inline void write_saved(json_writer& out, const note& saved) {
  out.key("code").string(note_word(saved.code));
  write_saved_figure(out, "value", saved.value);
  if (saved.range) {
    write_saved_number(out.key("low"), saved.range->low);
    write_saved_number(out.key("high"), saved.range->high);
  }
  if (saved.count > 0) out.key("count").integer(saved.count);
  write_saved_text(out, "subject", saved.subject);
  write_saved_text(out, "detail", saved.detail);
}

inline void write_saved(json_writer& out, const series& saved);
inline void write_saved(json_writer& out, const benchmark& saved);

template <class Item>
void write_saved_list(json_writer& out, std::string_view key, const std::vector<Item>& items) {
  out.key(key).begin_array();
  for (const Item& item : items) {
    write_saved(out.begin_object(), item);
    out.end_object();
  }
  out.end_array();
}

inline void write_saved(json_writer& out, const series& saved) {
  out.key("name").string(saved.measured.name).key("unit").string(saved.measured.unit);
  out.key("better").string(word_of(saved.measured.better, direction_words));
  if (saved.measured.exact) out.key("exact").boolean(true);
  write_saved_list(out, "runs", saved.runs);
}

inline void write_saved(json_writer& out, const benchmark& saved) {
  out.key("name").string(saved.name);
  write_saved_list(out, "metrics", saved.metrics);
}

/// The offset in a native file just past its last suite. Fails on any other or damaged file.
inline std::size_t end_of_suites(source& file) {
  constexpr const char* foreign =
      "not a file that benchjudge saved, so nothing was added to it: choose another path";
  json_reader json(file, file.text().data() + (has_prefix(file.text(), byte_order_mark) ? 3 : 0));
  if (json.peek() != '{' || !has_part(file.text(), "\"benchjudge\"")) file.fail(nullptr, foreign);
  bool versioned = false;
  const char* end = nullptr;
  json.members([&](std::string_view key) {
    if (key == "benchjudge") {
      require_native_version(json, file);
      versioned = true;
      return;
    }
    json.skip();
    if (key == "suites" && json.position()[-1] == ']') end = json.position() - 1;
  });
  if (!versioned || end == nullptr) file.fail(nullptr, foreign);
  while (is_ascii_space(end[-1])) --end;
  return static_cast<std::size_t>(end - file.text().data());
}

/// `file` with one more suite at `end`, where its list of suites ends.
inline std::string with_suite_at(std::string file, std::size_t end, const suite& added,
                                 const std::string& path) {
  json_writer out(2, stray_bytes::preserve);
  out.begin_object().key("version").string(native_suite_version);
  write_saved_list(out, "processes", added.processes());
  write_saved_list(out, "benchmarks", added.benchmarks());
  if (!added.notes().empty()) write_saved_list(out, "notes", added.notes());
  std::string text = out.end_object().take();
  text.pop_back();
  file.insert(end, text.insert(0, file[end - 1] == '[' ? "\n" : ",\n"));
  if (file.size() > max_file_bytes) fail("the file would pass the limit of 1 GiB", path);
  return file;
}

inline std::string native_file_of(const suite& only, const std::string& path) {
  const std::string start = R"({"benchjudge": 1, "suites": [)";
  return with_suite_at(start + "\n]}\n", start.size(), only, path);
}

/// The native file `existing`, which may be empty, with one more suite in it.
inline std::string with_suite(std::string existing, const suite& added, const std::string& path) {
  if (existing.empty()) return native_file_of(added, path);
  source file(path, existing);
  const std::size_t end = end_of_suites(file);
  return with_suite_at(std::move(existing), end, added, path);
}

}  // namespace benchjudge::detail
