#pragma once

#include <benchjudge/core/error.hpp>

#include <fcntl.h>
#include <sys/stat.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <initializer_list>
#include <string>

#if defined(_WIN32)
#include <io.h>
#include <share.h>
// Declared here because <windows.h> is slow to compile and full of macros.
extern "C" {
__declspec(dllimport) int __stdcall MoveFileExA(const char*, const char*, unsigned long);
__declspec(dllimport) void __stdcall Sleep(unsigned long);
}
#else
#include <sys/file.h>
#include <unistd.h>
#endif

// The file operations in which Windows and POSIX differ. They avoid <filesystem>, which would add
// to the compile time of every program that records.
namespace benchjudge::detail {

[[noreturn]] inline void fail_on_file(const char* action, const std::string& path, int code) {
  fail(std::string(action).append(": ").append(std::strerror(code)), path);
}

/// Closes a file on every way out.
class open_file {
 public:
  open_file(const std::string& path, const char* mode) : file_(std::fopen(path.c_str(), mode)) {}
  explicit open_file(std::FILE* opened) : file_(opened) {}
  open_file(const open_file&) = delete;
  open_file& operator=(const open_file&) = delete;
  ~open_file() {
    if (file_ != nullptr) static_cast<void>(std::fclose(file_));
  }

  /// Null when opening failed, with the cause in errno.
  [[nodiscard]] std::FILE* get() const noexcept { return file_; }

 private:
  std::FILE* file_;
};

#if defined(_WIN32)

using file_status = struct _stat64;  // The plain one cannot hold a size of 2 GiB.
inline bool read_status(const std::string& path, file_status& status) {
  return _stat64(path.c_str(), &status) == 0;
}

inline bool read_status(std::FILE* file, file_status& status) {
  return _fstat64(_fileno(file), &status) == 0;
}

inline std::FILE* binary_stdin() {
  _setmode(_fileno(stdin), _O_BINARY);
  return stdin;
}

inline std::string link_target(const std::string& path) { return path; }
inline int stream_behind(const std::string& /*path*/) { return -1; }
inline std::FILE* join_stream(int /*descriptor*/) { return nullptr; }
inline bool sync_to_disk(std::FILE* file) { return _commit(_fileno(file)) == 0; }
inline void copy_permissions(const file_status& /*from*/, std::FILE* /*to*/) {}

/// msvcrt's fopen has no "x" mode.
inline std::FILE* create_new(const std::string& path) {
  int descriptor = -1;
  errno = _sopen_s(&descriptor, path.c_str(), _O_CREAT | _O_EXCL | _O_WRONLY | _O_BINARY,
                   _SH_DENYNO, _S_IREAD | _S_IWRITE);
  return descriptor < 0 ? nullptr : _fdopen(descriptor, "wb");
}

inline bool move_over(const std::string& from, const std::string& to) {
  constexpr unsigned long replace_and_write_through = 0x1 | 0x8;
  for (int attempt = 0; attempt < 100; ++attempt) {
    if (MoveFileExA(from.c_str(), to.c_str(), replace_and_write_through) != 0) return true;
    Sleep(10);  // A reader or a virus scanner may hold the file for a moment.
  }
  errno = EACCES;
  return false;
}

/// Excludes other appenders, through a file beside `path` that goes when it is closed.
class append_lock {
 public:
  explicit append_lock(const std::string& path) {
    for (int attempt = 0;; ++attempt) {
      const int code = _sopen_s(&descriptor_, (path + ".lock").c_str(),
                                _O_CREAT | _O_RDWR | _O_TEMPORARY | _O_NOINHERIT, _SH_DENYRW,
                                _S_IREAD | _S_IWRITE);
      if (code == 0) return;
      if (code != EACCES || attempt == 6000) fail_on_file("cannot be locked", path, code);
      Sleep(10);
    }
  }
  append_lock(const append_lock&) = delete;
  append_lock& operator=(const append_lock&) = delete;
  ~append_lock() { _close(descriptor_); }

 private:
  int descriptor_ = -1;
};

#else

using file_status = struct stat;
inline bool read_status(const std::string& path, file_status& status) {
  return ::stat(path.c_str(), &status) == 0;
}

inline bool read_status(std::FILE* file, file_status& status) {
  return ::fstat(fileno(file), &status) == 0;
}

inline std::FILE* binary_stdin() { return stdin; }

inline bool is_same_file(const file_status& a, const file_status& b) {
  return a.st_ino == b.st_ino && a.st_dev == b.st_dev;
}

/// Renaming over a symbolic link would replace the link and leave its file stale.
inline std::string link_target(const std::string& path) {
  char* const resolved = ::realpath(path.c_str(), nullptr);
  std::string target = resolved == nullptr ? path.c_str() : resolved;
  std::free(resolved);
  return target;
}

/// The descriptor by which this process writes to that file already; -1 if there is none.
inline int stream_behind(const std::string& path) {
  const std::string folder = path.substr(0, path.rfind('/') + 1);
  const bool numbered = folder == "/dev/fd/" || folder == "/proc/self/fd/";
  const int named =
      numbered ? static_cast<int>(std::strtol(&path[folder.size()], nullptr, 10)) : -1;
  file_status wanted{};
  if (!read_status(path, wanted) || !S_ISREG(wanted.st_mode)) return -1;
  for (const int descriptor : {named, STDOUT_FILENO, STDERR_FILENO}) {
    file_status held{};
    if (::fstat(descriptor, &held) == 0 && is_same_file(held, wanted)) return descriptor;
  }
  return -1;
}

/// Shares the stream's position, which opening its file again would not.
inline std::FILE* join_stream(int descriptor) {
  static_cast<void>(std::fflush(stdout));
  return ::fdopen(::dup(descriptor), "wb");
}

inline std::FILE* create_new(const std::string& path) { return std::fopen(path.c_str(), "wbx"); }
inline bool sync_to_disk(std::FILE* file) { return ::fsync(fileno(file)) == 0 || errno == EINVAL; }

inline void copy_permissions(const file_status& from, std::FILE* to) {
  static_cast<void>(::fchmod(fileno(to), from.st_mode & 0777U));
}

inline bool move_over(const std::string& from, const std::string& to) {
  return std::rename(from.c_str(), to.c_str()) == 0;
}

/// Excludes other appenders, in this process or another, and creates the file if it is missing.
class append_lock {
 public:
  explicit append_lock(const std::string& path) {
    while (true) {
      descriptor_ = ::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
      if (descriptor_ < 0) fail_on_file("cannot be written", path, errno);
      const int code = ::flock(descriptor_, LOCK_EX) == 0 ? 0 : errno;
      // The previous holder may have renamed a new file over the one that is now locked.
      struct stat held {};
      struct stat named {};
      if (code == 0 && ::fstat(descriptor_, &held) == 0 && ::stat(path.c_str(), &named) == 0 &&
          is_same_file(held, named)) {
        return;
      }
      ::close(descriptor_);
      if (code != 0 && code != EINTR) fail_on_file("cannot be locked", path, code);
    }
  }
  append_lock(const append_lock&) = delete;
  append_lock& operator=(const append_lock&) = delete;
  ~append_lock() {
    ::flock(descriptor_, LOCK_UN);  // A child forked meanwhile would keep the lock past close.
    ::close(descriptor_);
  }

 private:
  int descriptor_ = -1;
};

#endif

inline bool is_regular(const file_status& status) { return (status.st_mode & S_IFMT) == S_IFREG; }

}  // namespace benchjudge::detail
