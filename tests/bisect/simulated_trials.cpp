#include "simulated_trials.hpp"

#include <benchjudge/compare/experiment.hpp>
#include <benchjudge/compare/selection.hpp>

#include <utility>

namespace benchjudge::cli {

simulated_trials::simulated_trials(simulated_range commits, noise_source noise)
    : range(std::move(commits)), noise_(std::move(noise)) {}

suite simulated_trials::process_of(const std::string& name, std::size_t commit,
                                   std::vector<double> samples) const {
  const double factor = range.factors.at(name).at(commit);
  for (std::size_t i = 0; i < samples.size() && i < range.affected_samples; ++i)
    samples[i] *= factor;
  suite results;
  run taken;
  taken.samples = std::move(samples);
  taken.process_index = results.add_process();
  results.add_run(name, range.measured, std::move(taken));
  return results;
}

trial_outcome simulated_trials::recall(const trial& wanted) {
  if (range.broken.count(wanted.candidate) > 0) return {{}, "it does not build"};
  const auto found = kept_.find({wanted.purpose, wanted.baseline, wanted.candidate});
  if (found == kept_.end()) return {};
  return {judge_pairs(wanted, found->second[0], found->second[1])};
}

trial_outcome simulated_trials::measure(const trial& wanted, double seconds) {
  on_trial(wanted);
  std::vector<std::string> names;
  for (const auto& each : range.factors) {
    if (is_selected(each.first, wanted.options)) names.push_back(each.first);
  }
  const std::size_t pairs_before = pairs;
  experiment_options options;
  options.compare = wanted.options;
  options.budget = std::chrono::duration<double>(seconds);
  options.seed = pairs;
  options.clock = [&] { return seconds_a_pair * static_cast<double>(pairs - pairs_before); };
  options.is_enough = wanted.is_enough;
  std::array<suite, 2>& kept = kept_[{wanted.purpose, wanted.baseline, wanted.candidate}];
  experiment paired(names, options, std::move(kept[0]), std::move(kept[1]));
  while (const std::optional<pair_request> asked = paired.next()) {
    const std::string& name = names[asked->subject];
    const std::array<std::vector<double>, 2> taken = noise_(name);
    ++pairs;
    paired.add(*asked, process_of(name, wanted.baseline, taken[asked->candidate_first ? 1 : 0]),
               process_of(name, wanted.candidate, taken[asked->candidate_first ? 0 : 1]));
    if (pairs == interrupt_at) break;
  }
  kept = {paired.baseline(), paired.candidate()};
  return {recall(wanted).judged, {}, options.clock(), pairs == interrupt_at};
}

std::vector<double> steps_at(std::size_t commits, const std::set<std::size_t>& culprits,
                             double change) {
  std::vector<double> factors(commits, 1);
  for (std::size_t i = 1; i < commits; ++i) {
    factors[i] = factors[i - 1] * (culprits.count(i) > 0 ? 1 + change : 1);
  }
  return factors;
}

}  // namespace benchjudge::cli
