#pragma once

#include <benchjudge/compare/detail/judge.hpp>
#include <benchjudge/compare/detail/mean_counts.hpp>
#include <benchjudge/compare/detail/paired/paired.hpp>
#include <benchjudge/compare/experiment.hpp>
#include <benchjudge/measure/detail/identity.hpp>
#include <benchjudge/measure/detail/process.hpp>

#include <algorithm>
#include <atomic>
#include <utility>

// The part of an experiment that keeps the pairs and judges them.
namespace benchjudge {
namespace detail {

inline void add_sample(run& side, double value, std::size_t calls) {
  side.samples.push_back(value);
  side.calls.push_back(to_number(calls));
}

/// A harness may start several processes, but it is the execution that has a partner.
inline run pooled_run(const series& measured) {
  if (measured.runs.size() == 1) return measured.runs.front();
  run all;
  for (const run& each : measured.runs) {
    if (!each.failure.empty()) return each;
    if (each.samples.empty()) all.samples.push_back(typical_of_run(each));
    all.samples.insert(all.samples.end(), each.samples.begin(), each.samples.end());
    all.batched = all.batched || each.samples.empty() || is_batched(each);
    if (each.output) all.output = each.output;
  }
  return all;
}

/// The methods that hold however often one looks.
inline void estimate_live(const row_list& all, analysis& shared) {
  const row_list rows = without_unfit_percentiles(all, shared.rates);
  estimate_mean_counts(rows, shared);
  estimate_pairs(without_evidence(rows), shared);
}

inline std::string experiment_id(std::size_t number) {
  return process_identity() + "-" + std::to_string(number);
}

inline process as_partner(process source, pairing how, const std::string& pair, const char* side) {
  source.id = pair + side;
  source.paired = how;
  source.pair_id = how == pairing::none ? "" : pair;
  source.bare = false;
  return source;
}

}  // namespace detail

inline namespace BENCHJUDGE_MODE {

BENCHJUDGE_HEAVY experiment::experiment(std::vector<std::string> names, experiment_options options)
    : names_(std::move(names)), options_(std::move(options)), subjects_(names_.size()) {
  detail::validate(options_.compare);
  detail::require_amount(options_.budget.count(), "budget");
  if (!options_.clock) {
    options_.clock = [] {
      return detail::to_number(std::chrono::steady_clock::now().time_since_epoch());
    };
  }
  for (std::size_t i = 0; i < names_.size(); ++i) {
    subjects_[i].order = detail::balanced_order(2, options_.seed + detail::hash_text(names_[i]));
  }
  // From its own address, so that the two modes count apart.
  static std::atomic<std::uintptr_t> experiments{reinterpret_cast<std::uintptr_t>(&experiments)};
  number_ = ++experiments;
  deadline_ = options_.clock() + options_.budget.count();
}

BENCHJUDGE_HEAVY experiment::experiment(std::vector<std::string> names, experiment_options options,
                                        suite baseline, suite candidate)
    : experiment(std::move(names), std::move(options)) {
  // The orders go on where they stopped, or nearly.
  for (subject& each : subjects_) {
    for (std::size_t i = 0; i < baseline.processes().size() / subjects_.size(); ++i)
      each.order.start_round();
  }
  baseline_ = std::move(baseline);
  candidate_ = std::move(candidate);
}

BENCHJUDGE_HEAVY void experiment::add(const pair_request& asked, double baseline, double candidate,
                                      std::size_t calls) {
  subject& measured = charge(asked);
  if (++measured.pairs == 1) measured.pairs_at_next_look = 32;  // Samples are cheap beside a look.
  detail::add_sample(measured.baseline_samples, baseline, calls);
  detail::add_sample(measured.candidate_samples, candidate, calls);
}

BENCHJUDGE_HEAVY void experiment::fail(const pair_request& asked, std::string cause) {
  subject& measured = charge(asked);
  if (measured.pairs == 0) add(asked, 0, 0);
  measured.candidate_samples.failure = cause.empty() ? "it failed" : std::move(cause);
  measured.pairs_at_next_look = 0;
}

BENCHJUDGE_HEAVY void experiment::add(const pair_request& asked, const metric& measured,
                                      double baseline, double candidate, std::size_t calls) {
  if (asked.subject >= subjects_.size()) detail::fail("the request is not this experiment's");
  if (measured.name == metric{}.name) detail::fail("a further metric cannot be named 'time'");
  std::vector<series>& others = subjects_[asked.subject].others;
  auto found = std::find_if(others.begin(), others.end(), [&](const series& each) {
    return each.measured.name == measured.name;
  });
  if (found == others.end()) found = others.insert(found, {measured, std::vector<run>(2)});
  detail::add_sample(found->runs[0], baseline, calls);
  detail::add_sample(found->runs[1], candidate, calls);
}

BENCHJUDGE_HEAVY void experiment::add(const pair_request& asked, const suite& baseline,
                                      const suite& candidate, pairing how) {
  subject& measured = charge(asked);
  if (how != pairing::none) ++measured.pairs;
  // Padded, so that the order of the ids is the order in time.
  const std::size_t count = baseline_.processes().size() + candidate_.processes().size();
  const std::string pair =
      detail::experiment_id(number_) + "-" + detail::hex_digits(count).substr(8);
  const auto keep = [&](suite& side, const suite& results, const char* name) {
    if (results.benchmarks().empty()) return;
    const std::size_t index =
        side.add_process(detail::as_partner(results.processes().front(), how, pair, name));
    for (const benchmark& entry : results.benchmarks()) {
      subject_of_[entry.name] = asked.subject;
      for (const series& each : entry.metrics) {
        run kept = detail::pooled_run(each);
        kept.process_index = index;
        if (!kept.failure.empty()) measured.pairs_at_next_look = 0;
        side.add_run(entry.name, each.measured, std::move(kept));
      }
    }
  };
  keep(baseline_, baseline, "-baseline");
  keep(candidate_, candidate, "-candidate");
}

BENCHJUDGE_HEAVY suite experiment::with_samples(suite side, bool is_candidate) const {
  const char* name = is_candidate ? "-candidate" : "-baseline";
  const std::size_t index = side.processes().size();
  for (std::size_t i = 0; i < subjects_.size(); ++i) {
    run kept = is_candidate ? subjects_[i].candidate_samples : subjects_[i].baseline_samples;
    if (kept.samples.empty()) continue;
    if (side.processes().size() == index) {
      process own = detail::this_process();
      own.optimized = options_.optimized;
      own.samples_in_blocks = options_.samples_in_blocks;
      side.add_process(
          detail::as_partner(own, pairing::samples, detail::experiment_id(number_), name));
    }
    kept.process_index = index;
    side.add_run(names_[i], {}, std::move(kept));
    for (const series& each : subjects_[i].others) {
      run other = each.runs[is_candidate ? 1 : 0];
      other.process_index = index;
      side.add_run(names_[i], each.measured, std::move(other));
    }
  }
  return side;
}

BENCHJUDGE_HEAVY suite experiment::baseline() const { return with_samples(baseline_, false); }

BENCHJUDGE_HEAVY suite experiment::candidate() const { return with_samples(candidate_, true); }

BENCHJUDGE_HEAVY comparison experiment::judge_pairs() {
  const auto has_pairs = [](const subject& each) { return each.pairs > 0; };
  if (baseline_.processes().empty() &&
      std::none_of(subjects_.begin(), subjects_.end(), has_pairs)) {
    comparison no_rows;  // `judge` refuses suites that are empty.
    detail::finish_comparison(no_rows, {}, options_.compare);
    return no_rows;
  }
  comparison judged =
      detail::judge(baseline(), candidate(), options_.compare, {}, detail::estimate_live);
  for (std::size_t i = 0; i < names_.size(); ++i) {
    if (!subjects_[i].baseline_samples.samples.empty()) subject_of_[names_[i]] = i;
  }
  for (const row& each : judged.rows) {
    auto owner = subject_of_.find(each.name);
    // The row of a secondary metric has that metric in its name.
    if (owner == subject_of_.end()) {
      owner = subject_of_.find(each.name.substr(0, each.name.rfind(" [" + each.measured.name)));
    }
    if (owner != subject_of_.end()) review(subjects_[owner->second], each);
  }
  return judged;
}

}  // namespace BENCHJUDGE_MODE
}  // namespace benchjudge
