#pragma once

#include <benchjudge/version.hpp>

#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string>

namespace benchjudge {

/// Unusable input, a failed write or a misused call. `what()` reads "file:line: cause".
class error : public std::runtime_error {
 public:
  explicit error(const std::string& cause) : std::runtime_error(cause), cause_(cause) {}
  error(const std::string& cause, const std::string& file, std::size_t line = 0)
      : std::runtime_error(place(file, line) + cause), cause_(cause), file_(file), line_(line) {}

  [[nodiscard]] const std::string& cause() const noexcept { return cause_; }
  /// Empty when no file is involved.
  [[nodiscard]] const std::string& file() const noexcept { return file_; }
  /// Counted from 1; 0 when the cause is the file as a whole.
  [[nodiscard]] std::size_t line() const noexcept { return line_; }

 private:
  static std::string place(const std::string& file, std::size_t line) {
    if (file.empty()) return {};
    return file + (line > 0 ? ":" + std::to_string(line) : "") + ": ";
  }

  std::string cause_;
  std::string file_;
  std::size_t line_ = 0;
};

namespace detail {

/// The library's only `throw`, so that harnesses built without exceptions compile. `place` is
/// nothing, a file, or a file and a line.
template <class... Place>
[[noreturn]] void fail(const std::string& cause, const Place&... place) {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
  throw error(cause, place...);
#else
  static_cast<void>(std::fprintf(stderr, "benchjudge: %s\n", error(cause, place...).what()));
  std::abort();
#endif
}

}  // namespace detail
}  // namespace benchjudge
