// A request in stages, one of which the variable SLOW or the macro STEPS makes many times slower.
#include <benchmark/benchmark.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>
#include <string>
#include <thread>

#ifndef STEPS
#define STEPS 20'000
#endif

namespace {

const std::string slow = std::getenv("SLOW") != nullptr ? std::getenv("SLOW") : "";

#define SPIN(steps)                                        \
  for (std::uint64_t i = 0, value = 1; i < (steps); ++i) { \
    value = value * 6364136223846793005U + 1;              \
    __asm__ __volatile__("" : "+r"(value));                \
  }

[[gnu::always_inline]] inline void fold(std::uint64_t steps) { SPIN(steps) }
[[gnu::noinline]] void checksum() { SPIN(STEPS) }
[[gnu::noinline]] void route() { fold(slow == "inlined" ? 900'000 : 20'001); }
[[gnu::noinline]] void compress() {
  const std::uint64_t steps = slow == "thread" ? 3'000'000 : 20'002;
  SPIN(steps)
}
[[gnu::noinline]] void prepare() { SPIN(2'000'000) }

[[gnu::noinline]] void encode() {
  static const std::string body(100'000, 'x');
  for (int i = 0; i < (slow == "library" ? 900 : 1); ++i) {
    const char* text = body.c_str();
    benchmark::DoNotOptimize(text);
    benchmark::DoNotOptimize(std::char_traits<char>::length(text));
  }
  if (slow == "wait") usleep(2000);
  SPIN(20'003)
}

void request(benchmark::State& state) {
  for ([[maybe_unused]] auto each : state) {
    checksum();
    route();
    encode();
  }
}

void threaded(benchmark::State& state) {
  for ([[maybe_unused]] auto each : state) std::thread(compress).join();
}

void paused(benchmark::State& state) {
  for ([[maybe_unused]] auto each : state) {
    state.PauseTiming();
    prepare();
    state.ResumeTiming();
    for (int i = 0; i < 20; ++i) checksum();
  }
}

}  // namespace

BENCHMARK(request)->UseRealTime();
BENCHMARK(threaded)->UseRealTime();
BENCHMARK(paused)->UseRealTime();

int main(int argc, char** argv) {
  if (argc == 2 && argv[1] == std::string("once")) {
    for (int i = 0; i < 100; ++i) checksum();
    return 0;
  }
  benchmark::Initialize(&argc, argv);
  benchmark::RunSpecifiedBenchmarks();
}
