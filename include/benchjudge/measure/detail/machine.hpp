#pragma once

#include <benchjudge/core/detail/mode.hpp>
#include <benchjudge/core/detail/random.hpp>
#include <benchjudge/core/run.hpp>
#include <benchjudge/measure/detail/environment.hpp>
#include <benchjudge/measure/detail/identity.hpp>
#include <benchjudge/measure/detail/process.hpp>

#include <array>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#ifndef _WIN32
#include <sys/utsname.h>
#include <unistd.h>
#endif

// What a saved run says about the process that measured it.
namespace benchjudge::detail {

/// Empty where the system does not say.
inline std::string cpu_name() {
#ifdef _WIN32
  return environment_value("PROCESSOR_IDENTIFIER");
#else
  std::FILE* file = std::fopen("/proc/cpuinfo", "r");
  if (file == nullptr) return {};
  std::string name;
  std::array<char, 256> buffer{};
  while (name.empty() && std::fgets(buffer.data(), int{buffer.size()}, file) != nullptr) {
    const std::string_view line = buffer.data();
    const std::size_t colon = line.find(": ");
    // Arm has no model name, only the number of the core's design.
    const bool names_cpu = line.substr(0, 10) == "model name" || line.substr(0, 8) == "CPU part";
    if (names_cpu && colon != std::string_view::npos) {
      name = line.substr(colon + 2, line.find('\n') - colon - 2);
    }
  }
  static_cast<void>(std::fclose(file));
  return name;
#endif
}

/// A hash of the file's bytes, or empty if it cannot be read. Copies of one binary thus agree.
inline std::string hash_of_file(const char* path) {
  std::FILE* file = path == nullptr ? nullptr : std::fopen(path, "rb");
  if (file == nullptr) return {};
  std::uint64_t hash = 0;
  std::vector<char> block(65536);
  while (const std::size_t size = std::fread(block.data(), 1, block.size(), file)) {
    for (std::size_t at = 0; at < size; at += sizeof hash) {
      std::uint64_t word = 0;
      std::memcpy(&word, &block[at], sizeof word);
      hash = random_source(hash ^ word).next();
    }
  }
  static_cast<void>(std::fclose(file));
  return hex_digits(hash);
}

inline namespace BENCHJUDGE_MODE {

BENCHJUDGE_HEAVY process process_facts(const std::string& compiler, std::optional<bool> optimized) {
  static const auto first_asked = std::chrono::system_clock::now().time_since_epoch();
  static const std::string cpu = cpu_name();
  process facts;
  facts.time = static_cast<double>(first_asked / std::chrono::milliseconds(1)) / 1000;
  const auto add = [&](const char* key, const std::string& value) {
    if (!value.empty()) facts.context.insert({key, value});
  };
  add("cpu", cpu);
#ifdef _WIN32
  add("os", "Windows");
  add("cores", environment_value("NUMBER_OF_PROCESSORS"));
  static const std::string build = hash_of_file(_pgmptr);
#else
  utsname system{};
  if (uname(&system) == 0) add("os", std::string(system.sysname) + " " + system.machine);
  static const long cores = sysconf(_SC_NPROCESSORS_ONLN);
  if (cores > 0) add("cores", std::to_string(cores));
  static const std::string build = hash_of_file("/proc/self/exe");
#endif
  add("compiler", compiler);
  facts.build = build;
  facts.optimized = optimized;
  facts.label = environment_value("BENCHJUDGE_LABEL");
  facts.id = process_identity();
  return facts;
}

}  // namespace BENCHJUDGE_MODE
}  // namespace benchjudge::detail
