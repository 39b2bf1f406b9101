#pragma once

#include <benchjudge/experiment/detail/block_order.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace benchjudge::detail {

/// Random orders in which, over each four rounds, every side precedes every other twice.
class balanced_order {
 public:
  explicit balanced_order(std::size_t sides = 2, std::uint64_t seed = 0)
      : orders_(2 * sides), random_(seed) {}

  void start_round() {
    turn_ = (turn_ + 1) % 4;
    if (turn_ > 0) return;
    write_shuffled(orders_.data(), sides(), random_);
    write_shuffled(orders_.data() + sides(), sides(), random_);
    write_shuffled(turns_.data(), 4, random_);
  }

  /// The side that comes at this place of the round.
  [[nodiscard]] std::size_t operator[](std::size_t place) const {
    const std::size_t turn = turns_[turn_];
    return orders_[turn / 2 * sides() + (turn % 2 == 0 ? place : sides() - 1 - place)];
  }

 private:
  [[nodiscard]] std::size_t sides() const { return orders_.size() / 2; }

  /// Two orders, each of which is used once forwards and once backwards.
  std::vector<std::size_t> orders_;
  std::array<std::size_t, 4> turns_{};
  std::size_t turn_ = 3;
  random_source random_;
};

}  // namespace benchjudge::detail
