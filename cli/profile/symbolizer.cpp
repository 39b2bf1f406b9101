#include "profile/symbolizer.hpp"

#include <benchjudge/io/detail/text/text.hpp>

#include <algorithm>

#include "profile/function_names.hpp"

namespace benchjudge::cli {
namespace {

bool is_system_file(const std::string& path) {
  const auto starts = {"/usr/lib", "/lib/", "/lib64/", "/usr/bin/", "/bin/", "["};
  return std::any_of(starts.begin(), starts.end(),
                     [&](const char* each) { return detail::has_prefix(path, each); });
}

/// Without debug information, a benchmark's lambda is a part of the harness's template.
bool holds_a_lambda(std::string_view symbol) {
  return detail::has_part(symbol, "Ul") || detail::has_part(symbol, "$_");
}

}  // namespace

symbolizer::known_file& symbolizer::file_at(const std::string& path) {
  struct stat status {};
  ::stat(path.c_str(), &status);
  return files_.try_emplace({path, status.st_ino}, path, !is_system_file(path)).first->second;
}

std::vector<detail::frame> symbolizer::look_up(known_file& file, std::uint64_t address) {
  using detail::frame_owner;
  const std::string_view symbol = file.code.symbol_at(address);
  if (!file.is_users || symbol.empty()) {
    if (file.is_users && !file.code.has_symbols()) return {{unnamed_code}};
    // What has no symbol in the user's file is a stub of the linker's.
    const bool is_in_file = !file.is_users && !detail::has_prefix(file.name, "[");
    std::string name = is_in_file ? file.name : "(system)";
    if (!symbol.empty()) name = readable_name(symbol);
    const bool is_harness = detail::has_prefix(file.name, "libbenchmark") ||
                            owner_by_name(name) == frame_owner::harness;
    return {{name, is_harness ? frame_owner::harness : frame_owner::system, file.is_users}};
  }
  std::vector<detail::frame> frames =
      file.as_built->source_at(file.code.address_in(*file.as_built, address));
  const bool has_source = !frames.empty();
  if (!has_source) frames.emplace_back();
  frames.back().function = readable_name(symbol);
  for (detail::frame& each : frames) {
    each.owner = owner_by_name(each.function);
    if (each.owner == frame_owner::harness && !has_source && holds_a_lambda(symbol))
      each = {"(the benchmark's lambda)"};
    each.file = path_under(tree_, each.file).value_or(fs::path(each.file).lexically_normal());
    holders_[each.function].emplace(symbol);
  }
  return frames;
}

detail::profile symbolizer::named(const sampled_run& run,
                                  const std::function<void()>& restore_build) {
  std::vector<known_file*> files;
  files.reserve(run.files.size());
  for (const std::string& each : run.files) files.push_back(&file_at(each));
  restore_build();
  for (std::size_t i = 0; i < files.size(); ++i) files[i]->as_built = &file_at(run.files[i]).code;
  detail::profile named_samples;
  for (const raw_sample& sample : run.samples) {
    std::vector<detail::frame>& frames = named_samples.emplace_back().frames;
    named_samples.back().weight = sample.weight;
    const known_file* callee = nullptr;
    for (const auto [index, address] : sample.stack) {
      known_file& file = *files.at(index);
      // A library has no name for its inner variants of a function, but the call has.
      if (callee != nullptr && !callee->is_users && file.is_users) {
        const std::string_view called = file.code.import_called_at(address);
        if (!called.empty()) frames.back().function = readable_name(called);
      }
      const auto [known, is_new] = file.frames.try_emplace(address);
      if (is_new) known->second = look_up(file, address);
      frames.insert(frames.end(), known->second.begin(), known->second.end());
      callee = &file;
    }
  }
  return named_samples;
}

std::set<std::string> symbolizer::holders_of(const std::string& function) const {
  const auto found = holders_.find(function);
  return found == holders_.end() ? std::set<std::string>() : found->second;
}

std::set<std::string> symbolizer::instructions_of(const std::set<std::string>& symbols) const {
  std::set<std::string> all;
  for (const auto& [identity, file] : files_) {
    if (!file.is_users) continue;
    for (const std::string& each : symbols) all.merge(file.code.instructions_of(each));
  }
  return all;
}

}  // namespace benchjudge::cli
