#include "bisect/live_trials.hpp"

#include <benchjudge/io/load.hpp>
#include <benchjudge/io/save.hpp>
#include <benchjudge/io/text.hpp>

#include <fmt/format.h>

#include <chrono>
#include <utility>

#include "process/launcher.hpp"

namespace benchjudge::cli {
namespace {

/// The notes tell how the measuring ended, which no longer holds once it goes on.
suite without_notes(const suite& side) {
  suite bare;
  for (const process& each : side.processes()) bare.add_process(each);
  for (const benchmark& entry : side.benchmarks()) {
    for (const series& values : entry.metrics) {
      for (const run& each : values.runs) bare.add_run(entry.name, values.measured, each);
    }
  }
  return bare;
}

}  // namespace

live_trials::live_trials(builder& trees, const std::vector<commit>& commits, run_settings settings,
                         const std::string& method)
    : trees_(trees),
      commits_(commits),
      settings_(std::move(settings)),
      journal_(trees.cache(),
               commits.front().hash + commits.back().hash + trees.recipe() + method) {
  journal_.own([&] { trees.say("Waiting for another call, which is making the same search"); });
  if (pairs_of({purpose::ends, 0, commits.size() - 1, {}})) {
    trees.say("Going on from what an earlier search had measured");
  }
}

std::filesystem::path live_trials::file_of(const trial& wanted, const std::string& part) const {
  return journal_.directory() / fmt::format("{}-{}-{}-{}", static_cast<int>(wanted.purpose),
                                            wanted.baseline, wanted.candidate, part);
}

std::optional<both<suite>> live_trials::pairs_of(const trial& wanted) const {
  if (!std::filesystem::exists(file_of(wanted, "candidate.json"))) return std::nullopt;
  return both<suite>{load(file_of(wanted, "baseline.json").string()),
                     load(file_of(wanted, "candidate.json").string())};
}

trial_outcome live_trials::recall(const trial& wanted) {
  trial_outcome outcome;
  const std::filesystem::path obstacle = file_of(wanted, "obstacle");
  if (std::filesystem::exists(obstacle)) outcome.obstacle = read_text(obstacle);
  const std::optional<both<suite>> pairs = pairs_of(wanted);
  if (pairs) outcome.judged = judge_pairs(wanted, (*pairs)[0], (*pairs)[1]);
  return outcome;
}

double live_trials::take_pairs(const trial& wanted, double seconds) {
  run_settings settings = settings_;
  settings.sides = {trees_.build(0, commits_[wanted.baseline]),
                    trees_.build(1, commits_[wanted.candidate])};
  settings.budget = seconds;
  settings.is_enough = wanted.is_enough;
  // Only these are between the culprit and its parent.
  const bool is_at_culprit =
      wanted.purpose == purpose::confirmation || wanted.purpose == purpose::other_benchmarks;
  settings.profiles = settings.profiles && is_at_culprit;
  if (const std::optional<both<suite>> pairs = pairs_of(wanted)) {
    settings.earlier = {(*pairs)[0], without_notes((*pairs)[1])};
  }
  const auto start = std::chrono::steady_clock::now();
  const run_outcome taken = run_in_trees(settings, wanted.options);
  for (const row& each : taken.result.rows) {
    if (!each.stacks.empty()) profiled_[each.name] = each;
  }
  if (const note* const why = detail::find_note(taken.result.notes, note_code::not_profiled))
    profile_notes_ = {*why};
  save(taken.baseline, file_of(wanted, "baseline.json"));
  save(taken.candidate, file_of(wanted, "candidate.json"));
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void live_trials::add_causes(search_result& result) const {
  for (row& each : result.confirmed) {
    const auto found = profiled_.find(each.name);
    if (found == profiled_.end()) continue;
    each.causes = found->second.causes;
    each.stacks = found->second.stacks;
  }
  result.ends.notes.insert(result.ends.notes.end(), profile_notes_.begin(), profile_notes_.end());
}

trial_outcome live_trials::measure(const trial& wanted, double seconds) {
  double spent = 0;
  std::string obstacle;
  try {
    spent = take_pairs(wanted, seconds);
  } catch (const interruption&) {
    // The pairs of the trials before it are kept.
  } catch (const build_failure& failed) {
    if (wanted.purpose == purpose::ends) throw;
    obstacle = "it does not build; its log is " + failed.log.string();
  } catch (const error& failed) {
    // Once the ends have worked, the command and the baseline are known to be sound.
    if (wanted.purpose == purpose::ends && !was_interrupted()) throw;
    obstacle = failed.what();
  }
  if (!obstacle.empty() && !was_interrupted()) write_text(file_of(wanted, "obstacle"), obstacle);
  trial_outcome outcome = recall(wanted);
  outcome.seconds = spent;
  outcome.interrupted = was_interrupted();
  return outcome;
}

}  // namespace benchjudge::cli
