#pragma once

#include <string>
#include <vector>

namespace benchjudge::cli {

/// Throws `error` unless every destination can be written without losing an input or another
/// destination. An input may be a directory, or - for standard input.
void check_destinations(const std::vector<std::string>& destinations,
                        const std::vector<std::string>& inputs);

}  // namespace benchjudge::cli
