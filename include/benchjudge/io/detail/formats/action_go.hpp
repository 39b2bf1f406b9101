#pragma once

#include <benchjudge/io/detail/formats/go/go_prescan.hpp>
#include <benchjudge/io/detail/reading.hpp>
#include <benchjudge/io/detail/syntax/json_node.hpp>

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// Go's results in the history of github-action-benchmark, under the names that Go's own output has.
namespace benchjudge::detail {

/// The action writes `Name (package) - unit`, in which both additions came with later versions.
struct action_go_row {
  explicit action_go_row(const json_node& bench)
      : node(bench), name(bench.required("name").text()) {
    // A line's first row has the rest of the line as its unit.
    std::string_view units = bench["unit"].text();
    unit = take_word(units);
    names_its_unit = has_suffix(name, " - " + std::string(unit));
    if (names_its_unit) name.remove_suffix(unit.size() + 3);
    if (const std::size_t open = name.find(" (");
        open != std::string_view::npos && name.back() == ')') {
      package = name.substr(open + 2, name.size() - open - 3);
      name = name.substr(0, open);
    }
    std::string_view extra = bench["extra"].text();
    take_line(extra);
    if (has_suffix(extra, " procs")) processors = take_word(extra);
  }

  json_node node;
  std::string_view name;
  std::string_view package;
  std::string_view unit;
  std::string_view processors;
  bool names_its_unit = false;
};

class action_go_reader {
 public:
  /// A package is kept only where a name has several, so that older entries without one still
  /// match.
  action_go_reader(reading& in, const json_node& entries, std::string_view suite_name)
      : in_(&in), suite_name_(suite_name) {
    entries.each([&](const json_node& entry) {
      if (entry["tool"].text() != "go") return;
      entry.required("benches").each([&](const json_node& bench) {
        const action_go_row row(bench);
        if (!row.package.empty()) packages_[std::string(row.name)].emplace(row.package);
      });
    });
  }

  void read(const json_node& benches, std::size_t process_index) {
    std::vector<action_go_row> rows;
    std::set<std::string_view> processors;
    benches.each(
        [&](const json_node& bench) { processors.insert(rows.emplace_back(bench).processors); });
    std::string last;
    std::size_t index = 0;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const action_go_row& row = rows[i];
      const action_go_row& next = rows[i + 1 < rows.size() ? i + 1 : i];
      // The first figure of a line stands twice.
      if (!row.names_its_unit && next.names_its_unit && next.name == row.name &&
          next.unit == row.unit)
        continue;
      benchmark_key key(row.name);
      if (processors.size() > 1 && !row.processors.empty())
        key.name.append("-").append(row.processors);
      if (!row.package.empty() && packages_[std::string(row.name)].size() > 1)
        key.prefix.append(row.package).append(".");
      key.variant = suite_name_;
      // Repetitions follow one another.
      if (std::exchange(last, key.prefix + key.name) != key.prefix + key.name)
        index = in_->distinct_benchmark(key, row.node.at());
      unit_scale unit;
      const metric measured = go_metric(row.unit, unit);
      const double digit = unit.to_base(last_digit_of(row.node["value"].text()));
      in_->add_sample({index, process_index, row.node.at(), measured.exact ? 0 : digit, true},
                      measured, unit.to_base(row.node.number_at("value")));
    }
  }

 private:
  reading* in_;
  std::string_view suite_name_;
  std::map<std::string, std::set<std::string>> packages_;
};

}  // namespace benchjudge::detail
