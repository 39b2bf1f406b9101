#pragma once

#include <benchjudge/core/detail/random.hpp>
#include <benchjudge/io/detail/detect.hpp>
#include <benchjudge/io/detail/draft.hpp>
#include <benchjudge/io/detail/file/read_file.hpp>
#include <benchjudge/io/detail/limits.hpp>

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

// From the paths of one side, files or directories, to its draft.
namespace benchjudge::detail {

/// Sorts "run-2" before "run-10", since history is given oldest first.
inline std::string natural_order_key(std::string_view name) {
  std::string key;
  while (!name.empty()) {
    const std::size_t digits = (std::min)(name.find_first_not_of("0123456789"), name.size());
    if (digits > 0 && digits < 20) key.append(20 - digits, '0');
    key += name.substr(0, digits == 0 ? 1 : digits);
    name.remove_prefix(digits == 0 ? 1 : digits);
  }
  return key;
}

/// The regular files and dead links under `root`, in order, but for hidden ones. Links are
/// followed, though into no directory twice.
inline std::vector<std::filesystem::path> files_under(const std::string& root) {
  std::multimap<std::string, std::filesystem::path> ordered;
  std::error_code problem;
  std::set<std::filesystem::path> entered{std::filesystem::canonical(root, problem)};
  std::filesystem::recursive_directory_iterator next(
      root, std::filesystem::directory_options::follow_directory_symlink, problem);
  for (std::size_t count = 0; !problem && next != end(next); next.increment(problem)) {
    if (++count > max_files)
      fail("past the limit of " + std::to_string(max_files) + " files", root);
    std::error_code ignored;
    const std::filesystem::path& path = next->path();
    if (has_prefix(path.filename().string(), ".") ||
        (next->is_directory(ignored) &&
         !entered.insert(std::filesystem::canonical(path, ignored)).second)) {
      next.disable_recursion_pending();
    } else if (next->is_regular_file(ignored) || !next->exists(ignored)) {
      ordered.emplace(natural_order_key(path.string()), path);
    }
  }
  if (problem) fail("cannot be read: " + problem.message(), root);
  std::vector<std::filesystem::path> files;
  files.reserve(ordered.size());
  for (auto& [key, path] : ordered) files.push_back(std::move(path));
  return files;
}

inline bool is_criterion_result(const std::filesystem::path& file) {
  std::error_code ignored;
  return (file.filename() == "sample.json" || file.filename() == "estimates.json") &&
         std::filesystem::is_regular_file(file.parent_path() / "benchmark.json", ignored);
}

/// Calls `use(input, json)` with the JSON of one file.
template <class Use>
void with_json_file(const std::filesystem::path& path, Use&& use) {
  const std::string text = clean_text(read_file(path.string()), path.string());
  source input(path.string(), text);
  json_reader json(input, input.text().data());
  use(input, json);
}

/// criterion.rs's baselines, "new" among them, are variants, and each is one process.
inline void read_criterion_files(const std::vector<std::filesystem::path>& files,
                                 const load_options& options, draft& side) {
  const auto baseline_of = [](const std::filesystem::path& file) {
    return file.parent_path().filename().string();
  };
  std::set<std::string> baselines;
  for (const auto& file : files) baselines.insert(baseline_of(file));
  std::map<std::pair<std::string, std::size_t>, std::size_t> processes;
  std::map<std::pair<std::string, std::string>, std::size_t> trees;
  for (const auto& file : files) {
    benchmark_key key;
    with_json_file(file.parent_path() / "benchmark.json", [&](source& input, json_reader& json) {
      key.name = json_node(input, json).required("full_id").text();
    });
    if (baselines.size() > 1) key.variant = baseline_of(file);
    key.on_request = baselines.count("new") > 0 && baseline_of(file) != "new";
    with_json_file(file, [&](source& input, json_reader& json) {
      reading in(input, options, side);
      if (!in.begin_document(input.text(), hash_text(key.variant + '/' + key.name))) return;
      // A benchmark that comes again belongs to another tree, and so to another process.
      const auto [found, fresh] =
          processes.try_emplace({key.variant, trees[{key.variant, key.name}]++});
      if (fresh) found->second = in.add_process();
      read_criterion_file(in, json, key, found->second);
    });
  }
}

/// A file with such an extension must hold results.
inline bool is_result_extension(std::string_view extension) {
  return is_one_of(extension, ".json .csv .tsv .xml .gz");
}

/// A file of any other extension may be a script or a picture that only resembles a table.
inline bool may_hold_results(const std::filesystem::path& file) {
  const std::string extension = file.extension().string();
  return extension.empty() || all_digits(extension.substr(1)) || is_result_extension(extension) ||
         is_one_of(extension, ".txt .log .out .bench .dat .js .jsonl .md");
}

/// Returns the file's format, or nothing if it holds no results.
inline std::string_view read_file_in_directory(const std::filesystem::path& path,
                                               const load_options& options, draft& side) {
  const std::string name = path.string();
  const auto pass_over = [&](const std::string& reason = "it was not taken for results") {
    side.notes.push_back(text_note(note_code::input, name, "not read: " + reason));
    return std::string_view();
  };
  std::error_code ignored;
  if (!std::filesystem::exists(path, ignored)) return pass_over("the link leads nowhere");
  if (path.extension() == ".folded") return pass_over("it holds a profile's stacks");
  if (!may_hold_results(path)) {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    try {
      draft trial;
      read_source(name, read_file(name), options, trial);
    } catch (const error& refused) {
      return pass_over(refused.cause());
    }
#else
    return pass_over();  // A file that is refused would end the program.
#endif
  }
  std::string bytes = to_utf8(read_file(name));
  if (is_own_report(bytes)) return pass_over("it is a report that benchjudge wrote");
  const bool required = is_result_extension(path.extension().string());
  if (!required && (!binary_cause(bytes).empty() || trim_space(bytes).empty())) return pass_over();
  const std::string_view format = read_source(name, std::move(bytes), options, side, required);
  return format.empty() ? pass_over() : format;
}

/// Returns whether any held results.
inline bool read_files_in_directory(const std::vector<std::filesystem::path>& files,
                                    const load_options& options, draft& side) {
  std::string_view first_format;
  bool mixed = false;
  for (const auto& path : files) {
    const std::string_view format =
        within_memory(path.string(), [&] { return read_file_in_directory(path, options, side); });
    if (format.empty()) continue;
    if (first_format.empty() || first_format == crash_log) {
      first_format = format;
    } else if (format != first_format && format != crash_log && !std::exchange(mixed, true)) {
      side.notes.push_back(text_note(note_code::input, path.string(),
                                     "its format differs from that of the files beside it: if "
                                     "they hold the same results, those now count twice"));
    }
  }
  return !first_format.empty();
}

inline void read_directory(const std::string& root, const load_options& options, draft& side) {
  const std::vector<std::filesystem::path> files = files_under(root);
  std::vector<std::filesystem::path> samples;
  for (const auto& file : files) {
    if (file.filename() == "sample.json" && is_criterion_result(file)) samples.push_back(file);
  }
  if (!samples.empty()) {
    read_criterion_files(samples, options, side);
  } else if (!read_files_in_directory(files, options, side)) {
    fail("the directory holds no benchmark results", root);
  }
}

inline void read_path(const std::string& path, const load_options& options, draft& side) {
  std::error_code ignored;
  if (path != "-" && std::filesystem::is_directory(path, ignored))
    return read_directory(path, options, side);
  if (is_criterion_result(path)) return read_criterion_files({path}, options, side);
  read_source(input_name(path), read_file(path), options, side);
}

inline draft read_paths(const std::vector<std::string>& paths, const load_options& options) {
  if (paths.empty()) fail("no file was given");
  if (std::count(paths.begin(), paths.end(), "-") > 1) fail("standard input can be read only once");
  draft side;
  for (const std::string& path : paths) {
    within_memory(path, [&] { read_path(path, options, side); });
  }
  return side;
}

}  // namespace benchjudge::detail
