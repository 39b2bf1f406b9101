# The search alone, on invented and on recorded noise. tests/cli/git has it on repositories.
set(bisect "${PROJECT_SOURCE_DIR}/cli/bisect")
add_library(benchjudge_search OBJECT "${bisect}/search.cpp" "${bisect}/slowdown.cpp"
            simulated_trials.cpp)
target_include_directories(benchjudge_search PUBLIC "${PROJECT_SOURCE_DIR}/cli")
target_link_libraries(benchjudge_search PUBLIC benchjudge::compiled benchjudge_warnings)
set_target_properties(benchjudge_search PROPERTIES UNITY_BUILD ON)

benchjudge_add_test(bisect)
target_link_libraries(bisect_tests PRIVATE benchjudge_search)

add_executable(simulate_bisect simulate_bisect.cpp)
target_link_libraries(simulate_bisect PRIVATE benchjudge_search)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_test(NAME bisect_recorded
         COMMAND Python3::Interpreter -B "${PROJECT_SOURCE_DIR}/tests/accuracy/bisect_arena.py"
                 $<TARGET_FILE:simulate_bisect> --only cloud-idle --searches 2)
