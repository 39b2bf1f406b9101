// Linked with a library whose tuned numbers are variables, this switches off the part of the method
// that the environment variable WITHOUT names, before main. WITHOUT=list prints the names.
#include <benchjudge/compare/detail/tuning.hpp>

#include <cstddef>
#include <cstdlib>
#include <iostream>
#include <map>
#include <string>

namespace {

namespace tuning = benchjudge::detail::tuning;

bool switch_off(const char* wanted) noexcept {
  constexpr std::size_t never = 1'000'000;
  const std::map<std::string, void (*)()> parts{
      {"fastest", [] { tuning::tests_fastest = false; }},
      {"mean", [] { tuning::tests_mean = false; }},
      {"tail-doubts", [] { tuning::doubts_tails = false; }},
      {"timer-step", [] { tuning::tied_share = 1; }},
      {"trimming", [] { tuning::usual_kept_tenths = tuning::least_kept_tenths = 10; }},
      {"own-trimming", [] { tuning::own_trimming_gain = never; }},
      {"trimming-bias", [] { tuning::trimming_bias = 0; }},
      {"shared-noise", [] { tuning::noise_peers = 0; }},
      {"history-noise", [] { tuning::history_stretches = never; }},
      {"drift", [] { tuning::allows_for_drift = false; }},
      {"luck", [] { tuning::tests_luck = false; }},
      {"look-alikes", [] { tuning::look_alike_share = never; }},
      {"many-runs", [] { tuning::many_runs = never; }},
      {"gross-changes", [] { tuning::gross_factor = never; }},
      {"past-noise", [] { tuning::least_past_results = never; }},
      {"excursions", [] { tuning::recent_results = 0; }},
      {"usual-excursion", [] { tuning::usual_excursion_quantile = 0; }},
      {"heavy-tails", [] { tuning::heavy_tail_degrees = 100; }},
      {"real-spread", [] { tuning::gross_share = tuning::one_way_share = 2; }},
      {"slowdowns-first", [] { tuning::slowdown_priority = 1; }},
      {"suspects", [] { tuning::suspect_share = 1; }},
      {"paired-tails", [] { tuning::tail_sizes = 0; }},
  };
  if (wanted == nullptr) return false;
  if (const auto found = parts.find(wanted); found != parts.end()) {
    found->second();
    return true;
  }
  for (const auto& part : parts) std::cout << part.first << '\n';
  std::cout.flush();
  std::_Exit(std::string(wanted) == "list" ? EXIT_SUCCESS : EXIT_FAILURE);
}

[[maybe_unused]] const bool is_off = switch_off(std::getenv("WITHOUT"));

}  // namespace
