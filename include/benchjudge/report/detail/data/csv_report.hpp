#pragma once

#include <benchjudge/report/detail/cells.hpp>
#include <benchjudge/report/detail/data/csv_table.hpp>
#include <benchjudge/report/report.hpp>

#include <optional>
#include <string>

namespace benchjudge {
inline namespace BENCHJUDGE_MODE {

BENCHJUDGE_HEAVY std::string to_csv(const comparison& result, const report_options& /*options*/) {
  return detail::csv_table::of(result.rows, [](detail::csv_table& out, const row& each) {
    const bool judged = detail::has_change(each);
    out.text("name", each.name).text("metric", each.measured.name).text("unit", each.measured.unit);
    out.word("verdict", to_string(each.verdict));
    out.word("statistic", judged ? to_string(each.statistic) : "");
    out.number("change", each.change).bounds("interval_", each.interval);
    out.number("absolute_change", each.absolute_change);
    out.bounds("absolute_interval_", each.absolute_interval).number("p_value", each.p_value);
    out.number("threshold", judged ? std::optional(each.threshold) : std::nullopt);
    out.word("fails_gate", each.fails_gate ? "true" : "false");
    out.side("baseline_", detail::pointer_to(each.baseline));
    out.side("candidate_", detail::pointer_to(each.candidate)).note_codes(each.notes);
    const auto figures = judged ? detail::figures_of(each) : detail::compared_figures{};
    out.number("judged_baseline", figures.baseline).number("judged_candidate", figures.candidate);
    out.number("kept_share", judged ? std::optional(each.reasoning.kept_share) : std::nullopt);
    out.number("largest_slowdown", each.largest_slowdown);
  });
}

BENCHJUDGE_HEAVY std::string to_csv(const overview& side, const report_options& /*options*/) {
  return detail::csv_table::of(side.entries, [](detail::csv_table& out,
                                                const overview::entry& each) {
    out.text("name", each.name).text("metric", each.measured.name).text("unit", each.measured.unit);
    out.side("", &each.figures).note_codes(each.notes);
  });
}

}  // namespace BENCHJUDGE_MODE
}  // namespace benchjudge
