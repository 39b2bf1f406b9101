#include "schedule/side_pass.hpp"

#include <algorithm>
#include <utility>

#include "process/process_tree.hpp"

namespace benchjudge::cli {

side_pass::side_pass(harness& side, test_plan plan, const launcher& shell, double timeout)
    : harness_(side), plan_(std::move(plan)), shell_(shell), timeout_(timeout) {
  if (!plan_.names.empty()) start();
}

void side_pass::start() {
  test_plan part = plan_;
  if (is_trying_first_) part.names.resize(1);
  process_.emplace(harness_.begin(part), plan_.report, shell_, timeout_);
}

std::optional<std::string> side_pass::next() const {
  return process_ && !process_->has_ended() ? harness_.timed() : std::nullopt;
}

void side_pass::step(std::optional<double> slice) {
  if (!process_) return;
  harness_.follow(process_->step(slice));
  if (process_->has_ended()) conclude();
}

void side_pass::wake() { step({}); }

void side_pass::advance(std::optional<double> slice) {
  const auto used = [&] {
    return slice && process_ ? process_tree(process_->id()).cpu_seconds() : 0;
  };
  const double before = used();
  while (process_ && !next()) {
    if (slice && used() - before >= *slice) return;
    step(slice ? std::optional(*slice / 4) : std::nullopt);
  }
}

void side_pass::take_turn(std::optional<int> core, bool is_watched) {
  const std::optional<std::string> name = next();
  if (!name || !process_) return;
  execution& spent = turns_[*name];
  const process_tree before(process_->id());
  const bool is_pinned = core && before.pin(*core);
  harness_.prepare_turn(before);
  const double cpu_before = before.cpu_seconds();
  const double start = process_->running_time();
  process_->set_watched(is_watched);
  while (next() == name) harness_.follow(process_->step());
  process_->set_watched(false);
  const double end = process_->running_time();
  const std::optional<double> timed_part = harness_.timed_part();
  spent.wall_seconds += end - start;
  // A benchmark's own threads show in each of its turns, and its runtime's only in some.
  if (const auto threads =
          process_->threads_since(std::max(start, end - timed_part.value_or(end)))) {
    spent.cores = spent.cores > 0 ? std::min(spent.cores, *threads) : *threads;
  }
  if (process_->has_ended()) return;
  const process_tree after(process_->id());
  if (!timed_part) spent.cpu_seconds += after.cpu_seconds() - cpu_before;
  if (is_pinned) after.unpin(*core);
}

void side_pass::cross_off(const test_report& report) {
  const std::vector<test_outcome>& reported = report.outcomes;
  const auto is_done = [&](const std::string& name) {
    return std::any_of(reported.begin(), reported.end(), [&](const test_outcome& each) {
      // A test is over once another has reported, or the process has ended well.
      const bool has_left_it = !lies_in(reported.back().name, name) ||
                               (report.is_whole && reported.back().failure.empty());
      return each.name == name || (lies_in(each.name, name) && has_left_it) ||
             (!each.failure.empty() && lies_in(name, each.name));
    });
  };
  std::vector<std::string>& names = plan_.names;
  names.erase(std::remove_if(names.begin(), names.end(), is_done), names.end());
}

void side_pass::conclude() {
  const execution ran = process_->result();
  running_time_ += process_->running_time();
  process_.reset();
  test_report report = harness_.end(ran);
  const std::string first = plan_.names.front();
  const std::size_t planned = plan_.names.size();
  const bool was_alone = std::exchange(is_trying_first_, false) || planned == 1;
  if (!report.is_whole && (report.unfinished || was_alone)) {
    const std::string cause =
        (ran.failure.empty() ? "it ended before its report did" : ran.failure) + last_words(ran);
    const std::string culprit = report.unfinished.value_or(first);
    report.outcomes.push_back({culprit, cause, {}, ran.timed_out});
    // The rest of its test was not reached.
    for (const std::string& test : plan_.names) {
      if (test != culprit && lies_in(culprit, test)) report.outcomes.push_back({test, cause});
    }
  }
  if (was_alone) plan_.names.erase(plan_.names.begin());
  cross_off(report);
  for (test_outcome& each : report.outcomes) outcomes_.push_back(std::move(each));

  // A harness may be set to stop at the first failure. What it passes over twice is given up.
  const bool has_progressed = plan_.names.size() < planned;
  const bool goes_on = !report.is_whole || was_alone || has_progressed;
  is_trying_first_ = !report.is_whole && !has_progressed;
  if (goes_on && !plan_.names.empty()) start();
}

reading side_pass::reading_of(const std::string& name) const {
  reading taken;
  if (const auto spent = turns_.find(name); spent != turns_.end()) taken.ran = spent->second;
  std::string& failure = taken.ran.failure;
  bool is_reported = false;
  for (const test_outcome& each : outcomes_) {
    is_reported = is_reported || each.name == name;
    taken.ran.timed_out = taken.ran.timed_out || (each.timed_out && lies_in(name, each.name));
    if (each.name == name && !each.failure.empty()) {
      failure = each.failure;
      taken.results = {};
      return taken;
    }
    if (each.name == name && !each.results.benchmarks().empty()) taken.results = each.results;
    if (failure.empty() && lies_in(name, each.name)) failure = each.failure;
  }
  if (!taken.results.benchmarks().empty()) failure.clear();
  if (!is_reported && failure.empty()) failure = no_result;
  return taken;
}

}  // namespace benchjudge::cli
