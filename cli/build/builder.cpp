#include "build/builder.hpp"

#include <benchjudge/core/detail/text/printable.hpp>
#include <benchjudge/io/text.hpp>

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <deque>
#include <fstream>
#include <iostream>
#include <string_view>

#include "build/checkout.hpp"
#include "build/git.hpp"
#include "build/links.hpp"
#include "build/redirection.hpp"
#include "build/working_tree.hpp"
#include "layout/recorded_link.hpp"
#include "schedule/own_code.hpp"
#include "values.hpp"

namespace benchjudge::cli {
namespace {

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

/// pip would install each side over the last, into the user's own environment.
void refuse_shared_installation(const std::string& build) {
  const std::vector<std::string> words = words_of(build);
  const auto has_any = [&](std::string_view choices) {
    return std::any_of(words.begin(), words.end(), [&](const std::string& word) {
      return !word.empty() && detail::is_one_of(word.substr(0, word.find_first_of("=[")), choices);
    });
  };
  const bool has_own_place = has_any("venv virtualenv --target -t --prefix --root PYTHONUSERBASE");
  if (has_any("pip pip3") && has_any("install") && has_any("-e --editable .") && !has_own_place) {
    throw error(fmt::format(
        "--build would install both sides into your Python environment, and leave it importing "
        "from benchjudge's cache. Nothing was installed. Pure Python needs no --build. Otherwise "
        "give each side an environment of its own:\n  {}",
        own_environment_flags));
  }
}

/// Runs the build with its output in `log`. If we are killed, the pipe closes and the build is
/// ended, since it would otherwise go on writing into the next call's tree.
execution run_build(launch wanted, const fs::path& log) {
  std::array<int, 2> ends{};
  if (::pipe(ends.data()) != 0)
    throw error(std::string("cannot make a pipe: ") + std::strerror(errno));
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> reader(::fdopen(ends[0], "r"), std::fclose);
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> writer(::fdopen(ends[1], "w"), std::fclose);
  ::fcntl(ends[1], F_SETFD, FD_CLOEXEC);
  wanted.arguments = {"sh",
                      "-c",
                      R"({ read -r _ </dev/fd/$3; kill 0; } & sh -c "$1" >>"$2" 2>&1)",
                      "sh",
                      wanted.command,
                      log,
                      std::to_string(ends[0])};
  return run_to_its_end(wanted);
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
      records_links_(!is_set(given, "as-built")),
      cache_(cache_settings_of(given)),
      root_(working_tree_root()),
      overlay_(root_, all_texts(given, "overlay")),
      entry_(cache_, root_) {
  refuse_shared_installation(build_);
  entry_.own([&] { say("Waiting for another call, which is measuring this checkout"); });
  entry_.clear();
  trim_cache(cache_);
}

builder::~builder() {
  try {
    trim_cache(cache_);
  } catch (const std::exception& failed) {
    say(std::string("The cache could not be trimmed: ") + failed.what());
  }
}

void builder::say(const std::string& line) const {
  if (!quiet_) std::cerr << detail::printable_line(line) << '\n';
}

side_command builder::make(std::size_t side, const std::string& label, const std::string& name,
                           const tree_writer& write) {
  // Both have one length, since that of a program's path can move its stack and heap.
  const fs::path tree = entry_.directory() / (side == 0 ? "old" : "new");
  built_[side].reset();
  remove_tree(tree);
  fs::create_directory(tree);
  const std::vector<std::string> empty_submodules = write(tree);
  overlay_.apply_to(tree);
  contain_links(tree, root_, std::max(cache_.bytes, tuning::cache_bytes) / 2);

  const redirection paths(root_, tree);
  const fs::path log =
      entry_.directory() / (label.substr(0, 10) + "-" + side_names[side] + "-build.log");
  std::map<std::string, std::string> environment = paths.in_environment();
  const fs::path links = records_links_ ? tree.string() + "-links" : "";
  if (records_links_) {
    remove_tree(links);
    record_links(environment, tree, links);
  }
  write_text(log, "");
  const change_time start = changed_at(log);
  const execution ran =
      build_.empty()
          ? execution{}
          : run_build({paths.in_command(build_, command_), environment, false, tree}, log);
  if (!ran.failure.empty()) {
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
  fs::last_write_time(log, fs::file_time_type::clock::now());
  const side_command made{paths.in_command(command_),
                          tree,
                          label,
                          paths.in_environment(),
                          root_,
                          start,
                          changed_at(log),
                          links};
  return built_[side].emplace(built_tree{made, tree_state(tree)}).side;
}

side_command builder::build(std::size_t side, const commit& wanted) {
  const std::optional<built_tree>& last = built_[side];
  if (last && last->side.label == wanted.hash && last->state.restore()) return last->side;
  say((build_.empty() ? "Checking out " : "Building ") + wanted.title());
  return make(side, wanted.hash, wanted.short_hash(),
              [&](const fs::path& tree) { return check_out(root_, wanted.hash, tree); });
}

side_command builder::build_working_tree() {
  const std::string label =
      find_commit(root_, "HEAD").hash + (has_edits(root_) ? " with uncommitted edits" : "");
  say(build_.empty() ? "Copying the working tree" : "Building the working tree");
  return make(1, label, "the working tree", [&](const fs::path& tree) {
    const working_files listed = list_working_files(root_);
    copy_working_tree(root_, listed, tree);
    return listed.empty_submodules;
  });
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
