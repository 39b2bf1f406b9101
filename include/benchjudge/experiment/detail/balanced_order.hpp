#pragma once

#include <benchjudge/core/detail/random.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>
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
    shuffle(orders_.data(), sides());
    shuffle(orders_.data() + sides(), sides());
    shuffle(turns_.data(), 4);
  }

  /// The side that comes at this place of the round.
  [[nodiscard]] std::size_t operator[](std::size_t place) const {
    const std::size_t turn = turns_[turn_];
    return orders_[turn / 2 * sides() + (turn % 2 == 0 ? place : sides() - 1 - place)];
  }

 private:
  [[nodiscard]] std::size_t sides() const { return orders_.size() / 2; }

  /// Writes 0 .. count - 1 in random order.
  void shuffle(std::size_t* items, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
      items[i] = i;
      std::swap(items[i], items[random_.below(i + 1)]);
    }
  }

  /// Two orders, each of which is used once forwards and once backwards.
  std::vector<std::size_t> orders_;
  std::array<std::size_t, 4> turns_{};
  std::size_t turn_ = 3;
  random_source random_;
};

}  // namespace benchjudge::detail
