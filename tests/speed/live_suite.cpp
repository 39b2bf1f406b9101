// A Google Benchmark suite of everyday C++ work: twelve kinds in four sizes, which slowing.hpp can
// slow. Three more, under "blind/", slow down in ways that one core or CPU time cannot show.
#include <benchmark/benchmark.h>
#include <pthread.h>
#include <sched.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstring>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <numeric>
#include <random>
#include <regex>
#include <sstream>
#include <string>
#include <thread>
#include <unordered_map>
#include <vector>

#include "../support/register_benchmark.hpp"
#include "slowing.hpp"

namespace {

using job = std::function<void()>;

std::vector<unsigned> numbers(std::size_t count) {
  std::mt19937 random(count);
  std::vector<unsigned> values(count);
  for (unsigned& value : values) value = static_cast<unsigned>(random());
  return values;
}

template <class Value>
void keep(Value&& value) {
  benchmark::DoNotOptimize(value);
}

job sort(std::size_t size) {
  return [values = numbers(size)] {
    auto copy = values;
    std::sort(copy.begin(), copy.end());
    keep(copy);
  };
}

template <class Map>
job insert(std::size_t size) {
  return [keys = numbers(size)] {
    Map map;
    for (const unsigned key : keys) map[key] = 1;
    keep(map);
  };
}

job binary_search(std::size_t size) {
  auto values = numbers(size * 16);
  std::sort(values.begin(), values.end());
  return [values, keys = numbers(257)] {
    for (const unsigned key : keys) keep(std::lower_bound(values.begin(), values.end(), key));
  };
}

job copy_memory(std::size_t size) {
  return [from = numbers(size * 32), to = numbers(size * 32)]() mutable {
    std::memcpy(to.data(), from.data(), from.size() * sizeof(unsigned));
    benchmark::ClobberMemory();
  };
}

job accumulate(std::size_t size) {
  return [values = numbers(size)] { keep(std::accumulate(values.begin(), values.end(), 0ULL)); };
}

job to_string(std::size_t size) {
  return [values = numbers(size)] {
    std::string text;
    for (const unsigned value : values) text += std::to_string(value);
    keep(text);
  };
}

job stream_out(std::size_t size) {
  return [values = numbers(size / 4)] {
    std::ostringstream stream;
    for (const unsigned value : values) stream << value * 1e-3 << ' ';
    keep(stream);
  };
}

job regex(std::size_t size) {
  return [pattern = std::regex("[a-f]+[0-9]{3}z"), text = std::string(size / 4, 'q') + "abc123z"] {
    keep(std::regex_search(text, pattern));
  };
}

job list_walk(std::size_t size) {
  const auto values = numbers(size * 4);
  const auto list = std::make_shared<std::list<unsigned>>(values.begin(), values.end());
  list->sort();
  return [list] { keep(std::accumulate(list->begin(), list->end(), 0U)); };
}

job transcendental(std::size_t size) {
  return [values = numbers(size)] {
    double sum = 0;
    for (const unsigned value : values) sum += std::sin(value * 1e-9) * std::log(value + 1.0);
    keep(sum);
  };
}

job allocate(std::size_t size) {
  return [size] {
    // NOLINTNEXTLINE(modernize-avoid-c-arrays): bare allocations are the work
    std::vector<std::unique_ptr<char[]>> blocks;
    // NOLINTNEXTLINE(performance-inefficient-vector-operation): so is the vector's growth
    for (std::size_t i = 0; i < size / 2; ++i) blocks.emplace_back(new char[16 + i % 500]);
    keep(blocks);
  };
}

/// On as many threads as this process has cores, or on one.
void share_out(const job& work, bool is_serial) {
  cpu_set_t cores;
  sched_getaffinity(0, sizeof cores, &cores);
  const int count = is_serial ? 1 : std::min(CPU_COUNT(&cores), 2);
  const auto part = [&] {
    for (int i = 0; i < 32 / count; ++i) work();
  };
  std::thread helper;
  if (count > 1) {
    helper = std::thread(part);
    // Some virtual machines keep a new thread on its parent's core, where it gains nothing.
    CPU_CLR(static_cast<std::size_t>(sched_getcpu()), &cores);
    pthread_setaffinity_np(helper.native_handle(), sizeof cores, &cores);
  }
  part();
  if (helper.joinable()) helper.join();
}

void add_blind(const std::string& kind, void (*call)(const job&, bool is_slower)) {
  const std::string name = "blind/" + kind;
  register_benchmark(name, [=, is_slower = extra_percent(name) > 0](benchmark::State& state) {
    const job work = transcendental(4096);
    for ([[maybe_unused]] auto iteration : state) call(work, is_slower);
  });
}

void add_kind(const std::string& kind, job (*make)(std::size_t)) {
  for (const std::size_t size : {64U, 256U, 1024U, 4096U}) {
    const std::string name = kind + "/" + std::to_string(size);
    const int extra = extra_percent(name);
    register_benchmark(name, [=](benchmark::State& state) {
      const job work = make(size);
      int percent_owed = 50;
      for ([[maybe_unused]] auto iteration : state) {
        work();
        percent_owed += extra;
        if (percent_owed < 100) continue;
        percent_owed -= 100;
        work();
      }
    });
  }
}

}  // namespace

int main(int argc, char** argv) {
  add_kind("sort", sort);
  add_kind("map_insert", insert<std::map<unsigned, int>>);
  add_kind("hash_insert", insert<std::unordered_map<unsigned, int>>);
  add_kind("binary_search", binary_search);
  add_kind("memcpy", copy_memory);
  add_kind("accumulate", accumulate);
  add_kind("to_string", to_string);
  add_kind("stream_out", stream_out);
  add_kind("regex", regex);
  add_kind("list_walk", list_walk);
  add_kind("transcendental", transcendental);
  add_kind("allocate", allocate);
  add_blind("starts_to_wait", [](const job& work, bool is_slower) {
    const auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < 8; ++i) work();
    // A fixed wait would be within the threshold on a slow machine.
    if (is_slower) std::this_thread::sleep_for((std::chrono::steady_clock::now() - start) / 10);
  });
  add_blind("waits_longer", [](const job& work, bool is_slower) {
    work();
    std::this_thread::sleep_for(std::chrono::microseconds(is_slower ? 1200 : 1000));
  });
  add_blind("loses_threads", share_out);
  benchmark::Initialize(&argc, argv);
  benchmark::RunSpecifiedBenchmarks();
}
