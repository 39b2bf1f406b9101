#pragma once

#include <benchjudge/core/detail/mode.hpp>
#include <benchjudge/core/run.hpp>

#include <optional>
#include <string>

namespace benchjudge::detail {

inline namespace BENCHJUDGE_MODE {
BENCHJUDGE_HEAVY process process_facts(const std::string& compiler, std::optional<bool> optimized);
}  // namespace BENCHJUDGE_MODE

/// The machine, the build and the identity of this process, labelled by BENCHJUDGE_LABEL.
inline process this_process() {
#if defined(__clang__)
  const std::string compiler =
      "Clang " BENCHJUDGE_DETAIL_DOTTED(__clang_major__, __clang_minor__, __clang_patchlevel__);
#elif defined(__GNUC__)
  const std::string compiler =
      "GCC " BENCHJUDGE_DETAIL_DOTTED(__GNUC__, __GNUC_MINOR__, __GNUC_PATCHLEVEL__);
#elif defined(_MSC_FULL_VER)
  const std::string compiler = "MSVC " + std::to_string(_MSC_FULL_VER);
#else
  const std::string compiler = "";
#endif
  return process_facts(compiler, BENCHJUDGE_DETAIL_OPTIMIZED);
}

}  // namespace benchjudge::detail

#ifndef BENCHJUDGE_COMPILED
#include <benchjudge/measure/detail/machine.hpp>
#endif
