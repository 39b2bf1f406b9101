// A program built on the recorder, which environment variables drive.
#include "harness/table.hpp"

namespace benchjudge::cli {
namespace {

class recorder_harness : public harness {
 public:
  recorder_harness(const both<side_command>& sides, std::size_t side, const launcher& shell)
      : harness(sides, side, shell) {
    launch listing = command_with("");
    listing.environment["BENCHJUDGE_LIST"] = "1";
    keep_listing(execute(listing), "benchjudge-benchmark: ", "benchjudge's recorder");
  }

  launch begin(const test_plan& plan) override {
    plan_ = plan;
    launch wanted = command_with("", plan.report);
    wanted.environment["BENCHJUDGE_FILTER"] = plan.names.front();
    wanted.environment["BENCHJUDGE_OUTPUT"] = plan.report;
    return wanted;
  }

  test_report end(const execution& ran) override { return read_results(plan_, ran); }

  [[nodiscard]] bool reads_cpu_clock() const override { return true; }

 private:
  test_plan plan_;
};

}  // namespace

harness_pair open_recorder(const both<side_command>& sides, const launcher& shell) {
  return open_both<recorder_harness>(sides, shell);
}

}  // namespace benchjudge::cli
