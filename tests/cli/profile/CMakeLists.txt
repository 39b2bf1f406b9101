# The functions that made a benchmark slower.
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  return()
endif()
set(profile "${PROJECT_SOURCE_DIR}/cli/profile")
benchjudge_add_test(profile_parts code_test.cpp "${profile}/function_names.cpp"
                    "${profile}/instructions.cpp")
target_include_directories(profile_parts_tests PRIVATE "${PROJECT_SOURCE_DIR}/cli")
if(BENCHJUDGE_LIBDW)
  add_library(refuse_tracing MODULE refuse_tracing.cpp)
  benchjudge_add_program_test(command_profile profile_test refuse_tracing)
endif()
