#pragma once

#include <benchjudge/io/detail/file/atomic_file.hpp>
#include <benchjudge/io/detail/formats/native/native_writer.hpp>
#include <benchjudge/io/save.hpp>

#include <string>

namespace benchjudge {
inline namespace BENCHJUDGE_MODE {

BENCHJUDGE_HEAVY void save(const suite& results, const std::string& path) {
  detail::write_atomically(path, detail::native_file_of(results, path));
}

BENCHJUDGE_HEAVY void append(const suite& results, const std::string& path) {
  const detail::append_lock lock(path);
  detail::write_atomically(path, detail::with_suite(detail::text_to_keep(path), results, path));
}

}  // namespace BENCHJUDGE_MODE
}  // namespace benchjudge
