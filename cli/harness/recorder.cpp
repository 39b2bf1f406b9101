// A program built on the recorder, which environment variables drive.
#include "harness/table.hpp"
#include "schedule/program.hpp"

namespace benchjudge::cli {
namespace {

class recorder_programs : public program_driver {
 public:
  recorder_programs(const run_settings& settings, const launcher& shell)
      : program_driver(settings, shell) {
    for (const std::size_t side : {0U, 1U}) {
      launch listing = command_of(side);
      listing.environment = {{"BENCHJUDGE_LIST", "1"}};
      keep_listing(side, execute(listing), "benchjudge-benchmark: ", "benchjudge's recorder");
    }
  }

 private:
  [[nodiscard]] launch prepare(std::size_t side, const pair_order& order,
                               const std::string& results) const override {
    launch wanted = command_of(side, results);
    wanted.environment = {{"BENCHJUDGE_FILTER", order.asked[side].value_or("")},
                          {"BENCHJUDGE_OUTPUT", results}};
    return wanted;
  }
};

}  // namespace

std::unique_ptr<driver> open_recorder(const run_settings& settings, const launcher& shell,
                                      const compare_options& /*options*/) {
  return std::make_unique<recorder_programs>(settings, shell);
}

}  // namespace benchjudge::cli
