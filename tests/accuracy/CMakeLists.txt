add_executable(benchjudge_simulate simulate.cpp)
set_target_properties(benchjudge_simulate PROPERTIES OUTPUT_NAME simulate)
target_link_libraries(benchjudge_simulate PRIVATE benchjudge::compiled benchjudge_warnings)
add_test(NAME accuracy_simulated COMMAND benchjudge_simulate 0.04)

add_executable(benchjudge_tails tails.cpp)
set_target_properties(benchjudge_tails PROPERTIES OUTPUT_NAME tails)
target_link_libraries(benchjudge_tails PRIVATE benchjudge::compiled benchjudge_warnings)
add_test(NAME accuracy_tails COMMAND benchjudge_tails 40)

add_executable(benchjudge_layouts layouts.cpp)
set_target_properties(benchjudge_layouts PROPERTIES OUTPUT_NAME layouts)
target_link_libraries(benchjudge_layouts PRIVATE benchjudge::compiled benchjudge_warnings)
add_test(NAME accuracy_layouts COMMAND benchjudge_layouts 20)

add_executable(judge_trials judge_trials.cpp)
target_link_libraries(judge_trials PRIVATE benchjudge::compiled benchjudge_warnings)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_test(NAME accuracy_recorded
         COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/arena.py"
                 $<TARGET_FILE:judge_trials> --only 1-run 3-runs 5-runs 10-runs tail)

# The target `ablation`, for ablation.py: the same trials and the tests of compare/, on one build of
# the method in which its tuned numbers are variables.
add_library(switchable_method OBJECT EXCLUDE_FROM_ALL
            "${PROJECT_SOURCE_DIR}/src/compare.cpp" switch_off.cpp)
target_compile_definitions(switchable_method PUBLIC BENCHJUDGE_DETAIL_TUNED=inline)
target_link_libraries(switchable_method PUBLIC benchjudge::compiled benchjudge_warnings)
add_executable(ablation_trials EXCLUDE_FROM_ALL judge_trials.cpp)
target_link_libraries(ablation_trials PRIVATE switchable_method)
file(GLOB scenarios CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/tests/compare/*_test.cpp")
add_executable(ablation_tests EXCLUDE_FROM_ALL ${scenarios})
target_link_libraries(ablation_tests PRIVATE switchable_method benchjudge_test_support)
set_target_properties(ablation_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
                                                EXPORT_COMPILE_COMMANDS OFF)
add_custom_target(ablation DEPENDS ablation_trials ablation_tests)
