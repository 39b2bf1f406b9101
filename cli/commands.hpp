#pragma once

#include <initializer_list>

#include "arguments.hpp"
#include "flags.hpp"

// Every command, once. Each has a file of its own.
namespace benchjudge::cli {

enum exit_status : int { gate_passed = 0, gate_failed = 1, no_comparison = 2 };

exit_status compare_main(const arguments& given);
exit_status show_main(const arguments& given);
exit_status trend_main(const arguments& given);
exit_status run_main(const arguments& given);
exit_status bisect_main(const arguments& given);

struct command_entry {
  const char* name;
  command id;
  /// Its lines of the general help.
  const char* usage;
  const char* purpose;
  /// What its words other than flags are; null if it takes none.
  const char* operand;
  exit_status (*main)(const arguments&);
};

inline const std::initializer_list<command_entry> commands{
    {"compare", compare_command,
     "  benchjudge compare OLD NEW [options]\n"
     "  benchjudge compare --baseline FILE... --candidate FILE... [--history FILE...] [options]\n"
     "  benchjudge compare FILE [options]       a file that holds both sides\n"
     "  benchjudge compare DIR [options]        what run --save DIR kept\n",
     "Judge saved results: OLD NEW, one file that holds both, or --baseline and --candidate.",
     "FILE", compare_main},
    {"show", show_command,
     "  benchjudge show FILE... [options]       max, mean, median and ops/s of one side\n",
     "Print the figures of one side.", "FILE", show_main},
    {"trend", trend_command,
     "  benchjudge trend FILE... [options]      the commits at which a history changed\n",
     "Find where a history changed: a data.js, appended results, or a directory with a file for "
     "each commit.",
     "FILE", trend_main},
    {"run", run_command,
     "  benchjudge run --against REVISION [--build 'COMMAND'] --command 'COMMAND' [options]\n"
     "  benchjudge run --baseline 'COMMAND' --candidate 'COMMAND' [options]\n",
     "Measure the working tree and a git branch, or two commands, in turn until their benchmarks "
     "are decided.",
     nullptr, run_main},
    {"bisect", bisect_command,
     "  benchjudge bisect GOOD..BAD [--build 'COMMAND'] --command 'COMMAND' [options]\n",
     "Find the git commit that made a benchmark slower.", "GOOD..BAD", bisect_main},
};

}  // namespace benchjudge::cli
