#include "build/builder.hpp"

#include <benchjudge/report/detail/printable.hpp>

#include <fmt/format.h>

#include <deque>
#include <fstream>
#include <iostream>
#include <string_view>

#include "build/checkout.hpp"
#include "build/git.hpp"
#include "build/working_tree.hpp"
#include "values.hpp"

namespace benchjudge::cli {
namespace {

namespace fs = std::filesystem;

fs::path tree_of(const cache_entry& entry) { return entry.directory() / "tree"; }

std::string benchmark_command_of(const arguments& given) {
  const auto command = last_value(given, "command");
  if (!command) throw error("--command 'COMMAND' is needed: it runs the benchmarks in each tree");
  return command->text();
}

double bytes_of(const value& size) {
  const std::size_t unit = size.text().find_first_not_of("0123456789.");
  if (size.text() == "0") return 0;
  if (unit == 0 || unit == std::string::npos) size.refuse("a size such as 5GB");
  return size.part(0, unit).number() * size.part(unit).one_of<double>({{"MB", 1e6}, {"GB", 1e9}});
}

cache_settings cache_settings_of(const arguments& given) {
  cache_settings cache;
  const auto directory = last_value(given, "cache");
  cache.directory = directory ? fs::absolute(directory->text()) : default_cache_directory();
  if (const auto size = last_value(given, "cache-size")) cache.bytes = bytes_of(*size);
  return cache;
}

execution run_script(const std::string& script, const std::vector<std::string>& parameters,
                     const fs::path& directory) {
  launch wanted;
  wanted.arguments = {"sh", "-c", script, "sh"};
  wanted.arguments.insert(wanted.arguments.end(), parameters.begin(), parameters.end());
  wanted.directory = directory;
  return run_to_its_end(wanted);
}

/// A cached side that was built by another compiler, under other settings or without a submodule
/// would differ for that reason alone.
std::string build_surroundings(const fs::path& root) {
  return run_script(R"(${CC:-cc} --version; ${CXX:-c++} --version
    env | grep -E '^((C|CPP|CXX|LD|GO|RUST)FLAGS|CMAKE_BUILD_TYPE)=' | sort
    git config --name-only --get-regexp '^submodule\..*\.url$')",
                    {}, root)
      .output;
}

std::string end_of_log(const fs::path& log) {
  std::deque<std::string> lines;
  std::ifstream file(log);
  for (std::string line; std::getline(file, line);) {
    lines.push_back("  " + line + "\n");
    if (lines.size() > tuning::build_log_lines) lines.pop_front();
  }
  std::string text;
  for (const std::string& line : lines) text += line;
  return text;
}

}  // namespace

builder::builder(const arguments& given)
    : command_(benchmark_command_of(given)),
      build_(last_value(given, "build") ? last_value(given, "build")->text() : ""),
      quiet_(is_set(given, "quiet")),
      cache_(cache_settings_of(given)),
      root_(working_tree_root()),
      overlay_(root_, all_texts(given, "overlay")),
      recipe_(build_ + '\0' + build_surroundings(root_)) {}

void builder::say(const std::string& line) const {
  if (!quiet_) std::cerr << detail::printable_line(line) << '\n';
}

void builder::run_build(const cache_entry& entry, const std::string& name,
                        const std::vector<std::string>& empty_submodules) const {
  if (build_.empty()) return;
  const fs::path log = entry.directory() / "build.log";
  const execution ran = run_script(R"(sh -c "$1" >"$2" 2>&1)", {build_, log}, tree_of(entry));
  if (ran.failure.empty()) return;
  std::string message = fmt::format("the build of {} failed ({}):\n{}The whole log is {}", name,
                                    ran.failure, end_of_log(log), log.string());
  if (!empty_submodules.empty()) {
    message += fmt::format(
        "\nThe submodule {} is empty in your checkout, and so in this tree. If it is needed:\n"
        "  git submodule update --init --recursive",
        empty_submodules.front());
  }
  throw build_failure(message, log);
}

built_tree builder::build(const commit& wanted) const {
  auto entry = std::make_unique<cache_entry>(cache_, wanted.hash + recipe());
  entry->share(
      [&] {
        say((build_.empty() ? "Checking out " : "Building ") + wanted.title());
        remove_tree(tree_of(*entry));
        const std::vector<std::string> empty = check_out(root_, wanted.hash, tree_of(*entry));
        overlay_.apply_to(tree_of(*entry));
        run_build(*entry, wanted.short_hash(), empty);
      },
      [&] { say("Waiting for another call, which is building " + wanted.short_hash()); });
  trim_cache(cache_);
  return {{command_, tree_of(*entry), wanted.hash}, std::move(entry)};
}

built_tree builder::build_working_tree() const {
  auto entry = std::make_unique<cache_entry>(cache_, root_.string() + '\0' + recipe_);
  entry->own([&] { say("Waiting for another call, which is measuring this working tree"); });
  const std::string label =
      find_commit(root_, "HEAD").hash + (has_edits(root_) ? " with uncommitted edits" : "");
  working_files listed = list_working_files(root_);
  for (const std::string& each : overlay_.files()) listed.files.emplace(each, false);
  working_copy copy(root_, listed, tree_of(*entry), entry->directory() / "copied");
  if (!copy.is_current() || !entry->is_whole()) {
    say(build_.empty() ? "Copying the working tree" : "Building the working tree");
    const bool is_fresh = !copy.exists();
    entry->set_whole(false);
    copy.update();
    try {
      run_build(*entry, "the working tree", listed.empty_submodules);
    } catch (const build_failure&) {
      if (is_fresh) throw;
      // Some commands work only once in a tree, such as `mkdir build && ...`.
      say("That failed on top of the last build. Building it afresh");
      copy.renew();
      run_build(*entry, "the working tree", listed.empty_submodules);
    }
    entry->set_whole(true);
  }
  return {{command_, tree_of(*entry), label}, std::move(entry)};
}

run_outcome run_in_trees(const run_settings& settings, const compare_options& options) try {
  return run_commands(settings, options);
} catch (const error& failed) {
  // The shell's status for a program that it cannot find.
  if (std::string_view(failed.what()).find("exit status 127") == std::string_view::npos) throw;
  throw error(fmt::format(
      "{}\nEach side runs in a tree of its own, such as {}, with no file that git ignores.\n"
      "Have --build make the program there, or bring a new benchmark's sources with --overlay.",
      failed.what(), settings.sides[0].directory.string()));
}

}  // namespace benchjudge::cli
