#include "process/launcher.hpp"

#include <benchjudge/core/error.hpp>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <list>

#include "process/child.hpp"
#include "process/cores.hpp"

namespace benchjudge::cli {

namespace {

std::string last_words(const char* stream, std::string words) {
  constexpr std::size_t most = 2000;
  if (words.size() > most) words.erase(0, words.size() - most);
  // Google Benchmark starts by describing the machine, down to this line.
  if (const std::size_t at = words.find("\nLoad Average: "); at != std::string::npos) {
    words.erase(0, words.find('\n', at + 1));
  }
  words.erase(0, words.find_first_not_of(" \r\n"));
  words.erase(words.find_last_not_of(" \r\n") + 1);
  return words.empty() ? "" : "; " + std::string(stream) + ": " + words;
}

}  // namespace

std::string explained_failure(const execution& ran) {
  return ran.failure + last_words("stdout", ran.output) + last_words("stderr", ran.errors);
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
      const double limit = std::min(timeout_seconds_, wanted->patience.value_or(timeout_seconds_));
      if (each.poll(limit)) {
        pause = std::min(pause.value_or(limit), limit - each.age());
        if (wanted->is_watched) pause = std::min(*pause, each.watch());
      }
      ++wanted;
    }
    if (!pause) break;
    // Each time this wakes on the shared core, the scheduler chooses again. The children then take
    // shorter turns than the kernel's tick would give them, and share more of the noise.
    signals_.wait(launches.size() > 1 && core ? 500e-6 : *pause);
  }
  std::vector<execution> results;
  results.reserve(children.size());
  for (const child& each : children) results.push_back(each.result());
  return results;
}

std::string shell_word(const std::string& text) {
  std::string word = "'";
  for (const char each : text) word += each == '\'' ? "'\\''" : std::string(1, each);
  return word + "'";
}

}  // namespace benchjudge::cli
