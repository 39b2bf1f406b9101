#pragma once

#include <benchjudge/report/detail/data/json_fields.hpp>
#include <benchjudge/report/detail/headline.hpp>
#include <benchjudge/report/detail/next_step.hpp>
#include <benchjudge/report/report.hpp>

#include <optional>
#include <string>

namespace benchjudge {
namespace detail {

inline json_writer& report_figures(json_writer& out, const side_summary& side,
                                   const metric& measured) {
  out.key("unit").string(measured.unit).key("runs").integer(side.runs.size());
  side.samples ? out.key("samples").integer(*side.samples) : out.key("samples").null();
  out.key("min").number(side.min).key("max").number(side.max).key("mean").number(side.mean);
  out.key("median").number(side.median).key("deviation").number(side.deviation);
  return out.key("ops_per_second").number(side.ops_per_second);
}

inline void report_row(json_writer& out, const row& written) {
  const auto report_side = [&](const char* name, const std::optional<side_summary>& side) {
    out.key(name);
    side ? report_figures(out.begin_object(), *side, written.measured).end_object() : out.null();
  };
  report_name(out.begin_object(), written.name, written.measured);
  out.key("verdict").string(to_string(written.verdict));
  report_text(out.key("statistic"), has_change(written) ? to_string(written.statistic) : "");
  out.key("change").number(written.change);
  report_interval(out.key("interval"), written.interval);
  out.key("absolute_change").number(written.absolute_change);
  report_interval(out.key("absolute_interval"), written.absolute_interval);
  out.key("p_value").number(written.p_value).key("mann_whitney_p").number(written.mann_whitney_p);
  out.key("cliffs_delta").number(written.cliffs_delta).key("threshold");
  has_change(written) ? out.number(written.threshold) : out.null();
  out.key("fails_gate").boolean(written.fails_gate);
  report_side("baseline", written.baseline);
  report_side("candidate", written.candidate);
  report_notes(out, written.notes, written.measured.unit, &written);
  const compared_figures judged = has_change(written) ? figures_of(written) : compared_figures{};
  out.key("judged_baseline").number(judged.baseline);
  out.key("judged_candidate").number(judged.candidate).key("kept_share");
  has_change(written) ? out.number(written.reasoning.kept_share) : out.null();
  out.key("largest_slowdown").number(written.largest_slowdown).key("as_built");
  written.as_built_change
      ? out.begin_object().key("change").number(written.as_built_change).end_object()
      : out.null();
  written.layouts > 0 ? out.key("layouts").integer(written.layouts) : out.key("layouts").null();
  report_causes(out.key("causes"), written);
  out.end_object();
}

inline void report_summary(json_writer& out, const comparison& result) {
  const headline first = headline_of(result);
  out.begin_object().key("headline").string(first.sentence());
  report_text(out.key("caveat"), first.caveat);
  report_text(out.key("next_command"), next_step_of(result).command);
  out.key("gate_passed").boolean(result.gate_passed);
  out.key("geomean_change").number(result.geomean_change);
  out.key("threshold").number(result.threshold).key("confidence").number(result.confidence);
  report_text(out.key("baseline_label"), result.baseline_label);
  report_text(out.key("candidate_label"), result.candidate_label);
  out.key("total").integer(result.rows.size());
  for (const verdict each : all_verdicts) out.key(to_string(each)).integer(result.count(each));
  out.key("undecided_share").number(result.undecided_share());
  out.key("benchmark_count").integer(benchmark_count(result.rows));
  out.key("looks_slower").boolean(result.looks_slower).key("ruled_out");
  if (result.ruled_out) {
    out.begin_object().key("change").number(result.ruled_out->change);
    out.key("rows").integer(result.ruled_out->rows).end_object();
  } else {
    out.null();
  }
  out.end_object();
}

}  // namespace detail

inline namespace BENCHJUDGE_MODE {

BENCHJUDGE_HEAVY std::string to_json(const comparison& result, const report_options& /*options*/) {
  detail::json_writer out;
  out.begin_object().key("schema").integer(detail::report_schema);
  detail::report_summary(out.key("summary"), result);
  detail::report_notes(out, result.notes);
  out.key("benchmarks").begin_array();
  for (const row& each : result.rows) detail::report_row(out, each);
  return detail::finished_json(out.end_array().end_object());
}

BENCHJUDGE_HEAVY std::string to_json(const overview& side, const report_options& /*options*/) {
  detail::json_writer out;
  out.begin_object().key("schema").integer(detail::report_schema);
  detail::report_notes(out, side.notes);
  out.key("benchmarks").begin_array();
  for (const overview::entry& each : side.entries) {
    detail::report_name(out.begin_object(), each.name, each.measured);
    detail::report_figures(out, each.figures, each.measured);
    if (each.bytes_per_second) out.key("bytes_per_second").number(*each.bytes_per_second);
    if (each.items_per_second) out.key("items_per_second").number(*each.items_per_second);
    if (each.allocations) out.key("allocations").number(*each.allocations);
    detail::report_notes(out, each.notes, each.measured.unit);
    out.end_object();
  }
  return detail::finished_json(out.end_array().end_object());
}

}  // namespace BENCHJUDGE_MODE
}  // namespace benchjudge
