#include "process/launcher.hpp"

#include <benchjudge/core/error.hpp>
#include <benchjudge/io/detail/text/text.hpp>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <limits>
#include <list>

#include "process/child.hpp"
#include "process/cores.hpp"
#include "tuning.hpp"

namespace benchjudge::cli {

namespace {

std::string end_of_stream(const char* stream, std::string words) {
  words.erase(0, words.size() - std::min(words.size(), tuning::failure_bytes));
  // Google Benchmark starts by describing the machine, down to this line.
  if (const std::size_t at = words.find("\nLoad Average: "); at != std::string::npos) {
    words.erase(0, words.find('\n', at + 1));
  }
  words = detail::trim_space(words);
  return words.empty() ? "" : "; " + std::string(stream) + ": " + words;
}

}  // namespace

std::string last_words(const execution& ran) {
  return end_of_stream("stdout", ran.output) + end_of_stream("stderr", ran.errors);
}

launcher::launcher(double timeout_seconds) : timeout_seconds_(timeout_seconds) {
  const char* base = std::getenv("TMPDIR");
  const std::string parent = base != nullptr && *base != '\0' ? base : "/tmp";
  std::string pattern = std::filesystem::absolute(parent) / "benchjudge-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) {
    throw error(std::string("cannot make a scratch directory: ") + std::strerror(errno), parent);
  }
  directory_ = pattern;
}

launcher::~launcher() {
  std::error_code ignored;
  std::filesystem::remove_all(directory_, ignored);
}

std::string launcher::scratch_file(const std::string& name) const { return directory_ / name; }

std::vector<execution> launcher::execute(const std::vector<launch>& launches,
                                         std::optional<int> core) const {
  if (is_interrupted()) throw interruption{};
  std::optional<core_pin> pin;
  if (core) pin.emplace(*core);
  std::list<child> children;
  for (const launch& each : launches) {
    children.emplace_back(each, scratch_file(std::to_string(children.size())),
                          signals_.original_mask());
  }
  // We stay on the core, to see the end at once, unless watching would take time from the child.
  if (launches.size() == 1 && launches[0].is_watched) pin.reset();
  for (;;) {
    // Asked first: it also consumes the notice of a child's end, which the polls then see.
    if (is_interrupted()) throw interruption{};
    std::optional<double> pause;
    auto wanted = launches.begin();
    for (child& each : children) {
      const double limit = std::min(timeout_seconds_, wanted->timeout.value_or(timeout_seconds_));
      if (each.poll(limit)) {
        pause = std::min(pause.value_or(limit), each.deadline(limit) - each.age());
        if (wanted->is_watched) pause = std::min(*pause, each.watch());
      }
      ++wanted;
    }
    if (!pause) break;
    signals_.wait(launches.size() > 1 && core ? tuning::same_core_turn : *pause);
  }
  std::vector<execution> results;
  results.reserve(children.size());
  for (const child& each : children) results.push_back(each.result());
  return results;
}

execution run_to_its_end(launch wanted) {
  wanted.keep_output = true;
  return launcher(std::numeric_limits<double>::infinity()).execute({wanted}).front();
}

}  // namespace benchjudge::cli
