#pragma once

#include <benchjudge/compare/describe.hpp>
#include <benchjudge/core/detail/mode.hpp>
#include <benchjudge/core/detail/samples.hpp>

#include <type_traits>
#include <utility>
#include <vector>

namespace benchjudge {
namespace detail {

inline suite bare_suite(std::vector<double> samples) {
  suite result;
  process origin;
  origin.bare = true;
  run only;
  only.process_index = result.add_process(origin);
  only.samples = std::move(samples);
  result.add_run("samples", {}, std::move(only));
  return result;
}

}  // namespace detail

inline namespace BENCHJUDGE_MODE {

/// Judges each benchmark of the candidate against the baseline; docs/method.md says how.
/// `history` holds earlier results of the baseline's branch, oldest first. It is an error when the
/// sides have nothing in common, or give one benchmark in incompatible units.
BENCHJUDGE_HEAVY comparison compare(const suite& baseline, const suite& candidate,
                                    const compare_options& options = {}, const suite& history = {});

}  // namespace BENCHJUDGE_MODE

/// Compares two ranges of durations, or of numbers taken as seconds. The samples are assumed to be
/// independent. An empty range or a NaN is an error.
template <class Baseline, class Candidate,
          std::enable_if_t<detail::is_sample_range<Baseline> && detail::is_sample_range<Candidate>,
                           int> = 0>
comparison compare(const Baseline& baseline, const Candidate& candidate,
                   const compare_options& options = {}) {
  return compare(detail::bare_suite(detail::to_samples(baseline, "the baseline")),
                 detail::bare_suite(detail::to_samples(candidate, "the candidate")), options);
}

template <class... Sides, std::enable_if_t<(detail::is_recorder<Sides> || ...), int> = 0>
comparison compare(const Sides&... /*misused*/) {
  static_assert(!(detail::is_recorder<Sides> || ...),
                "compare takes two suites: pass recorder.to_suite(), or load(path)");
  return {};
}

}  // namespace benchjudge

#ifndef BENCHJUDGE_COMPILED
#include <benchjudge/compare/detail/comparing.hpp>
#endif
