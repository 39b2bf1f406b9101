// The benchjudge command. It reads or measures, has the library judge, and prints.
#include <benchjudge/core/detail/text/printable.hpp>
#include <benchjudge/core/error.hpp>
#include <benchjudge/io/text.hpp>

#include <exception>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

#include "commands.hpp"
#include "output.hpp"
#include "values.hpp"

#ifndef BENCHJUDGE_CLI_WITHOUT_PROCESSES
#include "layout/recorded_link.hpp"
#include "process/file_trace.hpp"
#include "process/signals.hpp"
#include "profile/samples.hpp"
#endif

namespace benchjudge::cli {

#ifdef BENCHJUDGE_CLI_WITHOUT_PROCESSES
exit_status run_main(const arguments& /*given*/) {
  throw error("run needs a POSIX system: here, save each side's results and use compare");
}
exit_status bisect_main(const arguments& /*given*/) { throw error("bisect needs a POSIX system"); }
void end_if_interrupted() {}
#endif

namespace {

exit_status execute(const std::vector<std::string>& words) {
  arguments given = parse_arguments(words);
  if (given.answer) {
    print(*given.answer);
    return gate_passed;
  }
  if (const auto config = last_value(given, "config")) {
    add_config(given, config->text(), read_text(config->text()));
  }
  return given.chosen->main(given);
}

/// `run` starts copies of this program as the linker, as a tracer and as a sampler.
int start(const std::vector<std::string>& words) {
#ifndef BENCHJUDGE_CLI_WITHOUT_PROCESSES
  if (is_called_as_linker(words.at(0))) return linker_main(words);
  if (words.size() == 4 && words[1] == tracer_argument) {
    return tracer_main(words[2].c_str(), words[3].c_str());
  }
#endif
#ifdef BENCHJUDGE_CLI_WITH_LIBDW
  if (words.size() > 1 && words[1] == sampler_argument) return sampler_main(words);
#endif
  return execute({words.begin() + 1, words.end()});
}

/// A message quotes users' text, which must not drive the terminal.
void complain(const std::string& message) {
  std::cerr << "benchjudge: ";
  std::istringstream lines(message);
  for (std::string line; std::getline(lines, line);)
    std::cerr << detail::printable_line(line) << '\n';
}

}  // namespace
}  // namespace benchjudge::cli

int main(int argc, char** argv) {
  int status = benchjudge::cli::no_comparison;
  try {
    status = benchjudge::cli::start({argv, argv + argc});
  } catch (const std::exception& refused) {
    benchjudge::cli::complain(refused.what());
  }
  benchjudge::cli::end_if_interrupted();
  return status;
}
