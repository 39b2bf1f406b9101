#pragma once

#include <benchjudge/core/detail/commit_hash.hpp>
#include <benchjudge/core/detail/finite.hpp>
#include <benchjudge/core/error.hpp>
#include <benchjudge/core/run.hpp>
#include <benchjudge/history/result.hpp>

#include <algorithm>
#include <cstddef>
#include <map>
#include <numeric>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// From the processes of a history to its points, in order.
namespace benchjudge::detail::trends {

struct timeline {
  std::vector<trend_point> points;
  /// For each process.
  std::vector<std::size_t> point_of;
};

/// Each file's path, less its extension and the folders and the name that all of them share.
inline std::map<std::string, std::string> file_labels(const std::set<std::string>& files) {
  const std::string& first = *files.begin();
  const std::string& last = *files.rbegin();
  const auto shared = std::mismatch(first.begin(), first.end(), last.begin(), last.end()).first;
  const std::size_t start = std::string(first.begin(), shared).find_last_of("/\\") + 1;
  const auto name_of = [](const std::string& path) {
    return path.substr(path.find_last_of("/\\") + 1);
  };
  const bool one_name = std::all_of(files.begin(), files.end(), [&](const std::string& each) {
    return name_of(each) == name_of(first) && each.size() > start + name_of(each).size();
  });
  std::map<std::string, std::string> labels;
  for (const std::string& each : files) {
    const std::string name = name_of(each);
    const std::size_t ending =
        one_name ? name.size() + 1 : name.size() - (std::min)(name.rfind('.'), name.size());
    labels[each] = each.substr(start, each.size() - start - ending);
  }
  return labels;
}

/// Processes with a time are sorted by it, and those without keep their places.
inline std::vector<std::size_t> in_time_order(const std::vector<process>& processes) {
  std::vector<std::size_t> order(processes.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  const auto is_timed = [&](std::size_t i) {
    return processes[i].time && is_finite(*processes[i].time);
  };
  std::multimap<double, std::size_t> timed;
  for (const std::size_t i : order) {
    if (is_timed(i)) timed.emplace(processes[i].time.value_or(0), i);
  }
  auto next = timed.begin();
  for (std::size_t& i : order) {
    if (is_timed(i)) i = (next++)->second;
  }
  return order;
}

/// Any other scheme, such as javascript:, must never become a link, nor a user's name or token.
inline bool is_web_address(std::string_view link) {
  const bool names_a_user = link.substr(0, link.find('/', 8)).find('@') != std::string_view::npos;
  return (link.substr(0, 8) == "https://" || link.substr(0, 7) == "http://") && !names_a_user;
}

/// A process without a label takes its file's name, if there are several files.
inline std::vector<std::string> labels_of(const std::vector<process>& processes) {
  std::set<std::string> files;
  for (const process& each : processes) {
    if (each.label.empty() && !each.file.empty()) files.insert(each.file);
  }
  std::map<std::string, std::string> by_file;
  if (files.size() > 1) by_file = file_labels(files);
  std::vector<std::string> labels;
  labels.reserve(processes.size());
  for (const process& each : processes) {
    labels.push_back(each.label.empty() ? by_file[each.file] : each.label);
  }
  return labels;
}

/// A commit that was measured again stays where it was first seen.
inline timeline timeline_of(const std::vector<process>& processes) {
  const std::vector<std::string> labels = labels_of(processes);
  const bool are_commits = std::any_of(labels.begin(), labels.end(), [](const std::string& each) {
    return has_hex_letter(hash_in(each));
  });
  timeline line{{}, std::vector<std::size_t>(processes.size())};
  std::map<std::string, std::size_t> known;
  for (const std::size_t i : in_time_order(processes)) {
    const process& ran = processes[i];
    const std::string label =
        labels[i].empty() ? '#' + std::to_string(line.points.size() + 1) : labels[i];
    const std::string commit = are_commits ? hash_in(label) : std::string();
    // Files whose names hold one commit are runs of that commit.
    const std::string& key = ran.label.empty() && !commit.empty() ? commit : label;
    const auto [found, fresh] = known.try_emplace(key, line.points.size());
    if (fresh) line.points.push_back({label, commit, {}, {}});
    trend_point& point = line.points[line.point_of[i] = found->second];
    if (!point.time && ran.time && is_finite(*ran.time)) point.time = ran.time;
    if (point.link.empty() && is_web_address(ran.link)) point.link = ran.link;
  }
  return line;
}

/// Finds a point by its label or its commit's hash. Either hash may be the shorter.
inline std::size_t find_point(const std::vector<trend_point>& points, const std::string& wanted) {
  constexpr std::size_t shortest_prefix = 4;  // As in git.
  std::vector<std::size_t> by_commit;
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (points[i].label == wanted) return i;
    const std::size_t shared = (std::min)(points[i].commit.size(), wanted.size());
    if (shared >= shortest_prefix && points[i].commit.compare(0, shared, wanted, 0, shared) == 0) {
      by_commit.push_back(i);
    }
  }
  if (by_commit.size() > 1) {
    fail("'" + wanted + "' could be '" + points[by_commit[0]].label + "' or '" +
         points[by_commit[1]].label + "': give more of it");
  }
  if (by_commit.empty()) {
    fail("the history has no point '" + wanted + "': its labels run from '" + points.front().label +
         "' to '" + points.back().label + "'");
  }
  return by_commit.front();
}

}  // namespace benchjudge::detail::trends
