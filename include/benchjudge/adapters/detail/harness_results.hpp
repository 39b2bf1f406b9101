#pragma once

#include <benchjudge/core/suite.hpp>
#include <benchjudge/io/save.hpp>
#include <benchjudge/measure/detail/environment.hpp>
#include <benchjudge/measure/detail/process.hpp>

#include <cstddef>
#include <map>
#include <string>
#include <utility>

namespace benchjudge::detail {

/// One process's runs, as an adapter gathers them from its harness.
class harness_results {
 public:
  explicit harness_results(const char* harness) {
    process current = this_process();
    current.context["harness"] = harness;
    results_.add_process(std::move(current));
  }

  /// Benchmarks that share a name stay distinct: the second is "name #2".
  std::string distinct(const std::string& name) {
    const std::size_t seen = ++seen_[name];
    return seen == 1 ? name : name + " #" + std::to_string(seen);
  }

  void add(const std::string& name, const metric& measured, run taken) {
    results_.add_run(name, measured, std::move(taken));
  }

  /// A skipped benchmark has no run, only a remark.
  void skip(const std::string& name, const std::string& reason) {
    results_.add_note(text_note(note_code::input, {}, "'" + name + "' was skipped: " + reason));
  }

  /// BENCHJUDGE_OUTPUT overrides `path`. A process that measured nothing writes nothing.
  void append_to(const std::string& path) const {
    if (results_.benchmarks().empty()) return;
    const std::string asked = environment_value("BENCHJUDGE_OUTPUT");
    append(results_, asked.empty() ? path : asked);
  }

 private:
  suite results_;
  std::map<std::string, std::size_t> seen_;
};

}  // namespace benchjudge::detail
