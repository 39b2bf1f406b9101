#pragma once

#include <fstream>
#include <iterator>
#include <string>

namespace report_samples {

inline std::string file_text(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

inline std::string manual() { return file_text(BENCHJUDGE_TEST_DIR "/../docs/reports.md"); }

}  // namespace report_samples
