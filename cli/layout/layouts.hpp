#pragma once

#include <benchjudge/core/error.hpp>

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "layout/relinker.hpp"
#include "process/file_trace.hpp"
#include "sides.hpp"

namespace benchjudge::cli {

/// The sides can only be measured as built. Its message says why.
class layout_failure : public error {
  using error::error;
};

/// Puts other layouts of both sides' programs and libraries in the place of the built ones, so that
/// the user's command finds them however it finds those. The built ones are put back at the end.
class layouts {
 public:
  /// `used` is what each side was seen to run. A file is matched to its link by its content, so
  /// it may have been stripped or copied since.
  layouts(const both<side_command>& sides, const both<std::vector<used_file>>& used,
          const launcher& shell, double most_bytes);
  ~layouts();
  layouts(const layouts&) = delete;
  layouts& operator=(const layouts&) = delete;

  /// Links a layout if need be, and puts it in place. Absent for the sides as built.
  void install(std::optional<std::size_t> layout);
  /// Throws `layout_failure` if a command has replaced or changed what was installed.
  void require_intact() const;
  /// The same, if a side that had a layout installed was seen to run the built code anyway.
  void require_used(const both<std::vector<used_file>>& used) const;

 private:
  /// One program or library, which a side may have at several paths.
  struct binary {
    std::string digest;
    std::vector<fs::path> paths;
    fs::path folder;
    relinker link;
  };

  void add_binaries(std::size_t side, const side_command& built,
                    const std::vector<used_file>& used);
  void link(std::size_t layout);
  void put_in_place(std::optional<std::size_t> layout);
  [[nodiscard]] static fs::path file_of(const binary& wanted, std::size_t path,
                                        std::optional<std::size_t> layout);

  const launcher& shell_;
  double most_bytes_;
  both<std::vector<binary>> binaries_;
  std::set<std::size_t> linked_;
  std::optional<std::size_t> installed_;
  /// Of each path, just after installing.
  std::vector<change_time> stamps_;
};

}  // namespace benchjudge::cli
