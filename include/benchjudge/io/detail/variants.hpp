#pragma once

#include <benchjudge/core/detail/pattern.hpp>
#include <benchjudge/io/detail/draft.hpp>
#include <benchjudge/io/detail/text/text.hpp>
#include <benchjudge/io/load_options.hpp>

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

// Chooses one variant of a draft, or the two that are to be compared.
namespace benchjudge::detail {

inline std::vector<std::string> variants_in(const std::vector<draft_benchmark>& benchmarks) {
  std::vector<std::string> variants;
  std::unordered_set<std::string_view> seen{""};
  for (const draft_benchmark& each : benchmarks) {
    if (seen.insert(each.key.variant).second) variants.push_back(each.key.variant);
  }
  return variants;
}

inline std::string listed(const std::vector<std::string>& names) {
  std::string list;
  for (std::size_t i = 0; i < names.size() && i < 12; ++i) {
    list.append(i == 0 ? "" : ", ").append(excerpt(names[i]));
  }
  return names.size() > 12 ? list + " and " + std::to_string(names.size() - 12) + " more" : list;
}

/// Keeps the variant that `pattern` names, or without a pattern all that are not `on_request`.
inline void choose_variant(draft& side, const std::string& pattern, const std::string& place) {
  const std::vector<std::string> variants = variants_in(side.benchmarks);
  if (variants.empty()) return;
  if (!pattern.empty() && std::none_of(variants.begin(), variants.end(),
                                       [&](const auto& name) { return matches(pattern, name); })) {
    fail("no variant matches " + excerpt(pattern) + ": there are " + listed(variants), place);
  }
  const auto unwanted = [&](const draft_benchmark& each) {
    if (pattern.empty()) return each.key.on_request;
    return !each.key.variant.empty() && !matches(pattern, each.key.variant);
  };
  side.benchmarks.erase(std::remove_if(side.benchmarks.begin(), side.benchmarks.end(), unwanted),
                        side.benchmarks.end());
  if (const auto left = variants_in(side.benchmarks); left.size() < 2) {
    for (draft_benchmark& each : side.benchmarks) each.key.variant.clear();
  } else {
    side.notes.push_back(text_note(note_code::input, place,
                                   "it holds the variants " + listed(left) +
                                       ", which are kept apart: choose one with --variant"));
  }
}

/// The benchmarks of the two sides, under names that match.
struct split_draft {
  std::vector<draft_benchmark> baseline;
  std::vector<draft_benchmark> candidate;
};

inline bool names_baseline(const std::string& name) {
  return is_one_of(name, "old before base baseline main master");
}
inline bool names_candidate(const std::string& name) {
  return is_one_of(name, "new after candidate pr");
}

/// The first is the baseline, unless their names say otherwise.
inline void order_sides(std::vector<std::string>& two) {
  if (names_candidate(two[0]) || names_baseline(two[1])) std::swap(two[0], two[1]);
}

/// A suite that happens to have two benchmarks is one side, whose other file was forgotten.
inline void require_alternatives(const draft& both, const std::vector<std::string>& two,
                                 const std::string& place) {
  if (both.benchmarks[0].key.is_alternative && both.benchmarks[1].key.is_alternative) return;
  if (names_baseline(two[0]) && names_candidate(two[1])) return;
  fail(
      "it holds one side, with two benchmarks: give a second file, or compare those two with "
      "--sides " +
          excerpt(two[0]) + " " + excerpt(two[1]),
      place);
}

inline split_draft split_by_variant(draft& both, const std::string& baseline,
                                    const std::string& candidate) {
  split_draft split;
  for (draft_benchmark& each : both.benchmarks) {
    if (each.key.variant != baseline && each.key.variant != candidate) continue;
    auto& side = each.key.variant == baseline ? split.baseline : split.candidate;
    side.push_back(std::move(each));
  }
  return split;
}

/// The text from the first `*` of a matching pattern to its last.
inline std::string_view matched_part(std::string_view pattern, std::string_view name) {
  const std::size_t first = pattern.find('*');
  if (first == std::string_view::npos) return {};
  return name.substr(first, name.size() - first - (pattern.size() - 1 - pattern.rfind('*')));
}

/// A pair is named "a vs b". A benchmark without a partner keeps its own name.
inline split_draft split_by_name(draft& both, const load_options& patterns,
                                 const std::string& place) {
  const std::vector<std::string> names = display_names(both.benchmarks);
  split_draft split;
  std::unordered_map<std::string_view, std::size_t> partners;
  std::vector<std::string_view> parts;
  for (std::size_t i = 0; i < names.size(); ++i) {
    bool is_baseline = matches(patterns.baseline, names[i]);
    const bool is_candidate = matches(patterns.candidate, names[i]);
    // "sort*" and "sort_new*" both match the candidate, and the longer pattern wins.
    if (is_candidate && patterns.candidate.size() > patterns.baseline.size()) is_baseline = false;
    if (!is_baseline && !is_candidate) continue;
    draft_benchmark chosen{benchmark_key(names[i]), std::move(both.benchmarks[i].metrics)};
    if (is_baseline) partners[matched_part(patterns.baseline, names[i])] = split.baseline.size();
    if (!is_baseline) parts.push_back(matched_part(patterns.candidate, names[i]));
    (is_baseline ? split.baseline : split.candidate).push_back(std::move(chosen));
  }
  if (split.baseline.empty() || split.candidate.empty()) {
    fail("nothing matches " +
             excerpt(split.baseline.empty() ? patterns.baseline : patterns.candidate) +
             " alone: there are " + listed(names),
         place);
  }
  const bool one_each = split.baseline.size() == 1 && split.candidate.size() == 1;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const auto partner = one_each ? partners.begin() : partners.find(parts[i]);
    if (partner == partners.end()) continue;
    std::string& name = split.baseline[partner->second].key.name;
    split.candidate[i].key.name = name += " vs " + split.candidate[i].key.name;
  }
  return split;
}

/// The one variant that matches; empty if none or several do.
inline std::string only_match(const std::string& pattern, const std::vector<std::string>& names) {
  std::vector<std::string> found;
  std::copy_if(names.begin(), names.end(), std::back_inserter(found),
               [&](const std::string& name) { return matches(pattern, name); });
  return found.size() == 1 ? found.front() : std::string();
}

inline split_draft split_named_sides(draft& both, const load_options& options,
                                     const std::string& place) {
  if (options.baseline.empty() || options.candidate.empty()) {
    fail("name both the baseline and the candidate, or neither", place);
  }
  const std::vector<std::string> variants = variants_in(both.benchmarks);
  const std::string baseline = only_match(options.baseline, variants);
  const std::string candidate = only_match(options.candidate, variants);
  if (!baseline.empty() && !candidate.empty() && baseline != candidate) {
    return split_by_variant(both, baseline, candidate);
  }
  choose_variant(both, options.variant, place);
  return split_by_name(both, options, place);
}

inline split_draft split_sides(draft& both, const load_options& options, const std::string& place) {
  if (!options.baseline.empty() || !options.candidate.empty()) {
    return split_named_sides(both, options, place);
  }
  if (!options.variant.empty()) choose_variant(both, options.variant, place);
  std::vector<std::string> names = variants_in(both.benchmarks);
  const bool by_variant = names.size() > 1;
  if (!by_variant) names = display_names(both.benchmarks);
  if (names.size() == 1) {
    fail("it holds only " + listed(names) + ": give a second file to compare it with", place);
  }
  if (names.size() != 2) {
    fail("give a second file, or name the two sides with --sides OLD NEW, among " + listed(names),
         place);
  }
  const std::string first = names[0];
  order_sides(names);
  if (!by_variant) require_alternatives(both, names, place);
  if (names[0] != "baseline") {
    both.notes.push_back(text_note(
        note_code::input, place,
        "the baseline is " + excerpt(names[0]) + " and the candidate " + excerpt(names[1])));
  }
  if (by_variant) return split_by_variant(both, names[0], names[1]);
  if (names[0] != first) std::swap(both.benchmarks[0], both.benchmarks[1]);
  for (draft_benchmark& each : both.benchmarks)
    each.key = benchmark_key(names[0] + " vs " + names[1]);
  return {{std::move(both.benchmarks[0])}, {std::move(both.benchmarks[1])}};
}

/// criterion.rs copies "new" over "base" after every ordinary run.
inline bool is_criterion_copy(const split_draft& split) {
  const auto same = [](const draft_benchmark& a, const draft_benchmark& b) {
    const run& first = a.metrics.front().runs.front();
    return a.key.variant == "base" && b.key.variant == "new" && !first.calls.empty() &&
           first.samples == b.metrics.front().runs.front().samples;
  };
  return std::equal(split.baseline.begin(), split.baseline.end(), split.candidate.begin(),
                    split.candidate.end(), same);
}

/// A side that did not finish may be empty: that is a result, which fails the gate.
inline void require_benchmarks(const draft& side, const load_options& options) {
  if (!side.benchmarks.empty() || !side.no_benchmarks || options.allow_all_skipped) return;
  if (has_note(side.notes, note_code::unfinished)) return;
  fail(side.no_benchmarks->cause(), side.no_benchmarks->file());
}

inline suite to_suite(draft side, const load_options& options, const std::string& place) {
  require_benchmarks(side, options);
  choose_variant(side, options.variant, place);
  suite result = assemble(std::move(side.benchmarks), side.processes);
  for (note& each : side.notes) result.add_note(std::move(each));
  return result;
}

inline sides to_sides(draft both, const load_options& options, const std::string& place) {
  require_benchmarks(both, options);
  split_draft split = split_sides(both, options, place);
  if (is_criterion_copy(split)) {
    fail(
        "criterion.rs's base/ is a copy of new/, as after every ordinary run: measure the old "
        "code with --save-baseline NAME and the new with --baseline NAME",
        place);
  }
  sides result{assemble(std::move(split.baseline), both.processes),
               assemble(std::move(split.candidate), both.processes)};
  for (note& each : both.notes) result.candidate.add_note(std::move(each));
  return result;
}

}  // namespace benchjudge::detail
