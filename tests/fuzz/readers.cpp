// One libFuzzer program for every parser. BENCHJUDGE_FUZZ names a format, or is "detect" for
// detection and the splitting into sides, or "append" for adding to a saved file. "tell" only
// prints the format of each input, and "formats" the name of every format.
#include <benchjudge/io/detail/formats/native/native_writer.hpp>
#include <benchjudge/io/load.hpp>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>

namespace bj = benchjudge;

namespace {

bj::suite read_text(std::string_view text, const bj::load_options& options, bool split) {
  bj::detail::draft side;
  bj::detail::read_source("input", std::string(text), options, side);
  try {
    if (split) bj::detail::to_sides(side, options, "input");
  } catch (const bj::error&) {
    // Most inputs do not hold two sides.
  }
  return bj::detail::to_suite(std::move(side), options, "input");
}

/// Whatever was read can be saved, and comes back. An error here ends the program.
void check_saving(const bj::suite& loaded) {
  if (loaded.benchmarks().empty()) return;
  const bj::suite again = read_text(bj::detail::with_suite({}, loaded, "saved"), {}, false);
  if (again.benchmarks().size() != loaded.benchmarks().size()) std::abort();
}

void print_formats(std::string_view text, bool all) {
  bj::detail::draft side;
  const std::string_view found =
      all ? "" : bj::detail::read_source("input", std::string(text), {}, side, false);
  for (const bj::detail::file_format& each : bj::detail::file_formats()) {
    if (all || each.name == found) std::puts(std::string(each.name).c_str());
  }
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const char* const chosen = std::getenv("BENCHJUDGE_FUZZ");
  const std::string target = chosen == nullptr ? "detect" : chosen;
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  if (target == "tell" || target == "formats") {
    print_formats(text, target == "formats");
    return 0;
  }
  bj::load_options options;
  if (target != "detect" && target != "append") options.format = target;
  bj::detail::forced_format(options);  // A misspelt target must not pass for a sound parser.
  bj::suite loaded;
  try {
    if (target == "append") {
      bj::detail::with_suite(std::string(text), {}, "input");
    } else {
      loaded = read_text(text, options, target == "detect");
    }
  } catch (const bj::error&) {
    return 0;
  }
  if (size < 1024) check_saving(loaded);
  return 0;
}
