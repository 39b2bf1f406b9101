#include "schedule/opening.hpp"

#include <benchjudge/compare/selection.hpp>

#include <fmt/format.h>

#include <chrono>
#include <cmath>
#include <cstdlib>

#include "harness/recognition.hpp"
#include "schedule/executables.hpp"
#include "schedule/own_code.hpp"

namespace benchjudge::cli {

open_sides::open_sides(const run_settings& settings, const compare_options& options,
                       const launcher& shell)
    : settings_(settings), options_(options), shell_(shell), sides_(settings.sides) {
  if (const auto same = identical_executables_note(sides_)) notes_.push_back(*same);
  for (side_command& each : sides_) {
    // Otherwise the moment at which a library's function is first called can change its speed.
    if (!settings.as_built && std::getenv("LD_BIND_NOW") == nullptr)
      each.environment["LD_BIND_NOW"] = "1";
  }
  const auto recognized = settings.open != nullptr ? std::nullopt : recognize_harness(sides_[1]);
  if (!recognized) {
    open(settings.open != nullptr ? settings.open : open_unknown_command);
    return;
  }
  try {
    open(recognized->open);
  } catch (const no_benchmarks&) {
    // Tests without benchmarks do a fixed amount of work.
    open(open_unknown_command);
  } catch (const foreign_code&) {
    throw;
  } catch (const error& failed) {
    throw error(fmt::format(
        "{}\nThe command was taken for --harness {}, and must pass on flags that are added to its "
        "end. To time it whole, give --harness command.",
        failed.what(), recognized->name));
  }
}

void open_sides::open(harness_opener opener) {
  harnesses_ = opener(sides_, shell_);
  const bool takes_turns = harnesses_[0]->takes_turns();
  if (takes_turns && settings_.same_core) {
    throw error("--same-core compares CPU time, which this harness does not measure");
  }
  const std::optional<traces> seen = check_own_code(opener);
  if (takes_turns) turns_.emplace(harnesses_, shell_, settings_.timeout, options_);
  if (!settings_.as_built) start_layouts(seen);
}

std::optional<open_sides::traces> open_sides::check_own_code(harness_opener opener) {
  const std::optional<both<fs::path>> homes = homes_of(sides_);
  if (!homes) return std::nullopt;
  std::optional<traces> seen = trace();
  if (seen) refuse_shared_products(sides_, seen->files);
  if (seen && !sides_[0].checkout.empty() && prefer_own_packages(sides_, *homes, seen->files)) {
    harnesses_ = opener(sides_, shell_);
    seen = trace();
  }
  if (seen) {
    refuse_foreign_code(sides_, *homes, seen->files);
  } else {
    notes_.push_back(detail::text_note(note_code::own_code_unchecked));
  }
  return seen;
}

void open_sides::start_layouts(const std::optional<traces>& as_built) {
  const std::optional<both<fs::path>> homes = homes_of(sides_);
  const auto is_own_code = [&](const used_file& each) {
    return path_under((*homes)[1], each.path) && is_elf(each.path) && !is_installed_tool(each.path);
  };
  const bool is_native =
      names_other_programs(sides_) ||
      (as_built && std::any_of(as_built->files[1].begin(), as_built->files[1].end(), is_own_code));
  if (!is_native && as_built) return;
  std::string obstacle = settings_.layout_obstacle;
  if (!sides_[0].links.empty() && obstacle.empty()) {
    try {
      if (!as_built)
        throw layout_failure("tracing was refused, which shows what to link again. Allow ptrace");
      return try_first_layout(*as_built);
    } catch (const layout_failure& failed) {
      layouts_.reset();
      obstacle = failed.what();
    }
  }
  if (is_native) layout_note_ = detail::text_note(note_code::layout_not_ruled_out, {}, obstacle);
}

void open_sides::try_first_layout(const traces& as_built) {
  layouts_.emplace(sides_, as_built.files, shell_, tuning::layout_bytes);
  const auto start = std::chrono::steady_clock::now();
  layouts_->install(0);
  const std::chrono::duration<double> linking = std::chrono::steady_clock::now() - start;
  linking_budget_ = linking.count() * tuning::fewest_layouts / tuning::linking_share;
  if (linking_budget_ > settings_.linking_budget) {
    throw layout_failure(fmt::format("linking is too slow for the budget. Give --budget {:.0f}s",
                                     std::ceil(2 * linking_budget_)));
  }
  const traces relinked = trace().value_or(as_built);
  layouts_->require_used(relinked.files);
  if (relinked.has_failed && !as_built.has_failed) {
    throw layout_failure(
        "the program fails once it is linked again. Have --build change nothing in it after the "
        "link");
  }
}

void open_sides::install(std::optional<std::size_t> layout) {
  if (layouts_) layouts_->install(layout);
}

/// One brief run of each side: of its first benchmark, or of all tests where a process runs many.
std::optional<open_sides::traces> open_sides::trace() const {
  traces seen;
  for (const std::size_t side : {0U, 1U}) {
    harness& traced = *harnesses_[side];
    test_plan plan{{}, std::nullopt, shell_.scratch_file("traced.json")};
    for (const std::string& each : traced.tests()) {
      if (traced.takes_turns() ? may_be_selected(each, options_)
                               : plan.names.empty() && is_selected(each, options_)) {
        plan.names.push_back(each);
      }
    }
    if (traced.tests().empty()) plan.names = {""};
    if (plan.names.empty()) continue;
    launch wanted = traced.begin(plan);
    // Python would write into the checkout, if it imports from there.
    wanted.environment["PYTHONDONTWRITEBYTECODE"] = "1";
    const std::optional<file_trace> used = trace_files(wanted, shell_);
    fs::remove_all(plan.report);
    if (!used) return std::nullopt;
    seen.files[side] = used->files;
    seen.has_failed = seen.has_failed || used->has_failed;
  }
  return seen;
}

both<std::vector<std::string>> open_sides::benchmarks() const {
  if (turns_) return turns_->benchmarks();
  return {harnesses_[0]->tests(), harnesses_[1]->tests()};
}

std::vector<readings> open_sides::take(const std::vector<pair_order>& orders) {
  std::vector<readings> taken =
      turns_ ? turns_->take(orders) : std::vector{separate_.take(orders.front())};
  if (layouts_) layouts_->require_intact();
  return taken;
}

}  // namespace benchjudge::cli
