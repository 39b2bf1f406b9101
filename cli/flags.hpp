#pragma once

#include <initializer_list>
#include <string_view>

// Every flag of the command, once: the help, the parser and the config file all read this table.
namespace benchjudge::cli {

/// Bits, so that a flag can belong to several.
enum command : unsigned {
  compare_command = 1,
  show_command = 2,
  run_command = 4,
  trend_command = 8,
  bisect_command = 16
};

enum class arity { none, one, repeated, list };

struct flag {
  std::string_view name;
  std::string_view placeholder;
  arity values;
  unsigned commands;
  std::string_view group;
  std::string_view help;
};

inline constexpr unsigned measuring_commands = run_command | bisect_command;
inline constexpr unsigned judging_commands = compare_command | run_command;
inline constexpr unsigned reading_commands = compare_command | show_command | trend_command;
inline constexpr unsigned gating_commands = judging_commands | trend_command;
inline constexpr unsigned all_commands = judging_commands | reading_commands;

/// A config file may not set these: reading one never runs a command or writes a file.
inline constexpr std::string_view files_group = "Files and commands";

inline const std::initializer_list<flag> flags{
    {"baseline", "FILE...", arity::list, compare_command, files_group, "The old side's results"},
    {"candidate", "FILE...", arity::list, compare_command, files_group, "The new side's results"},
    {"history", "FILE...", arity::list, compare_command, files_group,
     "Earlier results of the baseline's branch, oldest first"},
    {"against", "REVISION", arity::one, run_command, files_group,
     "Compare the working tree with the merge base of this and HEAD"},
    {"command", "COMMAND", arity::one, measuring_commands, files_group,
     "Runs the benchmarks, from the root of each git tree"},
    {"build", "COMMAND", arity::one, measuring_commands, files_group,
     "Builds them, from there too"},
    {"overlay", "PATH", arity::repeated, measuring_commands, files_group,
     "Every tree takes this from the working tree"},
    {"cache", "DIR", arity::one, measuring_commands, files_group,
     "Where the trees are built (~/.cache/benchjudge)"},
    {"cache-size", "SIZE", arity::one, measuring_commands, files_group, "Its bound (5GB)"},
    {"baseline", "COMMAND", arity::one, run_command, files_group,
     "The old side's shell command; {output} in it names a result file to write"},
    {"candidate", "COMMAND", arity::one, run_command, files_group, "The new side's"},
    {"save", "DIR", arity::one, run_command, files_group,
     "Keep the samples as DIR/baseline.json and DIR/candidate.json"},
    {"output", "FORMAT=PATH", arity::repeated, all_commands | bisect_command, files_group,
     "Also write a report to a file"},
    {"config", "FILE", arity::one, all_commands | bisect_command, files_group,
     "A TOML file of the settings below"},

    {"harness", "NAME", arity::one, measuring_commands, "Measuring",
     "google-benchmark, catch2, pytest, go or benchjudge, if it is not recognised; command times "
     "it whole"},
    {"as-built", "", arity::none, measuring_commands, "Measuring",
     "Judge the two builds as they are, and not the mean over several layouts of their code"},
    {"no-profile", "", arity::none, measuring_commands, "Measuring",
     "Do not look for the functions that made a benchmark slower"},
    {"no-pin", "", arity::none, measuring_commands, "Measuring",
     "Do not keep the two sides of a pair on one core"},
    {"same-core", "", arity::none, measuring_commands, "Measuring",
     "Run both at once on one core and compare CPU time (Linux)"},
    {"budget", "TIME", arity::one, run_command, "Measuring",
     "Stop after this long (60s to 600s, to fit the suite)"},
    {"budget", "TIME", arity::one, bisect_command, "Measuring",
     "For the whole search, builds not counted (600s)"},
    {"timeout", "TIME", arity::one, measuring_commands, "Measuring", "For each process (600s)"},

    {"input-format", "NAME", arity::one, reading_commands, "Input",
     "Skip detection and use this format"},
    {"unit", "UNIT", arity::one, reading_commands, "Input",
     "Of numbers that have none, such as ms or ops/s"},
    {"column", "TITLE", arity::repeated, reading_commands, "Input",
     "Which column of a table to judge"},
    {"variant", "PATTERN", arity::one, reading_commands, "Input",
     "Which one to read, of input that holds several"},
    {"sides", "OLD NEW", arity::list, compare_command, "Input",
     "Which two commands or variants of one file to compare"},
    {"filter", "PATTERN", arity::repeated, all_commands | bisect_command, "Input",
     "Only these benchmarks; * is any text"},
    {"exclude", "PATTERN", arity::repeated, all_commands | bisect_command, "Input",
     "Not these benchmarks"},
    {"rename", "OLD=NEW", arity::repeated, gating_commands, "Input",
     "A benchmark changed its name"},
    {"metric", "PATTERN", arity::repeated, all_commands | bisect_command, "Input",
     "Such as cpu_time, p99 or max; '*' for all"},
    {"direction", "[PATTERN=]WAY", arity::repeated, all_commands | bisect_command, "Input",
     "lower or higher is better"},

    {"threshold", "[PATTERN=]N%", arity::repeated, gating_commands | bisect_command, "Verdicts",
     "The smallest change that matters (5%)"},
    {"floor", "[PATTERN=]TIME", arity::repeated, gating_commands | bisect_command, "Verdicts",
     "A smaller change never matters"},
    {"absolute-budget", "[PATTERN=]TIME", arity::repeated, gating_commands | bisect_command,
     "Verdicts", "A change this large always matters"},
    {"confidence", "N%", arity::one, gating_commands | bisect_command, "Verdicts",
     "Of the intervals and the suite (95%)"},
    {"assumed-noise", "N%", arity::one, judging_commands, "Verdicts",
     "How far apart two runs may be, with too few to tell (30%)"},
    {"tolerance", "abs=N,rel=N%,snr=DB", arity::one, judging_commands, "Verdicts",
     "For saved outputs (abs=0.001,rel=1%,snr=40)"},

    {"since", "LABEL", arity::one, trend_command, "Gate",
     "Fail for a slowdown after this commit or label that still stands"},
    {"accept", "PATTERN=N%:REASON", arity::repeated, gating_commands, "Gate",
     "Let an intended slowdown pass, up to a cap"},
    {"fail-on", "VERDICT,...", arity::repeated, gating_commands, "Gate",
     "The verdicts that fail, or none (regression,failed)"},
    {"max-undecided", "N%", arity::one, judging_commands, "Gate",
     "Fail if more rows are inconclusive"},

    {"format", "FORMAT", arity::one, all_commands, "Report",
     "text, markdown, json, csv, junit or html"},
    {"format", "FORMAT", arity::one, bisect_command, "Report", "text or json"},
    {"title", "TEXT", arity::one, all_commands, "Report", "The report's heading"},
    {"all", "", arity::none, all_commands, "Report", "Text: show every row"},
    {"ascii", "", arity::none, all_commands, "Report", "Text: nothing outside ASCII"},
    {"color", "WHEN", arity::one, all_commands, "Report", "Text: auto, always or never"},
    {"width", "N", arity::one, all_commands, "Report", "Text: the columns to fit (100)"},
    {"marker", "TEXT", arity::one, all_commands, "Report",
     "Markdown: the hidden first line (benchjudge)"},
    {"max-bytes", "N", arity::one, all_commands, "Report", "Markdown: the size cap, or 0 (65000)"},
    {"explain", "NAME", arity::one, judging_commands, "Report",
     "Print why one row got its verdict"},
    {"rerun", "HARNESS", arity::one, judging_commands, "Report",
     "Print the undecided rows as a filter for google-benchmark, pytest or go"},
    {"quiet", "", arity::none, measuring_commands, "Report",
     "No progress or advice while measuring"},
};

}  // namespace benchjudge::cli
