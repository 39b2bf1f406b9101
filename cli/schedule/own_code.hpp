#pragma once

#include <benchjudge/core/error.hpp>

#include <optional>
#include <vector>

#include "process/file_trace.hpp"
#include "sides.hpp"

// Whether each side runs its own code, judging by the files that it was seen to use.
namespace benchjudge::cli {

class foreign_code : public error {
  using error::error;
};

/// What to type, so that each side has a Python environment of its own.
inline constexpr const char* own_environment_flags =
    "--build 'python3 -m venv --system-site-packages env && env/bin/pip install -e .' "
    "--command 'env/bin/python -m pytest'";

/// Environments of tools often lie in a checkout, and hold none of its products.
bool is_installed_tool(const fs::path& file);

/// The directory that holds each side's own files: its tree or, for two given commands, where their
/// paths part. Absent if nothing sets them apart.
std::optional<both<fs::path>> homes_of(const both<side_command>& sides);

/// Throws `foreign_code` if the later build overwrote a file outside the trees that the other side
/// uses.
void refuse_shared_products(const both<side_command>& sides,
                            const both<std::vector<used_file>>& files);

/// Where Python imported from elsewhere a package that both sides have, puts each side's own first
/// on its path. Returns whether that changed anything.
bool prefer_own_packages(both<side_command>& sides, const both<fs::path>& homes,
                         const both<std::vector<used_file>>& files);

/// Throws `foreign_code` if a side used the other's files, the checkout's, or an installed copy of
/// what it has built.
void refuse_foreign_code(const both<side_command>& sides, const both<fs::path>& homes,
                         const both<std::vector<used_file>>& files);

}  // namespace benchjudge::cli
