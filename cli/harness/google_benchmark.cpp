// A Google Benchmark program, which flags drive.
#include <algorithm>
#include <cstdlib>
#include <map>
#include <string_view>
#include <utility>

#include "harness/google_load.hpp"
#include "harness/google_results.hpp"
#include "harness/google_shape.hpp"
#include "harness/table.hpp"
#include "schedule/program.hpp"
#include "schedule/runs.hpp"

namespace benchjudge::cli {
namespace {

/// A POSIX extended expression, in which a closing bracket or brace may not be escaped.
std::string regex_for_exactly(const std::string& name) {
  std::string expression = "^";
  for (const char each : name) {
    if (std::string_view("\\^$.|?*+()[{").find(each) != std::string_view::npos) expression += '\\';
    expression += each;
  }
  return expression + "$";
}

/// Whether the user has set one of its flags, or the variable that stands for it.
bool is_given(const std::string& command, const std::string& flag, const std::string& variable) {
  return holds(command, "--" + flag) || holds(command, variable + "=") ||
         std::getenv(variable.c_str()) != nullptr;
}

class google_programs : public program_driver {
 public:
  google_programs(const run_settings& settings, const launcher& shell, double threshold)
      : program_driver(settings, shell), threshold_(threshold), shares_core_(settings.same_core) {
    for (const std::size_t side : {0U, 1U}) {
      const std::string typed = command_of(side).command;
      if (!is_given(typed, "benchmark_min_time", "BENCHMARK_MIN_TIME")) length_unit_[side] = "s";
      cuts_runs_ = cuts_runs_ && length_unit_[side] &&
                   !is_given(typed, "benchmark_repetitions", "BENCHMARK_REPETITIONS");
      keep_listing(side, list(side), "", "Google Benchmark");
      waits_[side].add(startup()[side].value_or(execution{}).waits);
    }
  }

  [[nodiscard]] bool takes_length() const override { return length_unit_[0] && length_unit_[1]; }

  [[nodiscard]] bool has_room_for(const std::vector<std::string>& names) const override {
    return shape_for(names).has_value();
  }

  std::vector<readings> take(const std::vector<pair_order>& orders) override {
    return orders.size() > 1 ? take_together(orders) : program_driver::take(orders);
  }

 private:
  /// What its runs have shown of one benchmark.
  struct learned {
    shape_finder shapes;
    other_load load;
    bool may_share = false;
  };

  execution list(std::size_t side) {
    const auto ask = [&] {
      launch asking = command_of(side);
      asking.command +=
          length_flag(side, short_run) + " --benchmark_format=console --benchmark_list_tests=true";
      return execute(asking);
    };
    execution listing = ask();
    const bool worked =
        listing.failure.empty() && !holds(listing.errors, "expected to be a double");
    if (worked || !length_unit_[side]) return listing;
    length_unit_[side] = "";  // Before version 1.8 the value has none.
    return ask();
  }

  [[nodiscard]] std::string length_flag(std::size_t side, double seconds) const {
    const std::optional<std::string>& unit = length_unit_[side];
    return unit ? " --benchmark_min_time=" + std::to_string(seconds) + *unit : "";
  }

  static std::string name_of(const pair_order& order) {
    return order.asked[1].value_or(order.asked[0].value_or(""));
  }

  /// A benchmark that sets its own length or repetitions has that in its name.
  [[nodiscard]] bool is_cut(const pair_order& order) const {
    const std::string name = name_of(order);
    return cuts_runs_ && order.length <= short_run && !holds(name, "/min_time:") &&
           !holds(name, "/iterations:") && !holds(name, "/repeats:");
  }

  [[nodiscard]] readings take_pair(const pair_order& order) override {
    constexpr int most_tries = 3;
    learned& known = learned_[name_of(order)];
    shape_ = is_cut(order) ? known.shapes.cut(threshold_, shares_core_)
                           : known.shapes.whole(order.length);
    together_ = {order};
    readings taken = program_driver::take_pair(order);
    for (int tries = 1; tries < most_tries && !has_failed(taken) && was_cut_short(taken); ++tries) {
      taken = program_driver::take_pair(order);
    }
    if (!order.at_once) known.load.remove_from(taken, order.is_watched, calls_of(taken), waits_);
    if (is_cut(order)) learn(known, order, taken);
    if (order.at_once && shape_.repetitions > 1) keep_shared_time(taken, calls_of(taken));
    return taken;
  }

  void learn(learned& known, const pair_order& order, const readings& taken) const {
    // Where one waits, other load could not be told from waiting in the rest of its process.
    known.may_share = known.load.is_always_awake();
    for (const std::size_t side : {0U, 1U}) {
      const auto costs = taken[side] ? costs_of(*taken[side], side) : std::nullopt;
      if (costs) known.shapes.add(side, *costs);
      known.may_share = known.may_share && costs && taken[side]->results.benchmarks().size() == 1 &&
                        taken[side]->results.benchmarks().front().name == order.asked[side];
    }
  }

  [[nodiscard]] std::optional<run_shape> shape_for(const std::vector<std::string>& names) const {
    std::vector<const shape_finder*> finders;
    for (const std::string& name : names) {
      const learned& known = learned_.at(name);
      if (!shares_processes_ || !known.may_share) return std::nullopt;
      finders.push_back(&known.shapes);
    }
    return shape_finder::together(finders, threshold_);
  }

  /// Whatever goes wrong in company is tried alone, which shows whose fault it is.
  std::vector<readings> take_together(const std::vector<pair_order>& orders) {
    std::vector<std::string> names(orders.size());
    std::transform(orders.begin(), orders.end(), names.begin(), name_of);
    shape_ = shape_for(names).value_or(run_shape{});
    together_ = orders;
    const readings whole = program_driver::take_pair(orders[0]);
    std::vector<readings> taken(orders.size());
    for (std::size_t i = 0; i < orders.size(); ++i) {
      taken[i] = part_for(orders[i], whole);
      if (was_cut_short(taken[i])) taken[i] = {};
      learned_[names[i]].load.remove_from(taken[i], false, calls_of(taken[i]), waits_);
    }
    for (std::size_t i = 0; i < orders.size(); ++i) {
      if (!taken[i][0] || !taken[i][1]) taken[i] = take_pair(orders[i]);
    }
    if (has_failed(whole) && std::none_of(taken.begin(), taken.end(), has_failed)) {
      shares_processes_ = false;
      if (auto failed = failure_of_company(whole, names)) taken[0][1] = std::move(failed);
    }
    return taken;
  }

  /// It settles the number of calls in the first repetition, and stops trying more once that has
  /// taken five times its length. So one interruption can leave every repetition a few cold calls.
  [[nodiscard]] bool was_cut_short(const readings& taken) const {
    const auto calls = calls_of(taken);
    const auto is_short = [&](std::size_t side) {
      const auto costs = taken[side] ? costs_of(*taken[side], side) : std::nullopt;
      return costs && calls[side] * costs->wall < shape_.lengths[side] / 2;
    };
    return shape_.repetitions > 1 && (is_short(0) || is_short(1));
  }

  [[nodiscard]] launch prepare(std::size_t side, const pair_order& /*order*/,
                               const std::string& results) const override {
    std::string filter;
    for (const pair_order& each : together_) {
      filter += (filter.empty() ? "" : "|") + regex_for_exactly(each.asked[side].value_or(""));
    }
    launch wanted = command_of(side, results);
    if (shape_.repetitions > 1)
      wanted.command += " --benchmark_repetitions=" + std::to_string(shape_.repetitions);
    wanted.command += length_flag(side, shape_.lengths[side]) +
                      " --benchmark_filter=" + shell_word(filter) +
                      " --benchmark_out_format=json --benchmark_out=" + shell_word(results);
    return wanted;
  }

  [[nodiscard]] reading read(std::size_t side, const pair_order& order, execution ran,
                             const std::string& results) override {
    const std::string name = order.asked[side].value_or("");
    if (order.number == 0 && holds(ran.errors, "Failed to match any benchmarks against regex")) {
      reading nothing;
      nothing.results.add_note(
          note_of(note_code::input, {},
                  "'" + name + "' was in the list of benchmarks but is none, and was left out."));
      return nothing;
    }
    reading taken = read_results(std::move(ran), results, /*keep_calls=*/true);
    waits_[side].add(taken.ran.waits);
    return taken;
  }

  [[nodiscard]] std::optional<run_costs> costs_of(const reading& taken, std::size_t side) const {
    if (taken.results.benchmarks().empty()) return std::nullopt;
    const benchmark& entry = taken.results.benchmarks().front();
    const series* cpu = series_named(entry, "cpu_time");
    const double busy = cpu == nullptr ? 0 : typical_of(*cpu);
    const double wall = shares_core_ ? busy : typical_of(entry.metrics.front());
    if (busy <= 0 || wall <= 0) return std::nullopt;
    const bool by_wall = holds(entry.name, "/real_time") || holds(entry.name, "/manual_time");
    // Finding the number of calls takes about two more set-ups, and one more repetition's calls.
    const double untimed = taken.ran.cpu_seconds -
                           startup()[side].value_or(execution{}).cpu_seconds -
                           (shape_.repetitions + 1) * calls_of(taken) * busy;
    return run_costs{wall, by_wall ? wall : busy,
                     std::max(untimed, 0.0) / (shape_.repetitions + 2)};
  }

  /// Absent where the length is the user's.
  both<std::optional<std::string>> length_unit_;
  double threshold_;
  bool shares_core_;
  bool cuts_runs_ = true;
  bool shares_processes_ = true;
  std::map<std::string, learned> learned_;
  /// Of the processes that are being run.
  std::vector<pair_order> together_;
  run_shape shape_;
  both<starting_waits> waits_;
};

}  // namespace

std::unique_ptr<driver> open_google_benchmark(const run_settings& settings, const launcher& shell,
                                              const compare_options& options) {
  return std::make_unique<google_programs>(settings, shell, options.threshold);
}

}  // namespace benchjudge::cli
