#include "profile/profiler.hpp"

#include <benchjudge/report/detail/ranking.hpp>

#include <algorithm>
#include <chrono>
#include <set>

#ifdef BENCHJUDGE_CLI_WITH_LIBDW
#include <benchjudge/io/detail/file/read_file.hpp>

#include "profile/symbolizer.hpp"
#endif

namespace benchjudge::cli {
namespace {

#ifdef BENCHJUDGE_CLI_WITH_LIBDW

template <class Unwanted>
void drop_samples(sampled_run& run, Unwanted is_unwanted) {
  run.samples.erase(std::remove_if(run.samples.begin(), run.samples.end(), is_unwanted),
                    run.samples.end());
}

/// Marks the samples of the last `seconds` for which the report says that `name` was being timed.
/// Earlier ones are of the harness's tries, each with its set-up.
void mark_by_report(sampled_run& run, harness& side, const std::string& name,
                    std::string_view report, double seconds) {
  std::size_t followed = 0;
  double end = 0;
  for (raw_sample& each : run.samples) {
    const std::size_t written = std::clamp(each.report_bytes, followed, report.size());
    side.follow(report.substr(followed, written - followed));
    followed = written;
    each.is_timed = side.timed() == name;
    if (each.is_timed) end = each.time;
  }
  for (raw_sample& each : run.samples) each.is_timed = each.is_timed && each.time > end - seconds;
}

class row_profiler {
 public:
  row_profiler(open_sides& sides, const launcher& shell)
      : sides_(sides),
        shell_(shell),
        names_{symbolizer(sides.directory(0)), symbolizer(sides.directory(1))} {}

  void explain(row& slower, const job& owner, double confidence) {
    detail::profiles taken;
    const auto start = std::chrono::steady_clock::now();
    const auto has_time = [&] {
      return std::chrono::steady_clock::now() - start <
             std::chrono::duration<double>(tuning::profile_time);
    };
    for (std::size_t pair = 0;
         pair < tuning::fewest_profile_pairs || (pair < tuning::profile_pairs && has_time());
         ++pair) {
      for (const std::size_t side : {pair % 2, 1 - pair % 2}) {
        // Or a function would be blamed for where it lies in one build.
        if (sides_.has_layouts()) sides_.install(pair % detail::layouts_in_a_block);
        sampled_run run = sample(side, owner.asked[side].value_or(""), slower);
        const auto is_timed = [](const raw_sample& each) { return each.is_timed; };
        const bool knows_timer = std::any_of(run.samples.begin(), run.samples.end(), is_timed);
        if (!sides_[side].times_one_call() && !(knows_timer && sides_[side].reads_cpu_clock()))
          taken.may_hold_set_up = true;
        drop_samples(run, [&](const raw_sample& each) {
          return (knows_timer && !each.is_timed) ||
                 (each.is_waiting && slower.measured.name != "time");
        });
        taken.runs[side].push_back(names_[side].named(run, [&] { sides_.install(std::nullopt); }));
      }
      require_symbols(taken.runs[1].back());
    }
    detail::add_causes(slower, taken, confidence);
    if (slower.stacks.empty()) throw error("the timed code was too brief to be sampled");
    for (cause& each : slower.causes)
      each.code = code_of(each.caller.empty() ? each.function : each.caller);
  }

 private:
  sampled_run sample(std::size_t side, const std::string& name, const row& slower) {
    harness& driven = sides_[side];
    const bool starts_slowly = driven.takes_turns() && !driven.starts_quickly();
    const double length = starts_slowly ? tuning::full_run : tuning::profile_run;
    const test_plan plan{{name}, length, shell_.scratch_file("profiled")};
    fs::remove_all(plan.report);
    sampled_run run = sample_command(
        driven.begin(plan),
        {plan.report, driven.times_one_call() ? length : 0, driven.reads_cpu_clock()}, shell_);
    if (driven.takes_turns()) {
      const double call = detail::figures_of(slower).candidate.value_or(0);
      mark_by_report(run, driven, name, detail::read_file(plan.report), std::max(length, call));
    }
    return run;
  }

  static void require_symbols(const detail::profile& run) {
    const auto is_unnamed = [](const detail::stack_sample& each) {
      const auto charged = detail::attribution_of(each);
      return charged && (charged->function == unnamed_code || charged->caller == unnamed_code);
    };
    if (2 * static_cast<std::size_t>(std::count_if(run.begin(), run.end(), is_unnamed)) >
        run.size())
      throw error("the program has no symbols. Do not strip it, and add -g for files and lines");
  }

  [[nodiscard]] code_change code_of(const std::string& function) const {
    std::set<std::string> holders = names_[0].holders_of(function);
    holders.merge(names_[1].holders_of(function));
    const std::set<std::string> before = names_[0].instructions_of(holders);
    const std::set<std::string> after = names_[1].instructions_of(holders);
    if (before == after) return code_change::same;
    if (before.empty()) return code_change::added;
    return after.empty() ? code_change::gone : code_change::changed;
  }

  open_sides& sides_;
  const launcher& shell_;
  both<symbolizer> names_;
};

#else

struct row_profiler {
  row_profiler(open_sides& /*sides*/, const launcher& /*shell*/) {}

  static void explain(row& /*slower*/, const job& /*owner*/, double /*confidence*/) {
    throw error(
        "this benchjudge was built without libdw. On Linux, install libdw-dev and build it again");
  }
};

#endif

/// Only a change of the time that is spent can be divided among functions.
bool is_worth_profiling(const row& judged) {
  return judged.verdict == verdict::regression && judged.change > 0.0 &&
         (judged.measured.name == "time" || judged.measured.name == "cpu_time") &&
         !detail::is_accepted(judged);
}

}  // namespace

void explain_regressions(comparison& result, const std::vector<job>& jobs, open_sides& sides,
                         const launcher& shell) {
  const auto give_up = [&](const std::string& why) {
    result.notes.push_back(detail::text_note(note_code::not_profiled, {}, why));
  };
  row_profiler profiler(sides, shell);
  std::set<const job*> profiled;
  for (const row* const ranked : detail::ranked_rows(result)) {
    row& slower = result.rows[static_cast<std::size_t>(ranked - result.rows.data())];
    const std::string name(detail::benchmark_name(slower));
    const auto owner = std::find_if(
        jobs.begin(), jobs.end(), [&](const job& each) { return each.results[1].count(name) > 0; });
    if (!is_worth_profiling(slower) || owner == jobs.end() || !profiled.insert(&*owner).second)
      continue;
    try {
      if (owner->results[1].size() > 1) throw error("one run holds several benchmarks");
      sides[1].require_profilable(owner->name());
      profiler.explain(slower, *owner, result.confidence);
    } catch (const interruption&) {
      return give_up("profiling was interrupted");
    } catch (const std::exception& failed) {
      give_up(failed.what());
    }
    if (profiled.size() == tuning::profiled_rows) return;
  }
}

}  // namespace benchjudge::cli
