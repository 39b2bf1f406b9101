#pragma once

// Opt-in; for Catch2 2.13 and 3.x.
#if __has_include(<catch2/catch_all.hpp>)
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_templated.hpp>
#else
#include <catch2/catch.hpp>
#endif

#include <benchjudge/compare/race.hpp>
#include <benchjudge/report/text.hpp>

#include <chrono>
#include <string>
#include <utility>

namespace benchjudge {
namespace detail {

#if __has_include(<catch2/catch_all.hpp>)
using catch2_matcher_base = Catch::Matchers::MatcherGenericBase;
#else
using catch2_matcher_base = Catch::Matchers::Impl::MatcherUntypedBase;
#endif

template <class Clock, class Baseline>
class not_slower_matcher : public catch2_matcher_base {
 public:
  not_slower_matcher(Baseline baseline, race_options options)
      : baseline_(std::move(baseline)), options_(std::move(options)) {}

  template <class Candidate>
  [[nodiscard]] bool match(const Candidate& candidate) const {
    const comparison result = race<Clock>(options_, baseline_, candidate);
    report_options fitted;
    fitted.width = 76;  // Catch2 indents the text, and wraps at 79 columns.
    report_ = to_text(result, fitted);
    return result.gate_passed;
  }

  [[nodiscard]] std::string describe() const override {
    return "is not slower than the baseline\n" + report_;
  }

 private:
  Baseline baseline_;
  race_options options_;
  mutable std::string report_;
};

}  // namespace detail

/// Races a callable against `baseline`, and matches when the gate passes:
///
///     CHECK_THAT(new_sort, benchjudge::not_slower_than(old_sort));
///
/// An undecided race matches, unless `options.compare.fail_on` holds `verdict::inconclusive`.
template <class Clock = std::chrono::steady_clock, class Baseline>
detail::not_slower_matcher<Clock, Baseline> not_slower_than(Baseline baseline,
                                                            race_options options = {}) {
  return {std::move(baseline), std::move(options)};
}

}  // namespace benchjudge
