# libFuzzer comes with Clang, whichever compiler builds the rest.
find_program(BENCHJUDGE_CLANG clang++)
if(BENCHJUDGE_CLANG AND UNIX AND NOT APPLE)
  add_test(NAME fuzz COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/run" "${CMAKE_CURRENT_BINARY_DIR}")
  set_tests_properties(fuzz PROPERTIES ENVIRONMENT "CLANG=${BENCHJUDGE_CLANG}")
else()
  message(STATUS "The fuzz test is left out: it needs clang++ on Linux")
endif()
