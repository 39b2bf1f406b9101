#pragma once

#include <benchjudge/benchjudge.hpp>

#include <algorithm>
#include <chrono>
#include <iostream>
#include <string>
#include <vector>

// What the manual's fragments take the reader to have already.
namespace bj = benchjudge;

inline const std::vector<std::string> inputs{"1 + 2"};
inline const std::vector<std::chrono::microseconds> old_times(10, std::chrono::microseconds(2));
inline const std::vector<std::chrono::microseconds> new_times(10, std::chrono::microseconds(3));

inline std::size_t parse(const std::string& text) { return text.size(); }
inline std::vector<int> make_input() { return {3, 1, 2}; }
inline std::vector<int> old_sort() { return make_input(); }
inline std::vector<int> new_sort() { return make_input(); }
