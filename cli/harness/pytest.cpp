// A pytest command line with pytest-benchmark, into which we load benchjudge_plugin.py.
#include <benchjudge/io/text.hpp>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <utility>

#include "harness/table.hpp"

namespace benchjudge::cli {
namespace {

constexpr std::string_view plugin_source =
#include "benchjudge_plugin.inc"
    ;

class pytest_harness : public harness {
 public:
  pytest_harness(const both<side_command>& sides, std::size_t side, const launcher& shell)
      : harness(sides, side, shell) {
    std::filesystem::create_directory(scratch_file("plugin"));
    write_text(scratch_file("plugin/benchjudge_plugin.py"), plugin_source);
    const std::string file = scratch_file("list");
    const execution listing = execute(with_plugin(file));
    if (!std::filesystem::exists(file)) {
      refuse(listing.failure.empty() ? "it did not load our plug-in: is it a pytest command line?"
                                     : explained_failure(listing));
    }
    read_lines(read_text(file));
    if (tests_.empty()) refuse("it has no tests: " + explained_failure(listing));
  }

  /// Leaves out of the names all that they share, up to the last `separator` in that.
  void drop_common_start(const std::string& separator) {
    const std::string& first = tests_.front();
    std::string common = first.substr(0, first.find('['));
    for (const std::string& each : tests_) {
      while (!has_prefix(each, common)) common.pop_back();
    }
    const std::size_t last = common.rfind(separator);
    if (last == std::string::npos) return;
    const std::size_t size = last + separator.size();
    prefix_ += common.substr(0, size);
    for (std::string& each : tests_) each.erase(0, size);
  }

  launch begin(const test_plan& plan) override {
    unread_.clear();
    report_ = {};
    is_timing_ = false;
    std::ofstream names(scratch_file("tests"));
    for (const std::string& each : plan.names) names << prefix_ << each << '\n';
    launch wanted = with_plugin(plan.report);
    wanted.environment["BENCHJUDGE_TESTS"] = scratch_file("tests");
    wanted.environment["BENCHJUDGE_LENGTH"] = std::to_string(plan.length.value_or(0));
    return wanted;
  }

  [[nodiscard]] bool takes_turns() const override { return true; }

  void follow(std::string_view text) override { read_lines(text); }

  [[nodiscard]] std::optional<std::string> timed() const override {
    return is_timing_ ? report_.unfinished : std::nullopt;
  }

  test_report end(const execution& /*ran*/) override {
    // Read only now, to keep the sides' turns close.
    for (const auto& [place, json] : std::exchange(results_, {})) {
      report_.outcomes[place] = outcome_of(report_.outcomes[place].name, json);
    }
    return std::move(report_);
  }

  [[nodiscard]] bool takes_length() const override { return takes_length_; }

  void require_profilable(const std::string& /*name*/) const override {
    throw error("a profile sees only native code, and not Python's functions");
  }

 private:
  [[nodiscard]] launch with_plugin(const std::string& report) const {
    launch wanted = command_with("");
    prepend_entry(wanted, "PYTHONPATH", scratch_file("plugin"), ':');
    prepend_entry(wanted, "PYTEST_PLUGINS", "benchjudge_plugin", ',');
    wanted.environment["BENCHJUDGE_REPORT"] = report;
    return wanted;
  }

  /// The plug-in explains its lines.
  void read_lines(std::string_view text) {
    unread_ += text;
    while (const std::optional<std::string> line = take_whole_line(unread_)) {
      const std::string word = line->substr(0, line->find(' '));
      const std::string rest = line->substr(std::min(word.size() + 1, line->size()));
      is_timing_ = word == "timing";
      if (word == "test") tests_.push_back(rest);
      if (word == "start")
        report_.unfinished = has_prefix(rest, prefix_) ? rest.substr(prefix_.size()) : rest;
      if (word == "measured") results_.emplace(report_.outcomes.size(), rest);
      if (word == "measured" || word == "failed" || word == "passed") {
        const std::string name = std::exchange(report_.unfinished, {}).value_or("");
        report_.outcomes.push_back({name, word == "failed" ? rest : ""});
      }
      if (word == "own-length") takes_length_ = false;
      if (word == "end") report_.is_whole = true;
    }
  }

  /// Of every id, and of no name.
  std::string prefix_;
  std::string unread_;
  test_report report_;
  /// By place among the outcomes.
  std::map<std::size_t, std::string> results_;
  bool is_timing_ = false;
  bool takes_length_ = true;
};

}  // namespace

harness_pair open_pytest(const both<side_command>& sides, const launcher& shell) {
  auto baseline = std::make_unique<pytest_harness>(sides, 0, shell);
  auto candidate = std::make_unique<pytest_harness>(sides, 1, shell);
  // An id starts with its file, and the sides may keep their tests in two folders, or two files.
  for (const char* const separator : {"/", "::"}) {
    const std::vector<std::string>& old_tests = baseline->tests();
    const std::vector<std::string>& new_tests = candidate->tests();
    if (std::find_first_of(old_tests.begin(), old_tests.end(), new_tests.begin(), new_tests.end(),
                           [](const std::string& one, const std::string& other) {
                             return lies_in(one, other) || lies_in(other, one);
                           }) != old_tests.end()) {
      break;
    }
    baseline->drop_common_start(separator);
    candidate->drop_common_start(separator);
  }
  return {std::move(baseline), std::move(candidate)};
}

}  // namespace benchjudge::cli
