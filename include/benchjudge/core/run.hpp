#pragma once

#include <benchjudge/version.hpp>

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace benchjudge {

/// How a process was measured against its partner on the other side.
enum class pairing {
  none,
  adjacent,   ///< The two processes ran one right after the other.
  same_core,  ///< They ran at once on one core, and their CPU times are to be compared.
  samples,    ///< One process timed both sides in turn: sample i of each side forms a pair.
};

/// Where two `adjacent` processes ran.
enum class placement {
  any,      ///< On whichever cores the system chose. A row that has such pairs uses no pinned ones.
  pinned,   ///< On one and the same core.
  control,  ///< Like `any`, but only to check that pinning hides nothing.
};

namespace detail {

/// A function starts at one of four offsets within a 64-byte line, and takes each once in a block.
inline constexpr std::size_t layouts_in_a_block = 4;

}  // namespace detail

/// One execution of a harness. Every field is optional.
struct process {
  /// The user's label or commit.
  std::string label;
  /// Identifies the binary, so that a side which mixes builds can be told.
  std::string build;
  std::optional<bool> optimized;
  /// Facts of the machine, such as "cpu", "cores", "os", "compiler", "harness" and "host".
  std::map<std::string, std::string> context;
  /// Unique to this execution, so that one result given twice is not taken for two runs.
  std::string id;
  pairing paired = pairing::none;
  /// Shared with the partner process, and with no other.
  std::string pair_id;
  /// A plain list of numbers: nothing is known of the processes behind it.
  bool bare = false;
  /// It and its partner ran much longer than the other pairs, to reach costs that those cannot.
  bool lengthened = false;
  placement placed = placement::any;
  /// When it ran, in seconds since 1970 (UTC).
  std::optional<double> time{};
  /// The address of its commit.
  std::string link{};
  /// For a program that was linked again with padding: which of its layouts ran, counted from 0.
  /// Each four in a row are a block. Absent for the program as it was built.
  std::optional<std::size_t> layout{};
  /// Of a race: each four samples in a row were timed at the four offsets of a block.
  bool samples_in_blocks = false;
  /// The file that it was read from. This is not saved.
  std::string file{};
};

/// The figures that a harness gave in place of samples. A usable one has a mean or a median.
struct reported_summary {
  std::optional<std::size_t> count;
  std::optional<double> min;
  std::optional<double> max;
  std::optional<double> mean;
  std::optional<double> median;
  /// Of the samples, dividing by n - 1.
  std::optional<double> deviation;
};

/// What the code computed, kept so that two builds can be checked against each other.
struct saved_output {
  std::vector<double> values;
  /// They were integers, which get no relative tolerance.
  bool exact = false;
  /// The last 16 bits of each integer, where a double cannot hold some of them; otherwise empty.
  std::vector<double> low_bits{};
};

/// One process's measurements of one benchmark on one metric: the unit of evidence.
struct run {
  /// Per call, in the metric's unit and in the order taken.
  std::vector<double> samples;
  /// The calls timed in each sample; empty when all samples weigh the same.
  std::vector<double> calls;
  /// Stands in when `samples` is empty.
  reported_summary reported;
  /// An index into `suite::processes()`.
  std::size_t process_index = 0;
  /// Why the run cannot be used, with its place; empty for a usable run.
  std::string failure;
  std::optional<saved_output> output;
  /// The value of the last digit, where the numbers were rounded in print; 0 where that is unknown.
  double resolution = 0;
  /// Each sample is an average over several calls, though `calls` does not say how many.
  bool batched = false;
};

}  // namespace benchjudge
