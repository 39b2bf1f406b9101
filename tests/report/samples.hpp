#pragma once

#include <benchjudge/compare/result.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

// Results written out by hand, so that the reports' tests stay put when the method is tuned.
namespace report_samples {

namespace bj = benchjudge;

/// Three runs of four samples each, within 2% of `typical`.
inline bj::side_summary side_around(double typical) {
  bj::side_summary side;
  for (const double level : {0.99, 1.0, 1.01}) {
    side.runs.emplace_back();
    for (const double each : {1.0, 0.99, 1.01, 1.0}) {
      side.runs.back().samples.push_back(typical * level * each);
    }
  }
  side.samples = 12;
  side.min = typical * 0.99 * 0.99;
  side.max = typical * 1.01 * 1.01;
  side.mean = side.median = typical;
  side.deviation = typical / 90;
  side.ops_per_second = 1 / typical;
  return side;
}

inline bj::row judged(std::string name, bj::verdict verdict, double baseline, double change,
                      double margin = 0.02) {
  bj::row made;
  made.name = std::move(name);
  made.verdict = verdict;
  made.change = change;
  made.interval = {change - margin, change + margin};
  made.absolute_change = baseline * change;
  made.absolute_interval = {baseline * (change - margin), baseline * (change + margin)};
  made.p_value = std::abs(change) > margin ? 0.0004 : 0.5;
  made.threshold = 0.05;
  made.fails_gate = verdict == bj::verdict::regression;
  made.baseline = side_around(baseline);
  made.candidate = side_around(baseline * (1 + change));
  return made;
}

/// An `added`, `removed` or `failed` row.
inline bj::row one_sided(std::string name, bj::verdict verdict, double typical) {
  bj::row made;
  made.name = std::move(name);
  made.verdict = verdict;
  made.fails_gate = verdict == bj::verdict::failed;
  (verdict == bj::verdict::added ? made.candidate : made.baseline) = side_around(typical);
  return made;
}

inline bj::row noted(bj::row made, bj::note added) {
  made.notes.push_back(std::move(added));
  return made;
}

/// The candidate's last sample takes `stall` seconds.
inline bj::row stalled(bj::row made, double stall) {
  bj::side_summary& side = *made.candidate;
  side.mean = *side.mean + (stall - side.runs.back().samples.back()) / 12;
  side.max = side.runs.back().samples.back() = stall;
  side.ops_per_second = 1 / *side.mean;
  return noted(std::move(made), bj::detail::value_note(bj::note_code::stall, stall, "candidate"));
}

inline bj::comparison comparing(std::vector<bj::row> rows) {
  bj::comparison made;
  made.rows = std::move(rows);
  made.threshold = 0.05;
  made.confidence = 0.95;
  made.gate_passed = std::none_of(made.rows.begin(), made.rows.end(),
                                  [](const bj::row& each) { return each.fails_gate; });
  return made;
}

inline bj::row explained_regression() {
  bj::row made = judged("sort/1024", bj::verdict::regression, 10e-6, 0.203, 0.03);
  made.mann_whitney_p = 0.1;
  made.cliffs_delta = 1;
  bj::detail::reasoning& why = made.reasoning;
  why.used = bj::detail::method::runs;
  why.baseline_figures = {9.9e-6, 10e-6, 10.1e-6};
  why.candidate_figures = {11.91e-6, 12.03e-6, 12.15e-6};
  why.noise = 0.014;
  why.own_noise = 0.01;
  why.suite_noise = 0.018;
  why.degrees_of_freedom = 8;
  why.chance_of_bad_luck = 0.0002;
  why.drift = 0.012;
  why.tests = 18;
  why.adjusted_p_value = 0.0072;
  why.beyond_noise = true;
  return made;
}

/// A regression that was profiled. `odd` is the name of its first cause.
inline bj::comparison profiled(const std::string& odd = "checksum(unsigned long)") {
  bj::row made = judged("request", bj::verdict::regression, 261e-6, 0.134);
  made.causes = {
      {odd, "", "src/shop.cpp", 41, 12e-6, 43e-6, 31e-6, {28e-6, 35e-6}, bj::code_change::changed},
      {"strlen", "encode()", "", 0, 2e-6, 5e-6, 3e-6, {1.2e-6, 4.9e-6}, bj::code_change::same}};
  made.stacks = {{{"request()", odd}, 12e-6, 43e-6},
                 {{"request()", "decode()"}, 200e-6, 201e-6},
                 {{"request()", "encode()"}, 47e-6, 47e-6},
                 {{"request()", "encode()", "strlen"}, 2e-6, 5e-6}};
  return comparing({made});
}

/// Twenty rows, with every verdict.
inline bj::comparison pull_request() {
  using bj::note_code;
  using bj::verdict;
  using bj::detail::count_note;
  bj::row accepted = judged("sort/stable", verdict::regression, 84e-6, 0.27);
  accepted.fails_gate = false;
  accepted.notes.push_back({note_code::accepted, 0.3, {}, 0, {}, "keeps equal keys in order"});
  std::vector<bj::row> rows = {
      explained_regression(),
      accepted,
      judged("parse/large", verdict::regression, 0.085, 0.529, 0.06),
      judged("hash/short", verdict::improvement, 42e-9, -0.31),
      stalled(judged("replay/sample", verdict::unchanged, 2.92e-3, 0.001), 0.47),
      noted(judged("regex/256", verdict::inconclusive, 1.2e-3, 0.09, 0.11),
            count_note(note_code::needs_runs, 7, 0.16)),
      noted(judged("map/insert", verdict::inconclusive, 310e-6, 0.06, 0.065),
            count_note(note_code::needs_runs, 2, 0.095)),
      noted(judged("map/erase", verdict::inconclusive, 290e-6, -0.02, 0.2),
            count_note(note_code::needs_runs, 40, 0.3)),
      noted(one_sided("io/flush", verdict::failed, 1.5),
            bj::detail::text_note(note_code::harness_error, "candidate", "disk is full")),
      one_sided("hash/long", verdict::added, 990e-9)};
  for (int size = 1; size < 512; size *= 2) {
    rows.push_back(
        judged("copy/" + std::to_string(size), verdict::unchanged, size * 25e-9, -0.004));
  }
  rows.push_back(one_sided("hash/legacy", verdict::removed, 1.1e-6));
  bj::comparison made = comparing(std::move(rows));
  made.geomean_change = 0.032;
  made.baseline_label = "main";
  made.candidate_label = "stable-sort";
  made.notes.push_back(bj::detail::value_note(note_code::suite_drift, 0.012));
  return made;
}

/// Time, throughput, a slow tail and a count that was zero, side by side.
inline bj::comparison mixed_metrics() {
  bj::row rate = judged("encode", bj::verdict::regression, 2.5e9, -0.6);
  rate.measured = {"throughput", "B/s", bj::direction::higher_is_better, false};
  bj::row tail = judged("lookup", bj::verdict::regression, 0.01, 0.45, 0.1);
  tail.statistic = bj::figure::tail;
  tail.notes.push_back(bj::detail::value_note(bj::note_code::tail, 0.0));
  bj::row count = judged("grow", bj::verdict::regression, 3, 0);
  count.measured = {"allocations", "", bj::direction::lower_is_better, true};
  count.baseline = side_around(0);
  count.change.reset();
  count.interval.reset();
  count.absolute_change = 3;
  count.absolute_interval = {3, 3};
  count.notes.push_back(bj::detail::text_note(bj::note_code::zero_baseline));
  for (bj::row* each : {&rate, &count}) {
    each->baseline->ops_per_second.reset();
    each->candidate->ops_per_second.reset();
  }
  return comparing({tail, rate, count, judged("排序/e\xcc\x81", bj::verdict::unchanged, 1e-3, 0)});
}

/// A regression under each name, which is also its note's text. tests/browser expects these.
inline bj::comparison hostile_names() {
  std::vector<bj::row> rows;
  for (const char* name :
       {"a|b", "vector<int>", "*", "*a* _b_ ~~c~~", "@someone", "=1+1", " -1+1", "+1", "a\\|b\\",
        "`a`` b", "#12 GH-12 :smile: $x$", "[a](b) ![c](d) www.example.com a@example.com",
        "</td></table></details><script>document.title='run'</script>",
        "'\"><img src=x> &amp; ]]> -->", "line\nbreak", "\x1b[2J\r", "\xff\xe2\x80\x8b\xef\xbf\xbf",
        "a,\"b\";c", "排序"}) {
    rows.push_back(noted(judged(name, bj::verdict::regression, 1e-3, 0.2),
                         bj::detail::text_note(bj::note_code::over_cap, {}, name)));
  }
  rows.back().measured = {"<b>@team|", "'><i>|*", bj::direction::lower_is_better, false};
  bj::comparison made = comparing(std::move(rows));
  made.baseline_label = "<h1>@owner";
  made.candidate_label = "\n# fix #1";
  made.notes.push_back(bj::detail::text_note(bj::note_code::input, "1. <a>", "@everyone\n\n* b"));
  return made;
}

/// The candidate side of `result`.
inline bj::overview candidate_of(const bj::comparison& result) {
  bj::overview side;
  for (const bj::row& each : result.rows) {
    if (!each.candidate) continue;
    side.entries.push_back({each.name, each.measured, *each.candidate, {}});
    for (const bj::note& remark : each.notes) {
      if (remark.code == bj::note_code::stall) side.entries.back().notes.push_back(remark);
    }
  }
  return side;
}

/// `count` rows, of which only the last is a regression.
inline bj::comparison large_suite(std::size_t count) {
  std::vector<bj::row> rows;
  for (std::size_t i = 1; i < count; ++i) {
    const double change = static_cast<double>(i % 41) / 1000 - 0.02;
    rows.push_back(judged("steady/" + std::to_string(i), bj::verdict::unchanged, 1e-3, change));
  }
  rows.push_back(judged("the_slow_one", bj::verdict::regression, 1e-3, 0.4));
  return comparing(std::move(rows));
}

}  // namespace report_samples
