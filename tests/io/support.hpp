#pragma once

#include <benchjudge/io/detail/detect.hpp>
#include <benchjudge/io/detail/variants.hpp>
#include <benchjudge/io/load.hpp>

#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>
#include <vector>

#include "../support/catch.hpp"

namespace bj = benchjudge;
using numbers = std::vector<double>;
using words = std::vector<std::string>;

inline std::string fixture(const std::string& name) {
  return BENCHJUDGE_TEST_DIR "/fixtures/formats/" + name;
}

inline std::string contents_of(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

inline std::string replaced(std::string text, const std::string& part, const std::string& by) {
  for (std::size_t at = 0; (at = text.find(part, at)) != std::string::npos; at += by.size()) {
    text.replace(at, part.size(), by);
  }
  return text;
}

/// A directory that goes with the test.
class temporary_files {
 public:
  temporary_files() { std::filesystem::create_directories(root_); }
  temporary_files(const temporary_files&) = delete;
  temporary_files& operator=(const temporary_files&) = delete;
  ~temporary_files() {
    std::error_code ignored;
    std::filesystem::remove_all(root_, ignored);
  }

  [[nodiscard]] std::string path(const std::string& name = {}) const {
    return (root_ / name).string();
  }

  // NOLINTNEXTLINE(modernize-use-nodiscard): the path is a convenience.
  std::string write(const std::string& name, const std::string& text) const {
    std::filesystem::create_directories((root_ / name).parent_path());
    std::ofstream(root_ / name, std::ios::binary) << text;
    return path(name);
  }

 private:
  std::filesystem::path root_ =
      std::filesystem::temp_directory_path() / ("benchjudge-io-" + std::to_string(getpid()));
};

/// What `load` makes of a file named "in" that holds `text`.
inline bj::detail::draft draft_of(const std::string& text, const bj::load_options& options) {
  bj::detail::draft side;
  bj::detail::read_source("in", text, options, side);
  return side;
}

inline bj::suite parsed(const std::string& text, const bj::load_options& options = {}) {
  return bj::detail::to_suite(draft_of(text, options), options, "in");
}

inline bj::sides parsed_sides(const std::string& text, const bj::load_options& options = {}) {
  return bj::detail::to_sides(draft_of(text, options), options, "in");
}

inline std::string refusal_of(const std::string& text) {
  return error_of([&] { parsed(text); });
}

inline words names_of(const bj::suite& loaded) {
  words names;
  for (const bj::benchmark& each : loaded.benchmarks()) names.push_back(each.name);
  return names;
}

/// The primary metric, unless another is named.
inline bj::series series_of(const bj::suite& loaded, const std::string& name,
                            const std::string& metric = {}) {
  INFO(name << ", " << metric);
  REQUIRE(loaded.find(name) != nullptr);
  for (const bj::series& each : loaded.find(name)->metrics) {
    if (metric.empty() || each.measured.name == metric) return each;
  }
  FAIL("no such metric");
  return {};
}

inline bj::run only_run(const bj::suite& loaded, const std::string& name,
                        const std::string& metric = {}) {
  const bj::series values = series_of(loaded, name, metric);
  REQUIRE(values.runs.size() == 1);
  return values.runs.front();
}

inline void check_samples(const bj::run& read, const numbers& expected) {
  CHECK(read.failure.empty());
  REQUIRE(read.samples.size() == expected.size());
  for (std::size_t i = 0; i < expected.size(); ++i) {
    CHECK(read.samples[i] == Approx(expected[i]).epsilon(1e-12));
  }
}

inline std::string remarks_of(const bj::suite& loaded) {
  std::string all;
  for (const bj::note& each : loaded.notes()) all += each.subject + ": " + each.detail + "\n";
  return all;
}
