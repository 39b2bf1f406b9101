benchjudge_add_test(live)

# `benchjudge run` on real processes, and the adapters' examples in their real harnesses.
find_program(BENCHJUDGE_ANY_PYTHON python3)
if(NOT TARGET benchjudge::cli OR NOT UNIX OR NOT BENCHJUDGE_ANY_PYTHON)
  message(STATUS "benchjudge: the tests live_run and live_adapters need the command and python3")
  return()
endif()

add_executable(recorded_benchmarks recorded_benchmarks.cpp)
target_link_libraries(recorded_benchmarks PRIVATE benchjudge::collect benchjudge_warnings)
target_compile_options(recorded_benchmarks PRIVATE -O0)
find_package(benchmark 1.7 CONFIG QUIET)
if(benchmark_FOUND)
  add_executable(odd_benchmarks odd_benchmarks.cpp)
  target_link_libraries(odd_benchmarks PRIVATE benchmark::benchmark benchjudge_warnings)
endif()

# Each program reaches the tests in a variable of its name. Tests skip what was not built.
set(programs "benchjudge=$<TARGET_FILE:benchjudge::cli>")
foreach(target recorded_benchmarks odd_benchmarks benchjudge_example_google_benchmark
               benchjudge_example_catch2 benchjudge_example_race)
  if(TARGET ${target})
    list(APPEND programs "${target}=$<TARGET_FILE:${target}>")
  endif()
endforeach()
foreach(name run adapters)
  add_test(NAME live_${name} COMMAND "${BENCHJUDGE_ANY_PYTHON}" -B -m unittest ${name}_test
           WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties(live_${name} PROPERTIES ENVIRONMENT "${programs}" TIMEOUT 300)
endforeach()
