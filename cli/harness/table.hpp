#pragma once

#include <initializer_list>

#include "schedule/driver.hpp"
#include "values.hpp"

namespace benchjudge::cli {

std::unique_ptr<driver> open_google_benchmark(const run_settings& settings, const launcher& shell,
                                              const compare_options& options);
std::unique_ptr<driver> open_recorder(const run_settings& settings, const launcher& shell,
                                      const compare_options& options);
std::unique_ptr<driver> open_catch2(const run_settings& settings, const launcher& shell,
                                    const compare_options& options);
std::unique_ptr<driver> open_pytest(const run_settings& settings, const launcher& shell,
                                    const compare_options& options);
std::unique_ptr<driver> open_go(const run_settings& settings, const launcher& shell,
                                const compare_options& options);

/// What `--harness` can name.
inline const std::initializer_list<value::named<driver_opener>> harnesses{
    {"google-benchmark", open_google_benchmark},
    {"catch2", open_catch2},
    {"pytest", open_pytest},
    {"go", open_go},
    {"benchjudge", open_recorder},
};

}  // namespace benchjudge::cli
