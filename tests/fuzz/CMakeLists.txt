# libFuzzer comes with Clang, whichever compiler builds the rest.
find_program(BENCHJUDGE_CLANG NAMES clang++ clang++-19 clang++-14)
if(BENCHJUDGE_CLANG AND UNIX AND NOT APPLE)
  add_test(NAME fuzz COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/run" "${CMAKE_CURRENT_BINARY_DIR}")
  set_tests_properties(fuzz PROPERTIES ENVIRONMENT "CLANG=${BENCHJUDGE_CLANG}")
else()
  message(STATUS "The fuzz test is left out: it needs Linux, clang and libclang-rt-dev")
endif()
