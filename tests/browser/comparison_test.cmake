# Uses benchjudge_add_comparison in a small project, and checks what CTest makes of each call.

file(REMOVE_RECURSE "${WORK}")
foreach(i RANGE 10 49)
  file(APPEND "${WORK}/old times.txt" "10.${i}\n")
  file(APPEND "${WORK}/it's slow.txt" "20.${i}\n")
  file(APPEND "${WORK}/same.txt" "10.${i}1\n")
endforeach()

function(expect call wanted_status wanted_output)
  file(WRITE "${WORK}/CMakeLists.txt"
       "cmake_minimum_required(VERSION 3.21)\nproject(user NONE)\nenable_testing()\n"
       "set_property(GLOBAL PROPERTY BENCHJUDGE_VERSION ${VERSION})\n"
       "include(\"${MODULE}\")\nbenchjudge_add_comparison(speed ${call})\n")
  execute_process(COMMAND "${CMAKE_COMMAND}" -S "${WORK}" -B "${WORK}/build"
                          "-DBENCHJUDGE_EXECUTABLE=${PROGRAM}"
                  RESULT_VARIABLE failed OUTPUT_QUIET ERROR_VARIABLE output)
  if(NOT failed)
    execute_process(COMMAND "${CMAKE_CTEST_COMMAND}" --test-dir "${WORK}/build" -V -L benchjudge
                    RESULT_VARIABLE failed OUTPUT_VARIABLE output ERROR_QUIET)
  endif()
  set(status passes)
  if(failed)
    set(status fails)
  endif()
  if(NOT status STREQUAL wanted_status OR NOT output MATCHES "${wanted_output}")
    message(SEND_ERROR "'${call}' ${status}, saying:\n${output}")
  endif()
endfunction()

expect([[BASELINE "old times.txt" CANDIDATE same.txt]] passes "No slowdown")
expect([[BASELINE "old times.txt" CANDIDATE "it's slow.txt"]] fails "Slower")
expect([[BASELINE "old times.txt" CANDIDATE "it's slow.txt" OPTIONS --threshold 200%]]
       passes "No slowdown")
expect([[BASELINE "old times.txt"]] fails "needs either BASELINE and CANDIDATE")
if(UNIX)
  # The commands copy prepared results, so the verdict does not depend on this machine's speed.
  expect([[BASELINE_COMMAND cp "${CMAKE_SOURCE_DIR}/old times.txt" {output}
           CANDIDATE_COMMAND cp "${CMAKE_SOURCE_DIR}/it's slow.txt" {output}]] fails "Slower")
endif()

set(VERSION 0.0.1)
expect([[BASELINE "old times.txt" CANDIDATE same.txt]] fails "is not[ \n]+benchjudge[ \n]+0.0.1")
# A command on PATH could be of any version.
get_filename_component(directory "${PROGRAM}" DIRECTORY)
set(ENV{PATH} "${directory}:$ENV{PATH}")
set(PROGRAM "")
expect([[BASELINE "old times.txt" CANDIDATE same.txt]] fails "needs the benchjudge command")
