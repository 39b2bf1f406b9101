#pragma once

#include <initializer_list>

#include "harness/harness.hpp"
#include "values.hpp"

namespace benchjudge::cli {

/// For no harness: times the commands themselves, or reads what they write to `{output}`.
harness_pair open_command(const both<side_command>& sides, const launcher& shell);
harness_pair open_google_benchmark(const both<side_command>& sides, const launcher& shell);
harness_pair open_catch2(const both<side_command>& sides, const launcher& shell);
harness_pair open_pytest(const both<side_command>& sides, const launcher& shell);
harness_pair open_go(const both<side_command>& sides, const launcher& shell);
harness_pair open_recorder(const both<side_command>& sides, const launcher& shell);

/// What `--harness` can name.
inline const std::initializer_list<value::named<harness_opener>> harnesses{
    {"google-benchmark", open_google_benchmark},
    {"catch2", open_catch2},
    {"pytest", open_pytest},
    {"go", open_go},
    {"benchjudge", open_recorder},
};

}  // namespace benchjudge::cli
