#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "bisect/search.hpp"
#include "build/builder.hpp"

namespace benchjudge::cli {

/// Builds commits and runs them. It keeps every trial's pairs in an entry of the cache, where a
/// later search finds them.
class live_trials : public trial_runner {
 public:
  /// `method` is all that the pairs depend on, besides the commits and their builds.
  live_trials(builder& trees, const std::vector<commit>& commits, run_settings settings,
              const std::string& method);

  trial_outcome recall(const trial& wanted) override;
  trial_outcome measure(const trial& wanted, double seconds) override;

  /// Gives the confirmed rows what profiles showed of them.
  void add_causes(search_result& result) const;
  /// Makes the next search a fresh one.
  void forget() { journal_.remove(); }

 private:
  [[nodiscard]] std::filesystem::path file_of(const trial& wanted, const std::string& part) const;
  [[nodiscard]] std::optional<both<suite>> pairs_of(const trial& wanted) const;
  double take_pairs(const trial& wanted, double seconds);

  builder& trees_;
  const std::vector<commit>& commits_;
  run_settings settings_;
  cache_entry journal_;
  /// By name.
  std::map<std::string, row> profiled_;
  std::vector<note> profile_notes_;
};

}  // namespace benchjudge::cli
