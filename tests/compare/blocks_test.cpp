#include <benchjudge/experiment/detail/block_order.hpp>
#include <benchjudge/report/report.hpp>

#include <array>

#include "../support/live.hpp"

namespace live {
namespace {

using by_offset = std::array<double, 4>;

/// A tight loop, and the same one moved by 16 bytes.
constexpr by_offset loop_at{1, 1.3, 2, 1};
constexpr by_offset moved_loop_at{1, 1, 1.3, 2};

paired_sides in_blocks(const by_offset& before, const by_offset& after, double factor = 1,
                       std::size_t blocks = 50) {
  bj::detail::random_source random(11);
  paired_sides sides;
  for (std::size_t block = 0; block < blocks; ++block) {
    const auto old_order = bj::detail::block_order(random);
    const auto new_order = bj::detail::block_order(random);
    for (std::size_t place = 0; place < 4; ++place) {
      sides.layout = 4 * block + place;
      sides.add(bj::pairing::adjacent, {before[old_order[place]] * jitter(random, 0.005)},
                {factor * after[new_order[place]] * jitter(random, 0.005)});
    }
  }
  return sides;
}

}  // namespace

TEST_CASE("moved code is unchanged over its layouts, and more work in it is a regression") {
  const bj::row moved = in_blocks(loop_at, moved_loop_at).judged();
  CHECK(moved.verdict == bj::verdict::unchanged);
  CHECK(moved.layouts == 200);
  const bj::row slower = in_blocks(loop_at, moved_loop_at, 1.1).judged();
  CHECK(slower.verdict == bj::verdict::regression);
  CHECK(slower.change.value_or(0) == Approx(0.1).margin(0.005));
}

TEST_CASE("a change in only some layouts is judged by the mean of their logarithms") {
  const bj::row one_slower = in_blocks({1, 1, 1, 1}, {1, 1, 1, 2}).judged();
  CHECK(one_slower.verdict == bj::verdict::regression);
  CHECK(one_slower.change.value_or(0) == Approx(std::pow(2, 0.25) - 1).margin(0.07));
  // Three pairs in four are 4% slower, and the fourth makes up for them.
  const bj::row even = in_blocks({1, 1, 1, std::pow(1.04, 4)}, {1, 1, 1, 1}, 1.04).judged();
  CHECK(even.change.value_or(1) == Approx(0).margin(0.005));
}

TEST_CASE("two blocks clear a row that no layout affects") {
  CHECK(in_blocks({1, 1, 1, 1}, {1, 1, 1, 1}, 1, 2).judged().verdict == bj::verdict::unchanged);
}

TEST_CASE("the builds' own difference is told, and decides nothing") {
  paired_sides sides = in_blocks(loop_at, moved_loop_at);
  sides.layout.reset();
  for (int i = 0; i < 5; ++i) sides.add(bj::pairing::adjacent, {1}, {1.24});
  const bj::comparison result = bj::compare(sides.baseline, sides.candidate);
  CHECK(result.rows.at(0).verdict == bj::verdict::unchanged);
  CHECK(result.rows.at(0).as_built_change.value_or(0) == Approx(0.24));
  CHECK(bj::to_json(result).find(
            "differ by +24.0% through where the code lies; over 200 layouts") != std::string::npos);
}

TEST_CASE("a long pair is held against the short one of its layout") {
  const auto with_long_pair = [](double factor) {
    paired_sides sides = in_blocks(loop_at, moved_loop_at);
    sides.layout = 200;
    sides.add(bj::pairing::adjacent, {1}, {2});
    sides.lengthened = true;
    sides.add(bj::pairing::adjacent, {1}, {2 * factor});
    return sides.judged();
  };
  CHECK(with_long_pair(1).verdict == bj::verdict::unchanged);
  CHECK(note_in(with_long_pair(1.5).notes, bj::note_code::long_runs_differ));
}

}  // namespace live
