#pragma once

#include <benchjudge/report/detail/data/csv_table.hpp>
#include <benchjudge/report/detail/data/json_fields.hpp>
#include <benchjudge/report/detail/trend/trend_summary.hpp>
#include <benchjudge/report/report.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

// The reports of a history that programs read.
namespace benchjudge {
namespace detail {

inline std::string_view label_at(const trend_result& result, std::optional<std::size_t> point) {
  return point && *point < result.points.size() ? result.points[*point].label : std::string_view();
}

inline void report_shift(json_writer& out, const trend_shift& shift, const trend_series* of,
                         const trend_result& result) {
  const trend_point& point = result.points[shift.point];
  out.key("label").string(point.label).key("time").number(point.time);
  out.key("verdict").string(to_string(shift.verdict)).key("change").number(shift.change);
  report_interval(out.key("interval"), shift.interval);
  out.key("range").begin_array().string(label_at(result, shift.earliest));
  out.string(label_at(result, shift.latest)).end_array().key("gradual").boolean(shift.gradual);
  report_text(out.key("undone_at"), label_at(result, shift.undone_at));
  report_text(out.key("bisect"), bisect_line(result, shift, of));
}

inline void report_change(json_writer& out, const trend_change& change,
                          const trend_result& result) {
  const trend_series& of = result.series[change.series];
  report_name(out.begin_object(), of.name, of.measured);
  report_shift(out, change, &of, result);
  out.key("unit").string(of.measured.unit).key("before").number(change.before);
  out.key("after").number(change.after).key("suite_wide").boolean(change.suite_change.has_value());
  out.key("adjusted_change").number(change.adjusted_change);
  report_interval(out.key("adjusted_interval"), change.adjusted_interval);
  report_text(out.key("undoes"), label_at(result, change.undoes));
  out.key("stands").boolean(change.stands).key("fails_gate").boolean(change.fails_gate);
  report_notes(out, change.notes, of.measured.unit);
  out.end_object();
}

inline void report_series(json_writer& out, const trend_series& shown) {
  report_name(out.begin_object(), shown.name, shown.measured);
  out.key("unit").string(shown.measured.unit).key("points").integer(shown.points.size());
  shown.levels.empty() ? out.key("level").null() : out.key("level").number(shown.levels.back());
  out.key("smallest_visible").number(shown.smallest_visible).key("retired").boolean(shown.retired);
  out.key("failures").integer(shown.failures).key("fails_gate").boolean(shown.fails_gate);
  report_notes(out, shown.notes, shown.measured.unit);
  out.end_object();
}

}  // namespace detail

inline namespace BENCHJUDGE_MODE {

BENCHJUDGE_HEAVY std::string to_json(const trend_result& result,
                                     const report_options& /*options*/) {
  using namespace detail;
  json_writer out;
  out.begin_object().key("schema").integer(report_schema).key("summary").begin_object();
  out.key("headline").string(headline_of(result, groups_of(result)).sentence());
  out.key("gate_passed").boolean(result.gate_passed);
  report_text(out.key("since"), label_at(result, result.since));
  out.key("threshold").number(result.threshold).key("confidence").number(result.confidence);
  out.key("points").integer(result.points.size());
  report_text(out.key("first_label"), label_at(result, 0));
  report_text(out.key("last_label"), label_at(result, result.points.size() - 1));
  report_notes(out.end_object(), result.notes);
  out.key("changes").begin_array();
  for (const trend_change& each : result.changes) report_change(out, each, result);
  out.end_array().key("suite_changes").begin_array();
  for (const suite_change& each : result.suite_changes) {
    report_shift(out.begin_object().key("metric").string(each.measured.name), each, nullptr,
                 result);
    out.key("moved").integer(each.moved).key("total").integer(each.total).end_object();
  }
  out.end_array().key("benchmarks").begin_array();
  for (const trend_series& each : result.series) report_series(out, each);
  return finished_json(out.end_array().end_object());
}

BENCHJUDGE_HEAVY std::string to_csv(const trend_result& result, const report_options& /*options*/) {
  using namespace detail;
  const trend_series blank;
  const auto word = [](bool value) { return value ? "true" : "false"; };
  return csv_table::of(result.changes, [&](csv_table& out, const trend_change& each) {
    const trend_series& of = result.series.empty() ? blank : result.series[each.series];
    out.text("name", of.name).text("metric", of.measured.name).text("unit", of.measured.unit);
    out.text("label", label_at(result, each.point)).word("verdict", to_string(each.verdict));
    out.number("change", each.change).bounds("interval_", each.interval);
    out.number("before", each.before).number("after", each.after);
    out.text("range_earliest", label_at(result, each.earliest));
    out.text("range_latest", label_at(result, each.latest)).word("gradual", word(each.gradual));
    out.word("suite_wide", word(each.suite_change.has_value()));
    out.text("undone_at", label_at(result, each.undone_at)).word("stands", word(each.stands));
    out.word("fails_gate", word(each.fails_gate)).note_codes(each.notes);
  });
}

}  // namespace BENCHJUDGE_MODE
}  // namespace benchjudge
