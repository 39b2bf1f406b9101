// A Catch2 test program, version 2.13 or 3.x, whose XML report shows where it is.
#include <benchjudge/io/text.hpp>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <map>
#include <set>
#include <sstream>
#include <utility>

#include "harness/catch2_report.hpp"
#include "harness/table.hpp"
#include "tuning.hpp"

namespace benchjudge::cli {
namespace {

/// By test case: the seconds of one sample of each of its benchmarks. Both sides share it, so that
/// they take the same number of samples.
using sample_costs = std::map<std::string, double>;

/// A line of `--input-file` that selects this test case.
std::string test_spec_for(const std::string& test) {
  std::string spec;
  for (const char each : test) {
    if (std::string_view(R"(\,"[]~#)").find(each) != std::string_view::npos) spec += '\\';
    spec += each;
  }
  // No escape turns this prefix off, but names match in any letter case.
  if (has_prefix(spec, "exclude:")) spec.front() = 'E';
  return spec + '\n';
}

/// Takes the last flag of one of these spellings out of a command, with its value.
bool remove_flag(std::string& command, std::initializer_list<std::string> spellings) {
  for (const std::string& flag : spellings) {
    for (const char* const separator : {" ", "="}) {
      const std::size_t at = command.rfind(" " + flag + separator);
      if (at == std::string::npos) continue;
      const std::size_t value = command.find_first_not_of(" =", at + 1 + flag.size());
      command.erase(at, command.find(' ', value) - at);
      return true;
    }
  }
  return false;
}

class catch2_harness : public harness {
 public:
  catch2_harness(const both<side_command>& sides, std::size_t side, const launcher& shell,
                 std::shared_ptr<sample_costs> costs)
      : harness(sides, side, shell), costs_(std::move(costs)) {
    // Only version 3 has this flag.
    is_version_3_ = has_part(execute(command_with(" --help")).output, "--skip-benchmarks");
    // A tag narrows any selection of the user's. Without one, it finds the hidden benchmarks.
    for (const char* const tag : {"", " '[!benchmark]'", " '[benchmark]'"}) {
      for (std::string& test : list(tag)) {
        if (known_.insert(test).second) tests_.push_back(std::move(test));
      }
    }
    if (tests_.empty()) refuse("it has no test cases: is it a program built on Catch2?");
    // The list is the shard, and must not be cut into shards again.
    remove_flag(typed_.command, {"--shard-count"});
    remove_flag(typed_.command, {"--shard-index"});
  }

  launch begin(const test_plan& plan) override {
    report_ = {};
    is_survey_ = !plan.length;
    std::set<std::string> tests;
    for (const std::string& name : plan.names) tests.insert(test_of(name));
    std::ofstream specs(scratch_file("tests"));
    // The first line is joined to the user's own selection, so it comes twice.
    specs << test_spec_for(*tests.begin());
    for (const std::string& each : tests) specs << test_spec_for(each);
    return command_with(flags_for(plan.report, samples_for(plan, tests)) +
                        flag("--input-file", scratch_file("tests")));
  }

  [[nodiscard]] bool takes_turns() const override { return true; }

  void follow(std::string_view text) override { report_.follow(text); }

  [[nodiscard]] std::optional<std::string> timed() const override {
    if (!report_.is_timing()) return std::nullopt;
    return report_.tests().back().benchmarks.back().name;
  }

  test_report end(const execution& /*ran*/) override {
    test_report whole{{}, report_.is_whole(), {}};
    for (const catch2_test& test : report_.tests()) {
      // A name that starts or ends with `*` selects others too, and that cannot be escaped.
      if (test.passed && known_.count(test.name) == 0) continue;
      if (test.passed) add_outcomes(test, whole.outcomes);
      if (!test.passed) whole.unfinished = test.name;
    }
    // Catch2 ends its test case in order after a fatal signal, and then dies.
    if (!whole.is_whole && !whole.unfinished && !report_.tests().empty()) {
      const catch2_test& last = report_.tests().back();
      if (last.passed == false) whole.unfinished = last.name;
    }
    return whole;
  }

  [[nodiscard]] bool takes_length() const override {
    return users_flags_.count("--benchmark-samples") == 0;
  }
  /// Catch2 reads its clock in ever longer loops, until one has lasted 0.1 s and then one 0.5 s.
  [[nodiscard]] std::vector<double> starting_waits() const override { return {0.1, 0.5}; }

 private:
  /// Empty for a flag that the user gave.
  [[nodiscard]] std::string flag(const std::string& name, const std::string& value = {}) const {
    if (users_flags_.count(name) > 0) return {};
    return " " + name + (value.empty() ? "" : " " + shell_quoted(value));
  }

  [[nodiscard]] std::string flags_for(const std::string& report, int samples) const {
    return (is_version_3_ ? flag("--reporter", "xml::out=" + report)
                          : flag("--reporter", "xml") + flag("--out", report)) +
           // Names can come from a random generator.
           flag("--rng-seed", "1") + flag("--order", "decl") + flag("--benchmark-no-analysis") +
           flag("--benchmark-warmup-time", "1") +
           flag("--benchmark-samples", std::to_string(samples));
  }

  /// Catch2 refuses a flag that comes twice, which tells us of the user's, in a script too.
  execution run_yielding_flags(const std::string& report, const std::string& request) {
    for (;;) {
      execution ran = execute(command_with(flags_for(report, 1) + request));
      const std::string mark = "Unrecognised token: ";
      if (!has_part(ran.errors, mark)) return ran;
      std::string repeated;
      std::istringstream(ran.errors.substr(ran.errors.find(mark) + mark.size())) >> repeated;
      if (repeated == "--reporter" || repeated == "--out") {
        // Version 2 has one report, which we need.
        if (remove_flag(typed_.command, {repeated, repeated.substr(1, 2)})) continue;
        refuse("Catch2 2 writes one report, which benchjudge needs: leave out " + repeated);
      }
      if (!users_flags_.insert(repeated).second) refuse(explained_failure(ran));
    }
  }

  std::vector<std::string> list(const std::string& tag) {
    const std::string file = scratch_file("list");
    const execution ran = run_yielding_flags(
        file, (is_version_3_ ? " --list-tests" : " --list-test-names-only") + tag);
    if (is_version_3_) {
      if (!ran.failure.empty()) refuse(explained_failure(ran));
      catch2_report listing;
      listing.follow(read_text(file));
      return listing.listed();
    }
    // The exit status of version 2 is the number of tests.
    if (ran.output.empty() && !ran.failure.empty()) refuse(explained_failure(ran));
    std::vector<std::string> names;
    std::istringstream lines(ran.output);
    for (std::string line; std::getline(lines, line);) {
      if (has_prefix(line, "\"#")) line = line.substr(1, line.size() - 2);
      names.emplace_back(detail::trim_space(line));  // As the report has it.
    }
    return names;
  }

  /// The longest name of a test case that `name` lies in.
  [[nodiscard]] std::string test_of(std::string name) const {
    while (known_.count(name) == 0 && has_part(name, "/")) name.erase(name.rfind('/'));
    return name;
  }

  /// One count serves all the benchmarks of a process, so they last the length on average.
  [[nodiscard]] int samples_for(const test_plan& plan, const std::set<std::string>& tests) const {
    double cost = tuning::shortest_catch2_sample;
    for (const std::string& each : tests) cost += (*costs_)[each];
    const double seconds = plan.length.value_or(0) * static_cast<double>(plan.names.size());
    return static_cast<int>(std::ceil(std::max(seconds / cost, 1.0)));
  }

  void add_outcomes(const catch2_test& test, std::vector<test_outcome>& outcomes) const {
    const std::string failure = test.passed == true ? "" : "its test failed: " + test.complaint;
    double cost = 0;
    for (const catch2_benchmark& each : test.benchmarks) {
      // A failed assertion puts the code of all its benchmarks in doubt.
      const bool is_in_doubt = !failure.empty() && !test.is_echo;
      if (is_in_doubt || !each.failure.empty()) {
        outcomes.push_back({each.name, is_in_doubt ? failure : each.failure});
        continue;
      }
      outcomes.push_back(outcome_of(each.name, "<Catch>" + each.xml + "</Catch>"));
      for (const benchmark& read : outcomes.back().results.benchmarks()) {
        cost += std::max(read.metrics.front().runs.front().samples.front(),
                         tuning::shortest_catch2_sample);
      }
    }
    outcomes.push_back({test.name, failure});
    if (is_survey_) (*costs_)[test.name] = std::max((*costs_)[test.name], cost);
  }

  std::shared_ptr<sample_costs> costs_;
  bool is_version_3_ = false;
  std::set<std::string> users_flags_;
  std::set<std::string> known_;
  catch2_report report_;
  bool is_survey_ = false;
};

}  // namespace

harness_pair open_catch2(const both<side_command>& sides, const launcher& shell) {
  return open_both<catch2_harness>(sides, shell, std::make_shared<sample_costs>());
}

}  // namespace benchjudge::cli
