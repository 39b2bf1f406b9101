# `benchjudge run` on real processes.
foreach(program recorded_benchmarks printing_benchmarks)
  add_executable(${program} ${program}.cpp)
  target_link_libraries(${program} PRIVATE benchjudge::compiled benchjudge_warnings)
  target_compile_options(${program} PRIVATE -O0)
endforeach()
find_package(benchmark 1.7 CONFIG QUIET)
if(benchmark_FOUND)
  add_executable(odd_benchmarks odd_benchmarks.cpp)
  target_link_libraries(odd_benchmarks PRIVATE benchmark::benchmark benchjudge_warnings)
endif()
add_library(refuse_pinning MODULE refuse_pinning.cpp)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_library(launch_clock MODULE launch_clock.cpp)
  target_link_libraries(launch_clock PRIVATE ${CMAKE_DL_LIBS})
endif()
benchjudge_add_test(run_parts budget_advice_test.cpp "${PROJECT_SOURCE_DIR}/cli/schedule/pair_planner.cpp"
                    "${PROJECT_SOURCE_DIR}/cli/schedule/runs.cpp")
target_include_directories(run_parts_tests PRIVATE "${PROJECT_SOURCE_DIR}/cli")
benchjudge_add_program_test(command_run run_test recorded_benchmarks printing_benchmarks
                            odd_benchmarks launch_clock)
benchjudge_add_program_test(command_placing placing_test odd_benchmarks refuse_pinning
                            launch_clock)
