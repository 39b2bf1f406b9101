// A program built on the recorder, which environment variables drive.
#include <cmath>
#include <utility>

#include "harness/table.hpp"
#include "tuning.hpp"

namespace benchjudge::cli {
namespace {

class recorder_harness : public harness {
 public:
  recorder_harness(const both<side_command>& sides, std::size_t side, const launcher& shell)
      : harness(sides, side, shell) {
    launch listing = command_with("");
    listing.environment["BENCHJUDGE_LIST"] = "1";
    set_length(listing, tuning::short_run);
    execution listed = execute(listing);
    takes_length_ = has_part(listed.output, "\nbenchjudge-free-length\n");
    keep_listing(std::move(listed), "benchjudge-benchmark: ", "benchjudge's recorder");
  }

  launch begin(const test_plan& plan) override {
    plan_ = plan;
    launch wanted = command_with("", plan.report);
    wanted.environment["BENCHJUDGE_FILTER"] = plan.names.front();
    wanted.environment["BENCHJUDGE_OUTPUT"] = plan.report;
    set_length(wanted, plan.length.value_or(0));
    return wanted;
  }

  test_report end(const execution& ran) override { return read_results(plan_, ran); }

  [[nodiscard]] bool takes_length() const override { return takes_length_; }

  [[nodiscard]] bool reads_cpu_clock() const override { return true; }

 private:
  static void set_length(launch& wanted, double seconds) {
    wanted.environment["BENCHJUDGE_MICROSECONDS"] = std::to_string(std::llround(seconds * 1e6));
  }

  bool takes_length_ = false;
  test_plan plan_;
};

}  // namespace

harness_pair open_recorder(const both<side_command>& sides, const launcher& shell) {
  return open_both<recorder_harness>(sides, shell);
}

}  // namespace benchjudge::cli
