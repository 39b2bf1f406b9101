#include <benchjudge/report/detail/data/json_fields.hpp>

#include <array>

#include "bisect/findings.hpp"

namespace benchjudge::cli {
namespace {

using detail::json_writer;

/// In the order of `conclusion`. They never change.
constexpr std::array<const char*, 7> conclusion_words{
    "found", "no_slowdown", "unbuildable", "gradual", "unconfirmed", "budget", "interrupted"};

void write_change(json_writer& out, const row& judged) {
  out.key("name").string(judged.name).key("change").number(judged.change);
  detail::report_interval(out.key("interval"), judged.interval);
}

void write_rows(json_writer& out, const std::vector<row>& rows) {
  out.begin_array();
  for (const row& each : rows) {
    write_change(out.begin_object(), each);
    detail::report_causes(out.key("verdict").string(to_string(each.verdict)).key("causes"), each);
    out.end_object();
  }
  out.end_array();
}

void write_culprit(json_writer& out, const findings& found) {
  const commit& culprit = found.commits[found.result.slow];
  out.begin_object().key("commit").string(culprit.hash).key("subject").string(culprit.subject);
  out.key("parent").string(found.commits[found.result.cleared].hash);
  write_change(out, found.result.confirmed.front());
  detail::report_causes(out.key("causes"), found.result.confirmed.front());
  out.end_object();
}

}  // namespace

std::string findings_json(const findings& found) {
  const search_result& result = found.result;
  json_writer out;
  out.begin_object().key("schema").integer(detail::report_schema);
  const bool found_gain = result.is_gain && result.conclusion == conclusion::found;
  out.key("conclusion")
      .string(found_gain ? "improvement"
                         : conclusion_words.at(static_cast<std::size_t>(result.conclusion)));
  out.key("summary").string(headline_of(found));
  out.key("good").string(found.commits.front().hash).key("bad").string(found.commits.back().hash);
  if (result.conclusion == conclusion::found) {
    write_culprit(out.key("culprit"), found);
  } else {
    out.key("culprit").null();
  }
  out.key("range").begin_array();
  for (std::size_t i = result.cleared + 1; i <= result.slow; ++i) out.string(found.commits[i].hash);
  write_rows(out.end_array().key("ends"), result.ends.rows);
  out.key("steps").begin_array();
  for (const search_step& step : result.steps) {
    out.begin_object().key("commit").string(found.commits[step.commit].hash);
    if (step.measured) {
      write_change(out.key("slow").boolean(step.is_slow != result.is_gain), *step.measured);
    } else {
      out.key("skipped").string(step.obstacle);
    }
    out.end_object();
  }
  write_rows(out.end_array().key("confirmed"), result.confirmed);
  return detail::finished_json(out.end_object());
}

}  // namespace benchjudge::cli
