#include "schedule/separate_runs.hpp"

#include <filesystem>
#include <random>
#include <utility>

namespace benchjudge::cli {
namespace {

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

readings separate_runs::take(const pair_order& order) {
  std::vector<std::size_t> turns;
  std::vector<launch> launches;
  both<std::string> reports;
  for (const std::size_t turn : {0U, 1U}) {
    const std::size_t side = order.candidate_first ? 1 - turn : turn;
    const std::optional<std::string>& name = order.asked[side];
    if (!name) continue;
    const paddings padding = paddings_for(side, order);
    reports[side] = shell_.scratch_file(std::to_string(side) + padding.heap + ".json");
    turns.push_back(side);
    launch& wanted = launches.emplace_back(
        sides_[side]->begin({{*name}, order.length, reports[side], order.repetitions}));
    wanted.environment["BENCHJUDGE_PADDING"] = padding.stack;
    wanted.keep_output = !prints_much_;
    wanted.is_watched = order.is_watched();
    wanted.timeout = order.timeout;
  }
  std::vector<execution> ran;
  if (order.at_once) {
    ran = shell_.execute(launches, order.core);
  } else {
    for (const launch& each : launches) ran.push_back(shell_.execute({each}, order.core).front());
  }
  // Read only when both have ended, to keep the two close in time.
  readings taken;
  for (std::size_t i = 0; i < turns.size(); ++i) {
    prints_much_ = prints_much_ || ran[i].output.size() > tuning::most_output_bytes;
    test_outcome outcome = std::move(sides_[turns[i]]->end(ran[i]).outcomes.front());
    ran[i].failure = outcome.failure;
    taken[turns[i]] = {std::move(ran[i]), std::move(outcome.results)};
    std::filesystem::remove_all(reports[turns[i]]);
  }
  return taken;
}

}  // namespace benchjudge::cli
