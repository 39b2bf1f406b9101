// `benchjudge show`: the figures of one side.
#include <benchjudge/compare/describe.hpp>
#include <benchjudge/io/load.hpp>

#include "commands.hpp"
#include "output.hpp"

namespace benchjudge::cli {

exit_status show_main(const arguments& given) {
  const compare_options options = compare_options_of(given);
  const output reports(given, given.files);
  if (given.files.empty()) throw error("show needs a file");
  reports.deliver(describe(load(given.files, load_options_of(given)), options));
  return gate_passed;
}

}  // namespace benchjudge::cli
