#include "harness/harness.hpp"

#include <benchjudge/core/error.hpp>
#include <benchjudge/io/load.hpp>

#include <cstdlib>
#include <filesystem>
#include <set>
#include <utility>

namespace benchjudge::cli {
namespace {

template <class Load>
test_outcome loaded(const std::string& name, Load load_with) try {
  load_options options;
  options.allow_all_skipped = true;
  return {name, {}, load_with(options)};
} catch (const error& unreadable) {
  const std::size_t line = unreadable.line();
  return {name, "its results cannot be read" +
                    (line > 0 ? " at line " + std::to_string(line) : "") + ": " +
                    unreadable.cause()};
}

}  // namespace

harness::harness(const both<side_command>& sides, std::size_t side, const launcher& shell)
    : typed_(sides[side]), side_(side_names[side]), shell_(shell) {
  // Flags are appended, and a script from a YAML file ends in a newline.
  typed_.command = detail::trim_space(typed_.command);
  if (typed_.command.empty()) throw error("the " + side_ + " command is empty");
}

launch harness::command_with(const std::string& added, const std::string& results) const {
  // Left bare where possible, so that the placeholder also works inside the user's quotes.
  const bool is_plain = results.find_first_of(" \t\n'\"\\$`&|;<>()*?[#~") == std::string::npos;
  const std::string path = is_plain ? results : shell_quoted(results);
  std::string text = typed_.command;
  for (std::size_t at = 0; (at = text.find(output_placeholder, at)) != std::string::npos;
       at += path.size()) {
    text.replace(at, output_placeholder.size(), path);
  }
  return {text + added, typed_.environment, true, typed_.directory};
}

execution harness::execute(const launch& wanted) const { return shell_.execute({wanted}).front(); }

std::string harness::scratch_file(const std::string& name) const {
  return shell_.scratch_file(side_.substr(0, 4) + "-" + name);
}

void harness::refuse(const std::string& cause) const {
  throw error("cannot list the " + side_ + "'s benchmarks: " + cause);
}

void harness::keep_listing(execution listing, std::string_view prefix, const std::string& title) {
  if (!listing.failure.empty()) refuse(explained_failure(listing));
  std::set<std::string_view> seen;
  for (std::string_view rest = listing.output; !rest.empty();) {
    const std::string_view line = detail::take_until(rest, '\n');
    if (line.size() > prefix.size() && has_prefix(line, prefix) && seen.insert(line).second) {
      tests_.emplace_back(line.substr(prefix.size()));
    }
  }
  if (tests_.empty()) {
    throw error("the " + side_ + " command lists no benchmarks: is it a program built on " + title +
                "?");
  }
  startup_ = std::move(listing);
}

test_report read_results(const test_plan& plan, const execution& ran) {
  test_outcome outcome{plan.names.front(), ran.failure};
  if (ran.failure.empty() && std::filesystem::exists(plan.report)) {
    outcome = loaded(outcome.name, [&](const auto& options) { return load(plan.report, options); });
  }
  // A skip leaves a note.
  const bool is_empty = outcome.results.benchmarks().empty() && outcome.results.notes().empty();
  if (is_empty && outcome.failure.empty()) outcome.failure = "it wrote no results";
  if (!outcome.failure.empty()) outcome.failure += last_words(ran);
  return {{std::move(outcome)}, true};
}

test_outcome outcome_of(const std::string& name, std::string_view text) {
  const test_outcome read = loaded(
      name, [&](const auto& options) { return detail::load_text("its report", text, options); });
  test_outcome named{name, read.failure};
  if (read.results.benchmarks().empty()) return named;
  for (const process& each : read.results.processes()) named.results.add_process(each);
  for (const series& values : read.results.benchmarks().front().metrics) {
    for (run each : values.runs) {
      // A mean of calls in a row is one sample, as a repetition is in any other harness.
      if (each.samples.empty()) each.samples = {std::exchange(each.reported, {}).mean.value_or(0)};
      named.results.add_run(name, values.measured, std::move(each));
    }
  }
  return named;
}

void prepend_entry(launch& wanted, const std::string& variable, const std::string& entry,
                   char separator) {
  const auto [set, is_new] = wanted.environment.try_emplace(variable);
  const char* const inherited = std::getenv(variable.c_str());
  if (is_new && inherited != nullptr) set->second = inherited;
  set->second = set->second.empty() ? entry : entry + separator + set->second;
  const std::string setting = variable + "=";
  for (std::size_t at = 0; (at = wanted.command.find(setting, at)) != std::string::npos;) {
    at += setting.size();
    wanted.command.insert(at, shell_quoted(entry) + separator);
  }
}

bool lies_in(std::string_view name, std::string_view parent) {
  if (!has_prefix(name, parent)) return false;
  name.remove_prefix(parent.size());
  return parent.empty() || name.empty() || has_prefix(name, "/") || has_prefix(name, "::");
}

std::optional<std::string> take_whole_line(std::string& text) {
  const std::size_t end = text.find('\n');
  if (end == std::string::npos) return std::nullopt;
  std::string line = text.substr(0, end);
  text.erase(0, end + 1);
  return line;
}

}  // namespace benchjudge::cli
