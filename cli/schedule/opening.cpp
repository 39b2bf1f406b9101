#include "schedule/opening.hpp"

#include <benchjudge/compare/selection.hpp>

#include <fmt/format.h>

#include "harness/recognition.hpp"
#include "schedule/executables.hpp"
#include "schedule/own_code.hpp"

namespace benchjudge::cli {

open_sides::open_sides(const run_settings& settings, const compare_options& options,
                       const launcher& shell)
    : settings_(settings), options_(options), shell_(shell), sides_(settings.sides) {
  if (const auto same = identical_executables_note(sides_)) notes_.push_back(*same);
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
  check_own_code(opener);
  if (takes_turns) turns_.emplace(harnesses_, shell_, settings_.timeout, options_);
}

void open_sides::check_own_code(harness_opener opener) {
  const std::optional<both<fs::path>> homes = homes_of(sides_);
  if (!homes) return;
  std::optional<both<std::vector<used_file>>> files = trace();
  if (files) refuse_shared_products(sides_, *files);
  if (files && !sides_[0].checkout.empty() && prefer_own_packages(sides_, *homes, *files)) {
    harnesses_ = opener(sides_, shell_);
    files = trace();
  }
  if (files) {
    refuse_foreign_code(sides_, *homes, *files);
  } else {
    notes_.push_back(detail::text_note(note_code::own_code_unchecked));
  }
}

/// One brief run of each side: of its first benchmark, or of all tests where a process runs many.
std::optional<both<std::vector<used_file>>> open_sides::trace() const {
  both<std::vector<used_file>> files;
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
    const std::optional<std::vector<used_file>> used = trace_files(wanted, shell_);
    fs::remove_all(plan.report);
    if (!used) return std::nullopt;
    files[side] = *used;
  }
  return files;
}

both<std::vector<std::string>> open_sides::benchmarks() const {
  if (turns_) return turns_->benchmarks();
  return {harnesses_[0]->tests(), harnesses_[1]->tests()};
}

std::vector<readings> open_sides::take(const std::vector<pair_order>& orders) {
  return turns_ ? turns_->take(orders) : std::vector{separate_.take(orders.front())};
}

}  // namespace benchjudge::cli
