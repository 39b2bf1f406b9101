#include "schedule/program.hpp"

#include <benchjudge/core/error.hpp>
#include <benchjudge/io/load.hpp>

#include <filesystem>
#include <random>
#include <set>
#include <sstream>
#include <utility>

namespace benchjudge::cli {
namespace {

/// Bytes. Output is kept for the cause of a failure, until writing it would weigh on the timing.
constexpr std::size_t most_output_kept = 65536;

/// Returns why there are no results, if there are none.
std::string load_into(suite& results, const std::string& path, bool keep_calls) {
  try {
    load_options options;
    options.allow_all_skipped = true;
    options.keep_calls = keep_calls;
    if (std::filesystem::exists(path)) results = load(path, options);
    // A skip leaves a note.
    return results.benchmarks().empty() && results.notes().empty() ? "it wrote no results" : "";
  } catch (const error& unreadable) {
    const std::size_t line = unreadable.line();
    return "its results cannot be read" + (line > 0 ? " at line " + std::to_string(line) : "") +
           ": " + unreadable.cause();
  }
}

/// Texts of random length, so that no one layout's luck is taken for a change, even in a program
/// that turns address randomisation off, as Google Benchmark does from 1.9.3.
struct paddings {
  /// For the name of its results. It copies that to its heap, which shifts what it allocates later.
  std::string heap;
  /// For its environment, which shifts its stack by up to a page.
  std::string stack;
};

/// Each side draws its own: in step, two heaps a fixed distance apart would meet in layouts that
/// mostly favour one of them.
paddings paddings_for(std::size_t side, const pair_order& order) {
  const std::string text = order.asked[side].value_or("") + std::to_string(2 * order.number + side);
  std::seed_seq seed(text.begin(), text.end());
  std::mt19937 random(seed);
  return {std::string(16 * (random() % 8), '_'), std::string(16 * (random() % 256), '_')};
}

}  // namespace

reading read_results(execution ran, const std::string& path, bool keep_calls) {
  reading taken{std::move(ran), {}};
  std::string& failure = taken.ran.failure;
  if (failure.empty()) failure = load_into(taken.results, path, keep_calls);
  if (!failure.empty()) failure = explained_failure(taken.ran);
  return taken;
}

side_command trimmed_command(const run_settings& settings, std::size_t side) {
  side_command trimmed = settings.sides[side];
  std::string& typed = trimmed.command;
  typed.erase(typed.find_last_not_of(" \t\r\n") + 1);
  if (typed.empty()) throw error(std::string("the ") + side_names[side] + " command is empty");
  return trimmed;
}

program_driver::program_driver(const run_settings& settings, const launcher& shell)
    : sides_(settings.sides), shell_(shell) {
  for (const std::size_t side : {0U, 1U}) {
    sides_[side] = trimmed_command(settings, side);
  }
}

launch program_driver::command_of(std::size_t side, const std::string& results) const {
  // Left bare where possible, so that the placeholder also works inside the user's quotes.
  const bool is_plain = results.find_first_of(" \t\n'\"\\$`&|;<>()*?[#~") == std::string::npos;
  const std::string path = is_plain ? results : shell_word(results);
  launch wanted;
  wanted.directory = sides_[side].directory;
  std::string& text = wanted.command = sides_[side].command;
  for (std::size_t at = text.find(output_placeholder); at != std::string::npos;
       at = text.find(output_placeholder, at + path.size())) {
    text.replace(at, output_placeholder.size(), path);
  }
  return wanted;
}

execution program_driver::execute(const launch& wanted) const {
  launch shown = wanted;
  shown.keep_output = true;
  return shell_.execute({shown}).front();
}

void program_driver::keep_listing(std::size_t side, const execution& listing,
                                  const std::string& prefix, const std::string& harness) {
  const std::string name = side_names[side];
  if (!listing.failure.empty()) {
    throw error("cannot list the " + name + "'s benchmarks: " + explained_failure(listing));
  }
  std::set<std::string> seen;
  std::istringstream lines(listing.output);
  for (std::string line; std::getline(lines, line);) {
    if (line.size() <= prefix.size() || line.compare(0, prefix.size(), prefix) != 0) continue;
    if (seen.insert(line).second) benchmarks_[side].push_back(line.substr(prefix.size()));
  }
  if (seen.empty()) {
    throw error("the " + name + " command lists no benchmarks: is it a program built on " +
                harness + "?");
  }
  startup_[side] = listing;
  startup_[side]->output.clear();
}

reading program_driver::read(std::size_t /*side*/, const pair_order& /*order*/, execution ran,
                             const std::string& results) {
  return read_results(std::move(ran), results);
}

/// Reads the results only when both have ended, to keep the two close in time.
readings program_driver::take_pair(const pair_order& order) {
  std::vector<std::size_t> turns;
  std::vector<launch> launches;
  both<std::string> results;
  for (const std::size_t turn : {0U, 1U}) {
    const std::size_t side = order.candidate_first ? 1 - turn : turn;
    if (!order.asked[side]) continue;
    const paddings padding = paddings_for(side, order);
    results[side] = shell_.scratch_file(std::to_string(side) + padding.heap + ".json");
    turns.push_back(side);
    launch& wanted = launches.emplace_back(prepare(side, order, results[side]));
    wanted.environment["BENCHJUDGE_PADDING"] = padding.stack;
    wanted.keep_output = !prints_much_;
    wanted.is_watched = order.is_watched;
    wanted.patience = order.patience;
  }
  std::vector<execution> ran;
  if (order.at_once) {
    ran = shell_.execute(launches, order.core);
  } else {
    for (const launch& each : launches) ran.push_back(shell_.execute({each}, order.core).front());
  }
  readings taken;
  for (std::size_t i = 0; i < turns.size(); ++i) {
    prints_much_ = prints_much_ || ran[i].output.size() > most_output_kept;
    taken[turns[i]] = read(turns[i], order, std::move(ran[i]), results[turns[i]]);
    std::filesystem::remove_all(results[turns[i]]);
  }
  return taken;
}

std::vector<readings> program_driver::take(const std::vector<pair_order>& orders) {
  std::vector<readings> taken;
  taken.reserve(orders.size());
  for (const pair_order& each : orders) taken.push_back(take_pair(each));
  return taken;
}

}  // namespace benchjudge::cli
