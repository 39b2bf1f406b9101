#include "settings.hpp"

#include <cstdlib>

#include "values.hpp"

namespace benchjudge::cli {
namespace {

/// Reads each "[PATTERN=]VALUE" into a rule, or without a pattern into the setting for all.
template <class Setting, class Field, class Read>
void read_overridable(const arguments& given, const std::string& flag_name, Setting& for_all,
                      std::vector<rule>& rules, Field rule::*field, Read read) {
  for (const value& each : all_values(given, flag_name)) {
    const std::size_t equals = each.text().rfind('=');
    if (equals == std::string::npos) {
      for_all = read(each);
    } else {
      rule& added = rules.emplace_back();
      added.pattern = each.text().substr(0, equals);
      added.*field = read(each.part(equals + 1));
    }
  }
}

direction direction_of(const value& given) {
  return given.one_of<direction>(
      {{"lower", direction::lower_is_better}, {"higher", direction::higher_is_better}});
}

/// Patterns and reasons may hold '=' and ':', so the cap is found by its "%:".
acceptance acceptance_of(const value& given) {
  const std::string& text = given.text();
  const std::size_t percent = text.find("%:");
  const std::size_t equals = text.rfind('=', percent);
  if (percent == std::string::npos || equals == std::string::npos || percent + 2 == text.size()) {
    given.refuse("PATTERN=CAP%:REASON, such as 'sort/*=30%:now stable'");
  }
  return {text.substr(0, equals), given.part(equals + 1, percent - equals).percentage(),
          given.part(percent + 2).trimmed()};
}

/// Names may hold '=', as Go's do. Then "OLD=>NEW" says where the old one ends.
void add_rename(compare_options& options, const value& given) {
  const std::string& text = given.text();
  const std::size_t arrow = text.find("=>");
  const std::size_t split = arrow != std::string::npos ? arrow : text.find('=');
  if (split == std::string::npos || (arrow == std::string::npos && split != text.rfind('='))) {
    given.refuse("OLD=NEW, or OLD=>NEW where a name holds '='");
  }
  options.renames[text.substr(0, split)] = text.substr(split + (arrow == split ? 2 : 1));
}

/// The command line's list replaces the config file's, so that it can also relax the gate.
std::vector<verdict> failing_verdicts(const std::vector<value>& lists) {
  std::vector<verdict> verdicts;
  for (const value& list : lists) {
    if (list.is_from_config() && !lists.back().is_from_config()) continue;
    for (const value& each : list.comma_separated()) {
      const auto chosen =
          each.one_of<std::optional<verdict>>({{"regression", verdict::regression},
                                               {"improvement", verdict::improvement},
                                               {"inconclusive", verdict::inconclusive},
                                               {"added", verdict::added},
                                               {"removed", verdict::removed},
                                               {"failed", verdict::failed},
                                               {"none", std::nullopt}});
      if (chosen) verdicts.push_back(*chosen);
    }
  }
  return verdicts;
}

output_tolerance tolerance_of(const value& given) {
  output_tolerance tolerance;
  for (const value& each : given.comma_separated()) {
    const std::string key = each.text().substr(0, 4);
    if (key == "abs=") {
      tolerance.absolute = each.part(4).number();
    } else if (key == "rel=") {
      tolerance.relative = each.part(4).percentage();
    } else if (key == "snr=") {
      tolerance.min_snr.reset();
      if (each.text() != "snr=none") tolerance.min_snr = each.part(4).number();
    } else {
      each.refuse("abs=N, rel=N% or snr=DB, with commas between");
    }
  }
  return tolerance;
}

double confidence_of(const value& given) {
  const double confidence = given.percentage();
  if (confidence < 0.5 || confidence >= 1) given.refuse("at least 50% and less than 100%");
  return confidence;
}

report_format format_of(const value& given) {
  return given.one_of<report_format>({{"text", report_format::text},
                                      {"markdown", report_format::markdown},
                                      {"json", report_format::json},
                                      {"csv", report_format::csv},
                                      {"junit", report_format::junit},
                                      {"html", report_format::html}});
}

bool wants_color(const std::optional<value>& when, bool on_terminal) {
  const auto variable = [](const char* name) {
    const char* set = std::getenv(name);
    return std::string(set == nullptr ? "" : set);
  };
  const bool automatic = on_terminal && variable("NO_COLOR").empty() && variable("TERM") != "dumb";
  return when ? when->one_of<bool>({{"auto", automatic}, {"always", true}, {"never", false}})
              : automatic;
}

}  // namespace

compare_options compare_options_of(const arguments& given) {
  compare_options options;
  const auto percentage = [](const value& each) { return each.percentage(); };
  const auto seconds = [](const value& each) { return each.seconds(); };
  std::vector<rule>& rules = options.rules;
  read_overridable(given, "threshold", options.threshold, rules, &rule::threshold, percentage);
  read_overridable(given, "floor", options.absolute_floor, rules, &rule::absolute_floor, seconds);
  read_overridable(given, "absolute-budget", options.absolute_budget, rules, &rule::absolute_budget,
                   seconds);
  read_overridable(given, "direction", options.better, rules, &rule::better, direction_of);
  if (const auto set = last_value(given, "confidence")) options.confidence = confidence_of(*set);
  if (const auto set = last_value(given, "assumed-noise"))
    options.assumed_noise = set->percentage();
  if (const auto set = last_value(given, "max-undecided"))
    options.max_undecided = set->percentage();
  if (const auto set = last_value(given, "tolerance")) options.output = tolerance_of(*set);
  options.filters = all_texts(given, "filter");
  options.excludes = all_texts(given, "exclude");
  options.metrics = all_texts(given, "metric");
  for (const value& each : all_values(given, "rename")) add_rename(options, each);
  for (const value& each : all_values(given, "accept"))
    options.accepted.push_back(acceptance_of(each));
  if (const auto lists = all_values(given, "fail-on"); !lists.empty()) {
    options.fail_on = failing_verdicts(lists);
  }
  return options;
}

load_options load_options_of(const arguments& given) {
  load_options options;
  if (const auto set = last_value(given, "input-format")) options.format = set->text();
  if (const auto set = last_value(given, "unit")) options.unit = set->text();
  if (const auto set = last_value(given, "variant")) options.variant = set->text();
  options.columns = all_texts(given, "column");
  for (const value& each : all_values(given, "direction")) {
    if (each.text().find('=') == std::string::npos) options.better = direction_of(each);
  }
  if (const std::vector<value> sides = all_values(given, "sides"); !sides.empty()) {
    if (sides.size() % 2 != 0) sides.back().refuse("two names, the old and the new");
    options.baseline = sides[sides.size() - 2].text();
    options.candidate = sides.back().text();
  }
  return options;
}

report_settings report_settings_of(const arguments& given, bool on_terminal) {
  report_settings settings;
  report_options& options = settings.options;
  if (const auto set = last_value(given, "format")) settings.format = format_of(*set);
  if (const auto set = last_value(given, "title")) options.title = set->text();
  if (const auto set = last_value(given, "marker")) options.marker = set->text();
  if (const auto set = last_value(given, "width")) options.width = set->count();
  if (const auto set = last_value(given, "max-bytes")) options.max_bytes = set->count();
  options.all_rows = is_set(given, "all");
  options.ascii = is_set(given, "ascii");
  options.color = wants_color(last_value(given, "color"), on_terminal);
  for (const value& each : all_values(given, "output")) {
    const std::size_t equals = each.text().find('=');
    if (equals == std::string::npos || equals + 1 == each.text().size()) {
      each.refuse("FORMAT=PATH, such as html=report.html");
    }
    settings.files.push_back({format_of(each.part(0, equals)), each.text().substr(equals + 1)});
  }
  if (const auto set = last_value(given, "explain")) settings.explained = set->text();
  if (const auto set = last_value(given, "rerun")) {
    settings.rerun =
        set->one_of<rerun_harness>({{"google-benchmark", rerun_harness::google_benchmark},
                                    {"pytest", rerun_harness::pytest},
                                    {"go", rerun_harness::go}});
  }
  if (settings.explained && settings.rerun) throw error("give --explain or --rerun, not both");
  return settings;
}

}  // namespace benchjudge::cli
