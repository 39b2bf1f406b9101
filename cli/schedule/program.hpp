#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "schedule/driver.hpp"

namespace benchjudge::cli {

/// A driver that starts each side anew for every run.
class program_driver : public driver {
 public:
  program_driver(const run_settings& settings, const launcher& shell);

  [[nodiscard]] both<std::vector<std::string>> benchmarks() const override { return benchmarks_; }
  [[nodiscard]] both<std::optional<execution>> startup() const override { return startup_; }
  std::vector<readings> take(const std::vector<pair_order>& orders) override;

 protected:
  /// One side's command, with `results` in place of `{output}`.
  [[nodiscard]] launch command_of(std::size_t side, const std::string& results = "/dev/null") const;
  [[nodiscard]] execution execute(const launch& wanted) const;
  /// Keeps the names that follow `prefix` on the lines of a listing. `harness` is for messages.
  void keep_listing(std::size_t side, const execution& listing, const std::string& prefix,
                    const std::string& harness);

  /// The launch that measures what `order` asks of one side, and writes it to `results`.
  [[nodiscard]] virtual launch prepare(std::size_t side, const pair_order& order,
                                       const std::string& results) const = 0;
  [[nodiscard]] virtual reading read(std::size_t side, const pair_order& order, execution ran,
                                     const std::string& results);
  [[nodiscard]] virtual readings take_pair(const pair_order& order);

 private:
  both<side_command> sides_;
  const launcher& shell_;
  both<std::vector<std::string>> benchmarks_;
  both<std::optional<execution>> startup_;
  bool prints_much_ = false;
};

inline constexpr std::string_view output_placeholder = "{output}";

inline bool holds(const std::string& text, std::string_view part) {
  return text.find(part) != std::string::npos;
}

}  // namespace benchjudge::cli
