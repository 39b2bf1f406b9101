#pragma once

#include <benchjudge/report/detail/cells.hpp>

#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

// The steps from a row's data to its verdict, in sentences. A step that did not happen is empty.
namespace benchjudge::detail {

inline std::string change_reason(const row& judged, double confidence) {
  if (!judged.absolute_change) return {};
  const compared_figures figures = figures_of(judged);
  const std::string& unit = judged.measured.unit;
  return fmt::format(
      "Judged by {}, {} ({}) went from {} to {}: {}, {}.", figure_meaning(judged.statistic),
      judged.measured.name, direction_text(judged.measured.better),
      quantity(figures.baseline, unit), quantity(figures.candidate, unit), difference_cell(judged),
      judged.absolute_interval ? fmt::format("{} interval {}", percent(confidence, 6),
                                             quantity_interval(*judged.absolute_interval, unit))
                               : "with too little data for an interval");
}

/// The figure that the test took from each run, where there are few enough to read.
inline std::string tested_figures(const row& judged) {
  const reasoning& why = judged.reasoning;
  const std::size_t count = why.baseline_figures.size() + why.candidate_figures.size();
  if (count <= 2) return {};
  const auto list = [&](const std::vector<double>& figures) {
    if (count > 24) return counted(figures.size(), "figure");
    std::string text;
    for (const double each : figures) extend(text, ", ", quantity(each, judged.measured.unit));
    return text;
  };
  return fmt::format("{} against {}.{}", list(why.baseline_figures), list(why.candidate_figures),
                     if_any(" {}", set_aside_reason(judged)));
}

// Both are empty for no figure, for `if_any`.
inline std::string any_share(const std::optional<double>& share, int digits = 2) {
  return share ? percent(*share, digits) : "";
}
inline std::string any_number(const std::optional<double>& value) {
  return value ? brief(*value, 2) : "";
}

inline std::string noise_reason(const reasoning& why) {
  std::string sources;
  extend(sources, ", and ", if_any("this benchmark's own data ({})", any_share(why.own_noise)));
  extend(sources, ", and ", if_any("the rest of the suite ({})", any_share(why.suite_noise)));
  extend(sources, ", and ", if_any("the history ({})", any_share(why.history_noise)));
  extend(sources, ", and ", if_any("the default ({})", any_share(why.default_noise)));
  std::string text;
  if (why.noise) {
    text = fmt::format(
        "A standard deviation of {} {}.{}", any_share(why.noise),
        why.used == method::paired ? "was seen within pairs" : "between runs was allowed for",
        if_any(" It comes from {}.", sources));
  }
  if (!why.noise && why.used == method::bare_samples) {
    text = "Only the spread of the samples was allowed for, and nothing for noise between runs.";
  }
  extend(text, " ",
         if_any("With so few runs, no change under {} can be blamed on the code.",
                any_share(why.least_visible_change, 3)));
  if (std::abs(why.drift) < 5e-5) return text;
  return fmt::format("{}Of the change, {} was put down to the suite's drift.", if_any("{} ", text),
                     signed_percent(why.drift));
}

inline const char* method_text(method used) {
  switch (used) {
    case method::none:
      break;
    case method::runs:
      return "A t test on the runs' figures";
    case method::few_runs:
      return "A test of the difference against borrowed noise";
    case method::bare_samples:
      return "Mann-Whitney and the bootstrap on the samples";
    case method::many_runs:
      return "Mann-Whitney and a block bootstrap on all the runs";
    case method::paired:
      return "A confidence sequence on paired ratios";
    case method::exact:
      return "Exact counts, compared directly";
    case method::mean_count:
      return "A test of the mean count of all calls";
  }
  return "";
}

inline std::string test_reason(const row& judged, double confidence) {
  const reasoning& why = judged.reasoning;
  if (why.used == method::none) return {};
  std::string text =
      method_text(why.used) +
      if_any(", over {} of four layouts", why.blocks > 0 ? counted(why.blocks, "block") : "") +
      if_any(", with {} degrees of freedom",
             why.degrees_of_freedom < 1e4 ? any_number(why.degrees_of_freedom) : "") +
      if_any(": p = {}", any_number(judged.p_value)) + '.' +
      if_any(
          " The chance that the slower side merely met the suite's slow periods in every run is "
          "{}.",
          any_number(why.chance_of_bad_luck));
  if (why.adjusted_p_value) {
    text += fmt::format(" Corrected for {}, p = {}; below {} is beyond noise.",
                        counted(why.tests, "test"), any_number(why.adjusted_p_value),
                        brief(1 - confidence, 6));
  }
  if (!judged.mann_whitney_p) return text;
  return text + fmt::format(" Mann-Whitney{} gives p = {}{}.",
                            why.used == method::bare_samples ? "" : " over runs",
                            any_number(judged.mann_whitney_p),
                            if_any(", Cliff's delta {}", any_number(judged.cliffs_delta)));
}

inline std::string indecision_reason(const row& judged) {
  const std::optional<interval>& bounds = judged.interval;
  const std::string threshold = percent(judged.threshold);
  std::string unproven = "The change is not beyond noise";
  if (has_note(judged.notes, note_code::possible_stall)) {
    unproven = "The change does not count, since one stall could explain it";
  } else if (judged.reasoning.beyond_noise) {
    unproven = !judged.change || std::abs(*judged.change) >= judged.threshold
                   ? "The change is beyond noise, but a note keeps it from counting"
                   : "The change is beyond noise, but short of the threshold of " + threshold;
  } else if (bounds && (bounds->low > 0 || bounds->high < 0)) {
    unproven = "The interval excludes zero, but by too little to rule out luck";
  }
  if (!bounds) return unproven + ", and there is no interval to clear it.";
  if (bounds->low > -judged.threshold && bounds->high < judged.threshold)
    return unproven +
           ". Its interval is within the threshold, but a note keeps it from being cleared.";
  std::string ends = bounds->low <= -judged.threshold ? "below -" + threshold : "";
  if (bounds->high >= judged.threshold) extend(ends, " and ", "above +" + threshold);
  return fmt::format("{}. Nor is it cleared, since its interval reaches {}.", unproven, ends);
}

inline std::string verdict_reason(const row& judged) {
  const char* rule = word_at(
      judged.verdict,
      {"Worse beyond noise, and by at least the threshold of {}.",
       "Better beyond noise, and by at least the threshold of {}.",
       "The whole interval lies within the threshold of {}, and no slow tail was seen to grow.", "",
       "Only the candidate has this benchmark.", "Only the baseline has this benchmark.",
       "The candidate gave an error or a wrong output, so its speed does not count."});
  const std::string reason = judged.verdict == verdict::inconclusive
                                 ? indecision_reason(judged)
                                 : fmt::format(fmt::runtime(rule), percent(judged.threshold));
  return fmt::format("{} It {} the gate.", reason, judged.fails_gate ? "fails" : "passes");
}

}  // namespace benchjudge::detail
